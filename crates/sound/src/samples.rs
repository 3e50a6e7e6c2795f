//! Which clips of POD's banks there are to hear.

use std::collections::HashMap;

use bevy::prelude::*;
use podium_model::car::{ENGINE_LIMIT, RPM_PER_RADIAN};
use podium_model::sound::Sound;
use podium_race::{Race, Sounding, TrackSounds};
use podium_vehicle::{Motion, STEP};

use crate::banks::{CarSounds, TrackBank, Use};
use crate::hearing::Playback;
use crate::race_audio::{Listener, Voice};
use crate::sampler::{MAX_CLIPS, Sampled, Source};

/// A speaker is half as loud this far off. It is meant to fill a part of the track.
const SPEAKER_REACH: f32 = 60.0;
/// Of an engine's loudness, with the throttle shut.
const COASTING: f32 = 0.6;

/// The clips of one moment, and those that were set off before it.
#[derive(Debug, Default)]
pub(crate) struct Samples {
    heard: Vec<Sampled>,
    /// Each with the step on which it was, and its gain.
    set_off: HashMap<(Entity, Use), (u64, Vec2)>,
}

fn uses_banks(world: &World) -> bool {
    world.get_resource::<Playback>().is_none_or(|playback| playback.uses_banks)
}

fn sound_of(world: &World, car: Entity, purpose: Use) -> Option<&Sound> {
    world.get::<CarSounds>(car).filter(|_| uses_banks(world))?.get(purpose)
}

impl Samples {
    /// `started` is `None` for a sound that is held.
    fn add(&mut self, source: Source, sound: &Sound, gain: Vec2, pitch: f32, started: Option<u64>) {
        // Only an engine has a use for more than one layer.
        self.heard.extend(sound.first().map(|layer| Sampled {
            source: (source, 0),
            clip: layer.clip.clone(),
            gain,
            pitch,
            started,
        }));
    }

    /// Takes over from the synthesizer those parts of a voice that its car has samples for.
    pub fn take_over(&mut self, world: &World, car: Entity, voice: &mut Voice) {
        if let Some(layers) = sound_of(world, car, Use::Engine) {
            let revs = std::mem::take(&mut voice.rpm) / (ENGINE_LIMIT * RPM_PER_RADIAN);
            for (number, layer) in layers.iter().enumerate() {
                let (loudness, pitch) = layer.at_revs(revs);
                let gain = voice.gain * loudness * COASTING.lerp(1.0, voice.load);
                self.heard.push(Sampled {
                    source: (Source::Car(car, Use::Engine), number),
                    clip: layer.clip.clone(),
                    gain,
                    pitch,
                    started: None,
                });
            }
        }
        let is_on_roof =
            world.get::<Motion>(car).is_some_and(|motion| (motion.rotation * Vec3::Y).y < 0.0);
        for (purpose, level, applies) in
            [(Use::Skid, &mut voice.skid, true), (Use::RoofSkid, &mut voice.scrape, is_on_roof)]
        {
            if let Some(sound) = sound_of(world, car, purpose).filter(|_| applies && *level > 0.0) {
                self.add(
                    Source::Car(car, purpose),
                    sound,
                    voice.gain * std::mem::take(level),
                    1.0,
                    None,
                );
            }
        }
    }

    /// Sets off the first of some sounds that a car has, and says whether it had one.
    pub fn set_off(&mut self, world: &World, car: Entity, choices: &[Use], gain: Vec2) -> bool {
        let found = choices.iter().find(|&&purpose| sound_of(world, car, purpose).is_some());
        self.set_off
            .extend(found.map(|&purpose| ((car, purpose), (world.resource::<Race>().steps, gain))));
        found.is_some()
    }

    /// Adds the track's sounds, and what still rings.
    pub fn finish(&mut self, world: &World, listeners: &[(Entity, Listener)]) {
        let race = world.resource::<Race>();
        let rings = |sound: &Sound, started: u64| {
            let seconds = sound
                .first()
                .map_or(0.0, |layer| layer.clip.samples.len() as f32 / layer.clip.rate);
            race.steps.checked_sub(started).is_some_and(|steps| steps as f32 * STEP < seconds + 0.1)
        };
        for ((car, purpose), (started, gain)) in std::mem::take(&mut self.set_off) {
            if let Some(sound) = sound_of(world, car, purpose).filter(|sound| rings(sound, started))
            {
                self.add(Source::Car(car, purpose), sound, gain, 1.0, Some(started));
                self.set_off.insert((car, purpose), (started, gain));
            }
        }
        let Some(TrackBank(bank)) = world.get_resource().filter(|_| uses_banks(world)) else {
            return;
        };
        for (&sounding, &started) in world.resource::<TrackSounds>().iter() {
            let (number, place) = match sounding {
                Sounding::Speaker(speaker) => {
                    race.track.speakers().nth(speaker).map_or((-1, None), |speaker| {
                        (speaker.sound, Some((speaker.position, Vec3::ZERO)))
                    })
                }
                Sounding::AtCar(car, number) => {
                    (number, world.get::<Motion>(car).map(|car| (car.position, car.velocity)))
                }
                Sounding::Everywhere(number) => (number, None),
                _ => continue,
            };
            let Some(Ok(sound)) = bank.sound(number) else { continue };
            let heard = listeners.iter().map(|(_, listener)| {
                place.map_or((Vec2::ONE, 1.0), |(position, velocity)| {
                    listener.hears_from(position, velocity, SPEAKER_REACH)
                })
            });
            let (gain, pitch) = heard
                .max_by(|a, b| a.0.element_sum().total_cmp(&b.0.element_sum()))
                .unwrap_or_default();
            let repeats = sound.first().is_some_and(|layer| layer.clip.loops);
            if repeats || rings(sound, started) {
                self.add(
                    Source::Track(sounding),
                    sound,
                    gain,
                    pitch,
                    (!repeats).then_some(started),
                );
            }
        }
    }

    /// The loudest of those that were gathered, which are then forgotten.
    pub fn take(&mut self) -> Vec<Sampled> {
        self.heard.sort_by(|a, b| b.gain.element_sum().total_cmp(&a.gain.element_sum()));
        self.heard.truncate(MAX_CLIPS);
        std::mem::take(&mut self.heard)
    }
}
