//! Tracks and cars between machines. A mod is sent to whoever lacks it, and a file of a copy of
//! POD never is.

mod fetch;
mod offer;

pub use fetch::FileError;
pub(crate) use fetch::{Fetch, Kind, Library};
pub(crate) use offer::Offer;

use podium_catalog::{Catalog, Location};

use crate::protocol::Hash;

fn hash_of(bytes: &[u8]) -> Hash {
    blake3::hash(bytes).into()
}

/// Only files of the right size are read.
fn holds(file: &Location, hash: &Hash, size: u32) -> bool {
    let is_of_size =
        |path: &std::path::Path| path.metadata().is_ok_and(|own| own.len() == u64::from(size));
    file.on_disk().is_some_and(is_of_size) && file.bytes().is_ok_and(|own| hash_of(&own) == *hash)
}

fn built_in(stem: &str) -> Option<Location> {
    let Catalog { tracks, cars, .. } = Catalog::built_in();
    tracks.into_iter().chain(cars).map(|entry| entry.location).find(|own| own.stem() == stem)
}
