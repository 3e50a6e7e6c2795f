//! What there is to hear of a race.

use bevy::prelude::*;
use podium_race::{Laps, Race, Surroundings};
use podium_vehicle::{Controls, Impacts, Motion, Vehicle};

/// In track units a second. Lower than life, so that a passing car is heard to pass.
const SPEED_OF_SOUND: f32 = 480.0;
/// A car is half as loud this far off.
const HALF_LOUDNESS: f32 = 22.0;
pub const VOICES: usize = 8;

/// A sound that starts and dies away.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cue {
    Shift,
    /// With its strength, from 0 to 1.
    Hit(f32),
    Count,
    Go,
    Lap,
    MenuMove,
    MenuAccept,
}

/// One car as the listener hears it. Levels are from 0 to 1.
#[derive(Debug, Clone, Copy, Default)]
pub struct Voice {
    /// With the Doppler shift.
    pub rpm: f32,
    pub load: f32,
    pub skid: f32,
    pub scrape: f32,
    /// In the left and the right ear.
    pub gain: Vec2,
}

#[derive(Debug, Clone, Default)]
pub struct Soundscape {
    pub voices: [Voice; VOICES],
    pub wind: f32,
    pub echoes: bool,
    pub cues: Vec<Cue>,
}

#[derive(Debug, Clone, Copy)]
pub struct Listener {
    pub position: Vec3,
    pub right: Vec3,
    pub velocity: Vec3,
}

impl Listener {
    pub fn inside(car: &Motion) -> Self {
        Self { position: car.position, right: car.right(), velocity: car.velocity }
    }

    fn hears(
        &self,
        vehicle: &Vehicle,
        motion: &Motion,
        controls: &Controls,
        impacts: &Impacts,
    ) -> Voice {
        let apart = motion.position - self.position;
        let (way, loudness) = (
            apart.normalize_or_zero(),
            HALF_LOUDNESS / (HALF_LOUDNESS + apart.length() + apart.length_squared() / 60.0),
        );
        let doppler = (SPEED_OF_SOUND + self.velocity.dot(way))
            / (SPEED_OF_SOUND + motion.velocity.dot(way)).max(1.0);
        let pan = 0.85 * way.dot(self.right);
        let slide = vehicle.wheels.iter().map(|wheel| wheel.slide).sum::<f32>();
        Voice {
            rpm: vehicle.engine.rpm() * doppler.clamp(0.5, 2.0),
            load: controls.throttle,
            skid: ((slide - 3.0) / 25.0).clamp(0.0, 1.0),
            scrape: if impacts.touch.is_some() {
                (motion.velocity.length() / 60.0).min(1.0)
            } else {
                0.0
            },
            gain: Vec2::new(1.0 - pan, 1.0 + pan).map(f32::sqrt)
                * loudness
                * if apart == Vec3::ZERO { 1.0 } else { 0.6 },
        }
    }
}

/// Remembers the last step, to hear what has changed.
#[derive(Debug, Default)]
pub struct Ears {
    second: Option<i64>,
    gear: i8,
    laps: usize,
    /// Steps until another hit may sound.
    ringing: u32,
}

impl Ears {
    /// Call it after every step. `focus` is the car whose gears and laps are heard.
    pub fn listen(
        &mut self,
        world: &World,
        cars: &[Entity],
        focus: usize,
        listener: Option<Listener>,
    ) -> Soundscape {
        let (mut heard, second) =
            (Soundscape::default(), world.resource::<Race>().time().floor() as i64);
        let Some(listener) = listener.or(world.get(cars[focus]).map(Listener::inside)) else {
            return heard;
        };
        if self.second.replace(second) != Some(second) && (-3..=0).contains(&second) {
            heard.cues.push(if second == 0 { Cue::Go } else { Cue::Count });
        }
        self.ringing = self.ringing.saturating_sub(1);
        for (number, &car) in cars.iter().enumerate().take(VOICES) {
            let Ok((vehicle, motion, controls, impacts, laps, around)) = world
                .entity(car)
                .get_components::<(&Vehicle, &Motion, &Controls, &Impacts, &Laps, &Surroundings)>()
            else {
                continue;
            };
            heard.voices[number] = listener.hears(vehicle, motion, controls, impacts);
            let strength = (impacts.hardest().max(vehicle.landing()) / 20.0).min(1.0)
                * heard.voices[number].gain.max_element();
            if strength > 0.08 && self.ringing == 0 {
                heard.cues.push(Cue::Hit(strength.min(1.0)));
                self.ringing = 18;
            }
            if number == focus {
                heard.cues.extend(
                    (std::mem::replace(&mut self.gear, vehicle.engine.gear) != self.gear
                        && second >= 0)
                        .then_some(Cue::Shift),
                );
                heard.cues.extend(
                    (std::mem::replace(&mut self.laps, laps.times.len()) < self.laps)
                        .then_some(Cue::Lap),
                );
                heard.echoes = around.echoes || around.in_tunnel;
            }
        }
        Soundscape { wind: (listener.velocity.length() / 130.0).min(1.0).powi(2), ..heard }
    }
}
