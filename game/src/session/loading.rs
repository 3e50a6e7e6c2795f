//! Loads a race's files through the asset server, and starts it once they are there.

use std::collections::HashMap;

use anyhow::{Result, anyhow};
use bevy::asset::LoadState;
use bevy::prelude::*;
use podium_assets::{CarAsset, LoadError, Location, Mounts, TrackAsset};
use podium_race::InRace;

use super::{Data, Frame, Mode, Notices, Session};
use crate::menu::Menu;
use crate::plan::RacePlan;

/// Present from a request until its race starts or fails. The race before it goes on meanwhile.
#[derive(Resource)]
pub struct Loading {
    pub mode: Mode,
    pub plan: RacePlan,
    is_restart: bool,
    track: Handle<TrackAsset>,
    cars: HashMap<Location, Handle<CarAsset>>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        start_when_loaded.in_set(Frame::Load).run_if(resource_exists::<Loading>),
    );
}

pub fn request(world: &mut World, mode: Mode, plan: RacePlan) {
    let (server, mounts) = (world.resource::<AssetServer>(), world.resource::<Mounts>());
    let field =
        world.resource::<Data>().race_cars.iter().filter(|_| plan.opponents > 0).chain([&plan.car]);
    let cars = field
        .map(|entry| (entry.location.clone(), server.load(mounts.path(&entry.location))))
        .collect();
    let track = server.load(mounts.path(&plan.track.location));
    world.insert_resource(Loading {
        mode,
        plan: RacePlan { is_human: mode.has_player(), ..plan },
        is_restart: false,
        track,
        cars,
    });
}

/// Starts the present race again, from its files as they are now.
pub fn restart(world: &mut World) {
    if let Some((mode, plan)) =
        world.get_resource::<Session>().map(|session| (session.mode, session.plan.clone()))
    {
        request(world, mode, plan);
        world.resource_mut::<Loading>().is_restart = true;
    }
}

fn start_when_loaded(world: &mut World) {
    let (loading, server) = (world.resource::<Loading>(), world.resource::<AssetServer>());
    let mut files =
        loading.cars.values().map(|car| car.id().untyped()).chain([loading.track.id().untyped()]);
    if !files
        .all(|file| matches!(server.load_state(file), LoadState::Loaded | LoadState::Failed(_)))
    {
        return;
    }
    let Some(loading) = world.remove_resource::<Loading>() else { return };
    let (mode, is_restart) = (loading.mode, loading.is_restart);
    match start(world, loading) {
        Ok(()) if mode == Mode::Attract => {}
        Ok(()) => world.resource_mut::<Menu>().close(),
        Err(error) => {
            world.resource_mut::<Notices>().warn(format!("{error:#}"));
            if !is_restart {
                world.resource_mut::<Menu>().return_after_failure(mode);
            }
        }
    }
}

/// The asset server's own error names the mount and not the file, so the file is read again.
fn reason<T>(file: &Location, reading: Result<T, LoadError>) -> anyhow::Error {
    reading.err().map_or(anyhow!("{file}: it changed while it was being read"), Into::into)
}

fn start(
    world: &mut World,
    Loading { mode, plan, is_restart, track, cars }: Loading,
) -> Result<()> {
    let file = &plan.track.location;
    let asset = world
        .resource::<Assets<TrackAsset>>()
        .get(&track)
        .ok_or_else(|| reason(file, file.track()))?;
    let load = |file: &Location| {
        world
            .resource::<Assets<CarAsset>>()
            .get(&cars[file])
            .map(|asset| asset.car.clone())
            .ok_or_else(|| reason(file, file.car()))
    };
    let lineup = plan.line_up(world.resource::<Data>(), asset.track.clone(), load)?;
    let (environment, scenes) = (
        asset.environment.clone(),
        [asset.scene.clone(), asset.furniture[usize::from(plan.rules.reverse)].clone()],
    );

    podium_race::end(world);
    // The title shows a race under way, and not its countdown.
    world.insert_resource(super::Pace {
        extra_steps: if mode == Mode::Attract { 960 } else { 0 },
        ..default()
    });
    world.remove_resource::<Session>();
    for root in
        scenes.iter().flat_map(|scene| podium_assets::spawn(world, scene)).collect::<Vec<_>>()
    {
        world.entity_mut(root).insert(InRace);
    }
    if mode != Mode::Attract && !is_restart {
        lineup.warnings.iter().for_each(crate::warn);
        lineup.changes.iter().for_each(|change| world.resource_mut::<Notices>().warn(change));
    }
    let (looks, cars) =
        (lineup.files.iter().map(|file| cars[file].clone()).collect(), lineup.race.start(world));
    world.insert_resource(Session {
        mode,
        plan,
        lineup,
        cars,
        looks,
        focus: 0,
        track,
        environment,
        is_restart,
    });
    Ok(())
}
