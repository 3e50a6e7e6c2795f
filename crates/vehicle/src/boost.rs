//! What a boost strip does to a car.

use bevy::math::Vec3;
use podium_model::car::Spec;
use podium_model::track::Ground;

use crate::tuning::BOOST;
use crate::{Motion, STEP, Wheel};

/// How many times its top speed a car can reach on this ground.
pub fn boost_reach(ground: &Ground) -> f32 {
    if ground.has_boost() { BOOST.reach } else { 1.0 }
}

/// The speed that it adds in one step. It acts at the centre of mass, so that two wheels on the
/// strip do not spin the car.
pub(crate) fn push(spec: &Spec, wheels: &[Wheel; 4], motion: &Motion) -> Vec3 {
    if !wheels.iter().any(|wheel| wheel.ground.is_some_and(|ground| ground.is_boost)) {
        return Vec3::ZERO;
    }
    let lacking = BOOST.reach * spec.top_speed() * spec.step_scale - motion.forward_speed();
    motion.forward() * lacking.clamp(0.0, BOOST.acceleration * STEP)
}
