//! What real roads hold: steps, stairs, ramps, loops and wall rides.

use std::f32::consts::TAU;

use bevy::prelude::*;
use podium_model::car::Spec;
use podium_model::track::{Ground, Pose, SolidTriangle};
use podium_sim::Pad;
use podium_vehicle::{Controls, Impacts, Motion, Vehicle};

use crate::support::each_car;

/// A road 80 wide through points of x and height, each with whether the face after it is flagged wall.
fn profile(points: &[(f32, f32, bool)]) -> Vec<SolidTriangle> {
    let faces = points.windows(2).flat_map(|pair| {
        let [[a, b], [d, c]] =
            [pair[0], pair[1]].map(|(x, y, _)| [-40.0, 40.0].map(|z| Vec3::new(x, y, z)));
        [[a, b, c], [a, c, d]].map(|corners| SolidTriangle {
            corners,
            is_wall: pair[0].2,
            surface: 0,
            sector: 0,
        })
    });
    faces.collect()
}

/// `steps` risers from x = 30 on, which lead down if `rise` is negative.
fn stairs(steps: usize, rise: f32, is_wall: bool) -> Vec<SolidTriangle> {
    let mut points = vec![(-30.0, 0.0, false)];
    for step in 0..steps {
        let (x, y) = (30.0 + 2.5 * step as f32, rise * step as f32);
        points.extend([(x, y, is_wall), (x, y + rise, false)]);
    }
    points.push((900.0, rise * steps as f32, false));
    profile(&points)
}

/// At the origin and rolling along x, in m/s.
fn rolling(spec: &Spec, triangles: Vec<SolidTriangle>, speed: f32) -> Pad {
    let mut pad = Pad::new(spec.clone(), &Ground::new(triangles).unwrap(), Pose::default());
    pad.run(0.5, Controls::default());
    pad.launch(speed);
    pad
}

fn hold(pad: &Pad, speed: f32) -> Controls {
    Controls { throttle: (speed - pad.speed()).clamp(0.0, 1.0), ..default() }
}

#[test]
fn wheels_roll_over_kerbs_and_stairs_however_the_risers_are_flagged() {
    each_car(|spec, name| {
        for (steps, rise) in [(1, 0.8), (1, -0.8), (48, 0.64), (48, -0.64)] {
            for (is_wall, speed) in [(true, 6.0), (false, 25.0), (true, 75.0), (false, 75.0)] {
                let case = format!("{name} at {speed} m/s over {steps} steps of {rise}");
                let mut pad = rolling(&spec, stairs(steps, rise, is_wall), speed);
                let (top, mut highest) = (steps as f32 * rise, f32::MIN);
                // The time that 180 units take at that speed, and a little more.
                for _ in 0..(1.15 * 120.0 * 180.0 / spec.step_scale / speed) as usize {
                    pad.step(hold(&pad, speed));
                    highest = highest.max(pad.get::<Motion>().position.y);
                    assert_eq!(pad.get::<Impacts>().wall, 0.0, "{case}");
                }
                assert!(
                    pad.get::<Motion>().position.x > 180.0,
                    "{case}: {:?}",
                    pad.get::<Motion>()
                );
                assert!(highest < top.max(0.0) + 1.6, "{case}: thrown to {highest}");
                pad.run(1.5, default());
                assert!((pad.get::<Motion>().position.y - top - 0.5).abs() < 0.3, "{case}");
            }
        }
    });
}

#[test]
fn a_real_wall_stops_a_car_however_it_is_flagged() {
    each_car(|spec, name| {
        for (height, is_wall) in [(1.3, true), (1.3, false), (10.0, false)] {
            let mut pad = rolling(&spec, stairs(1, height, is_wall), 50.0);
            pad.run(2.0, Controls { throttle: 1.0, ..default() });
            assert!(pad.get::<Motion>().position.x < 30.0, "{name} climbed {height}");
        }
    });
}

