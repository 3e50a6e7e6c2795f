//! Runs the event chains of the beacons that cars cross.

use std::collections::BTreeMap;

use bevy::prelude::*;
use podium_model::track::{Action, Condition};
use podium_vehicle::{Motion, STEP};

use crate::{Gate, Laps, Progress, Race, Racer};

/// What beacons have said about where a car is.
#[derive(Component, Debug, Clone, Copy, Default)]
pub struct Surroundings {
    pub in_tunnel: bool,
    pub echoes: bool,
    pub unbreakable: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AnimationCue {
    Restart,
    Resume,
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
            Action::Else => blocks.last_mut().into_iter().for_each(|open| *open = !*open),
            Action::EndIf => (_, pending) = (blocks.pop(), true),
            _ if pending && blocks.iter().all(|&open| open) => actions.push(action),
            _ => {}
        }
    }
    actions
}

pub(crate) fn run_beacons(
    race: Res<Race>,
    gates: Query<&Gate>,
    mut cars: Query<(&Racer, &Motion, &mut Progress, &mut Laps, &mut Surroundings, &mut Luck)>,
    mut cues: ResMut<AnimationCues>,
    mut unknown: ResMut<UnknownEvents>,
) {
    for (racer, motion, mut progress, mut laps, mut surroundings, mut luck) in &mut cars {
        let crossing = |gate: &'_ Gate| {
            gate.beacon
                .crossing(motion.before.position, motion.position)
                .map(|(share, chain)| (share, gate.number, chain.to_vec()))
        };
        let mut crossings: Vec<_> = gates.iter().filter_map(crossing).collect();
        crossings.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for (share, _, chain) in crossings {
            let time = race.time() - f64::from((1.0 - share) * STEP);
            let holds = |condition| match condition {
                Condition::IsPlayer => racer.number == 0,
                Condition::IsOpponent => racer.number != 0,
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
                        cues.0.insert(
                            instance,
                            if from_start { AnimationCue::Restart } else { AnimationCue::Resume },
                        );
                    }
                    Action::StopAnimation { instance } => {
                        _ = cues.0.insert(instance, AnimationCue::Stop)
                    }
                    Action::Unknown(kind) => *unknown.0.entry(kind).or_default() += 1,
                    _ => {}
                }
            }
        }
        laps.fall_back_on_route(&race, &progress);
    }
}
