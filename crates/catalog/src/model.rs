//! A glTF model as a track or a car, with the choices that are kept beside it.

use std::path::Path;

use podium_builder::{CarOptions, ImportOptions, Imported, ImportedCar};
use podium_model::car::Car;

use crate::{Cause, Location};

/// Of the file of choices.
const VERSION: i64 = 2;
/// A model in a folder of this name may have come from anyone.
const MODS: &str = "mods";

impl Location {
    /// Those in a model's companion file, if it has one.
    pub fn import_options(&self) -> Result<ImportOptions, Cause> {
        let Some(path) = self.companion_path().filter(|path| path.exists()) else {
            return Ok(ImportOptions::default());
        };
        let bytes = Self::Disk(path).bytes()?;
        let damaged = |error: toml::de::Error| Cause::Choices(error.message().into());
        let mut table: toml::Table =
            encoding_rs::UTF_8.decode(&bytes).0.parse().map_err(damaged)?;
        match table.remove("version").and_then(|version| version.as_integer()) {
            Some(version) if version > VERSION => Err(Cause::Choices(format!(
                "it is of format version {version}, from a newer Podium"
            ))),
            _ => table.try_into().map_err(damaged),
        }
    }

    /// Makes a track of a model. One among the mods reads no file outside their folder.
    pub fn import(&self, options: &ImportOptions) -> Result<Imported, Cause> {
        let path = std::path::absolute(self.path())?;
        Ok(podium_builder::import(&path, options, root_of(&path))?)
    }

    /// Makes a car of a model, under the same rule.
    pub fn import_car(&self, options: &CarOptions, like: &Car) -> Result<ImportedCar, Cause> {
        let path = std::path::absolute(self.path())?;
        Ok(podium_builder::import_car(&path, options, like, root_of(&path))?)
    }
}

fn root_of(model: &Path) -> Option<&Path> {
    model.ancestors().find(|folder| folder.ends_with(MODS))
}

/// The text of a model's companion file.
pub fn import_options_text(options: &ImportOptions) -> Result<String, toml::ser::Error> {
    Ok(format!("version = {VERSION}\n{}", toml::to_string(options)?))
}
