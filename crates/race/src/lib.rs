//! The rules of a race: the grid, beacons and props, laps, standings, damage, pits and respawns.

mod events;
mod furniture;
mod laps;
mod progress;
mod race;
mod respawn;
mod standings;
mod wear;

pub use events::{AnimationCue, AnimationCues, Surroundings, UnknownEvents};
pub use furniture::{Gate, Prop, furnish};
pub use laps::Laps;
pub use progress::Progress;
pub use race::{COUNTDOWN, InRace, Race, Racer, Rules, begin, end, enter};
pub use standings::Standing;
pub use wear::{PIT_SPEED, Tally};

use bevy::prelude::*;
use podium_vehicle::{RaceStep, StepPhase};

pub fn plugin(app: &mut App) {
    let rules = (
        race::tick,
        progress::follow_route,
        events::run_beacons,
        wear::wear_and_repair,
        respawn::respawn,
        standings::rank,
    );
    app.add_systems(RaceStep, rules.chain().in_set(StepPhase::Judge));
}
