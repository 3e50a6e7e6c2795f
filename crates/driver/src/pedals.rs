//! Throttle and brake for a wanted speed.

use podium_model::Powers;
use podium_vehicle::{Motion, Vehicle};

use crate::tuning::PEDALS;

/// Throttle and brake, with no more of either than the tyres can take.
pub(crate) fn pedals(wanted: f32, vehicle: &Vehicle, motion: &Motion) -> (f32, f32) {
    let (spec, speed) = (&vehicle.spec, motion.forward_speed());
    if speed < -PEDALS.rolling_back {
        return (0.0, 1.0);
    }
    // A wheel that lands locked or spinning has no grip to steer with.
    if vehicle.wheels_down() == 0 {
        return (0.0, 0.0);
    }
    if wanted <= 0.0 {
        return (0.0, 1.0);
    }
    let short = (wanted - speed) / PEDALS.band;
    let steadiness =
        (2.0 - motion.slip_angle().abs() / PEDALS.slide).clamp(PEDALS.least_in_slide, 1.0);
    let gear = spec.gears[(vehicle.engine.gear.max(1) as usize).min(spec.gears.len()) - 1];
    let (mut throttle, mut brake) = (1.0_f32, 1.0_f32);
    for (wheel, limits) in vehicle.wheels.iter().zip(&spec.wheels) {
        let Some(ground) = wheel.ground else { continue };
        let spare = (1.0 - PEDALS.grip_sharing * wheel.grip_used.x.squared())
            .max(PEDALS.least_traction)
            * limits.traction_grip
            * ground.grip
            * spec.weight()
            / 4.0;
        throttle = throttle.min(
            spare
                / (spec.torque_at(vehicle.engine.speed) * gear * limits.drive_share
                    / limits.radius)
                    .max(1.0),
        );
        brake =
            brake.min(PEDALS.overbraking * spare / (spec.brake_max * limits.brake_share).max(1.0));
    }
    let throttle = throttle * if speed > PEDALS.sliding_speed { steadiness } else { 1.0 };
    (
        (short + PEDALS.cruising).clamp(0.0, 1.0).min(throttle),
        (-short - PEDALS.cruising).clamp(0.0, 1.0).min(brake),
    )
}
