//! `podium simulate`.

use std::io::Write;

use anyhow::Result;
use podium_assets::Catalog;
use podium_driver::Driver;
use podium_model::axes;
use podium_race::{Laps, Progress, Standing};
use podium_sim::{Report, Sim};
use podium_vehicle::{Controls, Damage, Motion, Vehicle};

use super::{as_json, as_table};
use crate::cli::SimulateArgs;
use crate::sound::Recorder;
use crate::{clock, files};

const STEPS_PER_ROW: u64 = 6;

pub fn run(catalog: &Catalog, arguments: SimulateArgs) -> Result<String> {
    let lineup = arguments.race.plan(catalog)?.read(catalog)?;
    lineup.warnings.iter().chain(&lineup.changes).for_each(crate::warn);
    let race = |observe: &mut dyn FnMut(&Sim) -> Result<()>| {
        let mut observed = Ok(());
        let report = Sim::new(&lineup.race).run(|sim| {
            observed = std::mem::replace(&mut observed, Ok(())).and_then(|()| observe(sim))
        });
        observed.map(|()| report)
    };
    let race_with_audio = |observe: &mut dyn FnMut(&Sim) -> Result<()>| match &arguments.audio {
        None => race(observe),
        Some(path) => files::write_with(path, |file| {
            let (mut recorder, mut wave) =
                (Recorder::new()?, hound::WavWriter::new(file, Recorder::FORMAT)?);
            let report = race(&mut |sim| {
                recorder.hear(sim).iter().try_for_each(|sample| {
                    wave.write_sample((sample * f32::from(i16::MAX)) as i16)
                })?;
                observe(sim)
            })?;
            Ok(wave.finalize().map(|()| report)?)
        }),
    };
    let report = match &arguments.telemetry {
        None => race_with_audio(&mut |_| Ok(()))?,
        Some(path) => files::write_with(path, |file| {
            let mut table = csv::Writer::from_writer(file);
            race_with_audio(&mut |sim| write_rows(&mut table, sim))
        })?,
    };
    if arguments.json { as_json(&report) } else { Ok(results(&report)) }
}

#[derive(serde::Serialize)]
struct Row {
    time: f32,
    car: usize,
    x: f32,
    y: f32,
    z: f32,
    speed_kmh: f32,
    rpm: f32,
    gear: i8,
    throttle: f32,
    brake: f32,
    steer: f32,
    lap: usize,
    position: usize,
    distance: f32,
    damage: f32,
    wheels_down: usize,
    intent: String,
}

fn write_rows(table: &mut csv::Writer<impl Write>, sim: &Sim) -> Result<()> {
    for car in (0..sim.cars.len())
        .filter(|_| sim.race().steps.is_multiple_of(STEPS_PER_ROW) && sim.race().time() >= 0.0)
    {
        let (vehicle, motion, &Controls { throttle, brake, steer, .. }) =
            (sim.get::<Vehicle>(car), sim.get::<Motion>(car), sim.get(car));
        let [x, y, z] = axes::to_file(motion.position).to_array();
        table.serialize(Row {
            time: sim.race().time() as f32,
            car,
            x,
            y,
            z,
            speed_kmh: vehicle.spec.kmh(motion.velocity.length()),
            rpm: vehicle.engine.rpm().round(),
            gear: vehicle.engine.gear,
            throttle,
            brake,
            steer,
            lap: sim.get::<Laps>(car).current(),
            position: sim.get::<Standing>(car).position,
            distance: sim.get::<Progress>(car).distance as f32,
            damage: sim.get::<Damage>(car).overall(),
            wheels_down: vehicle.wheels_down(),
            intent: sim.get::<Driver>(car).intent.to_string(),
        })?;
    }
    Ok(())
}

fn results(report: &Report) -> String {
    let mut cars: Vec<_> = report.cars.iter().collect();
    cars.sort_by_key(|car| car.position);
    let rows = cars.into_iter().map(|car| {
        [
            car.position.to_string(),
            car.driver.clone(),
            car.car.clone(),
            car.total_time.map_or("did not finish".into(), clock),
            car.lap_times.iter().copied().reduce(f64::min).map_or("-".into(), clock),
            format!("{:.0}", car.top_speed_kmh),
            car.respawns.to_string(),
            car.wall_hits.to_string(),
            car.pit_stops.to_string(),
        ]
    });
    let table = as_table(
        ["", "Driver", "Car", "Time", "Best lap", "km/h", "Respawns", "Wall hits", "Pit stops"],
        rows,
    );
    format!(
        "{}, laps: {} ({:.0} s simulated in {:.2} s)\n{table}",
        report.track, report.laps, report.simulated_seconds, report.wall_seconds
    )
}
