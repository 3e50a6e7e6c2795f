//! The fixed step in which a race advances.

use bevy::ecs::schedule::ScheduleLabel;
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
    /// The cars and the props move.
    Move,
    /// The race's rules see where the cars have got to.
    Judge,
}
