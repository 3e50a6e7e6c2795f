//! Racing lines for tracks that have none, which are found once and kept.

use std::io::Write;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use podium_builder::FoundLaps;
use podium_model::track::Track;

/// The oldest give way. Each takes some tens of kilobytes.
const MAX_KEPT: usize = 600;

const NAME_LENGTH: usize = 32;

/// Where the laps that are found on loading are kept, so that each is found only once. The default
/// keeps none.
#[derive(Debug, Clone, Default)]
pub struct LapCache(Option<PathBuf>);

impl LapCache {
    /// In a folder, which need not exist yet.
    pub fn at(folder: PathBuf) -> Self {
        Self(Some(folder))
    }

    /// Deletes its own files, and then its folder if that is empty.
    pub fn clear(&self) -> std::io::Result<()> {
        let Some(folder) = &self.0 else { return Ok(()) };
        let mut own =
            folder.read_dir()?.flatten().map(|entry| entry.path()).filter(|path| is_ours(path));
        own.try_for_each(std::fs::remove_file).and_then(|()| std::fs::remove_dir(folder))
    }

    /// `bytes` are those of the track's file.
    pub(crate) fn complete(&self, track: &mut Track, bytes: &[u8]) {
        if !FoundLaps::are_needed_by(track) {
            return;
        }
        let path = self.0.as_ref().map(|folder| {
            folder.join(format!("{}.json", &blake3::hash(bytes).to_hex()[..NAME_LENGTH]))
        });
        let kept =
            path.as_ref().and_then(|path| serde_json::from_slice(&std::fs::read(path).ok()?).ok());
        let found = kept.filter(FoundLaps::are_current).unwrap_or_else(|| {
            let found = FoundLaps::of(track);
            // If they cannot be kept, they are found again next time.
            let _ = path.map(|path| keep(&path, &found));
            found
        });
        found.lend_to(track);
    }
}

/// With the temporary files of one, which are named `.NAME.json.XXXXXX`.
fn is_ours(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_hash =
        |own: &str| own.len() == NAME_LENGTH && own.bytes().all(|byte| byte.is_ascii_hexdigit());
    match name.split('.').collect::<Vec<_>>()[..] {
        [hash, "json"] | ["", hash, "json", _] => is_hash(hash),
        _ => false,
    }
}

fn keep(path: &Path, found: &FoundLaps) -> std::io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder)?;
    let mut others: Vec<_> =
        folder.read_dir()?.flatten().filter(|own| is_ours(&own.path())).collect();
    others.sort_by_cached_key(|other| {
        std::cmp::Reverse(other.metadata().and_then(|file| file.modified()).ok())
    });
    for other in others.iter().skip(MAX_KEPT) {
        std::fs::remove_file(other.path())?;
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(&serde_json::to_vec(found)?)?;
    file.commit()
}
