//! The `pod://` asset source.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use bevy::asset::AssetPath;
use bevy::asset::io::{
    AssetReader, AssetReaderError, AssetSourceBuilder, PathStream, Reader, VecReader,
};
use bevy::prelude::*;
use podium_catalog::COMPANION;

use crate::Location;

type Mount = (Location, [Option<(SystemTime, u64)>; 2]);

/// The files that have been given a `pod://` path.
#[derive(Resource, Clone, Default)]
pub struct Mounts(Arc<Mutex<Vec<Mount>>>);

/// Asset sources must exist before `AssetPlugin` is added.
pub fn source_plugin(app: &mut App) {
    let mounts = Mounts::default();
    app.insert_resource(mounts.clone())
        .register_asset_source("pod", AssetSourceBuilder::new(move || Box::new(mounts.clone())));
}

impl Mounts {
    /// A file that has been saved since gets a new path, so loading it again leaves the assets in
    /// use as they are, even if it fails.
    pub fn path(&self, location: &Location) -> AssetPath<'static> {
        let (mut mounts, mount) = (
            self.0.lock().unwrap_or_else(PoisonError::into_inner),
            (location.clone(), location.stamp()),
        );
        // Or else every state of a track in the editor would be kept.
        for (known, _) in mounts.iter_mut() {
            if matches!(known, Location::Memory(file) if Arc::strong_count(file) == 1) {
                *known = Location::Disk(default());
            }
        }
        let number = mounts.iter().position(|known| *known == mount).unwrap_or_else(|| {
            mounts.push(mount);
            mounts.len() - 1
        });
        let extension =
            location.path().extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let extension = if location.is_model() { "bl4" } else { &extension };
        // A built-in track is known by its name. Other letters could mean something in an asset path.
        let stem = location.stem().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        AssetPath::from_path_buf(format!("{number}/{stem}.{extension}").into()).with_source("pod")
    }

    fn resolve(&self, path: &Path) -> Option<Location> {
        let name = path.to_str()?;
        let number: usize = path.iter().next()?.to_str()?.parse().ok()?;
        let location = self.0.lock().unwrap_or_else(PoisonError::into_inner).get(number)?.0.clone();
        if name.ends_with(COMPANION) {
            location.companion_path().filter(|path| path.exists()).map(Location::Disk)
        } else {
            Some(location)
        }
    }
}

impl AssetReader for Mounts {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        let location = self.resolve(path).ok_or_else(|| AssetReaderError::NotFound(path.into()))?;
        Ok(VecReader::new(location.bytes().map_err(std::io::Error::other)?))
    }

    async fn read_meta<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        Err::<VecReader, _>(AssetReaderError::NotFound(path.into()))
    }

    async fn read_directory<'a>(
        &'a self,
        path: &'a Path,
    ) -> Result<Box<PathStream>, AssetReaderError> {
        Err(AssetReaderError::NotFound(path.into()))
    }

    async fn is_directory<'a>(&'a self, _: &'a Path) -> Result<bool, AssetReaderError> {
        Ok(false)
    }
}
