//! Putting a loaded race into the world, and taking it out.

use bevy::prelude::*;
use podium_assets::{CarAsset, TrackAsset};
use podium_net::RemoteRace;
use podium_race::{InRace, Race};
use podium_sim::replay::{Playing, Recording};
use podium_vehicle::STEP_RATE;
use podium_view::{CarRoot, Overlay, TrackRoot, View, set_up_loaded};

use super::current::Session;
use super::medals::Medals;
use super::network::Network;
use super::pace::Pace;
use super::player::{LabCar, Player};
use super::stopwatch::Stopwatch;
use super::{cameras, ghosts, keeping, outputs};
use crate::common::mode::Mode;
use crate::common::notices::Notices;
use crate::common::text::warn;

/// The title shows a race that has been on for this many seconds, countdown included.
const TITLE_HEAD_START: f64 = 8.0;
/// A time attack that is tried again skips this much of the countdown.
const RETRY_HEAD_START: f64 = 4.5;

pub(super) fn end(world: &mut World) {
    outputs::write(world);
    cameras::release(world);
    for track in world.query_filtered::<Entity, With<TrackRoot>>().iter(world).collect::<Vec<_>>() {
        world.despawn(track);
    }
    world.flush();
    world.remove_resource::<Session>();

    world.remove_resource::<Recording>();
    world.remove_resource::<Playing>();
    RemoteRace::remove(world);
    world.insert_resource(Pace::default());
}

pub(super) fn begin(
    world: &mut World,
    mut session: Session,
    track: Handle<TrackAsset>,
    models: Vec<Handle<CarAsset>>,
) {
    let mut players = world.query::<(&crate::input::PlayerDevices, &Player)>();
    let views: Vec<_> = players
        .iter(world)
        .filter(|_| session.is_restart)
        .map(|(player_devices, player)| (player_devices.seat, player.view))
        .collect();
    if world.get_resource::<Session>().is_some_and(|last| last.mode != session.mode) {
        world.insert_resource(Overlay::Off);
    }
    let is_retry = session.is_restart && session.mode == Mode::TimeAttack;
    let earlier = world.query::<&Stopwatch>().single(world).ok().filter(|_| is_retry).cloned();
    end(world);
    world.spawn((TrackRoot(track), session.lineup.race.rules));
    set_up_loaded(world);
    session.cars = session.lineup.race.enter(world);
    for (&car, model) in session.cars.iter().zip(models) {
        world.entity_mut(car).insert(CarRoot(model));
    }
    set_up_loaded(world);

    let request = &session.request;
    let is_shown = request.replay.is_some() || session.mode == Mode::Attract;
    for seat in &request.seats {
        let car = session.cars[seat.car];
        let kept = views
            .iter()
            .find(|(number, _)| *number == seat.player_devices.seat)
            .map(|(_, view)| *view);
        let camera = cameras::take(world, car, seat.player_devices.seat, request.seats.len());
        let mut player = Player::new(car, camera, seat.manual_gears);
        player.view = kept.or(request.view).unwrap_or(View::Chase);
        player.is_directed = session.mode == Mode::Attract && request.view.is_none();
        let player = world.spawn((Name::new("Player"), player, seat.player_devices, InRace)).id();
        if request.seats.len() == 1
            && request.round.is_none()
            && request.grid.is_none()
            && !is_shown
        {
            world.entity_mut(car).insert(LabCar);
        }
        keeping::insert_stopwatch(world, player, &session, seat.car);
        if let Some((earlier, mut watch)) = earlier.as_ref().zip(world.get_mut::<Stopwatch>(player))
        {
            watch.carry_on_from(earlier);
        }
        ghosts::spawn(world, player, &session, seat.car);
    }
    match &request.replay {
        Some(replay) => {
            if !replay.is_of(&world.resource::<Race>().track) {
                let name = &session.plan.track.name;
                world
                    .resource_mut::<Notices>()
                    .warn(format!("{name} is not the same track as when this replay was made"));
            }
            world.insert_resource(Playing::new(replay.clone(), session.cars.clone()));
            Playing::seek(world, 0);
        }
        None if session.mode == Mode::Attract => {}
        None => {
            let recording = Recording::new(world, &session.cars);
            world.insert_resource(recording);
        }
    }
    if let Some(grid) = &request.grid {
        world.try_resource_scope(|world, network: Mut<Network>| {
            network.client.enter(grid, &session.lineup.race, world, &session.cars)
        });
    }
    tell_and_pace(world, &session, is_shown);
    world.insert_resource(session);
}

fn tell_and_pace(world: &mut World, session: &Session, is_shown: bool) {
    if !is_shown && !session.is_restart {
        for warning in &session.lineup.warnings {
            warn(warning);
        }
        for change in &session.lineup.changes {
            world.resource_mut::<Notices>().warn(change);
        }
    }
    if session.mode != Mode::TimeAttack {
        world.remove_resource::<Medals>();
    } else if world
        .get_resource::<Medals>()
        .is_none_or(|medals| !session.is_restart || !medals.are_for(&session.lineup))
    {
        let (race, car) = (&session.lineup.race, &session.lineup.cars[session.own_car()].model);
        world.insert_resource(Medals::measure(race.track.clone(), race.rules.reverse, car));
    }
    let head_start = match session.mode {
        Mode::Attract => TITLE_HEAD_START,
        Mode::TimeAttack if session.is_restart => RETRY_HEAD_START,
        _ => 0.0,
    };
    world.resource_mut::<Pace>().extra_steps = (head_start * STEP_RATE) as u32;
}
