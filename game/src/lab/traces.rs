//! The last seconds of car 0, for the plots.

use std::collections::VecDeque;

use bevy::prelude::*;
use podium_race::Race;
use podium_vehicle::{Controls, Motion, Vehicle};

use crate::session::Session;

const STEPS_PER_SAMPLE: u64 = 3;

#[derive(Debug, Clone, Copy)]
pub struct Sample {
    pub time: f64,
    pub kmh: f32,
    pub rpm: f32,
    pub throttle: f32,
    pub brake: f32,
    /// From 0, hanging, to 1, on the bump stop.
    pub travel: [f32; 4],
    pub grip_used: [Vec2; 4],
}

#[derive(Resource, Default, Deref)]
pub struct Traces(VecDeque<Sample>);

impl Traces {
    pub const SECONDS: f64 = 8.0;
}

pub(super) fn sample(
    race: Res<Race>,
    session: Res<Session>,
    cars: Query<(&Vehicle, &Motion, &Controls)>,
    mut traces: ResMut<Traces>,
) {
    let Some((vehicle, motion, controls)) =
        cars.get(session.cars[0]).ok().filter(|_| race.steps.is_multiple_of(STEPS_PER_SAMPLE))
    else {
        return;
    };
    let travel = |wheel: usize| {
        let spec = &vehicle.spec.wheels[wheel];
        (vehicle.wheels[wheel].height - spec.travel_min)
            / (spec.travel_max - spec.travel_min).max(1e-3)
    };
    traces.0.push_back(Sample {
        time: race.time(),
        kmh: vehicle.spec.kmh(motion.velocity.length()),
        rpm: vehicle.engine.rpm(),
        throttle: controls.throttle,
        brake: controls.brake,
        travel: std::array::from_fn(travel),
        grip_used: vehicle.wheels.map(|wheel| wheel.grip_used),
    });
    traces.0.pop_front_if(|oldest| oldest.time < race.time() - Traces::SECONDS);
}
