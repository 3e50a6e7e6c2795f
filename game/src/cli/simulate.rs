//! `podium simulate`.

use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use anyhow::Result;
use podium_catalog::Catalog;
use podium_catalog::Location;
use podium_formats::ghost::GhostFile;
use podium_model::car::GARAGE;
use podium_model::ghost::{Ghost, Moment};
use podium_model::track::Pose;
use podium_sim::Role;
use podium_sim::Script;
use podium_sim::replay::Recording;
use podium_sim::{CarSample, telemetry};
use podium_sim::{Report, Sim};
use podium_sound::Recorder;
use podium_storage::{Store, files, replays};

use super::arguments::inputs;
use super::output::as_table;
use super::overwriting::{self, Kind, optional};
use crate::cli::syntax::SimulateArgs;
use crate::common::text::as_json;
use crate::common::text::{clock, plain, warn};
use crate::session::banks;

pub fn run(catalog: &Catalog, arguments: SimulateArgs) -> Result<String> {
    let mut script = arguments.controls.as_deref().map(read_script).transpose()?;
    let plan = arguments.race.plan(
        catalog,
        if script.is_some() { Role::Player } else { Role::StandIn },
        1,
    )?;
    let outputs = [
        optional(&arguments.telemetry, Kind::Table),
        optional(&arguments.audio, Kind::Sound),
        optional(&arguments.record, Kind::Replay),
        optional(&arguments.seq, Kind::Ghost),
    ];
    overwriting::check(
        inputs(&plan).chain(arguments.controls.as_deref()),
        outputs.into_iter().flatten(),
    )?;
    let lineup = plan.read(catalog)?;
    for warning in lineup.warnings.iter().chain(&lineup.changes) {
        warn(warning);
    }
    let mut sim = Sim::new(&lineup.race);
    if arguments.audio.is_some() && !arguments.synthesized {
        let cars: Vec<_> = sim.cars.iter().copied().zip(lineup.cars.clone()).collect();
        for warning in banks::insert(&mut sim.world, &plan.track.location, &cars, |_, file| {
            Ok(Arc::new(file.bank()?))
        }) {
            warn(warning);
        }
    }
    let mut moments = Vec::new();
    if arguments.record.is_some() {
        let recording = Recording::new(&mut sim.world, &sim.cars);
        sim.world.insert_resource(recording);
    }
    let mut race = |observe: &mut dyn FnMut(&Sim) -> Result<()>| {
        let mut observed = Ok(());
        let report = sim.run_with(script.as_ref().map_or(0.0, Script::end), |sim| {
            if observed.is_ok() {
                observed = observe(sim);
            }
            moments
                .extend(sim.samples().first().filter(|_| arguments.seq.is_some()).and_then(moment));
            if let Some(script) = &mut script {
                script.drive(sim, 0);
            }
        });
        observed.map(|()| report)
    };
    let mut race_with_audio = |observe: &mut dyn FnMut(&Sim) -> Result<()>| match &arguments.audio {
        None => race(observe),
        Some(path) => files::write_with(path, |file| {
            let (mut recorder, mut wave) =
                (Recorder::new()?, hound::WavWriter::new(file, Recorder::FORMAT)?);
            let report = race(&mut |sim| {
                for sample in recorder.hear(sim) {
                    wave.write_sample((sample * f32::from(i16::MAX)) as i16)?;
                }
                observe(sim)
            })?;
            Ok(wave.finalize().map(|()| report)?)
        }),
    };
    let report = match &arguments.telemetry {
        None => race_with_audio(&mut |_| Ok(()))?,
        Some(path) => files::write_with(path, |file| {
            let mut table = csv::Writer::from_writer(file);
            race_with_audio(&mut |sim| Ok(telemetry::write_rows(&mut table, sim.samples())?))
        })?,
    };
    if let Some(path) = &arguments.record {
        replays::write(
            path,
            &replays::of(
                sim.world.resource(),
                sim.race(),
                report.clone(),
                &plan.track.location,
                &lineup,
                catalog,
            ),
            &mut Store::find(),
        )?;
    }
    if let Some(path) = &arguments.seq {
        let track = catalog.listing.name_of(&plan.track.location, plan.rules.reverse);
        let mut ghost =
            Ghost::new(&report.cars[0].driver, &lineup.cars[0].file.stem(), track, moments);
        ghost.garage = Some(GARAGE.map(|key| lineup.cars[0].edited[key] as u8));
        ghost.lap_times =
            report.cars[0].lap_times.iter().take(3).map(|&time| time as f32).collect();
        files::write(path, &GhostFile::single(ghost.stored()).write()?)?;
    }
    if arguments.json { Ok(as_json(&report)?) } else { Ok(results(&report)) }
}

/// `None` outside the car's race.
fn moment(car: &CarSample) -> Option<Moment> {
    let is_racing = car.time >= 0.0 && car.finished.is_none_or(|end| car.time < end + 0.05);
    let pose = Pose { position: car.motion.position, rotation: car.motion.rotation };
    is_racing.then_some(Moment { time: car.time as f32, pose })
}

pub fn read_script(path: &Path) -> Result<Script> {
    Script::parse(&Location::from(&path).read_with(Ok)?).with_context(|| path.display().to_string())
}

pub fn results(report: &Report) -> String {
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
        plain(&report.track),
        report.laps,
        report.simulated_seconds,
        report.wall_seconds
    )
}
