//! The race that is on.

use std::sync::Arc;

use bevy::prelude::*;
use podium_assets::{CarAsset, Environment, TrackAsset};
use podium_catalog::Catalog;
use podium_sim::Report;
use podium_sim::replay::{Recording, Replay};

use super::request::Request;
use crate::mode::Mode;
use crate::mods::Mods;
use crate::plan::{Lineup, RacePlan};
use crate::replays;

/// The tracks and cars on offer.
#[derive(Resource, Deref)]
pub struct Data(pub Catalog);

/// Present while a race is on, and put in anew for each one.
#[derive(Resource)]
pub struct Session {
    /// What it is run for.
    pub mode: Mode,
    /// What was chosen.
    pub plan: RacePlan,
    /// What came of that.
    pub lineup: Lineup,
    /// In order of car number.
    pub cars: Vec<Entity>,
    /// Their files, in the same order.
    pub looks: Vec<Handle<CarAsset>>,
    /// The number of the car that the first [`Player`](super::Player) follows.
    pub focus: usize,
    /// The track's file.
    pub track: Handle<TrackAsset>,
    /// Its sky, fog and lights.
    pub environment: Arc<Environment>,
    /// Whether it is the last race over again.
    pub is_restart: bool,
}

impl Session {
    /// The car of [`Self::focus`].
    pub fn watched(&self) -> Entity {
        self.cars[self.focus]
    }
}

/// What the [`Session`] was started by.
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct Requested(pub Request);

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
        &session.plan,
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
