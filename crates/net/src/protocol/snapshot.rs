//! The race as the server has it, in whole numbers.

use bevy::prelude::*;
use podium_driver::{Autopilot, Driver, Intent};
use podium_race::{Progress, Standing};
use podium_sim::MAX_CARS;
use podium_vehicle::{Damage, Motion, Vehicle};
use serde::{Deserialize, Serialize};

use super::Message;
use super::input::{Input, REPEATED_TICKS};
use crate::limits::{MAX_DATAGRAM, MAX_STEPS};

/// That is 30 a second.
pub const STEPS_PER_SNAPSHOT: u32 = 4;
/// In one snapshot.
pub const MAX_PROPS: usize = 6;

/// What each quantity is multiplied by.
const LENGTH: f32 = 256.0;
const SPEED: f32 = 32.0;
const SPIN: f32 = 256.0;
const ANGLE: f32 = 8192.0;
const SHARE: f32 = 255.0;
/// No track reaches this far.
const MAX_COORDINATE: f32 = 40_000.0;

fn packed<const N: usize>(values: [f32; N], scale: f32) -> [i16; N] {
    values.map(|value| (value * scale).round() as i16)
}

fn unpacked<const N: usize>(values: [i16; N], scale: f32) -> [f32; N] {
    values.map(|value| f32::from(value) / scale)
}

/// A car's or a prop's [`Motion`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct BodyState {
    position: [i32; 3],
    rotation: [i16; 4],
    velocity: [i16; 3],
    spin: [i16; 3],
}

impl From<&Motion> for BodyState {
    fn from(motion: &Motion) -> Self {
        Self {
            position: (motion.position * LENGTH).round().as_ivec3().into(),
            rotation: packed(motion.rotation.into(), i16::MAX.into()),
            velocity: packed(motion.velocity.into(), SPEED),
            spin: packed(motion.spin.into(), SPIN),
        }
    }
}

impl From<BodyState> for Motion {
    fn from(body: BodyState) -> Self {
        let position = IVec3::from(body.position).as_vec3() / LENGTH;
        let pose = podium_model::track::Pose {
            position: position.clamp_length_max(MAX_COORDINATE),
            rotation: Quat::from_vec4(
                Vec4::from(unpacked(body.rotation, 1.0)).normalize_or(Vec4::W),
            ),
        };
        Self {
            velocity: unpacked(body.velocity, SPEED).into(),
            spin: unpacked(body.spin, SPIN).into(),
            ..Self::at_rest(pose)
        }
    }
}

/// What of a car a client cannot work out well enough by itself.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct CarState {
    body: BodyState,
    /// Each tread's speed, less the car's.
    slips: [i16; 4],
    steering: [i16; 1],
    engine_speed: u16,
    gear: i8,
    brake: u8,
    damage: [u8; 6],
    /// From the snapshot's tick on, as far as they are known.
    pub inputs: Vec<Input>,
    /// As in [`Progress::distance`].
    pub distance: i32,
    position: u8,
    /// In hundredths of a second.
    gap: u32,
    intent: u8,
    /// Whether the computer has it.
    pub is_on_autopilot: bool,
}

impl CarState {
    /// `None` for what is not a car.
    pub fn of(car: EntityRef, inputs: Vec<Input>) -> Option<Self> {
        let (vehicle, motion, damage, progress, standing, driver) = car
            .get_components::<(&Vehicle, &Motion, &Damage, &Progress, &Standing, &Driver)>()
            .ok()?;
        let speed = motion.forward_speed();
        Some(Self {
            body: motion.into(),
            slips: packed(vehicle.wheels.map(|wheel| wheel.tread_speed - speed), SPEED),
            steering: packed([vehicle.steering], ANGLE),
            engine_speed: vehicle.engine.speed.round() as u16,
            gear: vehicle.engine.gear,
            brake: (vehicle.brake_force / vehicle.spec.brake_max * SHARE).round() as u8,
            damage: damage.0.map(|wear| (wear * SHARE).round() as u8),
            inputs,
            distance: progress.distance as i32,
            position: standing.position as u8,
            gap: (standing.gap * 100.0).round() as u32,
            intent: driver.intent as u8,

            is_on_autopilot: car.contains::<Autopilot>(),
        })
    }

    /// Gives a car what decides how it moves.
    pub fn write_physics(&self, vehicle: &mut Vehicle, motion: &mut Motion, damage: &mut Damage) {
        *motion = self.body.into();
        *damage = Damage(self.damage.map(|wear| f32::from(wear) / SHARE));
        for (wheel, slip) in vehicle.wheels.iter_mut().zip(unpacked(self.slips, SPEED)) {
            wheel.tread_speed = motion.forward_speed() + slip;
        }
        [vehicle.steering] = unpacked(self.steering, ANGLE);
        vehicle.engine.speed = f32::from(self.engine_speed).min(podium_model::car::ENGINE_LIMIT);
        vehicle.engine.gear = self.gear.clamp(-1, vehicle.spec.gears.len() as i8);
        vehicle.brake_force = f32::from(self.brake) / SHARE * vehicle.spec.brake_max;
    }

    /// Its place in the race.
    pub fn standing(&self) -> Standing {
        Standing { position: self.position.into(), gap: f64::from(self.gap) / 100.0 }
    }

    /// What the computer is doing with it.
    pub fn intent(&self) -> Intent {
        Intent::from_repr(self.intent.into()).unwrap_or_default()
    }
}

/// The server's datagram.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// The number of the race.
    pub race: u8,
    /// How many steps it has taken.
    pub step: u32,
    /// How far ahead of its own clock this client had to be, for its last inputs to come in time.
    pub needed_lead: Option<i32>,
    /// In order of car number.
    pub cars: Vec<CarState>,
    /// Loose props by their numbers: those that move, and the others in turn.
    pub props: Vec<(u32, BodyState)>,
}

impl Message for Snapshot {
    const MAX_BYTES: usize = MAX_DATAGRAM;

    fn is_valid(&self) -> bool {
        let is_valid = |car: &CarState| {
            (1..=REPEATED_TICKS).contains(&car.inputs.len())
                && (1..=self.cars.len()).contains(&car.position.into())
        };
        self.step <= MAX_STEPS
            && self.cars.len() <= MAX_CARS
            && self.cars.iter().all(is_valid)
            && self.props.len() <= MAX_PROPS
    }
}
