//! A value for every parameter, in the numbers that the file holds.

use std::collections::HashMap;
use std::ops::Index;
use std::sync::LazyLock;

use podium_formats::Fx;
use podium_formats::car::Car;

use super::parameters::Home;
use super::{
    ENGINE_IDLE, ENGINE_LIMIT, GARAGE, GARAGE_BUDGET, Group, Key, PARAMETERS, Parameter,
    RPM_PER_POINT, RPM_PER_RADIAN, TuneError, units,
};
use crate::Fingerprint;

/// The largest number that 16.16 holds.
const MAX_STORED: f64 = i32::MAX as f64 / Fx::ONE;

static POSITIONS: LazyLock<HashMap<&str, usize>> = LazyLock::new(|| {
    PARAMETERS
        .iter()
        .enumerate()
        .map(|(index, parameter)| (parameter.key.as_str(), index))
        .collect()
});

/// Why an edit cannot be saved as a car file.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SaveError {
    #[error("{0}")]
    DoesNotFit(String),
    #[error("the saved car could not be driven: {0}")]
    Undrivable(String),
    #[error(transparent)]
    Format(#[from] podium_formats::Error),
}

/// Indexed by key, as in `setup[Key::BodyMass]`. That panics on a key that is not in [`PARAMETERS`].
#[derive(Debug, Clone, PartialEq)]
pub struct Setup(Vec<f64>);

/// By a [`Key`], or by any key's name.
impl<K: AsRef<str>> Index<K> for Setup {
    type Output = f64;

    fn index(&self, key: K) -> &f64 {
        &self.0[POSITIONS[key.as_ref()]]
    }
}

fn is_past_the_file((parameter, value): &(&Parameter, f64)) -> bool {
    !matches!(parameter.home, Home::Nowhere) && value.abs() > MAX_STORED
}

impl Setup {
    pub(super) fn read(car: &Car) -> Self {
        let mut values = Car {
            parameters: car.parameters.clone(),
            torque_curve: car.torque_curve.clone(),
            garage: car.garage,
            ..Car::default()
        };
        Self(PARAMETERS.iter().map(|parameter| parameter.home.read(&mut values)).collect())
    }

