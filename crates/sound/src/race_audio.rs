//! What there is to hear of a race.

use std::collections::HashMap;

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use podium_model::Powers;
use podium_race::{Race, RaceEvent, RaceNews, Surroundings};
use podium_vehicle::{Controls, Impacts, Motion, Vehicle};

use crate::banks::Use;
use crate::samples::Samples;

/// In track units a second. Lower than life, so that a passing car is heard to pass.
const SPEED_OF_SOUND: f32 = 480.0;
/// A car is half as loud this far off.
const HALF_LOUDNESS: f32 = 22.0;
/// A crash is soft below this, in m/s.
const SOFT_CRASH: f32 = 8.0;
/// Steps until another hit may sound.
const RINGING: u64 = 18;
/// The most cars that are heard at once.
pub const VOICES: usize = 8;

/// A sound that starts and dies away.
#[derive(Message, Debug, Clone, Copy, PartialEq)]
pub enum Cue {
    /// A change of gear.
    Shift,
    /// With its strength, from 0 to 1.
    Hit(f32),
    /// A red light.
    Count,
    /// The green light.
    Go,
    /// A lap is completed.
    Lap,
    /// The menu's focus moves.
    MenuMove,
    /// A row is chosen.
    MenuAccept,
}

/// One car as the listener hears it. Levels are from 0 to 1.
#[derive(Debug, Clone, Copy, Default)]
pub struct Voice {
    /// With the Doppler shift. 0 is no engine.
    pub rpm: f32,
    /// Of the engine, from 0 to 1.
    pub load: f32,
    /// Of the tyres, from 0 to 1.
    pub skid: f32,
    /// Of the body, from 0 to 1.
    pub scrape: f32,
    /// In the left and the right ear.
    pub gain: Vec2,
}

/// All that is to be heard at one moment.
#[derive(Debug, Clone, Default)]
pub struct Soundscape {
    /// The cars.
    pub voices: [Voice; VOICES],
    /// From 0 to 1.
    pub wind: f32,
    /// Whether the listener is in a tunnel.
    pub echoes: bool,
    /// What has just happened.
    pub cues: Vec<Cue>,
}

/// Where a race is heard from.
#[derive(Debug, Clone, Copy)]
pub struct Listener {
    /// In the world.
    pub position: Vec3,
    /// The way to the right ear.
    pub right: Vec3,
    /// For the Doppler shift.
    pub velocity: Vec3,
}

impl Listener {
    /// In a car.
    pub fn inside(car: &Motion) -> Self {
        Self { position: car.position, right: car.right(), velocity: car.velocity }
    }

    /// The gains and the Doppler shift of something that is half as loud at about `reach`.
    pub(crate) fn hears_from(&self, position: Vec3, velocity: Vec3, reach: f32) -> (Vec2, f32) {
        let (way, distance) = (
            (position - self.position).normalize_or_zero(),
            position.distance(self.position) / reach,
        );
        let doppler = (SPEED_OF_SOUND + self.velocity.dot(way))
            / (SPEED_OF_SOUND + velocity.dot(way)).max(1.0);
        let pan = 0.85 * way.dot(self.right);
        (
            Vec2::new(1.0 - pan, 1.0 + pan).map(f32::sqrt)
                / (1.0 + distance + 0.367 * distance * distance),
            doppler.clamp(0.5, 2.0),
        )
    }

    fn hears(
        &self,
        vehicle: &Vehicle,
        motion: &Motion,
        controls: &Controls,
        impacts: &Impacts,
    ) -> Voice {
        let (gain, doppler) = self.hears_from(motion.position, motion.velocity, HALF_LOUDNESS);
        let slide = vehicle.wheels.iter().map(|wheel| wheel.slide).sum::<f32>();
        Voice {
            rpm: vehicle.engine.rpm() * doppler,
            load: controls.throttle,
            skid: ((slide - 3.0) / 25.0).clamp(0.0, 1.0),
            scrape: if impacts.touch.is_some() {
                (motion.velocity.length() / 60.0).min(1.0)
            } else {
                0.0
            },
            gain: gain * if motion.position == self.position { 1.0 } else { 0.6 },
        }
    }
}

