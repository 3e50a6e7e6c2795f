//! The rules of a race: the grid, beacons and props, laps, standings, damage, pits and respawns.
//!
//! Add [`plugin`] beside that of `podium-vehicle`. Then [`begin`] a race, [`enter`] cars, and read the
//! [`RaceNews`] of each step:
//!
//! ```
//! use std::sync::Arc;
//!
//! use bevy::prelude::*;
//! use podium_model::{car::Car, track::Track};
//! use podium_race::{RaceEvent, RaceNews, Racer, Rules};
//!
//! fn start(world: &mut World, track: Arc<Track>, car: &Car) -> Entity {
//!     podium_race::begin(world, track, Rules { laps: 5, ..default() });
//!     let racer = Racer { number: 0, driver: "Me".into(), car: car.name() };
//!     podium_race::enter(world, racer, car.spec(&car.setup), 0)
//! }
//!
//! fn print_laps(mut news: MessageReader<RaceNews>) {
//!     for news in news.read() {
//!         if let RaceEvent::Lap { number, time } = news.what {
//!             println!("lap {number} took {time:.2} s");
//!         }
//!     }
//! }
//! ```

mod blocks;
mod entry;
mod events;
mod grid;
mod laps;
mod news;
mod objects;
mod phases;
mod progress;
mod race;
mod respawn;
mod sounds;
mod standings;
mod wear;

pub use blocks::{Block, Blocks};
pub use entry::{begin, end, enter, enter_at, grid_slot};
pub use events::{AnimationCue, AnimationCues, Surroundings, UnknownEvents};
pub use laps::Laps;
pub use news::{RaceEvent, RaceNews};
pub use objects::{PlacedBeacon, Prop, TrackObjects, spawn_objects};
pub use progress::Progress;
pub use race::{COUNTDOWN, DamageMode, Human, InRace, Race, Racer, RemoteRules, Rules};
pub use sounds::{Sounding, TrackSounds};
pub use standings::Standing;
pub use wear::{PIT_SPEED, Tally};

use bevy::prelude::*;
use podium_vehicle::{RaceState, RaceStep, StepPhase};

/// Judges the race in [`RaceStep`], and tells of it in [`RaceNews`].
pub fn plugin(app: &mut App) {
    let objects =
        (objects::follow_beacons, objects::follow_props.run_if(objects::have_props_changed));
    let rules = (
        race::tick,
        progress::follow_route,
        events::run_beacons,
        wear::wear_and_repair,
        (respawn::respawn, standings::rank).chain().run_if(not(resource_exists::<RemoteRules>)),
    );
    app.save_resource::<Race>()
        .save_resource::<AnimationCues>()
        .save_resource::<UnknownEvents>()
        .save_resource::<TrackSounds>()
        .save_resource::<phases::Reached>()
        .save_resource::<standings::FirstPassings>();
    app.save_component::<Progress>()
        .save_component::<Laps>()
        .save_component::<Standing>()
        .save_component::<Surroundings>()
        .save_component::<Tally>()
        .save_component::<Human>()
        .save_component::<events::EventRng>()
        .save_component::<respawn::Recovery>();
    app.add_message::<RaceNews>()
        .init_resource::<objects::PropsChanged>()
        .add_observer(objects::note_removed_prop)
        .add_systems(RaceStep, objects.chain().before(StepPhase::Decide))
        .add_systems(RaceStep, rules.chain().in_set(StepPhase::Judge))
        .add_systems(
            RaceStep,
            phases::run_phases.after(StepPhase::Judge).run_if(resource_exists::<Race>),
        );
}
