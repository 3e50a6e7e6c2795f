//! Which models among the mods are cars. Each is looked at once, and its car is kept in the cache.

use std::path::{Path, PathBuf};

use podium_catalog::{Catalog, Location};

use crate::files;

/// It rises when the importer would make another car of the same model.
const VERSION: u32 = 2;
/// In the folder of a model that is no car.
const NO_CAR: &str = "no car";

fn folder_of(model: &Location, cache: &Path) -> PathBuf {
    let identity = format!("{VERSION} {} {:?}", model.path().display(), model.stamp());
    cache.join(files::short_hash(identity.as_bytes()))
}

/// `None` for a track, and for a model that cannot be read, whose own screen says why.
pub(crate) fn car_of(model: &Location, cache: &Path) -> Option<Location> {
    let folder = folder_of(model, cache);
    let file = folder.join(format!("{}.BV4", model.stem()));
    // Choices beside a model are a track's.
    let has_choices = model.companion_path().is_some_and(|path| path.exists());
    if !file.exists() && !folder.join(NO_CAR).exists() && !has_choices {
        let like = Catalog::built_in().cars[0].location.car().ok()?;
        // If it cannot be kept, the model is looked at again.
        let _ = match model.import_car(&Default::default(), &like) {
            Ok(car) if car.is_the_subject => files::write(&file, &car.bytes),
            _ => files::write(&folder.join(NO_CAR), &[]),
        };
    }
    file.exists().then_some(Location::Disk(file))
}
