//! How the controls turn the front wheels.

use bevy::math::{Vec2, ops};
use podium_model::car::Spec;

use crate::tuning::{STEERING, TYRES};
use crate::{Controls, STEP};

/// The greatest angle at a speed in track units a second: what the tyres can use, and a little more.
/// The car's full limit at top speed would only make it plough on.
pub(crate) fn lock(spec: &Spec, cornering: f32, speed: f32) -> f32 {
    (spec.wheelbase() * cornering / (speed * speed).max(1.0)
        + STEERING.excess_slip * TYRES.front_slip)
        .min(spec.steering_max)
}

/// The greatest angle to one side. It grows towards a slide, so that the slide can be caught.
pub(crate) fn lock_towards(spec: &Spec, lock: f32, slip_angle: f32, side: f32) -> f32 {
    (lock + (slip_angle * side.signum()).max(0.0)).min(spec.steering_max)
}

/// The next step's angle. `full` is the greatest angle on the side that is asked for.
pub(crate) fn turn(spec: &Spec, controls: &Controls, angle: f32, full: f32) -> f32 {
    let wanted = controls.steer * full;
    if !controls.steer_by_key {
        return wanted;
    }
    // Slower as the lock shrinks, so that a tap is a small correction at any speed.
    let speed = spec.steering_speed
        * ops::powf(full / spec.steering_max.max(1e-3), STEERING.key_rate_power);
    let rate = match controls.steer {
        0.0 => speed * spec.steering_return,
        steer if steer * angle < 0.0 => speed * spec.steering_return.max(1.0),
        _ => speed,
    };
    angle + (wanted - angle).clamp(-rate * STEP, rate * STEP)
}

/// The way that a front wheel points that is `right` of the centre line, when the steering points
/// `way`. The inner one turns further, so that both roll round the same point and neither scrubs.
pub(crate) fn of_wheel(spec: &Spec, way: Vec2, right: f32) -> Vec2 {
    (way * spec.wheelbase() - Vec2::X * right * way.y).normalize_or(Vec2::X)
}
