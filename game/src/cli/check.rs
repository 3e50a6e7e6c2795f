//! `podium check`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressIterator};
use podium_catalog::{Catalog, CatalogError, Location, plain_files};
use podium_formats::PlainKind;
use podium_inspect::{Inspector, Verdict, owners_report};
use podium_storage::{Store, files};
use serde_json::json;

use super::arguments::{find_data, find_file};
use super::info;
use super::output::{Outcome, as_table};
use super::overwriting::{self, Kind};
use crate::common::text::as_json;
use crate::common::text::figure;
use crate::common::text::{plain, tell};

/// The files that a path stands for, with the install that they are judged in.
fn gather(path: &Path, data: Option<&Path>, is_raced: bool) -> Result<(Vec<Location>, Catalog)> {
    if !path.is_dir() && !podium_catalog::is_installer(path) {
        let file = find_file(path, data).unwrap_or((&path).into());
        let catalog = match is_raced || PlainKind::of(file.path()) == Some(PlainKind::Ghost) {
            true => {
                podium_inspect::install_around(file.path()).map_or_else(|| find_data(data), Ok)?
            }
            false => Catalog::default(),
        };
        return Ok((vec![file], catalog));
    }
    let plain: Vec<_> = plain_files(path).into_iter().map(|(_, file)| file).collect();
    match Catalog::open(path) {
        Err(CatalogError::Empty(_)) if !plain.is_empty() => {
            Ok((plain, podium_inspect::install_around(path).map_or_else(|| find_data(data), Ok)?))
        }
        catalog => Ok(catalog.map(|catalog| ([catalog.files.clone(), plain].concat(), catalog))?),
    }
}

fn bar(length: usize) -> ProgressBar {
    ProgressBar::new(length as u64).with_finish(ProgressFinish::AndClear)
}

pub fn run(
    paths: &[PathBuf],
    data: Option<&Path>,
    report: Option<&Path>,
    json: bool,
) -> Result<Outcome> {
    let mut groups = paths
        .iter()
        .map(|path| gather(path, data, report.is_some()))
        .collect::<Result<Vec<_>>>()?;
    if paths.is_empty() {
        let catalog = find_data(data)?;
        let plain = catalog.plain_files().into_iter().map(|(_, file)| file);
        groups.push((catalog.files.iter().cloned().chain(plain).collect(), catalog));
    }
    let (mut inspectors, mut all) = (Vec::new(), Vec::new());
    for (group, (files, catalog)) in groups.into_iter().enumerate() {
        inspectors
            .push(Inspector::new(Catalog { lap_cache: Store::find().lap_cache(), ..catalog }));
        all.extend(files.into_iter().map(|file| (file, group)));
    }
    if let Some(report) = report {
        overwriting::check(
            all.iter().filter_map(|(file, _)| file.on_disk()),
            [(report, Kind::Json)],
        )?;
    }
    let verdicts: Vec<_> = all
        .iter()
        .progress_with(bar(all.len()))
        .map(|(file, group)| inspectors[*group].judge(file))
        .collect();
    for verdict in &verdicts {
        for error in verdict.errors.iter().take(1) {
            tell("error", format_args!("{}: {error}", verdict.file));
        }
    }
    if let Some(path) = report {
        let parts = all
            .iter()
            .zip(&verdicts)
            .map(|((file, group), verdict)| (file, verdict, inspectors[*group].catalog()));
        files::write(
            path,
            as_json(&owners_report(parts.progress_with(bar(all.len()))))?.as_bytes(),
        )?;
    }
    let failed = verdicts.iter().filter(|verdict| !verdict.ok).count();
    let text = if json {
        as_json(&json!({ "ok": failed == 0, "files": verdicts }))?
    } else {
        summary(&verdicts, failed)
    };
    Ok(Outcome { text, passed: failed == 0 })
}

fn details(verdict: &Verdict) -> String {
    let messages = (verdict.errors.iter().map(|error| format!("error: {error}")))
        .chain(verdict.warnings.iter().map(|warning| format!("warning: {warning}")));
    let in_a_line = |value| info::lines("", value).lines().collect::<Vec<_>>().join(", ");
    let measured: Vec<_> = match &verdict.measured {
        bank if bank["kind"] == "sound bank" => {
            let rows = |key: &'static str| {
                bank[key]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .map(move |row| format!("{key}: {}", in_a_line(row)))
            };
            rows("event_types").chain(rows("events")).collect()
        }
        other => Vec::from_iter(
            (!other.is_null() && verdict.comparisons.is_empty()).then(|| in_a_line(other)),
        ),
    };
    let tables = verdict.comparisons.iter().flat_map(|(heading, ghost, own)| {
        let rows = ghost
            .beside(own)
            .into_iter()
            .map(|(name, [ghost, own])| [name, figure(ghost), figure(own)]);
        as_table([&plain(heading), "Ghost", "Podium"], rows)
            .lines()
            .map(str::to_owned)
            .collect::<Vec<_>>()
    });
    let lines: String =
        messages.chain(measured).chain(tables).map(|line| format!("  {}\n", plain(line))).collect();
    format!("{}\n{lines}", plain(&verdict.file))
}

fn summary(verdicts: &[Verdict], failed: usize) -> String {
    let rows = verdicts.iter().map(|verdict| {
        let name =
            Path::new(&verdict.file).file_name().unwrap_or_default().to_string_lossy().into_owned();
        [
            name,
            if verdict.ok { "ok" } else { "FAILED" }.into(),
            verdict.errors.len().to_string(),
            verdict.warnings.len().to_string(),
        ]
    });
    format!(
        "{}\n{}\n{} checked, {failed} failed\n",
        verdicts.iter().map(details).collect::<String>(),
        as_table(["File", "Result", "Errors", "Warnings"], rows),
        verdicts.len()
    )
}
