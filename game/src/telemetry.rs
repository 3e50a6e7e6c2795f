//! Every car's state, twenty times a second, as CSV.

use std::io::Write;

use anyhow::Result;
use bevy::prelude::*;
use podium_driver::Driver;
use podium_model::axes;
use podium_race::{Laps, Progress, Race, Standing};
use podium_vehicle::{Controls, Damage, Motion, Vehicle};

const STEPS_PER_ROW: u64 = 6;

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

/// Call it after every step.
pub fn write_rows(
    table: &mut csv::Writer<impl Write>,
    world: &World,
    cars: &[Entity],
) -> Result<()> {
    let race = world.resource::<Race>();
    if !race.steps.is_multiple_of(STEPS_PER_ROW) || race.time() < 0.0 {
        return Ok(());
    }
    for (number, &car) in cars.iter().enumerate() {
        let (vehicle, motion, controls, laps, standing, progress, damage, driver) =
            world.entity(car).get_components::<(
                &Vehicle,
                &Motion,
                &Controls,
                &Laps,
                &Standing,
                &Progress,
                &Damage,
                &Driver,
            )>()?;
        let [x, y, z] = axes::to_file(motion.position).to_array();
        table.serialize(Row {
            time: race.time() as f32,
            car: number,
            x,
            y,
            z,
            speed_kmh: vehicle.spec.kmh(motion.velocity.length()),
            rpm: vehicle.engine.rpm().round(),
            gear: vehicle.engine.gear,
            throttle: controls.throttle,
            brake: controls.brake,
            steer: controls.steer,
            lap: laps.current(),
            position: standing.position,
            distance: progress.distance as f32,
            damage: damage.overall(),
            wheels_down: vehicle.wheels_down(),
            intent: driver.intent.to_string(),
        })?;
    }
    Ok(())
}
