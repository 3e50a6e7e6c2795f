//! What no car may do, and how each must feel.

use bevy::prelude::*;
use podium_model::car::Spec;
use podium_model::track::{Ground, Pose, SolidTriangle};
use podium_sim::Pad;
use podium_vehicle::{Controls, Motion, Vehicle};

use crate::support::{assert_near, each_car, tuned};

const LENGTH: f32 = 1500.0;

fn gas(throttle: f32, steer: f32) -> Controls {
    Controls { throttle, steer, ..default() }
}

/// Faces of 30 units along x, between two edges.
fn ribbon(edges: impl Fn(f32) -> [Vec3; 2], is_wall: bool, surface: u8) -> Vec<SolidTriangle> {
    let faces = (-4..(LENGTH / 30.0) as i32).flat_map(|face| {
        let ([a, b], [d, c]) = (edges(face as f32 * 30.0), edges((face + 1) as f32 * 30.0));
        [[a, b, c], [a, c, d]]
    });
    faces.map(|corners| SolidTriangle { corners, is_wall, surface, sector: 0 }).collect()
}

fn road(height: impl Fn(f32) -> f32) -> Vec<SolidTriangle> {
    ribbon(|x| [-LENGTH, LENGTH].map(|z| Vec3::new(x, height(x), z)), false, 0)
}

/// On the ground at the origin, turned to the right by an angle.
fn pad_on(spec: Spec, triangles: Vec<SolidTriangle>, degrees: f32) -> Pad {
    let ground = Ground::new(triangles).unwrap();
    let mut pad = Pad::new(
        spec,
        &ground,
        Pose::on_ground(
            &ground,
            Vec3::ZERO,
            Quat::from_rotation_y(-degrees.to_radians()) * Vec3::X,
        ),
    );
    pad.run(1.0, Controls { brake: 1.0, ..default() });
    pad
}

fn beside_a_wall(spec: Spec, degrees: f32) -> Pad {
    pad_on(
        spec,
        [road(|_| 0.0), ribbon(|x| [0.0, 10.0].map(|y| Vec3::new(x, y, 12.0)), true, 0)].concat(),
        degrees,
    )
}

#[test]
fn no_car_tips_in_a_flat_corner() {
    each_car(|spec, name| {
        for share in [0.3, 0.6, 1.0] {
            let mut pad = Pad::flat(spec.clone());
            pad.launch(share * spec.top_speed());
            for step in 0..480 {
                pad.step(gas(1.0, if step / 90 % 2 == 0 { 1.0 } else { -1.0 }));
                assert!(pad.get::<Motion>().up().y > 0.95, "{name} at {share} of its top speed");
            }
        }
    });
}

#[test]
fn no_braked_car_creeps_on_a_slope() {
    each_car(|spec, name| {
        for degrees in [0.0, 90.0, 180.0] {
            let mut pad = pad_on(spec.clone(), road(|x| x * 15.0_f32.to_radians().tan()), degrees);
            let start = pad.get::<Motion>().position;
            pad.run(10.0, Controls { brake: 1.0, ..default() });
            assert!(
                pad.get::<Motion>().position.distance(start) < 0.02,
                "{name} at {degrees}°: {start} to {}",
                pad.get::<Motion>().position
            );
        }
    });
}

#[test]
fn a_shallow_scrape_keeps_most_of_the_speed() {
    each_car(|spec, name| {
        let mut pad = beside_a_wall(spec, 10.0);
        pad.launch(70.0);
        let mut touched = false;
        for _ in 0..180 {
            pad.step(gas(0.1, 0.0));
            touched |= pad.get::<podium_vehicle::Impacts>().wall > 3.0;
        }
        assert!(touched && pad.speed() > 0.8 * 70.0, "{name}: {}", pad.speed());
    });
}

#[test]
fn no_car_catches_on_the_seams_of_a_wall() {
    each_car(|spec, name| {
        let mut pad = beside_a_wall(spec, 3.0);
        pad.launch(60.0);
        pad.run(2.0, gas(1.0, 0.15));
        assert!(
            pad.get::<podium_vehicle::Impacts>().touch.is_some(),
            "{name} should lean on the wall"
        );
        for _ in 0..900 {
            let before = pad.speed();
            pad.step(gas(1.0, 0.15));
            assert!(pad.speed() > before - 2.0, "{name} fell from {before} to {}", pad.speed());
        }
    });
}

#[test]
fn no_car_passes_through_a_wall() {
    each_car(|spec, name| {
        for (degrees, share) in [(90.0, 1.5), (90.0, 1.43), (60.0, 1.5), (30.0, 1.5), (90.0, 2.5)] {
            let mut pad = beside_a_wall(spec.clone(), degrees);
            pad.launch(share * spec.top_speed());
            pad.run(2.0, gas(1.0, 0.0));
            assert!(
                pad.get::<Motion>().position.z < 12.0 && pad.get::<Motion>().up().y > 0.9,
                "{name} at {degrees}°: {:?}",
                pad.get::<Motion>()
            );
        }
    });
}

