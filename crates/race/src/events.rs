//! Runs the event chains of the beacons that cars cross.

use std::collections::BTreeMap;

use bevy::prelude::*;
use podium_model::track::{Action, Beacon, Condition};
use podium_vehicle::{Motion, STEP};

use crate::{Human, Laps, PlacedBeacon, Progress, Race, RaceNews, RemoteRules, TrackSounds};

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
#[derive(Resource, Default, Clone)]
pub struct AnimationCues(pub BTreeMap<usize, AnimationCue>);

impl AnimationCues {
    /// Takes note of an action, if it is for an animation.
    pub fn follow(&mut self, action: Action) {
        self.0.extend(match action {
            Action::PlayAnimation { instance, from_start: true } => {
                Some((instance, AnimationCue::Restart))
            }
            Action::PlayAnimation { instance, .. } => Some((instance, AnimationCue::Resume)),
            Action::StopAnimation { instance } => Some((instance, AnimationCue::Stop)),
            _ => None,
        });
    }
}

/// How often each event type that means nothing to Podium was run, by its index.
#[derive(Resource, Default, Clone)]
pub struct UnknownEvents(pub BTreeMap<usize, u64>);

/// Decides a car's chance events.
#[derive(Component, Clone)]
pub(crate) struct EventRng(pub fastrand::Rng);

/// The actions of a chain that its conditions let through. A condition with no block guards the rest.
pub(crate) fn enabled<T: Copy>(
    chain: &[T],
    action: fn(T) -> Option<Action>,
    mut holds: impl FnMut(Condition) -> bool,
) -> Vec<T> {
    let (mut blocks, mut pending, mut actions) = (Vec::new(), true, Vec::new());
    for &step in chain {
        match action(step) {
            Some(Action::If(condition)) => pending &= holds(condition),
            Some(Action::Then) => blocks.push(std::mem::replace(&mut pending, true)),
            Some(Action::Else) => {
                if let Some(open) = blocks.last_mut() {
                    *open = !*open;
                }
            }
            Some(Action::EndIf) => {
                blocks.pop();
                pending = true;
            }
            _ if pending && blocks.iter().all(|&open| open) => actions.push(step),
            _ => {}
        }
    }
    actions
}

pub(crate) fn holds(
    condition: Condition,
    is_human: bool,
    lap: i32,
    dice: &mut fastrand::Rng,
) -> bool {
    match condition {
        Condition::IsPlayer => is_human,
        Condition::IsOpponent => !is_human,
        Condition::OnLap(wanted) => lap == wanted,
        Condition::Percent(chance) => dice.i32(0..100) < chance,
    }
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
    beacons: Query<(Entity, &PlacedBeacon)>,
    mut cars: Query<(
        Entity,
        Has<Human>,
        &Motion,
        &mut Progress,
        &mut Laps,
        &mut Surroundings,
        &mut EventRng,
    )>,
    mut cues: ResMut<AnimationCues>,
    mut sounds: ResMut<TrackSounds>,
    mut unknown: ResMut<UnknownEvents>,
    mut news: MessageWriter<RaceNews>,
    remote: Option<Res<RemoteRules>>,
    mut near: Local<Vec<Entity>>,
) {
    let ends = cars.iter().flat_map(|(_, _, motion, ..)| [motion.before.position, motion.position]);
    let (low, high) =
        ends.fold((Vec3::MAX, Vec3::MIN), |(low, high), end| (low.min(end), high.max(end)));
    near.clear();
    near.extend(
        beacons.iter().filter(|(_, own)| own.beacon.may_meet(low, high)).map(|(own, _)| own),
    );
    for (car, is_human, motion, mut progress, mut laps, mut surroundings, mut rng) in &mut cars {
        let (from, to) = (motion.before.position, motion.position);
        let mut crossings = Vec::new();
        for (_, PlacedBeacon { number, beacon }) in beacons.iter_many(&*near) {
            // Whatever crosses a beacon passes it too.
            if beacon.passing(from, to).is_some() {
                let crossed =
                    beacon.crossing(from, to).map(|(share, chain)| (share, chain.to_vec()));
                let steps = if crossed.is_some() { beacon.sounds_from(from) } else { &[] };
                let run = crossed.or_else(|| timing_beside(&race, &progress, beacon, from, to));
                crossings.extend(run.map(|(share, chain)| (share, *number, chain, steps)));
            }
        }
        crossings.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let (laps_before, splits_before) = (laps.times.len(), laps.splits.len());
        for (share, _, chain, steps) in crossings {
            let time = race.time() - f64::from((1.0 - share) * STEP);
            // The sounds see the same chance as the other events.
            let (lap, mut dice) = (laps.current() as i32, rng.0.clone());
            for action in
                enabled(&chain, Some, |condition| holds(condition, is_human, lap, &mut rng.0))
            {
                match action {
                    Action::Finish { .. } | Action::Split { .. } if remote.is_some() => {}
                    Action::Finish { forwards } => {
                        laps.cross_line(&race, &progress, forwards, time)
                    }
                    Action::Split { forwards: true } => laps.cross_split(&progress, time),
                    Action::Tunnel(inside) => surroundings.in_tunnel = inside,
                    Action::Echo(on) => surroundings.echoes = on,
                    Action::Damage(on) => surroundings.unbreakable = !on,
                    Action::WrongWay(on) => progress.wrong_way = on,
                    Action::Unknown(kind) => *unknown.0.entry(kind).or_default() += 1,
                    _ => cues.follow(action),
                }
            }
            sounds.follow(steps, Some(car), race.steps, |condition| {
                holds(condition, is_human, lap, &mut dice)
            });
        }
        if remote.is_none() {
            laps.fall_back_on_route(&race, &progress);
        }
        news.write_batch(
            laps.news_since(laps_before, splits_before).map(|what| RaceNews { car, what }),
        );
    }
}
