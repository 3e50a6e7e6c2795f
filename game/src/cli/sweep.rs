//! `podium sweep`.

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish};
use podium_catalog::Catalog;
use podium_model::car::Assignment;
use podium_sim::Dyno;
use podium_sim::trial::LapTimes;

use super::lab_syntax::SweepArgs;
use super::output::as_table;
use super::testing::{LapFigures, Subject};
use crate::common::text::{as_json, plain, rounded, warn};

/// So many rows are driven at once, between two steps of the progress bar.
const BATCH: usize = 5;

#[derive(serde::Serialize)]
struct Table<'a> {
    car: String,
    track: String,
    key: String,
    factor: bool,
    rows: Vec<Row<'a>>,
}

#[derive(serde::Serialize)]
struct Row<'a> {
    value: f64,
    #[serde(flatten)]
    dyno: Dyno,
    #[serde(flatten)]
    figures: LapFigures,
    /// Against the first row that has a lap.
    significant: Option<bool>,
    #[serde(skip)]
    laps: Option<&'a LapTimes>,
}

/// With as many decimals as it takes for no two to be the same.
fn labels(values: &[f64]) -> Vec<String> {
    let short = Vec::from_iter(values.iter().map(|&value| rounded(value)));
    let longer = (0..=12)
        .map(|decimals| Vec::from_iter(values.iter().map(|own| format!("{own:.decimals$}"))));
    let step = (values[0] - values[values.len() - 1]).abs() / values.len() as f64;
    let is_near = |(label, value): (&String, &f64)| {
        label.parse().is_ok_and(|own: f64| (own - value).abs() <= step / 10.0)
    };
    [short.clone()]
        .into_iter()
        .chain(longer)
        .find(|all| all.iter().zip(values).all(is_near))
        .unwrap_or(short)
}

pub fn run(catalog: &Catalog, arguments: SweepArgs) -> Result<String> {
    let SweepArgs { car, key, from, to, steps, factor, trial, json } = arguments;
    let Subject { car, car_name, track_name, trial } = Subject::read(catalog, &car, trial)?;
    let key = key.trim().to_lowercase();
    let change = Assignment { scales: factor || Assignment::is_only_scaled(&key), key, value: 0.0 };
    let exact = (0..steps).map(|step| from + (to - from) * f64::from(step) / f64::from(steps - 1));
    let mut values =
        Vec::from_iter(exact.map(|own| if change.is_whole() { own.round() } else { own }));
    values.dedup_by(|a, b| a == b && change.is_whole());
    let (mut specs, mut warnings) =
        (Vec::new(), Vec::from_iter(car.edited.why_idle(&change.key).map(String::from)));
    for &value in &values {
        let mut setup = car.edited.clone();
        Assignment { value, ..change.clone() }.apply(&mut setup).context("the sweep")?;
        warnings.extend(setup.warnings(&car.stock));
        specs.push(car.model.spec(&setup));
    }
    warnings.iter().take(1).for_each(|warning| warn(format_args!("{}: {warning}", change.key)));
    let progress = ProgressBar::new(specs.len() as u64).with_finish(ProgressFinish::AndClear);
    let batches = specs.chunks(BATCH).flat_map(|batch| trial.measure(batch));
    let all = Vec::from_iter(progress.wrap_iter(batches));
    let first = all.iter().flatten().next();
    let row = |at: usize| {
        let laps = all[at].as_ref();
        let significant = laps.zip(first).map(|(own, first)| own.differs_from(first));
        Row {
            value: values[at],
            dyno: Dyno::measure(&specs[at]),
            figures: LapFigures::of(laps),
            significant,
            laps,
        }
    };
    let rows = Vec::from_iter((0..values.len()).map(row));
    if json {
        return Ok(as_json(&Table {
            car: car_name,
            track: track_name,
            key: change.key,
            factor: change.scales,
            rows,
        })?);
    }
    let line = |(row, label): (&Row, String)| {
        let shown =
            |(_, own): (_, Option<f32>)| own.map_or("never".into(), |own| format!("{own:.2}"));
        let [a, b, c, d, e, f] = row.dyno.figures().map(shown);
        let against = row.laps.zip(first).filter(|(own, first)| !std::ptr::eq(*own, *first));
        [
            format!("{}{label}", if change.scales { "× " } else { "" }),
            a,
            b,
            c,
            d,
            e,
            f,
            row.laps.map_or("never".into(), LapTimes::to_string),
            against.map(|(own, first)| own.verdict(first)).unwrap_or_default(),
        ]
    };
    let [a, b, c, d, e, f] = rows[0].dyno.figures().map(|(name, _)| name);
    let lap = format!("Lap of {}, s", plain(&track_name));
    Ok(as_table(
        [&change.key, a, b, c, d, e, f, &lap, "Against the first"],
        rows.iter().zip(labels(&values)).map(line),
    ))
}
