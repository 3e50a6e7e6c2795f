//! Which of a track's sounds its events have started.

use std::collections::BTreeMap;

use bevy::prelude::*;
use podium_model::track::{Condition, SoundAction, SoundStep};

use crate::events::enabled;

/// A track's events start no more at once.
const MAX_SOUNDS: usize = 32;

/// One of a track's sounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Sounding {
    /// A speaker, by its place among the track's.
    Speaker(usize),
    /// One at a car, by its number in the track's bank.
    AtCar(Entity, i16),
    /// One from no place, by its number in the track's bank.
    Everywhere(i16),
}

/// Those that have been started and not stopped, each with the step on which it last was.
#[derive(Resource, Debug, Default, Deref, Clone)]
pub struct TrackSounds(BTreeMap<Sounding, u64>);

impl TrackSounds {
    /// `car` has crossed the beacon whose chain it is.
    pub(crate) fn follow(
        &mut self,
        chain: &[SoundStep],
        car: Option<Entity>,
        step: u64,
        holds: impl FnMut(Condition) -> bool,
    ) {
        let control =
            |step| if let SoundStep::Control(action) = step { Some(action) } else { None };
        for event in enabled(chain, control, holds) {
            let SoundStep::Sound(action) = event else { continue };
            self.0.retain(|&sounding, _| match (action, sounding) {
                (SoundAction::StopSpeaker(stopped), Sounding::Speaker(own)) => own != stopped,
                (SoundAction::StopAtCar, Sounding::AtCar(own, _)) => {
                    car.is_some_and(|car| car != own)
                }
                (SoundAction::StopEverywhere, Sounding::Everywhere(_)) => false,
                _ => true,
            });
            let started = match (action, car) {
                (SoundAction::StartSpeaker(speaker), _) => Sounding::Speaker(speaker),
                (SoundAction::PlayAtCar(sound), Some(car)) => Sounding::AtCar(car, sound),
                (SoundAction::PlayAtCar(sound) | SoundAction::PlayEverywhere(sound), _) => {
                    Sounding::Everywhere(sound)
                }
                _ => continue,
            };
            self.0.insert(started, step);
            if self.len() > MAX_SOUNDS {
                // The speakers sort first, and so are kept.
                self.0.pop_last();
            }
        }
    }
}

#[cfg(test)]
mod test {
    use podium_model::track::Action;

    use super::*;

    #[test]
    fn sounds_start_and_stop_as_their_conditions_allow() {
        let (mut sounds, car) = (TrackSounds::default(), Entity::PLACEHOLDER);
        let start =
            [SoundAction::StartSpeaker(1), SoundAction::StartSpeaker(2), SoundAction::PlayAtCar(7)];
        sounds.follow(&start.map(SoundStep::Sound), Some(car), 5, |_| true);
        let stop = [
            SoundStep::Sound(SoundAction::StopSpeaker(1)),
            SoundStep::Control(Action::If(Condition::IsPlayer)),
            SoundStep::Sound(SoundAction::StopAtCar),
        ];
        sounds.follow(&stop, Some(car), 9, |_| false);
        assert_eq!(
            *sounds,
            BTreeMap::from([(Sounding::Speaker(2), 5), (Sounding::AtCar(car, 7), 5)])
        );
        sounds.follow(&stop, Some(car), 9, |_| true);
        assert_eq!(sounds.len(), 1);
    }
}
