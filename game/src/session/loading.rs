//! Loads a race's files through the asset server, and starts it once they are there.

use std::collections::HashMap;

use anyhow::{Result, anyhow};
use bevy::asset::{LoadState, UntypedAssetId};
use bevy::prelude::*;
use podium_assets::{BankAsset, CarAsset, Mounts, TrackAsset, load_failure};
use podium_catalog::{Catalog, Location};

use super::current::{Data, Frame, Requested, Session};
use super::request::Request;
use super::{outputs, starting};
use crate::input::Hands;
use crate::mode::Mode;
use crate::notices::Notices;
use crate::plan::RacePlan;

/// Present from a request until its race starts or fails. The race before it goes on meanwhile.
#[derive(Resource)]
pub struct Loading {
    /// What the race will be run for.
    pub mode: Mode,
    /// What was chosen.
    pub plan: RacePlan,
    request: Request,
    is_restart: bool,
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
        start_when_loaded.in_set(Frame::Load).run_if(resource_exists::<Loading>),
    );
}

/// Starts a race for one player or spectator, once its files have loaded.
pub fn request(world: &mut World, mode: Mode, plan: RacePlan) {
    submit(world, Request::new(mode, plan));
}

/// Starts any race, once its files have loaded.
pub fn submit(world: &mut World, request: Request) {
    let (server, mounts) = (world.resource::<AssetServer>(), world.resource::<Mounts>());
    let (catalog, plan) = (world.resource::<Data>().0.clone(), request.plan.clone());
    let opponents = catalog.race_cars.iter().filter(|_| plan.opponents > 0);
    let entries =
        opponents.chain([&plan.car]).chain(request.field.members.iter().map(|member| &member.car));
    let cars: HashMap<_, _> = entries
        .map(|entry| (entry.location.clone(), server.load(mounts.path(&entry.location))))
        .collect();
    let track = server.load(mounts.path(&plan.track.location));
    let banks = cars.keys().chain([&plan.track.location]).filter_map(Location::bank_file);
    let banks = banks.map(|file| (file.clone(), server.load(mounts.path(&file)))).collect();
    world.insert_resource(Loading {
        mode: request.mode,
        plan,
        request,
        is_restart: false,
        catalog,
        track,
        cars,
        banks,
    });
}

/// Starts the present race again, from its files as they are now.
pub fn restart(world: &mut World) {
    let (Some(session), Some(requested)) =
        (world.get_resource::<Session>(), world.get_resource::<Requested>())
    else {
        return;
    };
    let mut request = Request { plan: session.plan.clone(), ..requested.0.clone() };
    for hands in world.query::<&Hands>().iter(world) {
        if let Some(seat) = request.seats.get_mut(hands.seat) {
            seat.hands = *hands;
        }
    }
    if request.draws_seeds {
        request.plan.rules.seed = crate::plan::new_seed();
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

fn start_when_loaded(world: &mut World) {
    let (loading, server) = (world.resource::<Loading>(), world.resource::<AssetServer>());
    let banks = loading.banks.values().map(|bank| bank.id().untyped());
    let mut files = loading
        .cars
        .values()
        .map(|car| car.id().untyped())
        .chain([loading.track.id().untyped()])
        .chain(banks);
    if !files
        .all(|file| matches!(server.load_state(file), LoadState::Loaded | LoadState::Failed(_)))
    {
        return;
    }
    let Some(loading) = world.remove_resource::<Loading>() else { return };
    let (mode, is_restart) = (loading.mode, loading.is_restart);
    let outcome = start(world, loading);
    world.write_message(LoadNews { mode, has_started: outcome.is_ok(), is_restart });
    if let Err(error) = outcome {
        world.resource_mut::<Notices>().warn(format!("{error:#}"));
    }
}

fn start(world: &mut World, loading: Loading) -> Result<()> {
    let Loading { mode, plan, request, is_restart, catalog, track, cars, banks } = loading;
    let asset = world.resource::<Assets<TrackAsset>>().get(&track);
    let asset =
        asset.ok_or_else(|| failure(world, &plan.track.location, Some(track.id().untyped())))?;
    let load = |file: &Location| {
        let asset = cars.get(file).and_then(|car| world.resource::<Assets<CarAsset>>().get(car));
        asset
            .map(|asset| asset.car.clone())
            .ok_or_else(|| failure(world, file, cars.get(file).map(|car| car.id().untyped())))
    };
    let lineup = plan.line_up_field(&request.field, &catalog, asset.track.clone(), load)?;
    let looks = lineup.files.iter().filter_map(|file| cars.get(file).cloned()).collect();
    let environment = asset.environment.clone();
    let session = Session {
        mode,
        plan,
        lineup,
        cars: Vec::new(),
        looks,
        focus: 0,
        track,
        environment,
        is_restart,
    };
    starting::begin(world, session, request);
    give_banks(world, &banks);
    Ok(())
}

fn failure(world: &World, file: &Location, asset: Option<UntypedAssetId>) -> anyhow::Error {
    let cause = asset.and_then(|asset| load_failure(world.resource(), asset));
    anyhow!("{file}: {}", cause.as_deref().unwrap_or("it was not loaded"))
}

fn give_banks(world: &mut World, banks: &HashMap<Location, Handle<BankAsset>>) {
    let (session, assets) = (world.resource::<Session>(), world.resource::<Assets<CarAsset>>());
    let cars = session.cars.iter().zip(&session.lineup.files).zip(&session.looks);
    let cars: Vec<_> = cars
        .filter_map(|((&car, file), look)| Some((car, file.clone(), assets.get(look)?.car.clone())))
        .collect();
    let (track, is_news) =
        (session.plan.track.location.clone(), !session.is_restart && session.mode != Mode::Attract);
    let load = |world: &World, file: &Location| {
        let asset =
            banks.get(file).and_then(|bank| world.resource::<Assets<BankAsset>>().get(bank));
        asset
            .map(|asset| asset.bank.clone())
            .ok_or_else(|| failure(world, file, banks.get(file).map(|bank| bank.id().untyped())))
    };
    for warning in crate::banks::give(world, &track, &cars, load).iter().filter(|_| is_news) {
        crate::text::warn(warning);
    }
}