#[test]
fn no_car_passes_through_the_floor_after_a_fall() {
    each_car(|spec, name| {
        for (speed, tilt) in [(0.0, 0.0), (1.5 * spec.top_speed(), 0.0), (30.0, 1.4), (30.0, 3.1)] {
            let mut pad = pad_on(spec.clone(), road(|_| 0.0), 0.0);
            pad.launch(speed);
            let mut motion = pad.get_mut::<Motion>();
            motion.position.y = 60.0;
            motion.rotation = Quat::from_rotation_x(tilt);
            pad.run(4.0, default());
            assert!(
                (0.0..2.5).contains(&pad.get::<Motion>().position.y),
                "{name}: {:?}",
                pad.get::<Motion>()
            );
        }
    });
}

#[test]
fn creases_neither_launch_nor_stop_a_car() {
    each_car(|spec, name| {
        let mut pad = pad_on(spec.clone(), road(|x| 4.0 * (x / 50.0).cos() - 4.0), 0.0);
        pad.launch(spec.top_speed());
        for _ in 0..1200 {
            pad.step(gas(1.0, 0.0));
            assert!(
                pad.get::<Motion>().position.y < 4.0 && pad.speed() > 0.9 * spec.top_speed(),
                "{name}: {:?}",
                pad.get::<Motion>()
            );
        }
    });
}

#[test]
fn a_tap_of_a_key_at_top_speed_is_a_small_correction() {
    each_car(|spec, name| {
        let mut pad = Pad::flat(spec.clone());
        pad.launch(spec.top_speed());
        pad.run(0.1, Controls { steer_by_key: true, ..gas(1.0, 1.0) });
        pad.run(1.0, Controls { steer_by_key: true, ..gas(1.0, 0.0) });
        let motion = pad.get::<Motion>();
        assert!(
            (0.005..0.12).contains(&motion.forward().z) && motion.spin.length() < 0.01,
            "{name}: {motion:?}"
        );
    });
}

#[test]
fn a_held_key_never_spins_a_car() {
    each_car(|spec, name| {
        for (speed, throttle, brake) in
            [(30.0, 1.0, 0.0), (50.0, 0.0, 0.0), (80.0, 1.0, 0.0), (80.0, 0.0, 1.0)]
        {
            let mut pad = Pad::flat(spec.clone());
            pad.launch(speed);
            for _ in 0..240 {
                pad.step(Controls {
                    steer_by_key: true,
                    brake,
                    brake_by_key: true,
                    ..gas(throttle, 1.0)
                });
                assert!(pad.get::<Motion>().slip_angle().abs() < 0.4, "{name} from {speed} m/s");
            }
        }
    });
}

#[test]
fn a_slide_can_be_caught() {
    each_car(|spec, name| {
        let mut pad = Pad::flat(spec);
        pad.launch(60.0);
        let mut motion = pad.get_mut::<Motion>();
        motion.rotation = Quat::from_rotation_y(0.45);
        motion.spin.y = 1.5;
        for _ in 0..240 {
            pad.step(gas(0.3, 4.0 * pad.get::<Motion>().slip_angle()));
        }
        assert!(
            pad.get::<Motion>().slip_angle().abs() < 0.02 && pad.speed() > 35.0,
            "{name}: {:?}",
            pad.get::<Motion>()
        );
    });
}

#[test]
fn a_stick_sets_an_angle() {
    let mut pad = Pad::flat(tuned(&["steering.max=0.4"]));
    pad.step(gas(0.0, 0.5));
    assert_near(pad.get::<Vehicle>().steering, 0.2, 0.001);
}

#[test]
fn wheels_spin_and_lock_past_their_grip() {
    let mut pad = Pad::flat(tuned(&["garage.sets_grip=0", "wheels.traction_grip=0.2"]));
    pad.run(0.5, gas(1.0, 0.0));
    assert!(pad.get::<Vehicle>().wheels[1].tread_speed > 2.0 * pad.get::<Motion>().forward_speed());
    pad.launch(40.0);
    pad.run(1.0, Controls { brake: 1.0, ..default() });
    assert!(pad.get::<Vehicle>().wheels[1].tread_speed.abs() < 0.01 && pad.speed() > 25.0);
}

#[test]
fn a_slippery_surface_corners_worse() {
    let turned = |surface: u8| {
        let mut pad = pad_on(
            tuned(&[]),
            ribbon(|x| [-LENGTH, LENGTH].map(|z| Vec3::new(x, 0.0, z)), false, surface),
            0.0,
        );
        pad.launch(70.0);
        pad.run(0.6, gas(0.3, 1.0));
        pad.get::<Motion>().velocity.z
    };
    assert!(turned(3) < 0.8 * turned(0));
}

#[test]
fn a_manual_gearbox_stays_in_its_gear() {
    let mut pad = Pad::flat(tuned(&["wheels.radius=0.5", "gears.2=20"]));
    pad.step(Controls { manual_gears: true, shift: 1, ..default() });
    pad.run(6.0, Controls { manual_gears: true, ..gas(1.0, 0.0) });
    assert_near(pad.speed(), 25.0, 0.01);
}
