//! One car: suspension, tyres, engine, gearbox, brakes, steering and damage.
//!
//! [`Vehicle::step`] holds the formulas and needs no `App`. It works out what the road does to the
//! car, and Rapier then moves the body and settles its collisions with walls, props and other cars.
//! Lengths are in track units, so speeds and forces carry the car's step scale.

mod body;
mod chassis;
mod controls;
mod damage;
mod engine;
mod impacts;
mod steering;
mod underside;
mod vehicle;
mod wheel;

pub use body::{Motion, Road, add_car, add_loose_box, add_standing_box, open_world, place};
pub use controls::Controls;
pub use damage::Damage;
pub use engine::Engine;
pub use impacts::Impacts;
pub use vehicle::Vehicle;
pub use wheel::Wheel;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

/// Steps in a second.
pub const STEP_RATE: f64 = 120.0;
/// The length of a step, in seconds.
pub const STEP: f32 = (1.0 / STEP_RATE) as f32;

/// The schedule that advances a race by one [`STEP`].
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub struct RaceStep;

/// The parts of a step, in order.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub enum StepPhase {
    /// Players and computer drivers write [`Controls`].
    Decide,
    Move,
    /// The race's rules see where the cars have got to.
    Judge,
}

pub fn plugin(app: &mut App) {
    let mut schedule = Schedule::new(RaceStep);
    // The systems are too small to pay for being spread over threads.
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.configure_sets((StepPhase::Decide, StepPhase::Move, StepPhase::Judge).chain());
    schedule.add_systems(
        (body::drive_cars, body::step_rapier, impacts::record, body::read_back)
            .chain()
            .in_set(StepPhase::Move),
    );
    app.add_schedule(schedule);
}
