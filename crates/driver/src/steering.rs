//! Steering along the line.

use bevy::math::ops;
use podium_vehicle::{Motion, Vehicle};

use crate::line::{Line, Place};
use crate::tuning::STEERING;

pub(crate) fn aim_distance(speed: f32) -> f32 {
    STEERING.settling_distance + STEERING.settling_seconds * speed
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
    let [crawl, run] = STEERING.rolling_speeds;
    let rolling = ((motion.forward_speed() - crawl) / (run - crawl)).clamp(0.0, 1.0);
    let heading = motion.forward().lerp(motion.velocity.normalize_or(motion.forward()), rolling);
    let askew = ops::atan2(heading.dot(node.right()), heading.dot(node.direction))
        - node.curvature * place.ahead.clamp(0.0, node.length);
    let reach = aim_distance(speed);
    let wanted_askew = ops::atan((offset - place.right) / reach)
        .clamp(-STEERING.steepest_return, STEERING.steepest_return);
    let bend =
        line.ahead(place.ahead + STEERING.lead + STEERING.response_seconds * speed).curvature;
    let curvature = bend / (1.0 - (bend * place.right).clamp(-0.5, 0.5))
        + STEERING.heading_gain * (wanted_askew - askew) / reach;

    let spec = &vehicle.spec;
    let grip = vehicle
        .wheels
        .iter()
        .filter_map(|wheel| wheel.ground)
        .map(|ground| ground.grip)
        .fold(1.0, f32::min);
    // On a bank, gravity does part of the turning.
    let slope = podium_vehicle::gravity(spec, motion.up(), speed).dot(motion.right());
    let share = (curvature * speed * speed - slope) / (vehicle.cornering() * grip).max(1.0);
    let slip = Vehicle::front_slip_for(share);
    let by_geometry = ops::atan(curvature * spec.wheelbase()) + STEERING.slip_allowance * slip;
    // Steering from where the front axle is really going also catches a slide.
    let front = motion.velocity
        + motion.spin.cross(motion.forward() * spec.wheelbase() * (1.0 - spec.front_load()));
    let by_slip =
        ops::atan(front.dot(motion.right()) / front.dot(motion.forward()).max(1.0)) + slip;
    // At speed the tyres hardly damp the tail's swing, so the driver does.
    let swing = -motion.spin.dot(motion.up()) - speed * bend;
    let angle = by_geometry
        + ((by_slip - by_geometry) * STEERING.slide_catching - STEERING.swing_damping * swing)
            * rolling;
    (angle / vehicle.steering_lock(motion, angle).max(1e-3)).clamp(-1.0, 1.0)
}
