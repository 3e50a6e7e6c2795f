//! The last seconds of the lab's car, for the plots.

use std::collections::VecDeque;

use bevy::prelude::*;
use podium_race::Race;
use podium_vehicle::{Controls, Motion, RaceStep, StepPhase, Vehicle};

use crate::session::{Frame, LabCar, Session};

const STEPS_PER_SAMPLE: u64 = 3;

/// A moment of the car in the lab.
#[derive(Debug, Clone, Copy)]
pub struct Sample {
    /// In seconds.
    pub time: f64,
    /// The speed.
    pub kmh: f32,
    /// The engine's speed.
    pub rpm: f32,
    /// From 0 to 1.
    pub throttle: f32,
    /// From 0 to 1.
    pub brake: f32,
    /// From 0, hanging, to 1, on the bump stop.
    pub travel: [f32; 4],
    /// Each tyre's force, as a share of what it can give.
    pub grip_used: [Vec2; 4],
}

/// The latest samples, oldest first.
#[derive(Resource, Default, Deref)]
pub struct Traces {
    #[deref]
    samples: VecDeque<Sample>,
    /// For each sample, between the nose and the way that the car goes, in degrees.
    pub(super) slip_angles: VecDeque<f32>,
}

impl Traces {
    /// How far back they go.
    pub const SECONDS: f64 = 8.0;
}

pub(super) fn plugin(app: &mut App) {
    let clear = |mut traces: ResMut<Traces>| *traces = Traces::default();
    app.init_resource::<Traces>()
        .add_systems(Update, clear.in_set(Frame::Show).run_if(resource_added::<Session>))
        .add_systems(RaceStep, sample.after(StepPhase::Judge));
}

fn sample(
    race: Res<Race>,
    car: Single<(&Vehicle, &Motion, &Controls), With<LabCar>>,
    mut traces: ResMut<Traces>,
) {
    if !race.steps.is_multiple_of(STEPS_PER_SAMPLE) {
        return;
    }
    let (vehicle, motion, controls) = *car;
    let travel = |wheel: usize| {
        let spec = &vehicle.spec.wheels[wheel];
        (vehicle.wheels[wheel].height - spec.travel_min)
            / (spec.travel_max - spec.travel_min).max(1e-3)
    };
    traces.slip_angles.push_back(if motion.velocity.length() > 3.0 {
        motion.slip_angle().to_degrees()
    } else {
        0.0
    });
    traces.samples.push_back(Sample {
        time: race.time(),
        kmh: vehicle.spec.kmh(motion.velocity.length()),
        rpm: vehicle.engine.rpm(),
        throttle: controls.throttle,
        brake: controls.brake,
        travel: std::array::from_fn(travel),
        grip_used: vehicle.wheels.map(|wheel| wheel.grip_used),
    });
    if traces.samples.pop_front_if(|oldest| oldest.time < race.time() - Traces::SECONDS).is_some() {
        traces.slip_angles.pop_front();
    }
}
