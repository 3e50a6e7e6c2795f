//! Writing files so that a failure loses nothing.

use std::fs::File;
use std::io::{BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use podium_assets::Location;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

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
        // Filling may take minutes, and the system removes this file however the program ends.
        let mut nameless = tempfile::tempfile_in(folder)?;
        let result = fill(&mut nameless)?;
        nameless.rewind()?;
        let mut file = AtomicWriteFile::open(path)?;
        std::io::copy(&mut nameless, file.as_file_mut())?;
        file.commit()?;
        Ok(result)
    };
    attempt().with_context(|| path.display().to_string())
}

/// Unlike `canonicalize`, it follows a link to a file that is not there yet.
pub fn behind_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |file| Ok(file.write_all(bytes)?))
}

/// Whether writing these bytes would lose a file. One that cannot be read counts as different.
pub fn holds_other_than(path: &Path, bytes: &[u8]) -> bool {
    path.metadata().is_ok_and(|there| {
        there.len() != bytes.len() as u64 || !std::fs::read(path).is_ok_and(|own| own == bytes)
    })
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
