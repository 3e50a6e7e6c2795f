//! Throttle and brake for a wanted speed.

use podium_vehicle::{Motion, Vehicle};

/// Too slow or too fast by this much, in track units a second, the pedal is on the floor.
const PEDAL_BAND: f32 = 2.5;
/// A slide past this angle, in radians, makes a driver ease off.
const SLIDE: f32 = 0.14;

/// Throttle and brake, with no more of either than the tyres can take.
pub(crate) fn pedals(wanted: f32, vehicle: &Vehicle, motion: &Motion) -> (f32, f32) {
    let (spec, speed) = (&vehicle.spec, motion.forward_speed());
    if speed < -3.0 {
        return (0.0, 1.0);
    }
    let short = (wanted - speed) / PEDAL_BAND;
    let steadiness = (2.0 - motion.slip_angle().abs() / SLIDE).clamp(0.15, 1.0);
    let gear = spec.gears[(vehicle.engine.gear.max(1) as usize).min(spec.gears.len()) - 1];
    let (mut throttle, mut brake) = (1.0_f32, 1.0_f32);
    for (wheel, limits) in vehicle.wheels.iter().zip(&spec.wheels) {
        let Some(ground) = wheel.ground else { continue };
        let spare = (1.0 - 0.7 * wheel.grip_used.x.powi(2)).max(0.2)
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
        brake = brake.min(1.3 * spare / (spec.brake_max * limits.brake_share).max(1.0));
    }
    let throttle = throttle * if speed > 20.0 { steadiness } else { 1.0 };
    ((short + 0.4).clamp(0.0, 1.0).min(throttle), (-short - 0.4).clamp(0.0, 1.0).min(brake))
}
