//! Runs the chains that begin each part of a race.

use bevy::prelude::*;
use podium_model::track::Phase;

use crate::events::{enabled, holds};
use crate::{AnimationCues, Laps, Race, TrackSounds};

/// The last whose chain has been run.
#[derive(Resource, Default, Clone)]
pub(crate) struct Reached(Option<Phase>);

/// It goes by the clock and the laps alone, so that a replay has its phases too.
pub(crate) fn run_phases(
    race: Res<Race>,
    cars: Query<&Laps>,
    mut reached: ResMut<Reached>,
    mut cues: ResMut<AnimationCues>,
    mut sounds: ResMut<TrackSounds>,
) {
    let now = match cars.iter().filter(|laps| laps.finished.is_some()).count() {
        _ if race.time() < 0.0 => Phase::Loaded,
        0 => Phase::Start,
        finished if finished < cars.count() => Phase::Arrival,
        _ => Phase::End,
    };
    if reached.0 > Some(now) {
        // A replay has been wound back.
        *sounds = TrackSounds::default();
        reached.0 = None;
    }
    for phase in [Phase::Loaded, Phase::Start, Phase::Arrival, Phase::End] {
        if reached.0 < Some(phase) && phase <= now {
            reached.0 = Some(phase);
            for (actions, steps) in race.course().phase(phase) {
                let dice = race.random_for(usize::MAX, phase as u64);
                let judge =
                    |mut dice: fastrand::Rng| move |condition| holds(condition, true, 1, &mut dice);
                for action in enabled(actions, Some, judge(dice.clone())) {
                    cues.follow(action);
                }
                sounds.follow(steps, None, race.steps, judge(dice));
            }
        }
    }
}
