//! `podium sweep`.

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressIterator};
use podium_catalog::Catalog;
use podium_model::car::Assignment;
use podium_sim::Dyno;
use podium_sim::RacePlan;
use podium_sim::{Lineup, Participant, Role};

use super::output::as_table;
use crate::cli::syntax::SweepArgs;
use crate::common::text::as_json;
use crate::common::text::{rounded, warn};
use crate::lab::Figures;

/// They stand for many unlike numbers, which are never all set to one.
const ONLY_SCALED: [&str; 2] = ["torque", "gears"];

#[derive(serde::Serialize)]
struct Table {
    car: String,
    track: String,
    key: String,
    factor: bool,
    rows: Vec<Row>,
}

#[derive(serde::Serialize)]
struct Row {
    value: f64,
    #[serde(flatten)]
    dyno: Dyno,
    lap_s: Option<f64>,
}

pub fn run(catalog: &Catalog, arguments: SweepArgs) -> Result<String> {
    let SweepArgs { car, key, from, to, steps, factor, track, edits, json } = arguments;
    let usual = RacePlan::new(catalog);
    let plan = RacePlan {
        track: track.map_or(Ok(usual.track.clone()), |track| catalog.track(&track))?,
        participants: vec![Participant {
            edits: edits.read()?,
            ..Participant::new(Role::StandIn, catalog.car(&car)?)
        }],
        opponents: 0,
        ..usual
    };
    let Lineup { race, cars, .. } = plan.read(catalog)?;
    let own = &cars[0];
    let key = key.trim().to_lowercase();
    let scales = factor || ONLY_SCALED.contains(&key.as_str());
    let mut setups = Vec::new();
    for step in 0..steps {
        let value = from + (to - from) * f64::from(step) / f64::from(steps - 1);
        let mut setup = own.edited.clone();
        Assignment { key: key.clone(), value, scales }.apply(&mut setup).context("the sweep")?;
        setups.push((value, setup));
    }
    if let Some(warning) = setups.iter().flat_map(|(_, setup)| setup.warnings(&own.stock)).next() {
        warn(warning);
    }

    let progress = ProgressBar::new(steps.into()).with_finish(ProgressFinish::AndClear);
    let mut rows = Vec::new();
    for (value, setup) in setups.into_iter().progress_with(progress) {
        let Figures { dyno, lap } = Figures::measure(own.model.spec(&setup), &race, 0);
        rows.push(Row { value, dyno, lap_s: lap });
    }
    if json {
        return Ok(as_json(&Table {
            car: race.entrants[0].car.clone(),
            track: plan.track.name,
            key,
            factor: scales,
            rows,
        })?);
    }
    let shown =
        |figure: Option<f64>| figure.map_or("never".into(), |figure| format!("{figure:.2}"));
    let line = |row: &Row| {
        let [a, b, c, d, e] = row.dyno.figures().map(|(_, figure)| shown(figure.map(f64::from)));
        [
            format!("{}{}", if scales { "× " } else { "" }, rounded(row.value)),
            a,
            b,
            c,
            d,
            e,
            shown(row.lap_s),
        ]
    };
    let [a, b, c, d, e] = rows[0].dyno.figures().map(|(name, _)| name);
    Ok(as_table(
        [
            &key,
            a,
            b,
            c,
            d,
            e,
            &format!("Lap of {}, s", crate::common::text::plain(&plan.track.name)),
        ],
        rows.iter().map(line),
    ))
}
