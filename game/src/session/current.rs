//! The race that is on.

use bevy::prelude::*;
use podium_catalog::Catalog;
use podium_sim::Lineup;
use podium_sim::Report;
use podium_sim::replay::{Recording, Replay};
use podium_storage::mods::Mods;
use podium_storage::replays;

use super::request::Request;

/// The tracks and cars on offer.
#[derive(Resource, Deref)]
pub struct Data(pub Catalog);

/// Present while a race is on, and put in anew for each one.
#[derive(Resource, Deref, DerefMut)]
pub struct Session {
    /// What it was started by.
    #[deref]
    pub request: Request,
    /// What came of its plan.
    pub lineup: Lineup,
    /// In order of car number.
    pub cars: Vec<Entity>,
    /// Whether it is the last race over again.
    pub is_restart: bool,
}

/// The parts of a frame's `Update`, in order.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Frame {
    /// Runs only while a race is on and no menu covers it, so that a press is never taken twice.
    RaceInput,
    Menu,
    Load,
    /// What only reads the race.
    Show,
}

/// The race so far, if it is being recorded.
pub(crate) fn replay_of(world: &World) -> Option<Replay> {
    let (session, recording) =
        (world.get_resource::<Session>()?, world.get_resource::<Recording>()?);
    let report = Report::of(world, &session.cars, &session.plan.track.name, 0.0);
    Some(replays::of(
        recording,
        world.resource(),
        report,
        &session.plan.track.location,
        &session.lineup,
        world.resource::<Data>(),
    ))
}

/// Brings what is on offer up to date with the mods folder.
pub(crate) fn rescan(world: &mut World) {
    world.resource_scope(|world, mut mods: Mut<Mods>| {
        mods.scan(&mut world.resource_mut::<Data>().0)
    });
}
