//! Copies of unsaved work, so that not even a crash loses it.
//!
//! A copy is named by a hash of the saved track that it grew from, and by the visit that made it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use podium_catalog::Location;
use podium_formats::track::World;
use podium_model::track::Track;
use podium_storage::{Store, files};

const FOLDER: &str = "editor";

pub(super) struct Recovery {
    /// This visit's, which exists only while there is unsaved work.
    own: PathBuf,
    /// Those of earlier visits, the newest last. Each stays until it is taken or discarded.
    offers: Vec<PathBuf>,
}

/// Beside another copy, for a visit of its own.
fn new_path(beside: &Path, saved: &[u8]) -> PathBuf {
    let name = format!("{}-{:08x}", files::short_hash(saved), fastrand::u32(..));
    beside.with_file_name(name).with_extension(beside.extension().unwrap_or_default())
}

/// Whether they are alike in all of their paint, which the editor cannot change.
fn look_alike(a: &World, b: &World) -> bool {
    let paints = |world: &World| -> Vec<_> {
        world
            .sectors
            .iter()
            .flat_map(|sector| &sector.object.faces)
            .map(|face| (face.paint, face.uv))
            .collect()
    };
    let mut props = a.props.types.iter().zip(b.props.types.iter());
    a.textures == b.textures
        && a.sky == b.sky
        && paints(a) == paints(b)
        && props.all(|(a, b)| a.textures == b.textures)
}

/// Such a copy is named by the geometry alone, which a repainted track shares. That of a built-in
/// track followed the platform's maths, and so did the last bits of its pictures.
fn is_of_version_1(copy: &Path, track: &Track) -> bool {
    let (copy, fingerprint) = (Location::from(&copy), track.fingerprint());
    let paints = |world: &World| {
        Vec::from_iter(
            world.sectors.iter().flat_map(|own| &own.object.faces).map(|face| face.paint),
        )
    };
    let is_built_in = track.identity.is_some_and(|own| !own.is_copy);
    let is_alike = |own: Track| match is_built_in {
        true => paints(&own.file.world) == paints(&track.file.world),
        false => look_alike(&own.file.world, &track.file.world),
    };
    let may_be = is_built_in && copy.stem().len() == fingerprint.len();
    (may_be || copy.stem() == fingerprint) && copy.track().is_ok_and(is_alike)
}

impl Recovery {
    /// `saved` are the bytes of the track's file.
    pub fn of(track: &Track, saved: &[u8], store: &Store) -> Self {
        let (extension, prefix) = (track.file.extension(), files::short_hash(saved));
        let mut offers = store.list(FOLDER, &extension);
        offers.retain(|path| Location::from(path).stem().starts_with(&prefix));
        let by_geometry = store.path(&format!("{FOLDER}/{}.{extension}", track.fingerprint()));
        offers.extend(
            store.list(FOLDER, &extension).into_iter().filter(|own| is_of_version_1(own, track)),
        );
        offers.sort_by_cached_key(|path| path.metadata().and_then(|own| own.modified()).ok());
        Self { own: new_path(&by_geometry, saved), offers }
    }

    pub fn offers(&self) -> &[PathBuf] {
        &self.offers
    }

    pub fn keep(&self, bytes: &[u8]) -> Result<()> {
        files::write(&self.own, bytes)
    }

    pub fn forget(&self) {
        // If it stays, it is only offered again.
        let _ = std::fs::remove_file(&self.own);
    }

    /// Takes the newest off the list, and with `deletes` off the disk.
    pub fn drop_offer(&mut self, deletes: bool) {
        if let Some(offer) = self.offers.pop().filter(|_| deletes) {
            let _ = std::fs::remove_file(offer);
        }
    }

    /// If the track that was opened is no more, what was offered for it goes on to the new one.
    pub fn follow_save(&mut self, saved: &[u8], is_in_place: bool) {
        self.forget();
        self.own = new_path(&self.own, saved);
        for offer in self.offers.iter_mut().filter(|_| is_in_place) {
            let moved = new_path(offer, saved);
            if std::fs::rename(&offer, &moved).is_ok() {
                *offer = moved;
            }
        }
    }
}
