//! The one table of everything that can be tuned. The lab, `--set`, tunes and the docs draw on it.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use podium_formats::Fx;
use podium_formats::car::{Car, TORQUE_POINTS};
use podium_formats::parameters::{Parameters, Point};

use super::TuneError;

/// The wheels, in the file's order.
pub const CORNERS: [&str; 4] = ["front_right", "rear_right", "front_left", "rear_left"];
/// The garage's settings, in the file's order.
pub const GARAGE: [&str; 5] =
    ["garage.acceleration", "garage.brakes", "garage.grip", "garage.steering", "garage.speed"];
/// The most that the five settings may add up to.
pub const GARAGE_BUDGET: f64 = 300.0;

/// Whether a player may race with these settings.
pub fn is_legal_garage(garage: &[u8; 5]) -> bool {
    garage.iter().all(|&setting| setting <= 100)
        && garage.map(f64::from).iter().sum::<f64>() <= GARAGE_BUDGET
}

/// What a parameter is part of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Group {
    /// The five settings.
    Garage,
    /// Mass and scales.
    Body,
    /// Tyres and suspension.
    Wheels,
    /// How it revs, and which wheels it drives.
    Engine,
    /// The points of the curve.
    Torque,
    /// The ratios.
    Gears,
    /// Their force and its balance.
    Brakes,
    /// Its lock and its rates.
    Steering,
    /// The factors of the unit rule.
    Units,
}

/// Where a file keeps a parameter.
#[derive(Clone, Copy)]
pub(super) enum Home {
    Block(fn(&mut Parameters) -> &mut Fx),
    Wheel(usize, fn(&mut Point) -> &mut Fx),
    Ratio(usize),
    Torque(usize),
    Garage(usize),
    GearCount,
    Drive,
    /// Ours alone: a file cannot hold it, and it starts at 1.
    Nowhere,
}

/// A number of a car that can be edited.
pub struct Parameter {
    /// As in `--set` and tunes.
    pub key: String,
    /// What it is part of.
    pub group: Group,
    /// Empty if it has none.
    pub unit: &'static str,
    /// What can be driven. A file may hold less.
    pub limits: RangeInclusive<f64>,
    /// Whether it takes only integers.
    pub whole: bool,
    /// The key of the factor that turns the value into `unit`, for the forces whose stored unit is unknown.
    pub factor: Option<&'static str>,
    /// What it does.
    pub help: &'static str,
    /// A file with this value out of its limits is not a car.
    pub(super) essential: bool,
    pub(super) home: Home,
}

impl Parameter {
    fn new(
        key: impl Into<String>,
        group: Group,
        unit: &'static str,
        limits: RangeInclusive<f64>,
        home: Home,
        help: &'static str,
    ) -> Self {
        Self {
            key: key.into(),
            group,
            unit,
            limits,
            whole: false,
            factor: None,
            help,
            essential: false,
            home,
        }
    }

    fn whole(self) -> Self {
        Self { whole: true, ..self }
    }

    fn essential(self) -> Self {
        Self { essential: true, ..self }
    }

    fn scaled_by(self, factor: &'static str) -> Self {
        Self { factor: Some(factor), ..self }
    }

    pub(super) fn check(&self, value: f64) -> Result<(), TuneError> {
        if self.limits.contains(&value) {
            return Ok(());
        }
        Err(TuneError::OutOfRange {
            key: self.key.clone(),
            value,
            least: *self.limits.start(),
            most: *self.limits.end(),
        })
    }

    /// Rounds as saving would, so that an edit drives the same before and after it is saved.
    pub(super) fn round(&self, value: f64) -> f64 {
        match self.home {
            _ if self.whole => value.round(),
            Home::Nowhere => value,
            _ => (value * Fx::ONE).round() / Fx::ONE,
        }
    }
}

impl Home {
    fn word(self, car: &mut Car) -> Option<&mut Fx> {
        match self {
            Self::Block(field) => Some(field(&mut car.parameters)),
            Self::Wheel(wheel, field) => Some(field(&mut car.parameters.wheels[wheel])),
            Self::Ratio(index) => Some(&mut car.parameters.gear_ratios[index]),
            Self::Torque(index) => car.torque_curve.get_mut(index),
            _ => None,
        }
    }

    pub(super) fn read(self, car: &mut Car) -> f64 {
        match self {
            Self::Garage(index) => car.garage[index].into(),
            Self::GearCount => car.parameters.forward_gears.into(),
            Self::Drive => {
                if matches!(car.parameters.drive, 1 | 2) {
                    car.parameters.drive.into()
                } else {
                    3.0
                }
            }
            Self::Nowhere => 1.0,
            _ => self.word(car).map_or(0.0, |word| word.to_f64()),
        }
    }

