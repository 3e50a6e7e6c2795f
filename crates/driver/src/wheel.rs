//! Steering along the line.

use podium_vehicle::{Motion, Vehicle};

use crate::line::{Line, Place};

/// The car closes on its line over this distance, and this many seconds of travel. Less weaves.
const SETTLING_DISTANCE: f32 = 9.0;
const SETTLING_SECONDS: f32 = 0.24;
/// The time that the car takes to answer the wheel.
const RESPONSE_SECONDS: f32 = 0.07;
/// Opposite lock, in radians, for each radian a second that the car turns faster than the line.
const SWING_DAMPING: f32 = 0.05;
/// The steepest angle at which it heads back to the line, in radians.
const STEEPEST_RETURN: f32 = 0.7;

pub(crate) fn aim_distance(speed: f32) -> f32 {
    SETTLING_DISTANCE + SETTLING_SECONDS * speed
}

/// The stick's position that keeps the car `offset` to the right of the line.
pub(crate) fn steer(
    line: &Line,
    place: Place,
    offset: f32,
    vehicle: &Vehicle,
    motion: &Motion,
) -> f32 {
    let (node, speed) = (&line.nodes[place.node], motion.velocity.length());
    let rolling = ((motion.forward_speed() - 8.0) / 20.0).clamp(0.0, 1.0);
    let heading = motion.forward().lerp(motion.velocity.normalize_or(motion.forward()), rolling);
    let askew = heading.dot(node.right()).atan2(heading.dot(node.direction))
        - node.curvature * place.ahead.clamp(0.0, node.length);
    let reach = aim_distance(speed);
    let wanted_askew =
        ((offset - place.right) / reach).atan().clamp(-STEEPEST_RETURN, STEEPEST_RETURN);
    let bend = line.ahead(place.ahead + 3.0 + RESPONSE_SECONDS * speed).curvature;
    let curvature =
        bend / (1.0 - (bend * place.right).clamp(-0.5, 0.5)) + 3.0 * (wanted_askew - askew) / reach;

    let spec = &vehicle.spec;
    let grip = vehicle
        .wheels
        .iter()
        .filter_map(|wheel| wheel.ground)
        .map(|ground| ground.grip)
        .fold(1.0, f32::min);
    let share = curvature * speed * speed / (vehicle.cornering() * grip).max(1.0);
    let by_geometry = (curvature * spec.wheelbase()).atan() + 0.4 * Vehicle::front_slip_for(share);
    // Steering from where the front axle is really going also catches a slide.
    let front = motion.velocity
        + motion.spin.cross(motion.forward() * spec.wheelbase() * (1.0 - spec.front_load()));
    let by_slip = front.dot(motion.right()).atan2(front.dot(motion.forward()).max(1.0))
        + Vehicle::front_slip_for(share);
    // At speed the tyres hardly damp the tail's swing, so the driver does.
    let swing = -motion.spin.dot(motion.up()) - speed * bend;
    let angle = by_geometry + ((by_slip - by_geometry) * 0.7 - SWING_DAMPING * swing) * rolling;
    (angle / vehicle.steering_lock(motion, angle).max(1e-3)).clamp(-1.0, 1.0)
}
