//! Measures a car by driving it, with the systems of a race.

use bevy::prelude::*;
use podium_model::car::{GRAVITY, Spec};
use podium_model::track::{Ground, Pose, SolidTriangle};
use podium_vehicle::{Controls, Motion, RaceStep, STEP, Vehicle};
use serde::Serialize;

/// 100 km/h, in m/s.
const HUNDRED: f32 = 100.0 / 3.6;
/// The pad reaches this far, and a car is moved back long before its edge.
const PAD_REACH: f32 = 3000.0;
/// No test lasts longer, in seconds.
const MAX_TEST: f32 = 120.0;

/// One car alone on some ground.
pub struct Pad {
    world: World,
    car: Entity,
}

impl Pad {
    /// With the car standing at `pose`.
    pub fn new(spec: Spec, ground: &Ground, pose: Pose) -> Self {
        let mut app = App::new();
        app.add_plugins(podium_vehicle::plugin);
        let mut world = std::mem::take(app.world_mut());
        podium_vehicle::open_world(&mut world, ground);
        let car = world.spawn_empty().id();
        podium_vehicle::add_car(&mut world, car, spec, pose);
        Self { world, car }
    }

    /// On level road, with its springs settled.
    pub fn flat(spec: Spec) -> Self {
        let corners =
            [(-1.0, -1.0), (-1.0, 3.0), (3.0, -1.0)].map(|(x, z)| Vec3::new(x, 0.0, z) * PAD_REACH);
        let ground =
            Ground::new([SolidTriangle { corners, is_wall: false, surface: 0, sector: 0 }])
                .expect("a level triangle is a floor");
        let mut pad = Self::new(spec, &ground, Pose::default());
        pad.run(2.0, Controls { brake: 1.0, ..default() });
        pad
    }

    /// A component that every car has.
    pub fn get<T: Component>(&self) -> &T {
        self.world.get(self.car).expect("every car has this component")
    }

    /// The same, to be changed.
    pub fn get_mut<T: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
    ) -> Mut<'_, T> {
        self.world.get_mut(self.car).expect("every car has this component")
    }

    /// In m/s.
    pub fn speed(&self) -> f32 {
        self.get::<Motion>().forward_speed() / self.get::<Vehicle>().spec.step_scale
    }

    /// Sets the car rolling straight ahead, in m/s.
    pub fn launch(&mut self, speed: f32) {
        let speed = speed * self.get::<Vehicle>().spec.step_scale;
        let forward = self.get::<Motion>().forward();
        self.get_mut::<Motion>().velocity = forward * speed;
        for wheel in self.get_mut::<Vehicle>().wheels.iter_mut() {
            wheel.tread_speed = speed;
        }
    }

    /// One step with these controls.
    pub fn step(&mut self, controls: Controls) {
        *self.get_mut::<Controls>() = controls;
        self.world.run_schedule(RaceStep);
    }

    /// Holds them for a time.
    pub fn run(&mut self, seconds: f32, controls: Controls) {
        for _ in 0..(seconds / STEP).round() as usize {
            self.step(controls);
        }
    }

    /// A step on a pad without an end.
    fn step_endlessly(&mut self, controls: Controls) {
        self.step(controls);
        let mut motion = self.get_mut::<Motion>();
        if motion.position.length() > PAD_REACH / 6.0 {
            motion.position *= Vec3::Y;
        }
    }
}

/// A figure that the car never reaches is `None`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Dyno {
    /// On full throttle.
    pub top_speed_kmh: Option<f32>,
    /// From rest to 100 km/h.
    pub zero_to_100_s: Option<f32>,
    /// From 100 km/h to rest.
    pub braking_100_to_0_m: Option<f32>,
    /// In units of 9.81 m/s².
    pub lateral_g: Option<f32>,
    /// How much more the front tyres slip than the rear, near that limit. Below 0 is oversteer.
    pub understeer_deg: Option<f32>,
    /// Of the origin, in track units.
    pub ride_height: f32,
}

