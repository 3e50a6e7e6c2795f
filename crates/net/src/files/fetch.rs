//! How a client comes by a file: among its own, in its cache, or from the server.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};

use podium_catalog::{Catalog, Location};
use podium_formats::FileKind;
use quinn::Connection;
use tokio::runtime::Handle;
use tokio::task::{AbortHandle, spawn_blocking};

use super::{built_in, hash_of, holds};
use crate::protocol::{FileRef, Hash, Source};
use crate::transport::stream;

/// The oldest files go when the cache holds more, in bytes.
const MAX_CACHED: u64 = 512 << 20;

/// Why a client does not have a track or a car.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum FileError {
    #[error("you do not have it, and it is not sent, because it belongs to the host's copy of POD")]
    NotSent,
    #[error("the server did not send it whole")]
    Incomplete,
    #[error("the server's file is damaged: {0}")]
    Damaged(String),
    #[error("it could not be stored: {0}")]
    NotStored(String),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Track,
    Car,
}

impl Kind {
    fn fits(self, name: &Path) -> bool {
        matches!(
            (self, FileKind::of(name)),
            (Self::Track, Ok(FileKind::Track(_))) | (Self::Car, Ok(FileKind::Car(_)))
        )
    }
}

/// A client's own files.
pub(crate) struct Library {
    pub catalog: Catalog,
    /// For what it has been sent.
    pub cache: PathBuf,
}

impl Library {
    fn find(&self, hash: &Hash, size: u32, cached: Option<PathBuf>) -> Option<Location> {
        let Catalog { tracks, cars, files, .. } = &self.catalog;
        let listed = tracks.iter().chain(cars).map(|entry| &entry.location).chain(files).cloned();
        listed.chain(cached.map(Location::Disk)).find(|file| holds(file, hash, size))
    }

    /// The name is of our making, but for an extension that is one of POD's.
    fn cached(&self, hash: &Hash, extension: &str, kind: Kind) -> Result<PathBuf, FileError> {
        let name = format!("{}.{extension}", &blake3::Hash::from(*hash).to_hex()[..16]);
        match extension.bytes().all(|byte| byte.is_ascii_alphanumeric()) && kind.fits(name.as_ref())
        {
            true => Ok(self.cache.join(name)),
            false => Err(FileError::Damaged("it is of another kind".into())),
        }
    }

    /// Only what the ordinary readers accept is stored.
    fn store(&self, path: &Path, bytes: &[u8], kind: Kind) -> Result<Location, FileError> {
        let read = match kind {
            Kind::Track => {
                podium_catalog::parse_track(path, bytes, &self.catalog.lap_cache).map(drop)
            }
            Kind::Car => podium_catalog::parse_car(path, bytes, None).map(drop),
        };
        read.map_err(|cause| FileError::Damaged(cause.to_string()))?;
        self.make_room();
        podium_storage::files::write(path, bytes)
            .map_err(|error| FileError::NotStored(format!("{error:#}")))?;
        Ok(Location::from(&path))
    }

    fn make_room(&self) {
        let entries = self.cache.read_dir().into_iter().flatten().flatten();
        let mut files: Vec<_> =
            entries.filter_map(|entry| Some((entry.path(), entry.metadata().ok()?))).collect();
        files.sort_by_key(|(_, metadata)| Reverse(metadata.modified().ok()));
        let mut total = 0;
        for (path, metadata) in files {
            total += metadata.len();
            if total > MAX_CACHED {
                // If it stays, the next file tries again.
                let _ = std::fs::remove_file(path);
            }
        }
    }
}

#[derive(Default)]
struct State {
    received: AtomicU32,
    outcome: OnceLock<Result<Location, FileError>>,
}

/// A file that is being looked for. Dropping it gives up.
pub(crate) struct Fetch {
    state: Arc<State>,
    task: AbortHandle,
}

impl Fetch {
    pub fn start(
        (file, kind): (FileRef, Kind),
        library: Arc<Library>,
        connection: Connection,
        runtime: &Handle,
    ) -> Self {
        let state = Arc::new(State::default());
        let own = state.clone();
        let task = runtime.spawn(async move {
            let outcome = obtain(file.source, kind, library, &connection, &own.received).await;
            own.outcome.get_or_init(|| outcome);
        });
        Self { state, task: task.abort_handle() }
    }

    pub fn outcome(&self) -> Option<&Result<Location, FileError>> {
        self.state.outcome.get()
    }

    /// In bytes.
    pub fn received(&self) -> u32 {
        self.state.received.load(Ordering::Relaxed)
    }
}

impl Drop for Fetch {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn obtain(
    source: Source,
    kind: Kind,
    library: Arc<Library>,
    connection: &Connection,
    received: &AtomicU32,
) -> Result<Location, FileError> {
    let (hash, size, cached) = match source {
        Source::BuiltIn { stem } => {
            return built_in(&stem)
                .filter(|own| kind.fits(own.path()))
                .ok_or(FileError::Incomplete);
        }
        Source::Install { hash, size } => (hash, size, None),
        Source::Mod { hash, size, extension } => {
            (hash, size, Some(library.cached(&hash, &extension, kind)?))
        }
    };
    let (own, path) = (library.clone(), cached.clone());
    if let Ok(Some(file)) = spawn_blocking(move || own.find(&hash, size, path)).await {
        return Ok(file);
    }
    let path = cached.ok_or(FileError::NotSent)?;
    let bytes = download(connection, &hash, size, received).await.ok_or(FileError::Incomplete)?;
    let stored = spawn_blocking(move || library.store(&path, &bytes, kind)).await;
    stored.unwrap_or(Err(FileError::Damaged("it cannot be read".into())))
}

async fn download(
    connection: &Connection,
    hash: &Hash,
    size: u32,
    received: &AtomicU32,
) -> Option<Vec<u8>> {
    let (mut send, mut receive) = connection.open_bi().await.ok()?;
    stream::write(&mut send, hash).await.ok()?;
    let mut bytes = Vec::new();
    while bytes.len() < size as usize {
        bytes.extend(receive.read_chunk(size as usize - bytes.len(), true).await.ok()??.bytes);
        received.store(bytes.len() as u32, Ordering::Relaxed);
    }
    (hash_of(&bytes) == *hash).then_some(bytes)
}

#[cfg(test)]
mod test {
    use super::*;

    #[test]
    fn nothing_but_a_sound_file_is_written_and_only_in_the_cache() {
        let home = tempfile::tempdir().unwrap();
        let library = Library { catalog: Catalog::built_in(), cache: home.path().join("cache") };
        for extension in ["/..", "../", "exe", "BV4", ""] {
            assert!(library.cached(&[1; 32], extension, Kind::Track).is_err(), "{extension}");
        }
        let path = library.cached(&[1; 32], "BL4", Kind::Track).unwrap();
        assert_eq!(path, home.path().join("cache/0101010101010101.BL4"));

        let whole = library.catalog.tracks[0].location.bytes().unwrap();
        let refusal = library.store(&path, &whole[..whole.len() / 2], Kind::Track);
        assert!(matches!(refusal, Err(FileError::Damaged(_))) && !path.exists());
        assert!(library.store(&path, &whole, Kind::Track).unwrap().track().is_ok());
    }
}
