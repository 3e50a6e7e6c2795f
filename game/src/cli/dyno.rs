//! `podium dyno` and `podium keys`.

use std::collections::BTreeMap;

use anyhow::Result;
use podium_catalog::Entry;
use podium_inspect::units;
use podium_model::car::{CORNERS, Group, PARAMETERS, UnitReading};
use podium_sim::Dyno;
use podium_sim::Edits;

use super::output::as_table;
use crate::common::text::as_json;

pub fn run(entry: &Entry, edits: &Edits, json: bool) -> Result<String> {
    #[derive(serde::Serialize)]
    struct Sheet {
        #[serde(flatten)]
        dyno: Dyno,
        units: BTreeMap<&'static str, f64>,
    }
    let car = entry.location.car()?;
    let setup = edits.apply(&car, &car.setup)?;
    let findings = entry.location.name_findings(&car.findings);
    for warning in findings.chain(setup.warnings(&car.setup)) {
        crate::common::text::warn(warning);
    }
    let (dyno, units) = (Dyno::measure(&car.spec(&setup)), units(&setup));
    if json {
        return Ok(as_json(&Sheet { dyno, units })?);
    }
    let figures = dyno.figures().map(|(name, value)| {
        [name.into(), value.map_or("never".into(), |value| format!("{value:.2}"))]
    });
    let readings = units
        .into_iter()
        .map(|(family, factor)| [format!("Unit of the {family}"), UnitReading(factor).to_string()]);
    Ok(as_table([&entry.name, ""], figures.into_iter().chain(readings)))
}

/// The table of parameters, with one row for all wheels, all gears and the whole curve.
pub fn keys() -> String {
    let rows = PARAMETERS.iter().filter_map(|parameter| {
        let key = match (parameter.group, parameter.key.split_once('.').unwrap_or_default()) {
            (Group::Wheels, (corner, field)) => {
                (corner == CORNERS[0]).then(|| format!("wheels.{field}"))?
            }
            (Group::Torque, (_, point)) => {
                (point == "0").then(|| "torque, torque.0 to .63".into())?
            }
            (Group::Gears, (_, gear)) if gear.len() == 1 => {
                (gear == "1").then(|| "gears, gears.1 to .6".into())?
            }
            _ => parameter.key.clone(),
        };
        Some([
            key,
            parameter.unit.into(),
            format!("{} to {}", parameter.limits.start(), parameter.limits.end()),
            parameter.help.into(),
        ])
    });
    as_table(["Key", "Unit", "Limits", "What it does"], rows)
        + &format!("\nIn place of wheels: front, rear, {}.\n", CORNERS.join(", "))
}