impl Dyno {
    /// Each figure under its heading.
    pub fn figures(&self) -> [(&'static str, Option<f32>); 6] {
        [
            ("Top speed, km/h", self.top_speed_kmh),
            ("0 to 100 km/h, s", self.zero_to_100_s),
            ("100 km/h to 0, m", self.braking_100_to_0_m),
            ("Cornering, g", self.lateral_g),
            ("Understeer, °", self.understeer_deg),
            ("Ride height", Some(self.ride_height)),
        ]
    }

    /// Drives a car through each test.
    pub fn measure(spec: &Spec) -> Self {
        let pad = Pad::flat(spec.clone());
        let ride_height = pad.get::<Motion>().position.y;
        let (top_speed, zero_to_100_s) = accelerate(pad);
        let cornering = corner(Pad::flat(spec.clone()), top_speed);
        let reaches_100 = zero_to_100_s.is_some();
        Self {
            top_speed_kmh: Some(top_speed * 3.6),
            zero_to_100_s,
            braking_100_to_0_m: reaches_100.then(|| brake(Pad::flat(spec.clone()))).flatten(),
            lateral_g: cornering.map(|own| own.0),
            understeer_deg: cornering.map(|own| own.1),
            ride_height,
        }
    }
}

fn steps() -> impl Iterator<Item = (usize, f32)> {
    (1..(MAX_TEST / STEP) as usize).map(|step| (step, step as f32 * STEP))
}

/// Keeps the car going along x, as a driver would.
fn straighten(pad: &Pad) -> f32 {
    let motion = pad.get::<Motion>();
    -6.0 * motion.forward().z + 0.6 * motion.spin.y
}

/// The top speed in m/s, and the time to 100 km/h.
fn accelerate(mut pad: Pad) -> (f32, Option<f32>) {
    let (mut top, mut top_a_second_ago, mut to_100) = (0.0_f32, 0.0, None);
    for (step, time) in steps() {
        let before = pad.speed();
        pad.step_endlessly(Controls { throttle: 1.0, steer: straighten(&pad), ..default() });
        top = top.max(pad.speed());
        if to_100.is_none() && top >= HUNDRED {
            to_100 = Some(time - STEP * (top - HUNDRED) / (top - before));
        }
        if step.is_multiple_of(120) && top - std::mem::replace(&mut top_a_second_ago, top) < 0.005 {
            break;
        }
    }
    (top, to_100)
}

/// With the key held, so the brakes' ramp counts.
fn brake(mut pad: Pad) -> Option<f32> {
    pad.run(0.1, Controls::default());
    pad.launch(HUNDRED);
    let mut metres = 0.0;
    for _ in steps() {
        pad.step_endlessly(Controls {
            brake: 1.0,
            brake_by_key: true,
            steer: straighten(&pad),
            ..default()
        });
        let speed = pad.get::<Motion>().velocity.length() / pad.get::<Vehicle>().spec.step_scale;
        metres += speed * STEP;
        if speed < 0.1 {
            return Some(metres);
        }
    }
    None
}

/// Winds the steering on at a held speed, and takes the best half second in which the car is not spinning.
/// With that in g, it gives the balance where the car first had most of it.
fn corner(mut pad: Pad, top_speed: f32) -> Option<(f32, f32)> {
    const BALANCE_AT: f32 = 0.9;
    const SECONDS: f32 = 4.0;
    const WINDOW: usize = 60;
    let (speed, scale) = (0.7 * top_speed, pad.get::<Vehicle>().spec.step_scale);
    pad.launch(speed);
    let (mut samples, mut balances) = (Vec::new(), Vec::new());
    for (_, time) in steps().take_while(|(_, time)| *time < SECONDS) {
        let before = pad.get::<Motion>().velocity.with_y(0.0);
        pad.step_endlessly(Controls {
            throttle: speed - pad.speed(),
            steer: (1.2 * time / SECONDS).min(1.0),
            ..default()
        });
        let motion = pad.get::<Motion>();
        if motion.slip_angle().abs() > 0.5 {
            break;
        }
        let vehicle = pad.get::<Vehicle>();
        let rolled = -motion.spin.dot(motion.up()) * vehicle.spec.wheelbase()
            / motion.forward_speed().max(1.0);
        balances.push((vehicle.steering - rolled).to_degrees());
        samples.push(
            (motion.velocity - before).with_y(0.0).reject_from(before + Vec3::X * 1e-6).length()
                / STEP
                / scale
                / GRAVITY,
        );
    }
    let means = samples.windows(WINDOW).map(|window| window.iter().sum::<f32>() / WINDOW as f32);
    let best = means.reduce(f32::max).filter(|_| top_speed > 1.0)?;
    let near_limit = samples.iter().position(|&own| own >= BALANCE_AT * best)?;
    Some((best, balances[near_limit]))
}