#[test]
fn a_ramp_of_45_degrees_turns_a_car_and_takes_only_what_the_climb_does() {
    each_car(|spec, name| {
        let ramp = profile(&[(-30.0, 0.0, false), (30.0, 0.0, false), (230.0, 200.0, false)]);
        let mut pad = rolling(&spec, ramp, 70.0);
        pad.run(0.7, default());
        let (motion, start) = (pad.get::<Motion>(), 70.0 * spec.step_scale);
        let expected =
            (start * start - 2.0 * spec.gravity * spec.step_scale * motion.position.y).sqrt();
        assert!(
            motion.position.y > 15.0 && motion.velocity.length() > 0.9 * expected,
            "{name}: {motion:?}"
        );
        assert!(
            motion.up().dot(Vec3::new(-1.0, 1.0, 0.0).normalize()) > 0.97,
            "{name}: {motion:?}"
        );
    });
}

/// A loop that stops short of closing, so that a car that rounds it comes out in the air.
fn a_loop(radius: f32, faces: usize) -> Vec<SolidTriangle> {
    let round = (0..=faces * 3 / 4).map(|face| {
        let angle = TAU * face as f32 / faces as f32;
        (30.0 + radius * angle.sin(), radius * (1.0 - angle.cos()), false)
    });
    profile(&[(-30.0, 0.0, false)].into_iter().chain(round).collect::<Vec<_>>())
}

/// The car's speed in m/s once it is on its way down the far side, if it gets there on its wheels.
fn speed_round(spec: &Spec, radius: f32, faces: usize, speed: f32, throttle: f32) -> Option<f32> {
    let mut pad = rolling(spec, a_loop(radius, faces), speed);
    (0..1800).find_map(|_| {
        pad.step(Controls { throttle, ..default() });
        let is_down = pad.get::<Vehicle>().wheels_down() > 1;
        (is_down && pad.get::<Motion>().up().x > 0.6).then(|| pad.speed())
    })
}

#[test]
fn a_fast_car_holds_on_in_a_loop_of_any_size_and_a_slow_one_falls_off() {
    each_car(|spec, name| {
        for (radius, faces) in [(15.0, 12), (28.0, 8), (28.0, 24), (55.0, 24), (150.0, 32)] {
            let speed = 0.9 * spec.top_speed();
            let kept = speed_round(&spec, radius, faces, speed, 1.0);
            assert!(
                kept.is_some_and(|kept| kept > 0.7 * speed),
                "{name} in {radius}: {kept:?} of {speed}"
            );
            assert_eq!(speed_round(&spec, radius, faces, 25.0, 0.2), None, "{name} in {radius}");
        }
    });
}

#[test]
fn a_fast_car_rides_a_wall_and_a_slow_one_slides_off() {
    each_car(|spec, name| {
        for (speed, stays) in [(70.0, true), (15.0, false)] {
            // Level at first, so that the wall is road that can be reached.
            let section = [(0.0, -40.0), (0.0, -10.0), (7.0, -3.0), (17.0, 0.0), (90.0, 0.0)];
            let triangles = section.windows(2).flat_map(|pair| {
                let [[a, d], [b, c]] =
                    [pair[0], pair[1]].map(|(y, z)| [-50.0, 900.0].map(|x| Vec3::new(x, y, z)));
                [[a, b, c], [a, c, d]].map(|corners| SolidTriangle {
                    corners,
                    is_wall: false,
                    surface: 0,
                    sector: 0,
                })
            });
            let pose = Pose::facing(Vec3::Y * 60.0, Vec3::X, Vec3::NEG_Z);
            let mut pad = Pad::new(spec.clone(), &Ground::new(triangles).unwrap(), pose);
            pad.launch(speed);
            for _ in 0..240 {
                pad.step(hold(&pad, speed));
            }
            assert_eq!(pad.get::<Motion>().position.y > 55.0, stays, "{name} at {speed} m/s");
        }
    });
}
