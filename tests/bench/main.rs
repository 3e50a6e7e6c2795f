//! Speed and memory, each against a baseline from the same run. `scripts/bench` runs this.
//!
//! The argument is a track file. Without one, the first built-in track is measured.
//! `PODIUM_BENCH_ONLY` names the parts to run, such as `steps`.

#![allow(clippy::disallowed_methods, reason = "what a test feeds in may differ in its last bits")]

#[path = "../all/bad_line.rs"]
mod bad_line;
mod frames;
mod importing;
mod launching;
mod loading;
#[path = "../all/modelling.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod modelling;
mod network;
#[path = "../all/processes.rs"]
mod processes;
mod seeking;
mod stepping;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use bevy::prelude::Msaa;
use podium_catalog::Catalog;
use podium_sim::RacePlan;

/// A window can be opened only once in a process, and peak memory is the whole process's.
const ROLE: &str = "PODIUM_BENCH_ROLE";

/// A track, and the install that it lies in.
struct Subject {
    file: PathBuf,
    catalog: Catalog,
}

impl Subject {
    fn open(file: &Path) -> Result<Self> {
        let binary = file.ancestors().nth(2).context("the track is not inside an install")?;
        Ok(Self { file: file.into(), catalog: Catalog::open(binary)? })
    }

    fn plan(&self) -> Result<RacePlan> {
        let track = self.catalog.track(&self.file.to_string_lossy())?;
        Ok(RacePlan { track, ..RacePlan::new(&self.catalog) })
    }

    /// Runs this program again in a role, and gives the figure and the peak megabytes that it reports.
    fn in_own_process(&self, role: &str) -> Result<(f64, f64)> {
        let output =
            Command::new(std::env::current_exe()?).arg(&self.file).env(ROLE, role).output()?;
        ensure!(output.status.success(), "{role}: {}", String::from_utf8_lossy(&output.stderr));
        let printed = String::from_utf8(output.stdout)?;
        let last = printed.lines().last().and_then(|line| line.split_once(' '));
        let (figure, peak) = last.context("the role reported nothing")?;
        Ok((figure.parse()?, peak.parse()?))
    }
}

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let file = match std::env::args_os().skip(1).find(|word| word != "--bench") {
        Some(file) => std::fs::canonicalize(file)?,
        None => {
            podium::run(["podium".into(), "demo".into(), scratch.path().into()]);
            Catalog::open(scratch.path())?.tracks[0].location.path().into()
        }
    };
    let subject = Subject::open(&file)?;
    if let Ok(role) = std::env::var(ROLE) {
        let figure = match role.as_str() {
            "simulate" => stepping::simulate(&subject, &[])?,
            "title" => launching::title(),
            "race" => frames::race(&subject, scratch.path())?,
            "one player" => frames::players(&subject, scratch.path(), 1)?,
            "low detail" => frames::low_detail(&subject, scratch.path())?,
            "four players" => frames::players(&subject, scratch.path(), 4)?,
            "plane" => frames::plane(Msaa::default())?,
            _ => frames::plane(Msaa::Off)?,
        };
        println!("{figure} {}", peak_megabytes("self").unwrap_or(f64::NAN));
        return Ok(());
    }
    println!("{}\n{:<44}{:>13}{:>13}{:>9}", file.display(), "", "Podium", "baseline", "ratio");
    let parts: [(&str, &dyn Fn() -> Result<()>); 7] = [
        ("steps", &|| stepping::compare(&subject)),
        ("seeking", &|| seeking::compare(&subject, scratch.path())),
        ("loading", &|| loading::compare(&subject)),
        ("importing", &|| importing::compare(scratch.path())),
        ("launching", &|| launching::compare(&subject, scratch.path())),
        ("network", &|| network::compare(&subject, scratch.path())),
        ("frames", &|| frames::compare(&subject)),
    ];
    let only = std::env::var("PODIUM_BENCH_ONLY").unwrap_or_default();
    let wanted = parts.iter().filter(|(name, _)| only.is_empty() || only.contains(name));
    wanted.into_iter().try_for_each(|(_, measure)| measure())
}

/// Both in seconds.
fn print_ratio(what: &str, ours: f64, baseline: f64) {
    let ratio = ours / baseline;
    println!("{what:<44}{:>10.3} ms{:>10.3} ms{ratio:>9.3}", ours * 1e3, baseline * 1e3);
}

fn print_figure(what: &str, figure: f64, unit: &str) {
    println!("{what:<44}{figure:>10.1} {unit}");
}

/// The median of some measurements.
fn median(runs: usize, measure: impl FnMut() -> Result<f64>) -> Result<f64> {
    let mut figures = std::iter::repeat_with(measure).take(runs).collect::<Result<Vec<_>>>()?;
    figures.sort_by(f64::total_cmp);
    Ok(figures[runs / 2])
}

/// The median time that some work takes, in seconds.
fn time<T>(runs: usize, mut work: impl FnMut() -> Result<T>) -> Result<f64> {
    median(runs, || {
        let start = Instant::now();
        let _made = std::hint::black_box(work()?);
        Ok(start.elapsed().as_secs_f64())
    })
}

/// Known only on Linux.
fn peak_megabytes(process: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}