    pub(super) fn write(self, car: &mut Car, value: f64) {
        match self {
            Self::Garage(index) => car.garage[index] = value as i32,
            Self::GearCount => car.parameters.forward_gears = value as u8,
            Self::Drive => car.parameters.drive = value as i32,
            _ => {
                if let Some(word) = self.word(car) {
                    *word = Fx::nearest(value);
                }
            }
        }
    }
}

/// Every parameter, by group.
pub static PARAMETERS: LazyLock<Vec<Parameter>> = LazyLock::new(|| {
    let wheels = (0..4).flat_map(wheel);
    garage()
        .into_iter()
        .chain(body())
        .chain(wheels)
        .chain(drivetrain())
        .chain(controls())
        .chain(units())
        .collect()
});

/// Forces may be stored in any unit, so only their factor gives them a meaning.
const ANY_FORCE: RangeInclusive<f64> = 0.0..=1e9;

fn garage() -> Vec<Parameter> {
    let help = [
        "Scales the torque by 1 + (setting − 60) / 400.",
        "Scales the brakes by 1 + (setting − 60) / 400. Below 45 they fade, by up to 70%.",
        "Sets both grips of all wheels to 1.2 + 0.026 × setting.",
        "Scales the steering's limit and speed by 1 + (setting − 60) / 400. Below 45 the front tyres lose up to 60% of their side grip.",
        "Lengthens every gear by 1 + (setting − 60) / 400.",
    ];
    let setting = |index: usize| {
        Parameter::new(
            GARAGE[index],
            Group::Garage,
            "",
            0.0..=100.0,
            Home::Garage(index),
            help[index],
        )
        .whole()
    };
    let override_help = "1: the garage sets the grip, as in POD. 0: each wheel's own grips count.";
    let sets_grip = Parameter::new(
        "garage.sets_grip",
        Group::Garage,
        "",
        0.0..=1.0,
        Home::Nowhere,
        override_help,
    )
    .whole();
    (0..5).map(setting).chain([sets_grip]).collect()
}

#[rustfmt::skip]
fn body() -> Vec<Parameter> {
    let row = |key, unit, limits, field, help| Parameter::new(key, Group::Body, unit, limits, Home::Block(field), help);
    vec![
        row("body_mass", "kg", 10.0..=100_000.0, |p| &mut p.body_mass, "Heavier accelerates and brakes less, and sits lower.").essential(),
        row("gravity_scale", "× 9.81", 0.05..=30.0, |p| &mut p.gravity_scale, "More gives more grip, more sag and shorter jumps.").essential(),
        row("step_scale", "units/m", 0.1..=4.0, |p| &mut p.step_scale, "Track units in a metre: the same km/h covers more track.").essential(),
        row("chassis.x", "units", -5.0..=5.0, |p| &mut p.chassis.position[0], "The centre of mass, forwards. The nearer axle carries more."),
        row("chassis.y", "units", -3.0..=3.0, |p| &mut p.chassis.position[1], "The centre of mass, to the left."),
        row("chassis.z", "units", -2.0..=3.0, |p| &mut p.chassis.position[2], "The centre of mass, upwards. Higher rolls and dives more, and each unit costs 5% of the side grip."),
        row("chassis.radius", "units", 0.0..=3.0, |p| &mut p.chassis.radius, "A sphere around the chassis point, which drags on the road when the car sits too low."),
    ]
}

