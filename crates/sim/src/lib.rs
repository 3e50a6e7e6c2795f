//! The plugins assembled: a race's set-up, a race that steps without a window, and the dyno.
//!
//! A [`RacePlan`] describes a race. Reading its files gives the [`Lineup`], which a [`Sim`] steps:
//!
//! ```
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! use podium_catalog::Catalog;
//! use podium_sim::{RacePlan, Sim};
//! use podium_vehicle::Motion;
//!
//! let catalog = Catalog::built_in();
//! let plan = RacePlan { opponents: 3, ..RacePlan::new(&catalog) };
//! let mut sim = Sim::new(&plan.read(&catalog)?.race);
//! (0..900).for_each(|_| sim.step());
//!
//! // A race that is restored goes on as it did before.
//! let saved = sim.snapshot();
//! sim.step();
//! let next = *sim.get::<Motion>(0);
//! sim.restore(&saved);
//! sim.step();
//! assert_eq!(*sim.get::<Motion>(0), next);
//! # Ok(())
//! # }
//! ```
//!
//! [`Sim::run`] races to the finish and gives a [`Report`]. In an app with frames, add [`plugin`] and
//! [`StepPlugin`], and spawn a [`RaceTrack`] and some [`RaceCar`]s.

mod dyno;
mod ghost;
mod handling;
mod headway;
mod lap_recorder;
mod lineup;
mod plan;
pub mod replay;
mod report;
mod samples;
mod script;
mod setup;
mod sim;
mod spawning;
mod stepping;
pub mod telemetry;
pub mod trial;

pub use dyno::{Dyno, Pad};
pub use ghost::{Ghost, GhostFrame};
pub use handling::{Comparison, Handling};
pub use headway::Headway;
pub use lap_recorder::LapRecorder;
pub use lineup::{LinedUpCar, Lineup};
pub use plan::{ENDLESS_LAPS, Edits, MAX_CARS, Participant, PlanError, RacePlan, Role};
pub use report::{CarReport, Report};
pub use samples::{CarSample, STEPS_PER_SAMPLE, Samples, Sampling};
pub use script::{Script, ScriptError};
pub use setup::{Entrant, RaceSetup};
pub use sim::Sim;
pub use spawning::{RaceCar, RaceTrack, spawn_races};
pub use stepping::StepPlugin;

use bevy::prelude::*;

/// Everything that a race's step needs, without what runs it: that is [`StepPlugin`].
pub fn plugin(app: &mut App) {
    app.add_plugins((
        podium_vehicle::plugin,
        podium_race::plugin,
        podium_driver::plugin,
        spawning::plugin,
        samples::plugin,
        replay::plugin,
    ));
}
