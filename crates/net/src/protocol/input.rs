//! The controls, as clients send them.

use podium_vehicle::Controls;
use serde::{Deserialize, Serialize};

use super::Message;
use crate::limits::{MAX_DATAGRAM, MAX_SEATS};

/// Controls are read once a tick, which is 60 times a second.
pub const STEPS_PER_TICK: u32 = 2;
/// Each datagram holds this many ticks, so that most losses cost nothing.
pub const REPEATED_TICKS: usize = 7;

const STEER_BY_KEY: u8 = 1;
const BRAKE_BY_KEY: u8 = 2;
const REVERSE: u8 = 4;
const MANUAL_GEARS: u8 = 8;
const GEAR_UP: u8 = 16;
const GEAR_DOWN: u8 = 32;
const RESPAWN: u8 = 64;
const PRESSES: u8 = GEAR_UP | GEAR_DOWN | RESPAWN;

/// One car's controls for one tick. They are whole numbers, so that none can be NaN.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    throttle: u8,
    brake: u8,
    steer: i8,
    flags: u8,
}

impl Input {
    /// Without what is done once: a change of gear, or a respawn.
    pub fn held(self) -> Self {
        Self { flags: self.flags & !PRESSES, ..self }
    }

    /// With what an earlier one did once, too.
    pub fn with_presses_of(self, earlier: Self) -> Self {
        Self { flags: self.flags | earlier.flags & PRESSES, ..self }
    }

    /// Stops the car, and keeps its gearbox as it is.
    pub fn braking(self) -> Self {
        Self { brake: u8::MAX, flags: self.flags & MANUAL_GEARS, ..Self::default() }
    }

    /// For a step of its tick.
    pub fn controls_at(self, step: u32) -> Controls {
        let own = if step.is_multiple_of(STEPS_PER_TICK) { self } else { self.held() };
        let has = |flag: u8| own.flags & flag != 0;
        Controls {
            throttle: f32::from(own.throttle) / 255.0,
            brake: f32::from(own.brake) / 255.0,
            steer: f32::from(own.steer.max(-127)) / 127.0,
            steer_by_key: has(STEER_BY_KEY),
            brake_by_key: has(BRAKE_BY_KEY),
            reverse: has(REVERSE),
            manual_gears: has(MANUAL_GEARS),
            shift: i8::from(has(GEAR_UP)) - i8::from(has(GEAR_DOWN)),
            respawn: has(RESPAWN),
        }
    }
}

impl From<Controls> for Input {
    fn from(controls: Controls) -> Self {
        let flags = [
            (controls.steer_by_key, STEER_BY_KEY),
            (controls.brake_by_key, BRAKE_BY_KEY),
            (controls.reverse, REVERSE),
            (controls.manual_gears, MANUAL_GEARS),
            (controls.shift > 0, GEAR_UP),
            (controls.shift < 0, GEAR_DOWN),
            (controls.respawn, RESPAWN),
        ];
        Self {
            throttle: (controls.throttle * 255.0).round() as u8,
            brake: (controls.brake * 255.0).round() as u8,
            steer: (controls.steer * 127.0).round() as i8,
            flags: flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)).sum(),
        }
    }
}

/// A client's datagram.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Inputs {
    /// The number of the race.
    pub race: u8,
    /// Of the newest input.
    pub tick: u32,
    /// When that was due on the client's own clock, in steps.
    pub due: i32,
    /// For each seat, the newest first.
    pub seats: Vec<Vec<Input>>,
}

impl Message for Inputs {
    const MAX_BYTES: usize = MAX_DATAGRAM;

    fn is_valid(&self) -> bool {
        self.seats.len() <= MAX_SEATS && self.seats.iter().all(|own| own.len() <= REPEATED_TICKS)
    }
}