#[rustfmt::skip]
fn wheel(wheel: usize) -> Vec<Parameter> {
    let row = |name: &str, unit, limits, field, help| Parameter::new(format!("{}.{name}", CORNERS[wheel]), Group::Wheels, unit, limits, Home::Wheel(wheel, field), help);
    vec![
        row("radius", "units", 0.05..=3.0, |w| &mut w.radius, "Larger gives more top speed, less acceleration and a higher ride.").essential(),
        row("mass", "kg", 0.0..=10_000.0, |w| &mut w.mass, "Spin inertia, mass × radius² / 2. Heavier is slower to speed up and to stop."),
        row("x", "units", -10.0..=10.0, |w| &mut w.position[0], "Forwards from the origin. A longer wheelbase turns wider."),
        row("y", "units", -6.0..=6.0, |w| &mut w.position[1], "To the left of the origin. A wider track rolls less."),
        row("side_grip", "", 0.0..=20.0, |w| &mut w.side_grip, "The most side force, in quarters of the weight. As in POD, it does not grow with the wheel's load."),
        row("traction_grip", "", 0.0..=20.0, |w| &mut w.traction_grip, "The most driving or braking force, in quarters of the weight. Past it the wheel spins or locks."),
        row("spring", "N/unit", ANY_FORCE, |w| &mut w.spring, "Stiffer sags and rolls less. POD's grip does not follow the load, so springs hardly change the balance.").scaled_by("units.suspension"),
        row("damper", "N·s/unit", ANY_FORCE, |w| &mut w.damper, "More stops a bounce sooner, and passes more of a bump on. On level road it changes little.").scaled_by("units.suspension"),
        row("rest", "units", -5.0..=5.0, |w| &mut w.rest, "The wheel's height when the spring carries nothing. Lower lifts the car."),
        row("travel_max", "units", -5.0..=5.0, |w| &mut w.travel_max, "The wheel's height at the bump stop."),
        row("travel_min", "units", -5.0..=5.0, |w| &mut w.travel_min, "The wheel's height when it hangs."),
    ]
}

#[rustfmt::skip]
fn drivetrain() -> Vec<Parameter> {
    let engine = |key, field, help| Parameter::new(key, Group::Engine, "rad/s²", 0.0..=100_000.0, Home::Block(field), help);
    let torque = |index| Parameter::new(format!("torque.{index}"), Group::Torque, "N·m", -1e9..=1e9, Home::Torque(index), "The torque at 256 rpm × the point's number.").scaled_by("units.engine");
    let gear = |gear| Parameter::new(format!("gears.{gear}"), Group::Gears, "", 0.0..=1000.0, Home::Ratio(gear), "Engine speed over wheel speed. Higher pulls harder and runs out sooner.");
    let mut rows = vec![
        Parameter::new("drive", Group::Engine, "", 1.0..=3.0, Home::Drive, "1 drives all four wheels, 2 the front and 3 the rear.").whole(),
        engine("engine.rev_up", |p| &mut p.rev_up, "How fast the revs rise out of gear."),
        engine("engine.rev_down", |p| &mut p.rev_down, "How fast the revs fall out of gear."),
    ];
    rows.extend((0..TORQUE_POINTS).map(torque));
    rows.push(Parameter::new("gears.count", Group::Gears, "", 1.0..=6.0, Home::GearCount, "The forward gears in use.").whole());
    rows.extend((1..=6).map(gear));
    rows.push(Parameter::new("gears.reverse", Group::Gears, "", -1000.0..=1000.0, Home::Ratio(8), "The ratio of reverse. Its sign is ignored."));
    rows
}

#[rustfmt::skip]
fn controls() -> Vec<Parameter> {
    let row = |key, group, unit, limits, field, help| Parameter::new(key, group, unit, limits, Home::Block(field), help);
    vec![
        row("brakes.max", Group::Brakes, "N", ANY_FORCE, |p| &mut p.brake_max, "The whole car's braking force at the road.").scaled_by("units.brakes"),
        row("brakes.rate", Group::Brakes, "N/s", ANY_FORCE, |p| &mut p.brake_rate, "How fast the force builds while a key is held. It takes 2 s at most.").scaled_by("units.brakes"),
        row("brakes.front_share", Group::Brakes, "", 0.0..=1.0, |p| &mut p.front_brake_share, "The front axle's share. Less makes the tail step out under braking."),
        row("steering.max", Group::Steering, "rad", 0.0..=1.4, |p| &mut p.steering_max, "The front wheels' greatest angle. More turns tighter at low speed."),
        row("steering.speed", Group::Steering, "rad/s", 0.0..=1000.0, |p| &mut p.steering_speed, "How fast a key turns the wheels."),
        row("steering.return", Group::Steering, "× speed", 0.0..=1000.0, |p| &mut p.steering_return, "How fast the wheels centre when the key is let go."),
    ]
}

fn units() -> Vec<Parameter> {
    let row = |key, help| Parameter::new(key, Group::Units, "×", 1e-9..=1e12, Home::Nowhere, help);
    vec![
        row("units.suspension", "Turns stored springs and dampers into newtons."),
        row(
            "units.dampers",
            "Scales the dampers once more, for a file whose damping ratio is outside 0.2 to 1.5.",
        ),
        row("units.engine", "Turns the stored torque into newton metres."),
        row("units.brakes", "Turns the stored brakes into newtons."),
    ]
}