    /// Each parameter with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&'static Parameter, f64)> {
        PARAMETERS.iter().zip(self.0.iter().copied())
    }

    /// Sets one parameter by its full key.
    pub fn set(&mut self, key: &str, value: f64) -> Result<(), TuneError> {
        let &index = POSITIONS.get(key).ok_or_else(|| TuneError::unknown(key))?;
        PARAMETERS[index].check(value)?;
        self.set_nearest(key, value);
        Ok(())
    }

    /// Sets the nearest value within the limits.
    pub fn set_nearest(&mut self, key: &str, value: f64) {
        let (index, parameter) = (POSITIONS[key], &PARAMETERS[POSITIONS[key]]);
        if !value.is_nan() {
            self.0[index] =
                parameter.round(value.clamp(*parameter.limits.start(), *parameter.limits.end()));
        }
    }

    /// The value within its limits, and in its documented unit.
    pub fn physical(&self, key: &str) -> f64 {
        self.physical_from(key).next().unwrap_or_default()
    }

    /// The same for a key and those after it, such as the rest of the torque curve.
    pub(super) fn physical_from(&self, key: &str) -> impl Iterator<Item = f64> {
        let (first, mut unit) = (POSITIONS[key], (None, 1.0));
        PARAMETERS[first..].iter().zip(&self.0[first..]).map(move |(parameter, value)| {
            if unit.0 != parameter.factor {
                unit = (parameter.factor, parameter.factor.map_or(1.0, |factor| self[factor]));
            }
            value.clamp(*parameter.limits.start(), *parameter.limits.end()) * unit.1
        })
    }

    /// The parameters that differ from `base`, with their values here.
    pub fn changes<'a>(
        &'a self,
        base: &'a Self,
    ) -> impl Iterator<Item = (&'static Parameter, f64)> + 'a {
        self.iter()
            .zip(&base.0)
            .filter(|((_, value), base)| value != *base)
            .map(|(change, _)| change)
    }

    /// What the garage makes of both grips of every wheel.
    pub fn garage_grip(&self) -> f64 {
        1.2 + 0.026 * self.physical(Key::GarageGrip.as_ref())
    }

    /// The points that the five settings use.
    pub fn garage_total(&self) -> f64 {
        GARAGE.iter().map(|&key| self[key]).sum()
    }

    pub(super) fn garage_excess(&self) -> Option<String> {
        let total = self.garage_total();
        (total > GARAGE_BUDGET).then(|| {
            format!("the garage settings add up to {total}, and the limit is {GARAGE_BUDGET}")
        })
    }

    /// Why the changes from `base` can be driven but not saved in a car file.
    pub fn unsavable(&self, base: &Self) -> Option<String> {
        let garage: Vec<_> = GARAGE.into_iter().filter(|&key| self[key] != base[key]).collect();
        let excess = self.garage_excess().filter(|_| !garage.is_empty());
        // A sensible force can be past the limit, and then goes into the car's tune.
        let is_force = |key: &str| {
            ["spring", "damper", "torque", "brakes"].iter().any(|own| key.contains(own))
        };
        let too_large =
            self.changes(base).find(|own| is_past_the_file(own) && !is_force(&own.0.key));
        let too_large = too_large.map(|(own, value)| {
            format!(
                "{} = {value} is past the limit of {MAX_STORED:.2} that a car file holds",
                own.key
            )
        });
        too_large.or(excess.map(|excess| format!("{}: {excess}", garage.join(", "))))
    }

    /// Why a parameter does nothing while the others are as they are, or does nothing for the computer's drivers.
    pub fn why_idle(&self, key: &str) -> Option<&'static str> {
        let (family, field) = key.split_once('.').unwrap_or((key, ""));
        let number: Option<f32> = field.parse().ok();
        let last_point = ENGINE_LIMIT * RPM_PER_RADIAN / RPM_PER_POINT + 1.0;
        let first_point = ENGINE_IDLE * RPM_PER_RADIAN / RPM_PER_POINT - 1.0;
        Some(match (family, field) {
            (_, "side_grip" | "traction_grip") if self[Key::GarageSetsGrip] != 0.0 => {
                "the garage overrides the wheels' own grips; set garage.sets_grip=0 to use them"
            }
            ("garage", "grip") if self[Key::GarageSetsGrip] == 0.0 => {
                "the wheels' own grips are unlocked"
            }
            ("gears", _) if number.is_some_and(|gear| f64::from(gear) > self[Key::GearCount]) => {
                "the car has fewer gears"
            }
            ("torque", _)
                if number.is_some_and(|point| !(first_point..last_point).contains(&point)) =>
            {
                "the engine never runs that slowly or that fast"
            }
            ("gears", "reverse") => "it counts only in reverse",
            ("engine", _) => "as in POD, it counts only out of gear",
            ("brakes", "rate") | ("steering", "speed" | "return") => {
                "as in POD, it counts only for a driver with keys"
            }
            _ => return None,
        })
    }

    /// What a user should know about the changes from `base` before driving them.
    pub fn warnings(&self, base: &Self) -> Vec<String> {
        let own_grip = self
            .changes(base)
            .find(|(own, _)| own.group == Group::Wheels && own.key.ends_with("_grip"));
        let idle = own_grip.and_then(|(parameter, _)| self.why_idle(&parameter.key));
        self.unsavable(base).into_iter().chain(idle.map(String::from)).collect()
    }

    /// What a saved car's tune holds for Podium, and POD would not see.
    pub fn past_the_file(&self) -> Option<String> {
        let (parameter, _) = self.iter().find(is_past_the_file)?;
        Some(format!("POD itself would read no more than {MAX_STORED:.0} for {}", parameter.key))
    }

    pub(super) fn write_changes(&self, base: &Self, car: &mut Car) -> Result<(), SaveError> {
        if let Some(reason) = self.unsavable(base) {
            return Err(SaveError::DoesNotFit(reason));
        }
        for (parameter, value) in self.changes(base) {
            parameter.home.write(car, value);
        }
        Ok(())
    }

    /// Covers what a file holds, and whether the garage sets the grip, and the unit factors.
    pub fn fingerprint(&self) -> Fingerprint {
        // The dampers' own factor follows from the rest, unless it has been edited.
        let follows = |(own, value): &(&Parameter, f64)| {
            own.key == Key::DamperUnits.as_ref() && *value == units::damper_factor(self)
        };
        crate::fingerprint(
            self.iter()
                .filter(|own| !follows(own))
                .map(|(_, value)| (value * Fx::ONE).round() as i64),
        )
    }
}
