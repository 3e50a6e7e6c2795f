//! Runs the event chains of the beacons that cars cross.

use std::collections::BTreeMap;

use bevy::prelude::*;
use podium_model::track::{Action, Beacon, Condition};
use podium_vehicle::{Motion, STEP};

use crate::{Human, Laps, PlacedBeacon, Progress, Race, RaceNews};

/// Two points of the route that are nearer than this are on one stretch of road.
const SAME_PLACE: f32 = 40.0;

/// What beacons have said about where a car is.
#[derive(Component, Debug, Clone, Copy, Default)]
pub struct Surroundings {
    /// Whether it is under a roof.
    pub in_tunnel: bool,
    /// Whether its sound echoes.
    pub echoes: bool,
    /// Whether knocks do it no harm.
    pub unbreakable: bool,
}

/// What an event last told an animation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AnimationCue {
    /// Run from its first frame.
    Restart,
    /// Run on.
    Resume,
    /// Stand still.
    Stop,
}

/// The last cue for each animation instance, until whoever shows the race takes it.
#[derive(Resource, Default)]
pub struct AnimationCues(pub BTreeMap<usize, AnimationCue>);

/// How often each event type that means nothing to Podium was run, by its index.
#[derive(Resource, Default)]
pub struct UnknownEvents(pub BTreeMap<usize, u64>);

/// Decides a car's chance events.
#[derive(Component)]
pub(crate) struct Luck(pub fastrand::Rng);

/// The actions of a chain that its conditions let through. A condition with no block guards the rest.
fn enabled(chain: &[Action], mut holds: impl FnMut(Condition) -> bool) -> Vec<Action> {
    let (mut blocks, mut pending, mut actions) = (Vec::new(), true, Vec::new());
    for &action in chain {
        match action {
            Action::If(condition) => pending &= holds(condition),
            Action::Then => blocks.push(std::mem::replace(&mut pending, true)),
            Action::Else => {
                if let Some(open) = blocks.last_mut() {
                    *open = !*open;
                }
            }
            Action::EndIf => {
                blocks.pop();
                pending = true;
            }
            _ if pending && blocks.iter().all(|&open| open) => actions.push(action),
            _ => {}
        }
    }
    actions
}

/// A car on the route is timed by a beacon that is narrower than the road, even if it misses it.
fn timing_beside(
    race: &Race,
    progress: &Progress,
    beacon: &Beacon,
    from: Vec3,
    to: Vec3,
) -> Option<(f32, Vec<Action>)> {
    let (share, chain) = beacon.passing(from, to)?;
    let (route, here) = (race.course().route.as_ref()?, progress.fix?.along);
    let there = route.locate_facing(beacon.centre(), to - from)?.along;
    let is_timing = |action: &Action| {
        matches!(action, Action::Finish { forwards: true } | Action::Split { forwards: true })
    };
    (route.advance(here, there).abs() < SAME_PLACE)
        .then(|| (share, chain.iter().copied().filter(is_timing).collect()))
}

pub(crate) fn run_beacons(
    race: Res<Race>,
    beacons: Query<&PlacedBeacon>,
    mut cars: Query<(
        Entity,
        Has<Human>,
        &Motion,
        &mut Progress,
        &mut Laps,
        &mut Surroundings,
        &mut Luck,
    )>,
    mut cues: ResMut<AnimationCues>,
    mut unknown: ResMut<UnknownEvents>,
    mut news: MessageWriter<RaceNews>,
) {
    for (car, is_human, motion, mut progress, mut laps, mut surroundings, mut luck) in &mut cars {
        let (from, to) = (motion.before.position, motion.position);
        let mut crossings = Vec::new();
        for PlacedBeacon { number, beacon } in &beacons {
            // Whatever crosses a beacon passes it too.
            if beacon.passing(from, to).is_some() {
                let crossed =
                    beacon.crossing(from, to).map(|(share, chain)| (share, chain.to_vec()));
                let run = crossed.or_else(|| timing_beside(&race, &progress, beacon, from, to));
                crossings.extend(run.map(|(share, chain)| (share, *number, chain)));
            }
        }
        crossings.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let (laps_before, splits_before) = (laps.times.len(), laps.splits.len());
        for (share, _, chain) in crossings {
            let time = race.time() - f64::from((1.0 - share) * STEP);
            let holds = |condition| match condition {
                Condition::IsPlayer => is_human,
                Condition::IsOpponent => !is_human,
                Condition::OnLap(lap) => laps.current() as i32 == lap,
                Condition::Percent(chance) => luck.0.i32(0..100) < chance,
            };
            for action in enabled(&chain, holds) {
                match action {
                    Action::Finish { forwards } => {
                        laps.cross_line(&race, &progress, forwards, time)
                    }
                    Action::Split { forwards: true } => laps.cross_split(&progress, time),
                    Action::Tunnel(inside) => surroundings.in_tunnel = inside,
                    Action::Echo(on) => surroundings.echoes = on,
                    Action::Damage(on) => surroundings.unbreakable = !on,
                    Action::WrongWay(on) => progress.wrong_way = on,
                    Action::PlayAnimation { instance, from_start } => {
                        let cue =
                            if from_start { AnimationCue::Restart } else { AnimationCue::Resume };
                        cues.0.insert(instance, cue);
                    }
                    Action::StopAnimation { instance } => {
                        cues.0.insert(instance, AnimationCue::Stop);
                    }
                    Action::Unknown(kind) => *unknown.0.entry(kind).or_default() += 1,
                    _ => {}
                }
            }
        }
        laps.fall_back_on_route(&race, &progress);
        news.write_batch(
            laps.news_since(laps_before, splits_before).map(|what| RaceNews { car, what }),
        );
    }
}
