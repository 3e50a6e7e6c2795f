//! Replays as files, and the tracks and cars that they name.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use podium_catalog::{Catalog, Entry, Location};
use podium_formats::FileKind;
use podium_race::Race;
use podium_sim::Lineup;
use podium_sim::Report;
use podium_sim::replay::{Recording, Replay, Source};
use serde::{Deserialize, Serialize};

use crate::Store;
use crate::files;
use crate::stored_name;

/// In the store.
pub const FOLDER: &str = "replays";
/// Of a replay's file.
pub const EXTENSION: &str = "replay";
/// An hour of eight cars takes about 10.
const MAX_MEBIBYTES: u64 = 64;

/// Its errors name the file.
pub fn read(path: &Path) -> Result<Replay> {
    Replay::read(&files::read(path, MAX_MEBIBYTES)?).with_context(|| path.display().to_string())
}

/// The files outside the data that this player's replays were made with.
#[derive(Default, Serialize, Deserialize)]
struct OutsideFiles {
    files: BTreeSet<String>,
}

impl OutsideFiles {
    const FILE: &str = "replay-files.json";
}

/// A replay is made to be shared, so the paths of its files stay in the store.
pub fn write(path: &Path, replay: &Replay, store: &mut Store) -> Result<()> {
    files::write(path, &replay.write()?)?;
    let outside: Vec<_> =
        replay.cars.iter().chain([&replay.track]).filter_map(|own| own.path.clone()).collect();
    if !outside.is_empty() {
        store.update_later(OutsideFiles::FILE, |known: &mut OutsideFiles| {
            known.files.extend(outside)
        });
    }
    Ok(())
}

/// The race so far.
pub fn of(
    recording: &Recording,
    race: &Race,
    report: Report,
    track: &Location,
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
        source(track),
        lineup.cars.iter().map(|car| source(&car.file)).collect(),
    )
}

/// Its track, which is the one that it was driven on under any name if that is found, and each of
/// its cars. They are also looked for beside the replay's file.
pub fn find_files(
    replay: &Replay,
    file: Option<&Path>,
    catalog: &Catalog,
    store: &Store,
) -> Result<(Entry, Vec<Entry>)> {
    let beside = file.and_then(|file| Path::new(".").join(file).parent()?.read_dir().ok());
    let beside = beside.into_iter().flatten().flatten().map(|entry| entry.path());
    let known = store.peek::<OutsideFiles>(OutsideFiles::FILE).unwrap_or_default().files;
    let loose: Vec<_> = known.into_iter().map(PathBuf::from).chain(beside).collect();
    let built_in = Catalog::built_in();
    // Those of its name, and the others.
    let candidates = |source: &Source, is_track: bool| {
        let entry = |path: PathBuf| Entry {
            name: Location::from(&path).stem(),
            location: Location::Disk(path),
        };
        let listed = [catalog, &built_in].map(|own| if is_track { &own.tracks } else { &own.cars });
        let all = source
            .path
            .iter()
            .map(|path| entry(path.into()))
            .chain(listed.into_iter().flatten().cloned());
        let mut all: Vec<_> = all.chain(loose.iter().cloned().map(entry)).collect();
        all.retain(|own| {
            let is_wanted = |kind| {
                if is_track {
                    matches!(kind, FileKind::Track(_))
                } else {
                    matches!(kind, FileKind::Car(_))
                }
            };
            own.location.kind().is_ok_and(is_wanted)
                && own.location.on_disk().is_none_or(Path::is_file)
        });
        all.into_iter().partition::<Vec<_>, _>(|own| stored_name(own) == source.name.to_uppercase())
    };
    let missing = |kind: &str, source: &Source| {
        format!("its {kind}, {:.80}, is not among the data in use, or beside it", source.name)
    };
    let (namesakes, others) = candidates(&replay.track, true);
    let fits = |entry: &&Entry| {
        catalog.read_track(&entry.location).is_ok_and(|track| replay.is_of(&track))
    };
    let is_exact = |entry: &&Entry| {
        catalog.read_track(&entry.location).is_ok_and(|own| own.fingerprint() == replay.fingerprint)
    };
    let exact = namesakes.iter().chain(&others).find(is_exact);
    let track = exact.or_else(|| namesakes.iter().find(fits)).or(namesakes.first());
    let track = track.with_context(|| missing("track", &replay.track))?;
    let car = |source| {
        candidates(source, false).0.into_iter().next().with_context(|| missing("car", source))
    };
    Ok((track.clone(), replay.cars.iter().map(car).collect::<Result<_>>()?))
}
