//! The ghosts that a player races.

use std::cell::LazyCell;
use std::sync::Arc;

use bevy::prelude::*;
use podium_race::{InRace, Laps, Race};
use podium_sim::Ghost;
use podium_storage::{Medal, MedalGhosts, Records, SavedGhost, Settings};
use podium_vehicle::STEP;
use podium_view::GhostCar;

use super::current::{Data, Frame, Session};
use super::medals::Medals;
use super::player::Player;
use super::stopwatch::Stopwatch;
use crate::common::mode::Mode;
use crate::common::text::plain;

/// Linear. The first is of the player's own best lap.
const COLOURS: [Vec3; 4] = [
    Vec3::new(0.1, 0.6, 1.0),
    Vec3::new(1.0, 0.12, 0.1),
    Vec3::new(0.15, 1.0, 0.2),
    Vec3::new(1.0, 0.15, 0.9),
];
/// From gold to bronze.
const MEDAL_COLOURS: [Vec3; 3] =
    [Vec3::new(1.0, 0.65, 0.05), Vec3::new(0.75, 0.8, 0.9), Vec3::new(0.75, 0.26, 0.08)];

/// Whose lap a ghost drives.
enum Source {
    Best,
    Saved(Arc<SavedGhost>),
    Medal(Medal),
}

/// A ghost, which sets off again with each of a player's laps.
#[derive(Component)]
pub(crate) struct RacedGhost {
    pub player: Entity,
    source: Source,
}

impl RacedGhost {
    pub fn saved(&self) -> Option<&SavedGhost> {
        if let Source::Saved(saved) = &self.source { Some(saved) } else { None }
    }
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
        .map(Source::Saved);
    let medals = Medal::ALL.map(Source::Medal).into_iter().zip(MEDAL_COLOURS);
    let usual = [(Source::Best, COLOURS[0])].into_iter().chain(medals);
    let usual = usual.filter(|_| session.mode == Mode::TimeAttack);
    for (source, colour) in usual.chain(saved.zip(COLOURS[1..].iter().copied().cycle())) {
        let (name, entry) = match &source {
            Source::Best => ("Your best".into(), None),
            Source::Saved(saved) => {
                (plain(&saved.driver), podium_inspect::car_of(&saved.car, world.resource::<Data>()))
            }
            Source::Medal(medal) => (medal.to_string(), None),
        };
        let own_car = entry.and_then(|entry| entry.location.car().ok());
        let look = (
            GhostCar::new(own_car.as_ref().unwrap_or(&session.lineup.cars[car].model), colour),
            Visibility::Hidden,
        );
        world.spawn((
            Name::new("Ghost"),
            GhostName(name),
            RacedGhost { player, source },
            look,
            InRace,
        ));
    }
}

fn place(
    race: Res<Race>,
    time: Res<Time<Fixed>>,
    (medals, records, settings): (Option<Res<Medals>>, Res<Records>, Res<Settings>),
    players: Query<(&Player, &Stopwatch)>,
    cars: Query<&Laps>,
    mut raced_ghosts: Query<(&RacedGhost, &mut Transform, &mut Visibility)>,
) {
    for (raced, mut transform, mut visibility) in &mut raced_ghosts {
        let pose = || {
            let (player, watch) = players.get(raced.player).ok()?;
            let laps = cars.get(player.car).ok().filter(|laps| laps.finished.is_none())?;
            let now = (race.time() - laps.started) as f32 + time.overstep().as_secs_f32() - STEP;
            let ghost: &Ghost = match raced.source {
                Source::Best => watch.rival()?,
                Source::Saved(ref saved) => saved.lap_beside(laps.times.len()),
                Source::Medal(medal) => {
                    let medals = medals.as_ref().filter(|medals| match settings.medal_ghosts {
                        MedalGhosts::Next => {
                            medal == medals.next_after(records.best_lap(&watch.key))
                        }
                        choice => choice == MedalGhosts::All,
                    })?;
                    medals.ghost(medal, laps.times.len())?
                }
            };
            ghost.pose_at(now).filter(|_| now > 0.0)
        };
        let pose = pose();
        *visibility = if pose.is_some() { Visibility::Inherited } else { Visibility::Hidden };
        *transform = pose.unwrap_or_default();
    }
}
