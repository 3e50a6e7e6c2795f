//! A car's physics in SI units and in its own frame: x forwards, y up, z to the right.

use std::f32::consts::TAU;

use glam::Vec3;
use podium_formats::car::TORQUE_POINTS;

use super::{CORNERS, Hull, Key, Setup};
use crate::Powers;
use crate::axes;

/// In m/s², before a car's gravity scale.
pub const GRAVITY: f32 = 9.81;
/// In rad/s, whatever a file says.
pub const ENGINE_LIMIT: f32 = 1000.0;
/// In rad/s. Below it the clutch slips, so that a curve that starts at 0 still moves the car.
pub const ENGINE_IDLE: f32 = 100.0;
/// From rad/s to rpm.
pub const RPM_PER_RADIAN: f32 = 60.0 / TAU;
/// Between the points of the torque curve.
pub const RPM_PER_POINT: f32 = 256.0;

/// Keeps edits of any size finite in single precision.
const MAX_FORCE: f64 = 1e8;

/// The share of its side grip that a car loses for each unit that its centre of mass is raised, which
/// no known file does. It stands for the load that its inner wheels would lose.
const GRIP_BY_HEIGHT: f32 = 0.05;
/// Below this garage setting, brakes and steering fall away…
const STARVED: f32 = 45.0;
/// …until at 0 they have lost these shares of their force and of the front tyres' side grip.
const STARVED_BRAKES: f32 = 0.7;
const STARVED_STEERING: f32 = 0.6;

/// One wheel's physics.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct WheelSpec {
    /// Where the wheel's centre is when its height is 0.
    pub mount: Vec3,
    /// In track units.
    pub radius: f32,
    /// The mass at the road that its spin inertia amounts to.
    pub rolling_mass: f32,
    /// The most side force, in quarters of the car's weight.
    pub side_grip: f32,
    /// The same for driving and braking.
    pub traction_grip: f32,
    /// In newtons for each unit of compression.
    pub spring: f32,
    /// In newtons for each unit a second.
    pub damper: f32,
    /// The height at which the spring is slack.
    pub rest: f32,
    /// The lower stop.
    pub travel_min: f32,
    /// The upper stop.
    pub travel_max: f32,
    /// Whether it steers.
    pub is_front: bool,
    /// Its share of the engine's torque.
    pub drive_share: f32,
    /// Its share of the brakes' force.
    pub brake_share: f32,
}

/// A car's physics, with its garage applied.
#[derive(Debug, Clone, PartialEq)]
pub struct Spec {
    /// Of the body, in kilograms.
    pub mass: f32,
    /// In m/s².
    pub gravity: f32,
    /// Track units in a metre.
    pub step_scale: f32,
    /// The body's box.
    pub hull: Hull,
    /// In the car's frame.
    pub centre_of_mass: Vec3,
    /// Of the sphere round it that meets the ground.
    pub chassis_radius: f32,
    /// Front right, rear right, front left, rear left.
    pub wheels: [WheelSpec; 4],
    /// In newton metres, for every [`RPM_PER_POINT`].
    pub torque: [f32; TORQUE_POINTS],
    /// The forward gears, first gear first. Never empty.
    pub gears: Vec<f32>,
    /// Negative.
    pub reverse: f32,
    /// Out of gear, in rad/s².
    pub rev_up: f32,
    /// How fast the engine slows out of gear, in rad/s².
    pub rev_down: f32,
    /// Of the whole car, in newtons.
    pub brake_max: f32,
    /// How fast a key builds that force, in newtons a second.
    pub brake_rate: f32,
    /// In radians.
    pub steering_max: f32,
    /// At which a key turns the wheels, in radians a second.
    pub steering_speed: f32,
    /// Multiplies that when they centre.
    pub steering_return: f32,
}

fn value(setup: &Setup, key: impl AsRef<str>) -> f32 {
    setup.physical(key.as_ref()).clamp(-MAX_FORCE, MAX_FORCE) as f32
}

/// The share that is left of something that loses `loss` when a garage setting is 0.
fn starved(setting: f32, loss: f32) -> f32 {
    1.0 - loss * (1.0 - setting / STARVED).clamp(0.0, 1.0).squared()
}

impl WheelSpec {
    fn new(setup: &Setup, wheel: usize, all_radii: f32) -> Self {
        let field = |name: &str| value(setup, [CORNERS[wheel], ".", name].concat());
        let grip = |name| {
            if setup[Key::GarageSetsGrip] == 0.0 { field(name) } else { setup.garage_grip() as f32 }
        };
        let is_front = wheel.is_multiple_of(2);
        let bite = if is_front {
            starved(value(setup, Key::GarageSteering), STARVED_STEERING)
        } else {
            1.0
        };
        let upright = 1.0 - GRIP_BY_HEIGHT * value(setup, Key::ChassisZ);
        let front_share = value(setup, Key::FrontBrakeShare);
        Self {
            mount: axes::from_file(Vec3::new(field("x"), field("y"), 0.0)),
            radius: field("radius"),
            rolling_mass: (field("mass") / 2.0).max(0.5),
            side_grip: grip("side_grip") * bite * upright,
            traction_grip: grip("traction_grip"),
            spring: field("spring"),
            damper: (field("damper") * value(setup, Key::DamperUnits)).min(MAX_FORCE as f32),
            rest: field("rest"),
            travel_min: field("travel_min").min(field("travel_max")),
            travel_max: field("travel_max"),
            is_front,
            drive_share: match (setup[Key::Drive] as i32, is_front) {
                (1, _) => field("radius") / all_radii,
                (2, true) | (3, false) => 0.5,
                _ => 0.0,
            },
            brake_share: if is_front { front_share } else { 1.0 - front_share } / 2.0,
        }
    }
}

