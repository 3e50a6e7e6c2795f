//! Every car's state, twenty times a second, as CSV.

use std::io::Write;

use bevy::math::ops;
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
    heading: f32,
    slip_deg: f32,
    lateral_g: f32,
    longitudinal_g: f32,
    load_fr: f32,
    load_rr: f32,
    load_fl: f32,
    load_rl: f32,
    travel_fr: f32,
    travel_rr: f32,
    travel_fl: f32,
    travel_rl: f32,
}

/// Call it after every step. The countdown has no rows.
pub fn write_rows(table: &mut csv::Writer<impl Write>, samples: &Samples) -> csv::Result<()> {
    samples.iter().filter(|own| own.time >= 0.0).try_for_each(|own| {
        let [x, y, z] = axes::to_file(own.motion.position).to_array();
        let nose = axes::to_file(own.motion.forward());
        let [load_fr, load_rr, load_fl, load_rl] = own.load.map(f32::round);
        let [travel_fr, travel_rr, travel_fl, travel_rl] = own.travel;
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
            heading: ops::atan2(nose.y, nose.x).to_degrees(),
            slip_deg: own.slip_degrees(),
            lateral_g: own.g_force.x,
            longitudinal_g: own.g_force.y,
            load_fr,
            load_rr,
            load_fl,
            load_rl,
            travel_fr,
            travel_rr,
            travel_fl,
            travel_rl,
        })
    })
}
