//! `podium check`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressIterator};
use podium_assets::{Catalog, LoadError, Location};
use podium_formats::FileKind;
use podium_formats::list::{ListFile, ListedCar, ListedTrack};
use podium_model::car::UnitReading;
use podium_model::track::Survey;
use podium_model::{Findings, Severity};
use serde_json::{Value, json};

use super::output::{Outcome, as_json, as_table};
use super::{dyno, info};

#[derive(serde::Serialize)]
struct Verdict {
    file: String,
    ok: bool,
    errors: Vec<String>,
    warnings: Vec<String>,
    /// What the file shows about the guesses.
    measured: Value,
}

/// A folder stands for the game's files in it.
pub fn files_in(
    paths: &[PathBuf],
    named: impl Fn(&Path) -> Result<Location>,
) -> Result<Vec<Location>> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            files.extend(Catalog::open(path)?.files);
        } else {
            files.push(named(path).unwrap_or(path.into()));
        }
    }
    Ok(files)
}

pub fn run(files: Vec<Location>, json: bool) -> Result<Outcome> {
    let verdicts: Vec<_> = files
        .iter()
        .progress_with(
            ProgressBar::new(files.len() as u64).with_finish(indicatif::ProgressFinish::AndClear),
        )
        .map(judge)
        .collect();
    for verdict in &verdicts {
        for error in verdict.errors.iter().take(1) {
            crate::text::tell("error", format_args!("{}: {error}", verdict.file));
        }
    }
    let failed = verdicts.iter().filter(|verdict| !verdict.ok).count();
    let text = if json {
        as_json(&json!({ "ok": failed == 0, "files": verdicts }))?
    } else {
        report(&files, &verdicts, failed)
    };
    Ok(Outcome { text, passed: failed == 0 })
}

fn measure(file: &Location) -> Result<(Findings, Value), LoadError> {
    match file.kind() {
        Ok(FileKind::Track(_)) => {
            file.track().map(|track| (track.findings.clone(), json!(Survey::of(&track))))
        }
        Ok(FileKind::Car(_)) => file.car().map(|car| {
            let units: Value = dyno::units(&car.setup)
                .into_iter()
                .map(|(family, factor)| (family, UnitReading(factor).to_string()))
                .collect();
            (car.findings, json!({ "units": units, "z_points_down": car.upside_down }))
        }),
        kind => file.read_with(|bytes| {
            let records = if kind? == FileKind::CarList {
                ListFile::<ListedCar>::read(&bytes)?.records.len()
            } else {
                ListFile::<ListedTrack>::read(&bytes)?.records.len()
            };
            Ok((Findings::default(), json!({ "records": records })))
        }),
    }
}

fn judge(file: &Location) -> Verdict {
    let (errors, warnings, measured) = match measure(file) {
        Ok((findings, measured)) => {
            let [faults, warnings] = [Severity::Fault, Severity::Warning]
                .map(|severity| findings.of(severity).map(str::to_owned).collect());
            (faults, warnings, measured)
        }
        Err(error) => (vec![error.cause.to_string()], Vec::new(), Value::Null),
    };
    Verdict { file: file.to_string(), ok: errors.is_empty(), errors, warnings, measured }
}

fn report(files: &[Location], verdicts: &[Verdict], failed: usize) -> String {
    let details = verdicts.iter().map(|verdict| {
        let messages = (verdict.errors.iter().map(|error| format!("error: {error}")))
            .chain(verdict.warnings.iter().map(|warning| format!("warning: {warning}")));
        let measured = (!verdict.measured.is_null())
            .then(|| info::lines("", &verdict.measured).lines().collect::<Vec<_>>().join(", "));
        let lines: String = messages
            .chain(measured)
            .map(|line| format!("  {}\n", line.replace(char::is_control, " ")))
            .collect();
        format!("{}\n{lines}", verdict.file)
    });
    let rows = files.iter().zip(verdicts).map(|(file, verdict)| {
        let name = file.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
        [
            name,
            if verdict.ok { "ok" } else { "FAILED" }.into(),
            verdict.errors.len().to_string(),
            verdict.warnings.len().to_string(),
        ]
    });
    format!(
        "{}\n{}\n{} checked, {failed} failed\n",
        details.collect::<String>(),
        as_table(["File", "Result", "Errors", "Warnings"], rows),
        verdicts.len()
    )
}
