//! Loads a race's files through the asset server, and starts it once they are there.

use std::collections::HashMap;

use anyhow::Result;
use bevy::asset::LoadState;
use bevy::prelude::*;
use podium_assets::{BankAsset, CarAsset, Mounts, TrackAsset, load_failure};
use podium_catalog::{Catalog, Location};
use podium_catalog::{Cause, LoadError};
use podium_sim::RacePlan;

use super::current::{Data, Frame, Session};
use super::request::Request;
use super::{outputs, starting};
use crate::common::mode::Mode;
use crate::common::notices::Notices;
use crate::input::PlayerDevices;

/// Present from a request until its race starts or fails. The race before it goes on meanwhile.
#[derive(Resource)]
pub struct Loading {
    /// What is being loaded.
    pub request: Request,
    is_restart: bool,
    has_all_cars: bool,
    /// As it was at the request, since the player may pick another folder meanwhile.
    catalog: Catalog,
    track: Handle<TrackAsset>,
    cars: HashMap<Location, Handle<CarAsset>>,
    banks: HashMap<Location, Handle<BankAsset>>,
}

/// How a request has ended.
#[derive(Message, Debug, Clone, Copy)]
pub(crate) struct LoadNews {
    pub mode: Mode,
    pub has_started: bool,
    pub is_restart: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<LoadNews>().add_systems(
        Update,
        (load_named_cars, start_when_loaded)
            .chain()
            .in_set(Frame::Load)
            .run_if(resource_exists::<Loading>),
    );
}

/// Starts a race for one player or spectator, once its files have loaded.
pub fn request(world: &mut World, mode: Mode, plan: RacePlan) {
    submit(world, Request::new(mode, plan));
}

/// Starts any race, once its files have loaded.
pub fn submit(world: &mut World, request: Request) {
    let (server, mounts) = (world.resource::<AssetServer>(), world.resource::<Mounts>());
    let (catalog, plan) = (world.resource::<Data>().0.clone(), &request.plan);
    let opponents = catalog.race_cars.iter().filter(|_| plan.opponents > 0);
    let entries = opponents.chain(plan.participants.iter().map(|own| &own.car));
    let cars: HashMap<_, _> = entries
        .map(|entry| (entry.location.clone(), server.load(mounts.path(&entry.location))))
        .collect();
    let track = server.load(mounts.path(&plan.track.location));
    let banks = cars.keys().chain([&plan.track.location]).filter_map(Location::bank_file);
    let banks = banks.map(|file| (file.clone(), server.load(mounts.path(&file)))).collect();
    world.insert_resource(Loading {
        request,
        is_restart: false,
        has_all_cars: false,
        catalog,
        track,
        cars,
        banks,
    });
}

/// Starts the present race again, from its files as they are now.
pub fn restart(world: &mut World) {
    let Some(mut request) = world.get_resource::<Session>().map(|session| session.request.clone())
    else {
        return;
    };
    for player_devices in world.query::<&PlayerDevices>().iter(world) {
        if let Some(seat) = request.seats.get_mut(player_devices.seat) {
            seat.player_devices = *player_devices;
        }
    }
    if request.draws_seeds {
        request.plan.reseed();
    }
    submit(world, request);
    world.resource_mut::<Loading>().is_restart = true;
}

/// Ends any race, and any request for one.
pub(crate) fn leave(world: &mut World) {
    starting::end(world);
    world.remove_resource::<Loading>();
    world.remove_resource::<outputs::Outputs>();
}

/// Only the track can say which cars its opponents have, beyond those of the race list.
fn load_named_cars(
    mut loading: ResMut<Loading>,
    (server, mounts): (Res<AssetServer>, Res<Mounts>),
    tracks: Res<Assets<TrackAsset>>,
) {
    let Loading { request, catalog, track, cars, banks, has_all_cars, .. } = &mut *loading;
    let Some(asset) = tracks.get(&*track) else { return };
    for car in request.plan.cars_on(catalog, &asset.track) {
        if let Some(bank) = car.bank_file() {
            banks.entry(bank).or_insert_with_key(|file| server.load(mounts.path(file)));
        }
        cars.entry(car).or_insert_with_key(|file| server.load(mounts.path(file)));
    }
    *has_all_cars = true;
}

fn start_when_loaded(world: &mut World) {
    let (loading, server) = (world.resource::<Loading>(), world.resource::<AssetServer>());
    let banks = loading.banks.values().map(|bank| bank.id().untyped());
    let mut files = loading
        .cars
        .values()
        .map(|car| car.id().untyped())
        .chain([loading.track.id().untyped()])
        .chain(banks);
    let lacks_cars = !loading.has_all_cars && server.is_loaded(&loading.track);
    if lacks_cars
        || !files
            .all(|file| matches!(server.load_state(file), LoadState::Loaded | LoadState::Failed(_)))
    {
        return;
    }
    let Some(loading) = world.remove_resource::<Loading>() else { return };
    let (mode, is_restart) = (loading.request.mode, loading.is_restart);
    let outcome = start(world, loading);
    world.write_message(LoadNews { mode, has_started: outcome.is_ok(), is_restart });
    // The menus say themselves why a track cannot be shown.
    if let Err(error) = outcome
        && (mode != Mode::Attract || !world.contains_resource::<Session>())
    {
        world.resource_mut::<Notices>().warn(format!("{error:#}"));
    }
}

fn start(world: &mut World, loading: Loading) -> Result<()> {
    let Loading { request, is_restart, catalog, track, cars, banks, .. } = loading;
    let asset = loaded(world, &request.plan.track.location, Some(&track))?;
    let load = |file: &Location| Ok(loaded(world, file, cars.get(file))?.car.clone());
    let mut lineup = request.plan.line_up(&catalog, asset.track.clone(), load)?;
    request.grid.iter().for_each(|grid| grid.adjust(&mut lineup));
    let models = lineup.cars.iter().filter_map(|car| cars.get(&car.file).cloned()).collect();
    starting::begin(
        world,
        Session { request, lineup, cars: Vec::new(), is_restart },
        track,
        models,
    );
    insert_banks(world, &banks);
    Ok(())
}

fn loaded<'a, A: Asset>(
    world: &'a World,
    file: &Location,
    handle: Option<&Handle<A>>,
) -> Result<&'a A, LoadError> {
    handle.and_then(|handle| world.resource::<Assets<A>>().get(handle)).ok_or_else(|| {
        let cause = handle.and_then(|handle| load_failure(world.resource(), handle));
        LoadError {
            file: file.clone(),
            cause: Cause::Reported(cause.unwrap_or("it was not loaded".into())),
        }
    })
}

fn insert_banks(world: &mut World, banks: &HashMap<Location, Handle<BankAsset>>) {
    let session = world.resource::<Session>();
    let cars: Vec<_> = session.cars.iter().copied().zip(session.lineup.cars.clone()).collect();
    let (track, is_news) =
        (session.plan.track.location.clone(), !session.is_restart && session.mode != Mode::Attract);
    let load =
        |world: &World, file: &Location| Ok(loaded(world, file, banks.get(file))?.bank.clone());
    for warning in
        crate::session::banks::insert(world, &track, &cars, load).iter().filter(|_| is_news)
    {
        crate::common::text::warn(warning);
    }
}
