//! `podium optimize`.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use podium_catalog::{Catalog, Location};
use podium_model::car::{Setup, Tune};
use podium_sim::trial::{Search, SearchProgress, Varied};
use podium_storage::files;
use signal_hook::consts::TERM_SIGNALS;

use super::lab_syntax::OptimizeArgs;
use super::output::as_table;
use super::overwriting::{self, Kind};
use super::testing::{LapFigures, Subject};
use crate::common::text::{as_json, rounded, warn};

#[derive(serde::Serialize)]
struct Summary {
    before: LapFigures,
    after: LapFigures,
    difference_s: f64,
    significant: bool,
    changes: std::collections::BTreeMap<String, f64>,
}

pub fn run(
    catalog: &Catalog,
    OptimizeArgs { car, trial, varied, out, json }: OptimizeArgs,
) -> Result<String> {
    let tune = trial.edits.read()?.tune;
    let subject = Subject::read(catalog, &car, trial)?;
    let (own, varied) = (&subject.car, if varied.is_empty() { Varied::usual() } else { varied });
    overwriting::check(
        own.file.on_disk().into_iter().chain(tune.as_ref().and_then(Location::on_disk)),
        [(&*out, Kind::Toml)],
    )?;
    ensure!(
        Kind::of(&out).is_none_or(|kind| kind == Kind::Toml),
        "{}: end a tune's name in .toml",
        out.display()
    );
    for Varied { key, .. } in &varied {
        own.edited.why_idle(key).into_iter().for_each(|why| warn(format_args!("{key}: {why}")));
    }
    let search = Search::new(subject.trial.clone(), own.model.clone(), own.edited.clone(), &varied)
        .context("--vary")?;
    let measure = |setup: &Setup| {
        subject
            .trial
            .measure(&[own.model.spec(setup)])
            .remove(0)
            .ok_or_else(|| subject.no_lap(&subject.car_name))
    };
    let before = measure(&own.edited)?;
    let best = with_progress(&search)?;
    let after = measure(&best)?;
    files::write(
        &out,
        Tune::of_edit(&own.model.name(), &own.model.setup, &best).to_string().as_bytes(),
    )?;
    let changes = best.changes(&own.edited);
    if json {
        return Ok(as_json(&Summary {
            before: LapFigures::of(Some(&before)),
            after: LapFigures::of(Some(&after)),
            difference_s: after.seconds - before.seconds,
            significant: after.differs_from(&before),
            changes: changes.map(|(parameter, value)| (parameter.key.clone(), value)).collect(),
        })?);
    }
    let rows = changes.map(|(parameter, value)| {
        [parameter.key.clone(), rounded(own.edited[&parameter.key]), rounded(value)]
    });
    let lap = [format!("Lap of {}, s", subject.track_name), before.to_string(), after.to_string()];
    Ok(as_table([&subject.car_name, "Before", "After"], rows.chain([lap]))
        + &format!("The tune is {}.\n", after.verdict(&before)))
}

/// Ctrl+C ends the search with the best tune so far, and a second one ends the program.
fn with_progress(search: &Search) -> Result<Setup> {
    let progress = SearchProgress::default();
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register_conditional_shutdown(signal, 1, progress.stops.clone())?;
        signal_hook::flag::register(signal, progress.stops.clone())?;
    }
    let bar = ProgressBar::new(100).with_style(ProgressStyle::with_template("{bar:30} {msg}")?);
    std::thread::scope(|scope| {
        let searching = scope.spawn(|| search.run(&progress));
        while !searching.is_finished() {
            bar.set_position((100.0 * progress.share()) as u64);
            bar.set_message(format!(
                "{:.1}% faster so far; Ctrl+C takes that",
                100.0 * progress.gain()
            ));
            std::thread::sleep(Duration::from_millis(100));
        }
        bar.finish_and_clear();
        Ok(searching.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
