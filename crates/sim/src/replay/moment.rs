//! One body at one moment, as whole numbers.

use bevy::prelude::*;
use podium_driver::{Driver, Intent};
use podium_model::track::Pose;
use podium_race::{Progress, Standing, Surroundings};
use podium_vehicle::{Controls, Damage, Motion, Vehicle};

use crate::CarSample;

/// What each number of a moment is multiplied by. A prop has only the first seven.
pub(super) const SCALES: [f32; 24] = [
    64.0, 64.0, 64.0, // position
    2048.0, 2048.0, 2048.0, 2048.0, // rotation
    8.0,    // distance round the course
    0.2,    // engine speed
    100.0,  // steering
    8.0, 8.0,  // throttle, brake
    0.5,  // the tyres' slide
    20.0, // gap to the leader
    50.0, 50.0, 50.0, 50.0, 50.0, 50.0, // damage
    1.0, 1.0, 1.0, 1.0, // gear, position, intent, whether in a tunnel
];
pub(super) const POSE_NUMBERS: usize = 7;
/// These and the following ones are counts, which are not blended between two moments.
pub(super) const FIRST_COUNT: usize = 20;

/// Files hold their places in this list, so it only ever grows at its end.
const INTENTS: [Intent; 11] = [
    Intent::Waiting,
    Intent::Racing,
    Intent::Braking,
    Intent::Following,
    Intent::Overtaking,
    Intent::Defending,
    Intent::Shoving,
    Intent::Pushing,
    Intent::Mistake,
    Intent::Pitting,
    Intent::Reversing,
];

/// Unscaled, as are a car's.
pub(super) fn of_prop(motion: &Motion) -> Vec<f32> {
    [motion.position.to_array().as_slice(), &motion.rotation.to_array()].concat()
}

pub(super) fn of_car(car: &CarSample) -> Vec<f32> {
    let (mut numbers, intent) =
        (of_prop(&car.motion), INTENTS.iter().position(|&known| known == car.intent));
    numbers.extend([car.distance as f32, car.engine_speed, car.steering]);
    numbers.extend([car.controls.throttle, car.controls.brake, car.slide, car.standing.gap as f32]);
    numbers.extend(car.damage.0);
    numbers.extend([
        car.gear.into(),
        car.standing.position as f32,
        intent.unwrap_or(0) as f32,
        car.in_tunnel.into(),
    ]);
    numbers
}

pub(super) fn pose(numbers: &[f32]) -> Pose {
    let rotation = Quat::from_vec4(Vec4::from_slice(&numbers[3..]).normalize_or(Vec4::W));
    Pose { position: Vec3::from_slice(numbers), rotation }
}

/// Gives a car all that [`of_car`] took from it but its pose.
pub(super) fn write_car(car: &mut EntityWorldMut, numbers: &[f32]) {
    let Some((&[distance, revs, steering, throttle, brake, slide, gap], rest)) =
        numbers[POSE_NUMBERS..].split_first_chunk()
    else {
        return;
    };
    let Some((&wear, &[gear, position, intent, in_tunnel])) = rest.split_first_chunk() else {
        return;
    };
    car.insert((
        Controls { throttle, brake, ..default() },
        Damage(wear),
        Standing { position: (position as usize).max(1), gap: gap.into() },
        Surroundings { in_tunnel: in_tunnel > 0.0, ..default() },
    ));
    if let Some(mut vehicle) = car.get_mut::<Vehicle>() {
        vehicle.engine.speed = revs;
        vehicle.engine.gear = gear as i8;
        vehicle.steering = steering;
        vehicle.brake_force = brake * vehicle.spec.brake_max;
        for wheel in &mut vehicle.wheels {
            wheel.slide = slide;
        }
    }
    if let Some(mut progress) = car.get_mut::<Progress>() {
        progress.distance = distance.into();
    }
    if let Some(mut driver) = car.get_mut::<Driver>() {
        driver.intent = INTENTS.get(intent as usize).copied().unwrap_or_default();
    }
}
