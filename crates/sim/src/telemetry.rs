//! Every car's state, twenty times a second, as CSV.

use std::io::Write;

use podium_model::axes;

use crate::Samples;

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

/// Call it after every step. The countdown has no rows.
pub fn write_rows(table: &mut csv::Writer<impl Write>, samples: &Samples) -> csv::Result<()> {
    samples.iter().filter(|own| own.time >= 0.0).try_for_each(|own| {
        let [x, y, z] = axes::to_file(own.motion.position).to_array();
        table.serialize(Row {
            time: own.time as f32,
            car: own.number,
            x,
            y,
            z,
            speed_kmh: own.kmh,
            rpm: own.rpm.round(),
            gear: own.gear,
            throttle: own.controls.throttle,
            brake: own.controls.brake,
            steer: own.controls.steer,
            lap: own.lap,
            position: own.standing.position,
            distance: own.distance as f32,
            damage: own.damage.overall(),
            wheels_down: own.wheels_down,
            intent: own.intent.to_string(),
        })
    })
}
