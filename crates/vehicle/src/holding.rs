//! How a car keeps to a road that lies at any angle: gravity on steep road, levelling in the air,
//! and the speed that it carries over a crease.

use bevy::prelude::*;
use podium_model::Powers;
use podium_model::car::Spec;
use podium_model::track::{Ground, STEEP_ROAD};

use crate::tuning::ROAD_HOLDING;
use crate::{Motion, STEP};

/// The acceleration of gravity on a car that goes at `speed` over a road with this normal, in track
/// units. On steep road it turns towards the road as the car gathers speed.
pub fn gravity(spec: &Spec, road: Vec3, speed: f32) -> Vec3 {
    let cling = steepness(road) * ramp(ROAD_HOLDING.cling_speeds, speed / spec.step_scale);
    -Vec3::Y.lerp(road, cling) * spec.gravity * spec.step_scale
}

/// What pulls a fast car back onto steep or banked road when a crease has lifted a wheel.
pub(crate) fn suction(spec: &Spec, road: Vec3, velocity: Vec3) -> Vec3 {
    let bank = road.dot(velocity.cross(Vec3::Y).normalize_or_zero()).abs();
    let share = steepness(road).max(ramp(ROAD_HOLDING.banks, bank))
        * ramp(ROAD_HOLDING.cling_speeds, velocity.length() / spec.step_scale);
    -road * share * ROAD_HOLDING.suction * spec.gravity * spec.step_scale
}

fn steepness(road: Vec3) -> f32 {
    ramp([STEEP_ROAD, ROAD_HOLDING.fully_steep], road.y)
}

/// From 0 at the first value to 1 at the second.
pub(crate) fn ramp([from, to]: [f32; 2], value: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// The speed at which a car holds on to road at any angle, in track units a second.
pub fn clinging_speed(spec: &Spec) -> f32 {
    ROAD_HOLDING.cling_speeds[1] * spec.step_scale
}

/// The normal of the road just under a car that is in the air.
pub(crate) fn nearby_road(motion: &Motion, ground: &Ground) -> Option<Vec3> {
    let hit = ground.cast_floor(motion.position, -motion.up(), ROAD_HOLDING.nearby_road)?;
    Some(hit.normal)
}

/// The normal of the road that a car in the air is coming down on, as far as it can be seen.
pub(crate) fn landing_road(spec: &Spec, motion: &Motion, ground: &Ground) -> Vec3 {
    let seconds = ROAD_HOLDING.landing_seconds;
    let flight = (motion.velocity + gravity(spec, Vec3::Y, 0.0) * seconds / 2.0) * seconds;
    let (way, reach) = flight.normalize_and_length();
    let landing = ground.cast_floor(motion.position, way, reach);
    landing.map(|hit| hit.normal).filter(|normal| normal.y > 0.0).unwrap_or(Vec3::Y)
}

/// The spin after one step of turning the roof towards the road's normal, and the nose the way
/// that the car is going.
pub(crate) fn levelled(spin: Vec3, motion: &Motion, road: Vec3) -> Vec3 {
    let up = motion.up();
    let yaw = if motion.forward_speed() > 0.0 { -motion.slip_angle() } else { 0.0 };
    let turning =
        up.cross(road) * ROAD_HOLDING.air_levelling + up * yaw * ROAD_HOLDING.air_aligning;
    spin + (turning - spin * ROAD_HOLDING.air_damping) * STEP
}

/// The spin without the roll and the pitch that a sharp crease would turn the car over with. It
/// may pitch as much faster as the road does, which is `road_pitch` rad/s.
pub(crate) fn steadied(spin: Vec3, motion: &Motion, road_pitch: f32) -> Vec3 {
    let excess =
        |axis: Vec3, most: f32| axis * (spin.dot(axis) - spin.dot(axis).clamp(-most, most));
    let [roll, pitch] = ROAD_HOLDING.fastest_tilts;

    spin - excess(motion.forward(), roll) - excess(motion.right(), pitch + road_pitch)
}

/// The square of the speed that a wheel stands to lose where it rolls from one face onto the next.
/// Over a crest it is 0.
pub(crate) fn crease_loss(before: Vec3, after: Vec3, velocity: Vec3) -> f32 {
    if before.dot(after) < ROAD_HOLDING.sharpest_crease {
        return 0.0;
    }
    (before - after).dot(velocity).max(0.0).squared()
}

/// A velocity with `owed` added to its square, along the road.
pub(crate) fn repaid(velocity: Vec3, road: Vec3, owed: f32) -> Vec3 {
    let (way, speed) = velocity.reject_from_normalized(road).normalize_and_length();
    velocity + way * ((speed * speed + owed).sqrt() - speed)
}
