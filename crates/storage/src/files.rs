//! Writing files so that a failure loses nothing.

use std::fs::File;
use std::io::{BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use podium_catalog::Location;
use tempfile::NamedTempFile;

/// How the name of a file begins and ends until it is whole.
const TEMPORARY: [&str; 2] = [".podium-", ".tmp"];
/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// The file appears, or replaces the old one, only once `fill` has succeeded. A link is written
/// through, and a pipe or a device is written into.
pub fn write_with<T>(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&mut File>) -> Result<T>,
) -> Result<T> {
    let fill = |file: &mut File| {
        let mut buffered = BufWriter::new(file);
        let result = fill(&mut buffered)?;
        buffered.flush()?;
        anyhow::Ok(result)
    };
    let attempt = || {
        if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return fill(&mut File::options().write(true).open(path)?);
        }
        let path = behind_links(path);
        let folder = Path::new(".").join(path.parent().unwrap_or(&path));
        std::fs::create_dir_all(&folder)?;
        // Written twice, because filling may take minutes, and only a file with no name is removed
        // by the system however the program ends.
        let mut nameless = tempfile::tempfile_in(&folder)?;
        let result = fill(&mut nameless)?;
        nameless.rewind()?;
        clear_leftovers(&folder, &path);
        let mut file = locked_temporary(&folder)?;
        std::io::copy(&mut nameless, file.as_file_mut())?;
        if let Ok(old) = path.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(path).map_err(|failure| failure.error)?;
        Ok(result)
    };
    attempt().with_context(|| path.display().to_string())
}

/// The lock tells other running copies that it is no leftover.
fn locked_temporary(folder: &Path) -> std::io::Result<NamedTempFile> {
    loop {
        let mut builder = tempfile::Builder::new();
        let file = builder
            .prefix(TEMPORARY[0])
            .suffix(TEMPORARY[1])
            .make_in(folder, |path| File::create_new(path))?;
        // Where there are no locks, nothing is cleared either. Otherwise it may have been, just now.
        if file.as_file().lock().is_err() || file.path().exists() {
            return Ok(file);
        }
    }
}

/// Whether a name is that of a temporary file, which the released version named `.FILE.Ab3xYz`.
fn is_temporary(name: &str, saved: &str) -> bool {
    let is_random = |end: &str| {
        end.len() == 6
            && end.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && end.bytes().skip(1).any(|byte| byte.is_ascii_uppercase())
            && end.bytes().any(|byte| byte.is_ascii_lowercase())
    };
    (name.starts_with(TEMPORARY[0]) && name.ends_with(TEMPORARY[1]))
        || name.strip_prefix(&format!(".{saved}.")).is_some_and(is_random)
}

fn clear_leftovers(folder: &Path, saved: &Path) {
    let saved = saved.file_name().unwrap_or_default().to_string_lossy();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if is_temporary(&entry.file_name().to_string_lossy(), &saved)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            // If it stays, the next save tries again.
            let _ = std::fs::remove_file(entry.path());
        }
    }
}

/// Unlike `canonicalize`, it follows a link to a file that is not there yet.
pub fn behind_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last().unwrap_or_default()
}

/// As [`write_with`], for bytes that are at hand.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |file| Ok(file.write_all(bytes)?))
}

/// Whether writing these bytes would lose a file. One that cannot be read counts as different.
pub fn holds_other_than(path: &Path, bytes: &[u8]) -> bool {
    path.metadata().is_ok_and(|there| {
        there.len() != bytes.len() as u64 || !std::fs::read(path).is_ok_and(|own| own == bytes)
    })
}

/// Sixteen digits that stand for some bytes in the name of a file.
pub fn short_hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..16].into()
}

/// Refuses a file of more than so many MiB.
pub fn read(path: &Path, most_mebibytes: u64) -> Result<Vec<u8>> {
    let attempt = || {
        let (mut bytes, most) = (Vec::new(), most_mebibytes << 20);
        let length = File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
        ensure!(length as u64 <= most, "it is larger than {most_mebibytes} MiB");
        Ok(bytes)
    };
    attempt().with_context(|| path.display().to_string())
}

/// It also takes away the companion tune of the car that it replaces.
pub fn write_car(path: &Path, bytes: &[u8]) -> Result<()> {
    write(path, bytes)?;
    match Location::from(&path).companion_path().filter(|companion| companion.exists()) {
        Some(companion) => {
            std::fs::remove_file(&companion).with_context(|| companion.display().to_string())
        }
        None => Ok(()),
    }
}
