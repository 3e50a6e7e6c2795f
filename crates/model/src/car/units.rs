//! The unit rule. Nobody knows in which units POD stores springs, torque and brakes, so each family
//! is read as 16.16 SI, then as integer SI, and is scaled to a sensible size if neither is plausible.

use std::fmt;

use podium_formats::Fx;
use podium_formats::car::TORQUE_POINTS;

use super::{CORNERS, GRAVITY, Key, Setup};
use crate::Findings;

const RIDE_HEIGHT: f64 = 0.45;

/// What a unit factor says about how a family is stored.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct UnitReading(pub f64);

impl fmt::Display for UnitReading {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            1.0 => formatter.write_str("16.16"),
            Fx::ONE => formatter.write_str("integer"),
            factor => write!(formatter, "scaled by {factor:.4}"),
        }
    }
}

pub(super) fn apply_rule(setup: &mut Setup, findings: &mut Findings) {
    fill_empty_families(setup, findings);
    let weight = weight(setup);
    let suspension = suspension_factor(setup);
    let engine = force_factor(peak_torque(setup) * first_gear_pull(setup) / weight, 0.3..=1.2, 0.9);
    let brakes = force_factor(setup.physical(Key::BrakeMax.as_ref()) / weight, 0.3..=1.5, 0.5);
    for (key, factor) in
        [("units.suspension", suspension), ("units.engine", engine), ("units.brakes", brakes)]
    {
        setup.set_nearest(key, factor);
    }
    setup.set_nearest(Key::DamperUnits.as_ref(), damper_factor(setup));
}

/// What brings the damping ratio within its sensible range. Edits are not held to that.
pub(super) fn damper_factor(setup: &Setup) -> f64 {
    let mean = |field: &str| wheel_mean(|corner| setup.physical(&format!("{corner}.{field}")));
    let ratio = mean("damper") / (mean("spring") * setup[Key::BodyMass]).sqrt();
    if ratio.is_normal() { ratio.clamp(0.2, 1.5) / ratio } else { 1.0 }
}

fn weight(setup: &Setup) -> f64 {
    setup[Key::BodyMass] * setup[Key::GravityScale] * f64::from(GRAVITY)
}

fn wheel_mean(value: impl Fn(&str) -> f64) -> f64 {
    CORNERS.into_iter().map(value).sum::<f64>() / 4.0
}

fn peak_torque(setup: &Setup) -> f64 {
    (0..TORQUE_POINTS).map(|point| setup[&format!("torque.{point}")]).fold(0.0, f64::max)
}

/// Force at the road for each unit of torque.
fn first_gear_pull(setup: &Setup) -> f64 {
    setup.physical(Key::FirstGear.as_ref())
        / wheel_mean(|corner| setup[&format!("{corner}.radius")])
}

/// `share` is the family's force over the weight, read as 16.16.
fn force_factor(share: f64, plausible: std::ops::RangeInclusive<f64>, otherwise: f64) -> f64 {
    [1.0, Fx::ONE]
        .into_iter()
        .find(|factor| plausible.contains(&(share * factor)))
        .unwrap_or(otherwise / share)
}

fn suspension_factor(setup: &Setup) -> f64 {
    let mean = |field: &str| wheel_mean(|corner| setup.physical(&format!("{corner}.{field}")));
    let travel = (mean("travel_max") - mean("travel_min")).max(0.05);
    let (unloaded_height, room) =
        (mean("radius") - mean("rest"), mean("travel_max") - mean("rest"));
    let sag = weight(setup) / 4.0 / mean("spring");
    let carries = |sag: f64| sag >= 0.05 * travel && sag < room;
    let plausible = |factor: &f64| {
        carries(sag / factor) && (0.35..=0.55).contains(&(unloaded_height - sag / factor))
    };
    let wanted_sag =
        Some(unloaded_height - RIDE_HEIGHT).filter(|&sag| carries(sag)).unwrap_or(travel / 3.0);
    [1.0, Fx::ONE].into_iter().find(plausible).unwrap_or(sag / wanted_sag)
}

/// The defaults only need the right shape, because the rule then sizes them.
fn fill_empty_families(setup: &mut Setup, findings: &mut Findings) {
    let mut fill = |setup: &mut Setup, family: &str, defaults: Vec<(String, f64)>| {
        if defaults.iter().all(|(key, _)| setup[key] <= 0.0) {
            findings.warn(format!("the {family} values are all zero, so defaults are used"));
            for (key, value) in defaults.iter() {
                setup.set_nearest(key, *value);
            }
        }
    };
    fill(setup, "spring", CORNERS.map(|corner| (format!("{corner}.spring"), 30_000.0)).into());
    fill(
        setup,
        "damper",
        CORNERS
            .map(|corner| (format!("{corner}.damper"), setup[&format!("{corner}.spring")] / 14.0))
            .into(),
    );
    let curve =
        |point: f64| 330.0 * (0.45 + point / 25.0).min((40.0 - point) / 6.0).clamp(0.0, 1.0);
    fill(
        setup,
        "torque",
        (0..TORQUE_POINTS).map(|point| (format!("torque.{point}"), curve(point as f64))).collect(),
    );
    fill(setup, "brake", vec![("brakes.max".into(), 11_000.0)]);
}
