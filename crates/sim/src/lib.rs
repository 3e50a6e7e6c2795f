//! The plugins assembled: a race's set-up, a race that steps without a window, and the dyno.

mod dyno;
mod report;
mod setup;
mod sim;

pub use dyno::{Dyno, Pad};
pub use report::{CarReport, Report};
pub use setup::{Entrant, RaceSetup};
pub use sim::Sim;

use bevy::prelude::*;

/// Everything that a race's step needs. The game adds this too, and so runs the same race.
pub fn plugin(app: &mut App) {
    app.add_plugins((podium_vehicle::plugin, podium_race::plugin, podium_driver::plugin));
}
