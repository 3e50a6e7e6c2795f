//! Writing files so that a failure loses nothing.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use podium_assets::Location;
use podium_model::car::SavedCar;

/// The file appears, or replaces the old one, only once `fill` has succeeded.
pub fn write_with<T>(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&mut AtomicWriteFile>) -> Result<T>,
) -> Result<T> {
    let attempt = || {
        path.parent().map(std::fs::create_dir_all).transpose()?;
        let mut file = AtomicWriteFile::open(path)?;
        let mut buffered = BufWriter::new(&mut file);
        let result = fill(&mut buffered)?;
        buffered.flush()?;
        drop(buffered);
        file.commit()?;
        anyhow::Ok(result)
    };
    attempt().with_context(|| path.display().to_string())
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |file| Ok(file.write_all(bytes)?))
}

/// Writes a car with its companion tune, or takes away a companion that no longer fits it.
pub fn write_car(path: &Path, saved: &SavedCar) -> Result<()> {
    write(path, &saved.bytes)?;
    let companion = Location::from(&path).companion_path().unwrap_or_default();
    match &saved.companion {
        Some(tune) => write(&companion, tune.to_string().as_bytes()),
        None if companion.exists() => {
            std::fs::remove_file(&companion).with_context(|| companion.display().to_string())
        }
        None => Ok(()),
    }
}
