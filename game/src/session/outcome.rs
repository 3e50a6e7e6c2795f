//! How a race ended. It outlives the race, so that the results are still there after its replay.

use std::sync::Arc;

use bevy::prelude::*;
use podium_race::{Laps, Race, Racer};
use podium_sim::Report;
use podium_sim::replay::{Playing, Recording, Replay};
use podium_storage::{Records, SavedGhost};
use podium_vehicle::STEP_RATE;

use super::current::{Frame, Session, replay_of};
use super::medals::Medals;
use super::pace::step;
use super::player::Player;
use super::request::Request;
use super::stopwatch::Stopwatch;
use crate::common::text::clock;

/// The cars that are still racing get this many seconds to finish, before their places stand.
const MAX_WAIT: f64 = 120.0;

#[derive(Resource)]
pub struct Outcome {
    /// What started the race.
    pub request: Request,
    pub report: Report,
    /// The numbers of the players' cars.
    pub players: Vec<usize>,
    /// What came of their laps, each with whether it is good news.
    pub verdicts: Vec<(bool, String)>,
    pub medals: Option<Medals>,
    /// The best lap of any player.
    pub ghost: Option<SavedGhost>,
    replay: Option<Arc<Replay>>,
}

impl Outcome {
    /// Of a replay from a file.
    pub fn of_replay(request: Request, replay: Arc<Replay>) -> Self {
        let report = replay.report.clone();
        Self {
            request,
            report,
            players: Vec::new(),
            verdicts: Vec::new(),
            medals: None,
            ghost: None,
            replay: Some(replay),
        }
    }
}

/// When the last car that the results wait for finished, if all have.
pub fn decided_at(world: &World) -> Option<f64> {
    let session = world.get_resource::<Session>()?;
    let cars = session.cars.iter().zip(&session.lineup.race.entrants);
    let mut deciding = cars.filter(|(_, entrant)| entrant.is_human || !session.mode.has_player());
    deciding
        .try_fold(0.0, |latest: f64, (&car, _)| Some(latest.max(world.get::<Laps>(car)?.finished?)))
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        stop_recording.in_set(Frame::Show).run_if(resource_exists::<Recording>),
    );
}

/// A car that never finishes must not keep a replay growing behind the results.
fn stop_recording(world: &mut World) {
    let race = world.resource::<Race>();
    if decided_at(world).is_some_and(|decided| race.time() > decided + MAX_WAIT) {
        let steps = race.steps;
        world.resource_mut::<Recording>().stop(steps);
    }
}

/// Brings the [`Outcome`] up to date with a race that is not a replay.
pub fn note(world: &mut World) {
    if world.contains_resource::<Playing>() || !world.contains_resource::<Session>() {
        return;
    }
    let mut players = world.query::<(&Player, &Stopwatch)>();
    let session = world.resource::<Session>();
    let entrants = &session.lineup.race.entrants;
    let mut outcome = Outcome {
        request: session.request.clone(),
        report: Report::of(world, &session.cars, &session.plan.track.name, 0.0),
        players: (0..entrants.len()).filter(|&number| entrants[number].is_human).collect(),
        verdicts: Vec::new(),
        medals: world.get_resource::<Medals>().cloned(),
        ghost: None,
        replay: None,
    };
    let mut players: Vec<_> = players
        .iter(world)
        .filter_map(|(player, watch)| Some((world.get::<Racer>(player.car)?, watch)))
        .collect();
    players.sort_by_key(|(racer, _)| racer.number);
    for (racer, watch) in &players {
        let name = if players.len() > 1 { format!("{}: ", racer.driver) } else { String::new() };
        let is_last =
            entrants.len() > 1 && outcome.report.cars[racer.number].position == entrants.len();
        let verdicts = verdicts(watch, world.resource::<Records>().best_lap(&watch.key), is_last);
        outcome.verdicts.extend(
            verdicts.into_iter().map(|(is_good, words)| (is_good, format!("{name}{words}"))),
        );
    }
    let laps =
        players.iter().filter_map(|(racer, watch)| Some((racer, watch, watch.best.as_ref()?)));
    let best = laps.min_by(|a, b| a.2.time.total_cmp(&b.2.time));
    outcome.ghost =
        best.map(|(racer, watch, lap)| watch.as_ghost(lap, racer, &session.lineup.race));
    world.insert_resource(outcome);
}

fn verdicts(watch: &Stopwatch, record: Option<f64>, is_last: bool) -> Vec<(bool, String)> {
    let lap = match (&watch.best, record) {
        (Some(best), _) if watch.set_lap_record => {
            Some((true, format!("New lap record: {}", clock(best.time))))
        }
        (Some(best), Some(record)) => Some((
            false,
            format!(
                "No lap record: the best lap was {:.3} s slower than {}",
                best.time - record,
                clock(record)
            ),
        )),
        _ if watch.invalid_race.is_none() => {
            Some((false, "No record: no lap was completed".into()))
        }
        _ => None,
    };
    let which = if watch.best.is_some() { "Some laps" } else { "The laps" };
    let invalid_reason = watch.invalid_race.map(|invalid_reason| {
        (false, format!("{which} could set no record, because {invalid_reason}"))
    });
    let race = if is_last {
        (false, "Your best time for this race so far")
    } else {
        (true, "New race record")
    };
    [lap, watch.set_race_record.then(|| (race.0, race.1.into())), invalid_reason]
        .into_iter()
        .flatten()
        .collect()
}

/// Lets the rest of the field finish a race that is decided, and returns the race's replay.
pub fn conclude(world: &mut World) -> Option<Arc<Replay>> {
    if !world.contains_resource::<Playing>() {
        let mut laps = world.query::<&Laps>();
        let is_local = !world.contains_resource::<podium_net::RemoteRace>();
        let steps = if decided_at(world).is_some() && is_local {
            (MAX_WAIT * STEP_RATE) as usize
        } else {
            0
        };
        for _ in 0..steps {
            if laps.iter(world).all(|laps| laps.finished.is_some()) {
                break;
            }
            step(world);
        }
        note(world);
        let replay = replay_of(world).map(Arc::new);
        world.get_resource_mut::<Outcome>()?.replay = replay;
    }
    world.get_resource::<Outcome>()?.replay.clone()
}
