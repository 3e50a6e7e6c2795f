//! Replays as files, and the tracks and cars that they name.

use std::path::Path;

use anyhow::{Context, Result};
use podium_assets::{Catalog, Entry, Location};
use podium_race::Race;
use podium_sim::Report;
use podium_sim::replay::{Recording, Replay, Source};

use crate::files;
use crate::plan::{Lineup, RacePlan, stored_name};

/// In the store.
pub const FOLDER: &str = "replays";
pub const EXTENSION: &str = "replay";
/// An hour of eight cars takes about 10.
const MOST_MEBIBYTES: u64 = 64;

pub fn read(path: &Path) -> Result<Replay> {
    Replay::read(&files::read(path, MOST_MEBIBYTES)?).with_context(|| path.display().to_string())
}

pub fn write(path: &Path, replay: &Replay) -> Result<()> {
    files::write(path, &replay.write()?)
}

pub fn of(
    recording: &Recording,
    race: &Race,
    report: Report,
    plan: &RacePlan,
    lineup: &Lineup,
    catalog: &Catalog,
) -> Replay {
    let source = |file: &Location| {
        let outside = file.on_disk().filter(|_| !catalog.files.contains(file));
        Source::new(
            file.stem(),
            outside.and_then(|path| Some(std::path::absolute(path).ok()?.to_str()?.into())),
        )
    };
    recording.replay(
        race,
        report,
        source(&plan.track.location),
        lineup.files.iter().map(source).collect(),
    )
}

/// Whatever goes by a source's name or its path.
fn candidates(source: &Source, entries: [&[Entry]; 2]) -> Vec<Entry> {
    let path = source.path.as_ref().filter(|path| Path::new(path).is_file());
    let by_path = path.map(|path| Entry { name: source.name.clone(), location: path.into() });
    let by_name = entries
        .into_iter()
        .flatten()
        .filter(|entry| stored_name(entry) == source.name.to_uppercase());
    by_path.into_iter().chain(by_name.cloned()).collect()
}

/// Its track, of several the one that it was driven on, and each of its cars.
pub fn find_files(replay: &Replay, catalog: &Catalog) -> Result<(Entry, Vec<Entry>)> {
    let built_in = Catalog::built_in();
    let missing = |kind: &str, source: &Source| {
        format!("its {kind}, {}, is not among the data in use", source.name)
    };
    let tracks = candidates(&replay.track, [&catalog.tracks, &built_in.tracks]);
    let fits = |entry: &&Entry| {
        tracks.len() == 1
            || entry.location.track().is_ok_and(|track| track.fingerprint() == replay.fingerprint)
    };
    let track = tracks
        .iter()
        .find(fits)
        .or(tracks.first())
        .with_context(|| missing("track", &replay.track))?;
    let car = |source| {
        candidates(source, [&catalog.cars, &built_in.cars])
            .into_iter()
            .next()
            .with_context(|| missing("car", source))
    };
    Ok((track.clone(), replay.cars.iter().map(car).collect::<Result<_>>()?))
}
