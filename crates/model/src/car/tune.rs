//! Tunes: small TOML files of changed parameters.

use std::fmt;

use toml::{Table, Value};

use super::{Assignment, Group, Setup, TuneError};
use crate::text::{decode_typed, line_at};

/// The version of the format that is written.
const VERSION: i64 = 1;

/// Changes to a car, as a TOML file holds them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tune {
    /// The car that it was made for.
    pub car: Option<String>,
    /// Keys that stand for more parameters come first, so that narrower ones win.
    assignments: Vec<Assignment>,
}

impl Tune {
    pub(super) fn difference(base: &Setup, edited: &Setup) -> Self {
        let assign = |(parameter, value): (&super::Parameter, f64)| Assignment {
            key: parameter.key.clone(),
            value,
            scales: false,
        };
        Self { car: None, assignments: edited.changes(base).map(assign).collect() }
    }

    /// What turns `base` into `edited`, with the unit factors that the numbers are in.
    pub fn of_edit(car: &str, base: &Setup, edited: &Setup) -> Self {
        let kept = edited.iter().filter(|(parameter, value)| {
            parameter.group == Group::Units || *value != base[&parameter.key]
        });
        let assignments = kept.map(|(parameter, value)| Assignment {
            key: parameter.key.clone(),
            value,
            scales: false,
        });
        Self { car: Some(car.into()), assignments: assignments.collect() }
    }

    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        self.assignments.is_empty()
    }

    /// Reads UTF-8, or UTF-16 behind its byte order mark.
    pub fn parse(bytes: &[u8]) -> Result<Self, TuneError> {
        let text = decode_typed(bytes);
        let mut table: Table =
            text.parse().map_err(|error: toml::de::Error| TuneError::Syntax {
                line: line_at(&text, error.span().map_or(0, |span| span.start)),
                message: error.message().to_owned(),
            })?;
        if let Some(version) = table
            .remove("version")
            .and_then(|version| version.as_integer())
            .filter(|&version| version > VERSION)
        {
            return Err(TuneError::Newer(version));
        }
        let car = table.remove("car").and_then(|car| car.as_str().map(str::to_owned));
        let mut assignments = Vec::new();
        for (key, value) in &table {
            flatten(key, value, &mut assignments)?;
        }
        assignments.sort_by_cached_key(|assignment| {
            std::cmp::Reverse(assignment.targets().map_or(0, |keys| keys.len()))
        });
        Ok(Self { car, assignments })
    }

    /// Applies all of it to the setup of the car named `car`, or none of it. A tune made for
    /// another car has its forces converted to this car's units.
    pub fn apply(&self, setup: &mut Setup, car: &str) -> Result<(), TuneError> {
        let mut edited = setup.clone();
        for assignment in &self.assignments {
            assignment.apply(&mut edited)?;
        }
        if self.car.as_ref().is_some_and(|made_for| !made_for.eq_ignore_ascii_case(car)) {
            let foreign = edited.clone();
            let assigned: Vec<_> =
                self.assignments.iter().flat_map(Assignment::targets).flatten().collect();
            for (parameter, value) in
                foreign.iter().filter(|(parameter, _)| assigned.contains(&parameter.key.as_str()))
            {
                match parameter.factor {
                    Some(factor) => {
                        edited.set(&parameter.key, value * foreign[factor] / setup[factor])?
                    }
                    None if parameter.group == Group::Units => {
                        edited.set(&parameter.key, setup[&parameter.key])?
                    }
                    None => {}
                }
            }
        }
        *setup = edited;
        Ok(())
    }
}

fn flatten(key: &str, value: &Value, assignments: &mut Vec<Assignment>) -> Result<(), TuneError> {
    // Gears count from 1, and the points of the torque curve from 0.
    let first = usize::from(key.eq_ignore_ascii_case("gears"));
    match value {
        Value::Table(table) => {
            for (name, value) in table {
                flatten(&format!("{key}.{name}"), value, assignments)?;
            }
        }
        Value::Array(items) => {
            for (index, value) in (first..).zip(items) {
                flatten(&format!("{key}.{index}"), value, assignments)?;
            }
        }
        Value::String(text) => assignments.push(Assignment::parse(key, text, false)?),
        other => assignments.push(Assignment::parse(key, &other.to_string(), false)?),
    }
    Ok(())
}

impl fmt::Display for Tune {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "version = {VERSION}")?;
        if let Some(car) = &self.car {
            writeln!(formatter, "car = {}", Value::from(car.as_str()))?;
        }
        for assignment in &self.assignments {
            writeln!(formatter, "{} = {}", assignment.key, Value::from(assignment.value))?;
        }
        Ok(())
    }
}
