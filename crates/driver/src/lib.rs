//! Computer drivers. They see the track's data and the other cars, and write the same
//! [`Controls`](podium_vehicle::Controls) as a player.
//!
//! A driver keeps a smoothed line some way ahead, plans a speed for each of its points from what the
//! car can do at present, and moves across the line to deal with traffic.
//!
//! Add [`plugin`] to an app with a race. [`Autopilot`] then hands a car to the computer, whose
//! [`Driver`] says what it is doing:
//!
//! ```
//! use bevy::prelude::*;
//! use podium_driver::{Autopilot, Driver};
//! use podium_race::{Laps, Racer};
//!
//! fn drive_those_who_have_finished(cars: Query<(Entity, &Laps)>, mut commands: Commands) {
//!     for (car, _) in cars.iter().filter(|(_, laps)| laps.finished.is_some()) {
//!         commands.entity(car).insert(Autopilot);
//!     }
//! }
//!
//! fn print_intents(cars: Query<(&Racer, &Driver)>) {
//!     for (racer, driver) in &cars {
//!         println!("{}: {:?}", racer.driver, driver.intent);
//!     }
//! }
//! ```

mod autopilot;
mod character;
mod cockpit;
mod corridor;
mod driver;
mod flight;
mod intent;
mod lap_model;
mod line;
mod mistakes;
mod navigator;
mod node;
mod openings;
mod pedals;
mod plan;
mod random;
mod routing;
mod smoothing;
mod steering;
mod stuck;
mod survey;
mod tactics;
mod traffic;
mod tuning;
mod wayfinding;

pub use autopilot::Autopilot;
pub use driver::Driver;
pub use intent::Intent;
pub use lap_model::LapModel;

use bevy::prelude::*;
use podium_vehicle::{RaceState, RaceStep, StepPhase};

/// Lets the drivers drive, in [`RaceStep`].
pub fn plugin(app: &mut App) {
    let systems = (autopilot::survey_new_race, autopilot::seat_drivers, autopilot::drive);
    app.save_component::<Driver>()
        .save_component::<Autopilot>()
        .init_resource::<survey::Surveys>()
        .add_systems(RaceStep, systems.chain().in_set(StepPhase::Decide));
}
