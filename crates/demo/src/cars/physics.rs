//! A design's parameter block, with the shipped cars' values wherever those are known.

use glam::Vec3;
use podium_formats::car::TORQUE_POINTS;
use podium_formats::parameters::{Parameters, Point};
use podium_formats::{Fx, List};
use podium_model::axes;

use super::designs::Design;

/// From the centre line to the middle of a wheel.
pub const HALF_TRACK: f32 = 1.25;
const GRAVITY_SCALE: f32 = 4.3636;
const RIDE_HEIGHT: f32 = 0.45;
const SAG: f32 = 0.19;

fn weight(design: &Design) -> f32 {
    design.mass * GRAVITY_SCALE * podium_model::car::GRAVITY
}

/// Gives every car the same top speed before its garage settings.
fn first_gear(design: &Design) -> f32 {
    let [front, rear] = design.radii;
    65.0 * match design.drive {
        1 => front.midpoint(rear),
        2 => front,
        _ => rear,
    }
}

pub fn parameters(design: &Design) -> Parameters {
    let fx = |value: f32| Fx::nearest(value);
    let wheel = |wheel: usize| {
        let (radius, forwards, right) =
            (design.radii[wheel % 2], [1.0, -1.0][wheel % 2], [1.0, -1.0][wheel / 2]);
        let spring = (weight(design) / 4.0 / SAG).min(32_000.0);
        let rest = radius - RIDE_HEIGHT - weight(design) / 4.0 / spring;
        Point {
            mass: fx(100.0),
            position: axes::stored_vector(Vec3::new(
                forwards * design.wheelbase / 2.0,
                0.0,
                right * HALF_TRACK,
            )),
            radius: fx(radius),
            side_grip: fx(2.76),
            traction_grip: fx(2.76),
            spring: fx(spring),
            damper: fx(1.15 * (spring * design.mass / 4.0).sqrt()),
            rest: fx(rest),
            travel_max: fx(radius - 0.24),
            travel_min: fx(rest - 0.04),
            ..Point::default()
        }
    };
    let first = first_gear(design);
    Parameters {
        wheels: std::array::from_fn(wheel),
        chassis: Point {
            mass: fx(50.0),
            position: axes::stored_vector(Vec3::X * design.balance),
            radius: fx(0.2),
            ..Point::default()
        },
        forward_gears: 6,
        gear_ratios: [
            0.0,
            first,
            first / 2.0,
            first / 3.0,
            first / 4.0,
            first / 5.0,
            first / 6.0,
            0.0,
            -first,
        ]
        .map(fx),
        steering_max: fx(0.45),
        steering_speed: fx(1.3),
        steering_return: fx(2.0),
        rev_up: fx(1600.0),
        rev_down: fx(900.0),
        body_mass: fx(design.mass),
        gravity_scale: fx(GRAVITY_SCALE),
        front_brake_share: fx(0.5),
        step_scale: fx(1.1942),
        brake_rate: fx(32_000.0),
        brake_max: fx(0.85 * weight(design)),
        drive: design.drive,
        ..Parameters::default()
    }
}

pub fn torque_curve(design: &Design) -> List<Fx> {
    let peak = weight(design) / 65.0;
    (0..TORQUE_POINTS)
        .map(|point| point as f32)
        .map(|point| {
            Fx::nearest(peak * (0.5 + point / 28.0).min((40.0 - point) / 5.0).clamp(0.0, 1.0))
        })
        .collect()
}
