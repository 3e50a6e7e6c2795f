//! `KEY=VALUE` and `KEY*=FACTOR`, and the keys that stand for several parameters.

use std::str::FromStr;

use super::nearest::WHEEL_GROUPS;
use super::{CORNERS, Group, PARAMETERS, Setup, TuneError};

/// One change to a car, as in `--set`.
#[derive(Debug, Clone, PartialEq)]
pub struct Assignment {
    /// A parameter's, or that of a family of them.
    pub key: String,
    /// The new value, or the factor.
    pub value: f64,
    /// Whether `value` multiplies what is there.
    pub scales: bool,
}

impl FromStr for Assignment {
    type Err = TuneError;

    fn from_str(text: &str) -> Result<Self, TuneError> {
        let (key, value) =
            text.split_once('=').ok_or_else(|| TuneError::NotAnAssignment(text.into()))?;
        let scaled = key.trim().strip_suffix('*');
        Self::parse(scaled.unwrap_or(key), value, scaled.is_some())
    }
}

impl Assignment {
    pub(super) fn parse(key: &str, value: &str, scales: bool) -> Result<Self, TuneError> {
        let key = key.trim().to_lowercase();
        targets(&key)?;
        let value = match (key.as_str(), value.trim().to_lowercase().as_str()) {
            ("drive", "all") | (_, "true") => 1.0,
            ("drive", "front") => 2.0,
            ("drive", "rear") => 3.0,
            (_, "false") => 0.0,
            (_, number) => (number.parse().ok().filter(|number: &f64| number.is_finite()))
                .ok_or_else(|| TuneError::NotANumber {
                    key: key.clone(),
                    found: format!("{:?}", value.trim()),
                })?,
        };
        Ok(Self { key, value, scales })
    }

    /// The full keys of the parameters that it changes.
    pub fn targets(&self) -> Result<Vec<&'static str>, TuneError> {
        targets(&self.key)
    }

    /// Whether a key stands for many unlike numbers, which are only ever scaled together.
    pub fn is_only_scaled(key: &str) -> bool {
        ["torque", "gears"].contains(&key)
    }

    /// Whether it sets parameters that take only whole numbers.
    pub fn is_whole(&self) -> bool {
        !self.scales && PARAMETERS.iter().any(|own| own.key == self.key && own.whole)
    }

    /// Changes every parameter that the key stands for, or none.
    pub fn apply(&self, setup: &mut Setup) -> Result<(), TuneError> {
        let mut edited = setup.clone();
        let targets = self.targets()?;
        for &key in &targets {
            let mirrored = targets.len() > 1 && (key.ends_with(".x") || key.ends_with(".y"));
            let value = match self.scales {
                true => setup[key] * self.value,
                false if mirrored => self.value.copysign(setup[key]),
                // As in the game's files, any other number drives the rear wheels.
                false if key == "drive" && self.value == 0.0 => 3.0,
                false => self.value,
            };
            edited.set(key, value)?;
        }
        *setup = edited;
        Ok(())
    }
}

fn targets(key: &str) -> Result<Vec<&'static str>, TuneError> {
    let (prefix, field) = key.split_once('.').unwrap_or((key, ""));
    let wheels = WHEEL_GROUPS
        .iter()
        .find(|(group, _)| *group == prefix)
        .map_or(&[][..], |(_, wheels)| wheels);
    let members: Vec<_> =
        wheels.iter().map(|&wheel| format!("{}.{field}", CORNERS[wheel])).collect();
    let matching = PARAMETERS.iter().filter(|parameter| {
        parameter.key == key
            || members.contains(&parameter.key)
            || (key == "torque" && parameter.group == Group::Torque)
            || (key == "gears" && parameter.group == Group::Gears && !parameter.whole)
    });
    let keys: Vec<_> = matching.map(|parameter| parameter.key.as_str()).collect();
    if keys.is_empty() { Err(TuneError::unknown(key)) } else { Ok(keys) }
}
