//! From the command line's words to the data and the race that they mean.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use podium_catalog::{Catalog, Location};
use podium_race::DamageMode;
use podium_race::Rules;
use podium_sim::{Edits, RacePlan};
use podium_sim::{Participant, Role};
use podium_storage::mods::Mods;
use podium_storage::{Settings, Store};

use crate::cli::syntax::{DamageArg, EditArgs, RaceArgs};
use crate::common::text::warn;

/// A line that names a folder and cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("{}: {message}", file.display())]
pub struct UnreadableFolder {
    file: PathBuf,
    message: String,
}

fn remembered() -> Result<Option<PathBuf>, UnreadableFolder> {
    let store = Store::find();
    let read = store
        .inspect::<Settings>(Settings::FILE)
        .inspect_err(|error| warn(format_args!("{error:#}")));
    let Some((settings, skipped)) = read.ok().flatten() else { return Ok(None) };
    let is_folder =
        |key: &str| key.rsplit('.').next().is_some_and(|own| own.eq_ignore_ascii_case("data"));
    match skipped.into_iter().find(|own| is_folder(&own.key)) {
        Some(own) if settings.data.is_none() => {
            Err(UnreadableFolder { file: store.path(Settings::FILE), message: own.message })
        }
        _ => Ok(settings.data),
    }
}

/// The folder that was named, the remembered one, an installed game or the built-in content, with
/// the player's own content beside it.
pub fn find_data(named: Option<&Path>) -> Result<Catalog> {
    let open = |folder: &Path| {
        if folder == Path::new("demo") { Ok(Catalog::built_in()) } else { Catalog::open(folder) }
    };
    let mut catalog = match named.filter(|folder| !folder.as_os_str().is_empty()) {
        Some(folder) => open(folder)?,
        None => {
            let warned = |folder: PathBuf| {
                open(&folder)
                    .inspect_err(|error| warn(format_args!("the remembered folder {error}")))
                    .ok()
            };
            remembered()?
                .and_then(warned)
                .or_else(Catalog::installed)
                .unwrap_or_else(Catalog::built_in)
        }
    };
    for warning in &catalog.warnings {
        warn(warning);
    }
    let mut store = Store::find();
    store.migrate();
    store.take_messages().iter().for_each(warn);
    Mods::of(&store).scan(&mut catalog);
    catalog.lap_cache = store.lap_cache();
    Ok(catalog)
}

/// The file at a path, or else the track or the car of that name.
pub fn find_file(wanted: &Path, data: Option<&Path>) -> Result<Location> {
    let is_bare = wanted.components().count() == 1 && !wanted.is_file();
    let Some(name) = wanted.to_str().filter(|_| is_bare) else {
        return Ok(Location::from(&wanted));
    };
    let catalog = find_data(data)?;
    let found = catalog.track(name).or_else(|_| catalog.car(name)).map(|entry| entry.location).ok();
    let is_named = |file: &Location| {
        file.path().file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
            || file.stem().eq_ignore_ascii_case(name)
    };
    let plain = || catalog.plain_files().into_iter().map(|(_, file)| file).find(is_named);
    found
        .or_else(plain)
        .ok_or_else(|| anyhow!("{name}: there is no such file, and no track or car of that name"))
}

impl EditArgs {
    pub(super) fn read(&self) -> Result<Edits> {
        Ok(Edits {
            tune: self.tune.as_ref().map(Location::from),
            sets: self
                .sets
                .iter()
                .map(|set| set.parse())
                .collect::<Result<_, _>>()
                .context("--set")?,
        })
    }
}

impl RaceArgs {
    /// Of several participants, all have the car, and the first has the edits.
    pub(super) fn plan(&self, catalog: &Catalog, role: Role, count: usize) -> Result<RacePlan> {
        let usual = RacePlan::new(catalog);
        let track = self.track.as_deref().map_or(Ok(usual.track), |track| catalog.track(track))?;
        let listing = &catalog.listing;
        if self.reverse && listing.is_one_way(&track.location) {
            warn(format_args!("{}: POD's list has no reverse race for it", track.name));
        }
        let laps =
            self.laps.or(listing.laps(&track.location).map(u32::from)).unwrap_or(usual.rules.laps);
        let car =
            self.car.as_deref().map_or(Ok(catalog.cars[0].clone()), |car| catalog.car(car))?;
        let others = vec![Participant::new(role, car.clone()); count - 1];
        let first = Participant { edits: self.edits.read()?, ..Participant::new(role, car) };
        let mut plan = RacePlan {
            track,
            participants: [vec![first], others].concat(),
            opponents: self.opponents.into(),
            rules: Rules {
                laps,
                reverse: self.reverse,
                difficulty: self.difficulty,
                damage: DamageMode::of(
                    self.damage != DamageArg::Off,
                    self.damage == DamageArg::Global,
                ),
                seed: self.seed,
            },
            opponents_cars: Vec::new(),
        };
        plan.start_from(usize::from(self.grid - 1));
        Ok(plan)
    }
}

/// The files on disk that a race reads.
pub fn inputs(plan: &RacePlan) -> impl Iterator<Item = &Path> {
    plan.files().filter_map(Location::on_disk)
}

/// It is not an argument, because other users can see those. Empty for none.
pub fn password() -> Result<String> {
    let password = std::env::var_os("PODIUM_PASSWORD").unwrap_or_default();
    password.into_string().map_err(|_| anyhow!("PODIUM_PASSWORD: it is not valid Unicode"))
}