/// Remembers what it has heard, to hear what has changed.
#[derive(Debug, Default)]
pub struct RaceAudio {
    second: Option<i64>,
    gears: HashMap<Entity, i8>,
    news: MessageCursor<RaceNews>,
    /// The step on which a hit last sounded.
    last_hit: Option<u64>,
    pub(crate) samples: Samples,
}

impl RaceAudio {
    /// Call it after every step or frame. `focus` is the car whose gears and laps are heard.
    pub fn listen(
        &mut self,
        world: &World,
        cars: &[Entity],
        focus: usize,
        listener: Option<Listener>,
    ) -> Soundscape {
        let listener = listener.or(world.get(cars[focus]).map(Listener::inside));
        self.listen_together(
            world,
            cars,
            listener.map(|listener| (cars[focus], listener)).as_slice(),
        )
    }

    /// As [`Self::listen`], for several listeners who share the speakers, each with the car that
    /// it follows. Every car is heard as by the listener to whom it is loudest.
    pub fn listen_together(
        &mut self,
        world: &World,
        cars: &[Entity],
        listeners: &[(Entity, Listener)],
    ) -> Soundscape {
        let race = world.resource::<Race>();
        let second = race.time().floor() as i64;
        let mut heard = Soundscape::default();
        self.samples.take();
        if self.second.replace(second) != Some(second) && (-3..=0).contains(&second) {
            heard.cues.push(if second == 0 { Cue::Go } else { Cue::Count });
        }
        for (voice, &car) in heard.voices.iter_mut().zip(cars) {
            let parts =
                world.entity(car).get_components::<(&Vehicle, &Motion, &Controls, &Impacts)>();
            let Ok((vehicle, motion, controls, impacts)) = parts else { continue };
            let voices = listeners
                .iter()
                .map(|(_, listener)| listener.hears(vehicle, motion, controls, impacts));
            *voice = voices
                .max_by(|a, b| a.gain.element_sum().total_cmp(&b.gain.element_sum()))
                .unwrap_or_default();
            voice.gain /= (listeners.len() as f32).sqrt().max(1.0);
            self.samples.take_over(world, car, voice);
        }
        self.gears.retain(|car, _| cars.contains(car));
        for &(car, listener) in listeners {
            heard.wind = heard.wind.max((listener.velocity.length() / 130.0).min(1.0).squared());
            heard.echoes |= world
                .get::<Surroundings>(car)
                .is_some_and(|around| around.echoes || around.in_tunnel);
            let Some(gear) = world.get::<Vehicle>(car).map(|vehicle| vehicle.engine.gear) else {
                continue;
            };
            let before = self.gears.insert(car, gear).unwrap_or(gear);
            let choices = if gear > before {
                [Use::GearUp, Use::GearDown]
            } else {
                [Use::GearDown, Use::GearUp]
            };
            if before != gear
                && second >= 0
                && !self.samples.set_off(world, car, &choices, Vec2::ONE)
            {
                heard.cues.push(Cue::Shift);
            }
        }
        for news in self.news.read(world.resource()) {
            match news.what {
                RaceEvent::Lap { .. } if listeners.iter().any(|(car, _)| *car == news.car) => {
                    heard.cues.push(Cue::Lap)
                }
                RaceEvent::Hit { speed, .. } => {
                    let voice = cars.iter().zip(&heard.voices).find(|(car, _)| **car == news.car);
                    let strength = (speed / 20.0).min(1.0)
                        * voice.map_or(0.0, |(_, voice)| voice.gain.max_element());
                    if strength > 0.08
                        && self.last_hit.is_none_or(|last| race.steps.abs_diff(last) >= RINGING)
                    {
                        let is_landing = world
                            .get::<Impacts>(news.car)
                            .is_some_and(|impacts| impacts.touch.is_none());
                        let choices: &[Use] = match speed {
                            _ if is_landing => &[Use::Landing],
                            ..SOFT_CRASH => &[Use::SoftCrash, Use::Crash],
                            _ => &[Use::Crash],
                        };
                        if !self.samples.set_off(
                            world,
                            news.car,
                            choices,
                            Vec2::splat(strength.sqrt().min(1.0)),
                        ) {
                            heard.cues.push(Cue::Hit(strength.min(1.0)));
                        }
                        self.last_hit = Some(race.steps);
                    }
                }
                _ => {}
            }
        }
        self.samples.finish(world, listeners);
        heard
    }
}
