//! Computer drivers. They see the track's data and the other cars, and write the same
//! [`Controls`](podium_vehicle::Controls) as a player.
//!
//! A driver keeps a smoothed line some way ahead, plans a speed for each of its points from what the
//! car can do at present, and moves across the line to deal with traffic.

mod character;
mod driver;
mod lanes;
mod line;
mod pedals;
mod plan;
mod routing;
mod smoothing;
mod stuck;
mod tactics;
mod traffic;
mod wheel;

pub use driver::{Autopilot, Driver, Intent, prepare};

use bevy::prelude::*;
use podium_vehicle::{RaceStep, StepPhase};

pub fn plugin(app: &mut App) {
    app.add_systems(RaceStep, driver::drive.in_set(StepPhase::Decide));
}