impl Spec {
    /// From a car's values and its body's box.
    pub fn new(setup: &Setup, hull: Hull) -> Self {
        let numbered = |family: &str, number: usize| value(setup, format!("{family}.{number}"));
        let all_radii =
            CORNERS.iter().map(|corner| value(setup, [corner, ".radius"].concat())).sum();
        let value = |key: Key| value(setup, key);
        let garage = |setting: Key| 1.0 + (value(setting) - 60.0) / 400.0;
        let (mut curve, boost) = (setup.physical_from("torque.0"), garage(Key::GarageAcceleration));
        let brake_max = value(Key::BrakeMax)
            * garage(Key::GarageBrakes)
            * starved(value(Key::GarageBrakes), STARVED_BRAKES);
        Self {
            mass: value(Key::BodyMass),
            gravity: value(Key::GravityScale) * GRAVITY,
            step_scale: value(Key::StepScale),
            hull,
            centre_of_mass: axes::from_file(Vec3::new(
                value(Key::ChassisX),
                value(Key::ChassisY),
                value(Key::ChassisZ),
            )),
            chassis_radius: value(Key::ChassisRadius),
            wheels: std::array::from_fn(|wheel| WheelSpec::new(setup, wheel, all_radii)),
            torque: std::array::from_fn(|_| {
                curve.next().unwrap_or_default().clamp(0.0, MAX_FORCE) as f32 * boost
            }),
            gears: (1..=value(Key::GearCount) as usize)
                .map(|gear| numbered("gears", gear) / garage(Key::GarageSpeed))
                .collect(),
            reverse: -value(Key::ReverseGear).abs(),
            rev_up: value(Key::RevUp),
            rev_down: value(Key::RevDown),
            brake_max,
            brake_rate: value(Key::BrakeRate).max(brake_max / 2.0),
            steering_max: value(Key::SteeringMax) * garage(Key::GarageSteering),
            steering_speed: value(Key::SteeringSpeed) * garage(Key::GarageSteering),
            steering_return: value(Key::SteeringReturn),
        }
    }

    /// In newtons. The wheels' masses only give them spin inertia.
    #[inline]
    pub fn weight(&self) -> f32 {
        self.mass * self.gravity
    }

    /// About x, y and z, as for a solid box of the body's size.
    pub fn inertia(&self) -> Vec3 {
        let squared = self.hull.half_extents * self.hull.half_extents;
        Vec3::new(squared.y + squared.z, squared.x + squared.z, squared.x + squared.y) * self.mass
            / 3.0
    }

    /// The mass that the engine and the brakes have to move.
    #[inline]
    pub fn rolling_mass(&self) -> f32 {
        self.mass + self.wheels.iter().map(|wheel| wheel.rolling_mass).sum::<f32>()
    }

    #[inline]
    fn axle(&self, front: bool) -> f32 {
        self.wheels
            .iter()
            .filter(|wheel| wheel.is_front == front)
            .map(|wheel| wheel.mount.x)
            .sum::<f32>()
            / 2.0
    }

    /// In track units.
    #[inline]
    pub fn wheelbase(&self) -> f32 {
        (self.axle(true) - self.axle(false)).max(0.5)
    }

    /// The share of the weight on the front axle.
    #[inline]
    pub fn front_load(&self) -> f32 {
        ((self.centre_of_mass.x - self.axle(false)) / self.wheelbase()).clamp(0.05, 0.95)
    }

    /// Road speed over the driven wheels' mean spin.
    #[inline]
    pub fn drive_radius(&self) -> f32 {
        1.0 / self.wheels.iter().map(|wheel| wheel.drive_share / wheel.radius).sum::<f32>()
    }

    /// At an engine speed in rad/s.
    #[inline]
    pub fn torque_at(&self, engine_speed: f32) -> f32 {
        let point = (engine_speed.max(ENGINE_IDLE) * RPM_PER_RADIAN / RPM_PER_POINT)
            .clamp(0.0, (TORQUE_POINTS - 2) as f32);
        let (below, above) = (self.torque[point as usize], self.torque[point as usize + 1]);
        below + (above - below) * (point - point as usize as f32)
    }

    /// The force at the road on full throttle in a gear of this ratio, at a speed in m/s.
    #[inline]
    pub fn pull(&self, ratio: f32, speed: f32) -> f32 {
        let engine_speed = (ratio * speed / self.drive_radius()).abs();
        if engine_speed < ENGINE_LIMIT {
            self.torque_at(engine_speed) * ratio.abs() / self.drive_radius()
        } else {
            0.0
        }
    }

    /// The force at the road in the gear that pulls hardest, at a speed in m/s.
    pub fn best_pull(&self, speed: f32) -> f32 {
        self.gears.iter().map(|&ratio| self.pull(ratio, speed)).fold(0.0, f32::max)
    }

    /// In m/s, where the longest gear meets the engine's limit.
    pub fn top_speed(&self) -> f32 {
        let longest = self.gears.iter().copied().filter(|&ratio| ratio > 0.0).reduce(f32::min);
        longest.map_or(0.0, |ratio| ENGINE_LIMIT / ratio * self.drive_radius())
    }

    /// The origin's height over a level road, worked out from the springs.
    pub fn ride_height(&self) -> f32 {
        let height = |wheel: &WheelSpec| {
            wheel.radius
                - (wheel.rest + self.weight() / 4.0 / wheel.spring.max(1e-3))
                    .clamp(wheel.travel_min, wheel.travel_max)
        };
        (self.wheels.iter().map(height).sum::<f32>() / 4.0)
            .max(self.chassis_radius - self.centre_of_mass.y)
    }

    /// A speed in track units a second, in km/h.
    pub fn kmh(&self, track_speed: f32) -> f32 {
        track_speed / self.step_scale * 3.6
    }
}
