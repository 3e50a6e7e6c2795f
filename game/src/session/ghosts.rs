//! The ghosts that a player races.

use std::cell::LazyCell;
use std::sync::Arc;

use bevy::prelude::*;
use podium_race::{InRace, Laps, Race};
use podium_sim::Ghost;
use podium_storage::SavedGhost;
use podium_vehicle::STEP;
use podium_view::GhostCar;

use super::current::{Data, Frame, Session};
use super::player::Player;
use super::stopwatch::Stopwatch;
use crate::common::mode::Mode;

/// Linear. The first is of the player's own best lap.
const COLOURS: [Vec3; 4] = [
    Vec3::new(0.02, 0.09, 0.15),
    Vec3::new(0.15, 0.07, 0.01),
    Vec3::new(0.025, 0.13, 0.03),
    Vec3::new(0.13, 0.025, 0.12),
];

/// A ghost, which sets off again with each of a player's laps.
#[derive(Component)]
pub(crate) struct RacedGhost {
    pub player: Entity,
    /// `None` for the player's own best lap.
    pub saved: Option<Arc<SavedGhost>>,
    pub colour: Vec3,
}

/// What a ghost is called over its roof.
#[derive(Component)]
pub(crate) struct GhostName(pub String);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, place.in_set(Frame::Show));
}

pub(super) fn spawn(world: &mut World, player: Entity, session: &Session, car: usize) {
    let (fingerprint, reverse) =
        (LazyCell::new(|| session.lineup.race.track.fingerprint()), session.plan.rules.reverse);
    let saved = session
        .ghosts
        .iter()
        .filter(|ghost| ghost.is_for(&fingerprint, reverse))
        .cloned()
        .map(Some);
    let own = (session.mode == Mode::TimeAttack).then_some((None, COLOURS[0]));
    for (saved, colour) in own.into_iter().chain(saved.zip(COLOURS[1..].iter().copied().cycle())) {
        let entry = saved
            .as_ref()
            .and_then(|saved| podium_inspect::car_of(&saved.car, world.resource::<Data>()));
        let own_car = entry.and_then(|entry| entry.location.car().ok());
        let look = (
            GhostCar::new(own_car.as_ref().unwrap_or(&session.lineup.cars[car].model), colour),
            Visibility::Hidden,
        );
        world.spawn((Name::new("Ghost"), RacedGhost { player, saved, colour }, look, InRace));
    }
}

fn place(
    race: Res<Race>,
    time: Res<Time<Fixed>>,
    players: Query<(&Player, &Stopwatch)>,
    cars: Query<&Laps>,
    mut raced_ghosts: Query<(&RacedGhost, &mut Transform, &mut Visibility)>,
) {
    for (raced, mut transform, mut visibility) in &mut raced_ghosts {
        let pose = || {
            let (player, watch) = players.get(raced.player).ok()?;
            let laps = cars.get(player.car).ok().filter(|laps| laps.finished.is_none())?;
            let now = (race.time() - laps.started) as f32 + time.overstep().as_secs_f32() - STEP;
            let ghost: &Ghost = match &raced.saved {
                Some(saved) => saved.lap_beside(laps.times.len()),
                None => watch.rival()?,
            };
            ghost.pose_at(now).filter(|_| now > 0.0)
        };
        let pose = pose();
        *visibility = if pose.is_some() { Visibility::Inherited } else { Visibility::Hidden };
        *transform = pose.unwrap_or_default();
    }
}
