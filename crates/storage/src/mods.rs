//! The player's own content, which is offered beside the install's and the built-in content.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use bevy::prelude::Resource;
use podium_catalog::COMPANION;
use podium_catalog::{Catalog, CatalogError, Entry, Location};
use podium_formats::FileKind;

use crate::Store;
use crate::designs;
use crate::files;
use crate::model_cars;

const MAX_MEBIBYTES: u64 = 128;

/// Where a track, a car or a tune comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[allow(missing_docs, reason = "their names say it")]
pub enum Source {
    #[strum(to_string = "built-in")]
    BuiltIn,
    #[strum(to_string = "your POD")]
    Install,
    #[strum(to_string = "mods")]
    Mods,
}

/// What a file can be used as.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs, reason = "their names say it")]
pub enum Kind {
    Track,
    Car,
    Tune,
}

/// The mods folder, and the tunes in it.
#[derive(Resource)]
#[allow(missing_docs, reason = "their names say it")]
pub struct Mods {
    pub folder: PathBuf,
    pub tunes: Vec<Entry>,
    pub designs: Vec<PathBuf>,
    /// For the cars that are made of its models.
    cache: PathBuf,
    /// For the tracks that are made of its designs.
    built: PathBuf,
}

/// A tune or a design.
fn is_toml(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.ends_with(".toml") && !name.ends_with(COMPANION)
}

impl Mods {
    /// With no tunes until it is scanned.
    pub fn of(store: &Store) -> Self {
        let [cache, built] = ["model-cars", "designed-tracks"].map(|name| store.cache.join(name));
        Self { folder: store.mods(), tunes: Vec::new(), designs: Vec::new(), cache, built }
    }

    /// Brings a catalog, the tunes and the designs up to date with the folder.
    pub fn scan(&mut self, catalog: &mut Catalog) {
        catalog.cars.retain(|own| !own.location.path().starts_with(&self.cache));
        catalog.tracks.retain(|own| !own.location.path().starts_with(&self.built));
        let others = catalog.add_loose(&[&self.folder]);
        catalog.take_cars_from_tracks(|file| self.car_of(file));
        let entry = |path: PathBuf| Entry {
            name: Location::from(&path).stem(),
            location: Location::Disk(path),
        };
        let texts = others.into_iter().filter(|path| is_toml(path));
        let (designs, tunes): (Vec<_>, Vec<_>) = texts.partition(|path| designs::is_design(path));
        // The designer shows the faults of one that makes no track.
        catalog.add_tracks(designs.iter().filter_map(|design| self.track_of(design).ok()));
        (self.designs, self.tunes) = (designs, tunes.into_iter().map(entry).collect());
    }

    /// The track of a design, which is built if it has changed.
    pub fn track_of(&self, design: &Path) -> Result<Location> {
        designs::track_of(design, &self.built)
    }

    fn car_of(&self, file: &Location) -> Option<Location> {
        (file.is_model() && self.source(file) == Source::Mods)
            .then(|| model_cars::car_of(file, &self.cache))?
    }

    /// By where it lies.
    pub fn source(&self, file: &Location) -> Source {
        match file.on_disk() {
            None => Source::BuiltIn,
            Some(path)
                if [&self.folder, &self.cache, &self.built]
                    .iter()
                    .any(|own| path.starts_with(own)) =>
            {
                Source::Mods
            }
            Some(_) => Source::Install,
        }
    }

    /// Where a file of this name would be in the folder.
    pub fn path(&self, name: &str, extension: &str) -> PathBuf {
        self.folder.join(sanitize_filename::sanitize(format!("{}.{extension}", name.trim())))
    }

    /// [`Self::path`], and then the same with each number from 2 on.
    fn numbered_paths(&self, name: &str, extension: &str) -> impl Iterator<Item = PathBuf> {
        let names =
            [name.into()].into_iter().chain((2..).map(move |count| format!("{name} {count}")));
        names.map(move |name| self.path(&name, extension))
    }

    /// As [`Self::path`], with a number if that is taken.
    pub fn free_path(&self, name: &str, extension: &str) -> PathBuf {
        self.numbered_paths(name, extension).find(|path| !path.exists()).unwrap_or_default()
    }

    /// Copies a file that loads into the folder, under another name if its own is taken. For a model
    /// of a car it returns the car, and for a design its track.
    pub fn add(&self, dropped: &Path) -> Result<(Kind, Location)> {
        let (kind, file) = self.copy(dropped)?;
        if kind == Kind::Track && is_toml(file.path()) {
            return Ok((kind, self.track_of(file.path())?));
        }
        Ok(self.car_of(&file).map_or((kind, file), |car| (Kind::Car, car)))
    }

    fn copy(&self, dropped: &Path) -> Result<(Kind, Location)> {
        // A companion goes with its car, whichever of the two is dropped.
        let file = Location::from(
            &dropped
                .to_str()
                .and_then(|path| path.strip_suffix(COMPANION))
                .map_or(dropped, Path::new),
        );
        let kind = match file.kind() {
            // Its own screen says why it cannot be raced, and lets the player mend that.
            _ if file.is_model() => Kind::Track,
            Ok(FileKind::Track(_)) => file.track().map(|_| Kind::Track)?,
            Ok(FileKind::Car(_)) => file.car().map(|_| Kind::Car)?,
            _ if is_toml(file.path()) && designs::is_design(file.path()) => {
                self.track_of(file.path()).map(|_| Kind::Track)?
            }
            _ if is_toml(file.path()) => file.tune().map(|_| Kind::Tune)?,
            _ if podium_catalog::is_installer(dropped) => {
                bail!(CatalogError::Installer(dropped.into()))
            }
            _ => bail!("{file}: it is no track, car, tune, design or glTF model"),
        };
        if self.source(&file) == Source::Mods {
            return Ok((kind, file));
        }
        let extension = file.path().extension().unwrap_or_default().to_string_lossy();
        // A model is nothing without the files beside it, so they go into it.
        let bytes = match file.is_model() {
            true => {
                podium_builder::self_contained(file.path()).with_context(|| file.to_string())?
            }
            false => files::read(file.path(), MAX_MEBIBYTES)?,
        };
        let companion_of =
            |file: &Location| file.companion_path().and_then(|path| std::fs::read(path).ok());
        let companion = companion_of(&file);
        let is_free = |copy: &Location| {
            !copy.path().exists()
                || (std::fs::read(copy.path()).is_ok_and(|kept| kept == bytes)
                    && companion_of(copy) == companion)
        };
        let copy = self
            .numbered_paths(&file.stem(), &extension)
            .map(Location::Disk)
            .find(is_free)
            .context("no name is free")?;
        files::write(copy.path(), &bytes)?;
        if let Some((path, tune)) = copy.companion_path().zip(companion) {
            files::write(&path, &tune)?;
        }
        Ok((kind, copy))
    }
}
