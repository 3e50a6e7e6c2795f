//! The designs among the mods. Each is built once, and its track is kept in the cache.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use podium_catalog::Location;
use podium_demo::design_file::DesignFile;

use crate::files;
use crate::mods::Mods;

/// It rises when the generator would make another track of the same design.
const VERSION: u32 = 2;

fn bytes_of(path: &Path) -> Result<Vec<u8>> {
    files::read(path, 1)
}

/// As against a tune. It may still have faults.
pub(crate) fn is_design(path: &Path) -> bool {
    bytes_of(path).is_ok_and(|bytes| DesignFile::is_meant(&bytes))
}

/// Only the track of a design's latest text stays in `cache`.
pub(crate) fn track_of(design: &Path, cache: &Path) -> Result<Location> {
    let (bytes, named) = (bytes_of(design)?, || design.display().to_string());
    let folder = cache.join(files::short_hash(design.as_os_str().as_encoded_bytes()));
    let name = format!("{}.BL4", Location::from(&design).stem());
    let file = folder.join(format!("{VERSION}-{}", files::short_hash(&bytes))).join(name);
    if !file.exists() {
        let track = DesignFile::import(&bytes).with_context(named)?.write().with_context(named)?;
        // If they stay, they only take room.
        let _ = std::fs::remove_dir_all(folder);
        files::write(&file, &track)?;
    }
    Ok(Location::Disk(file))
}

/// Where a design that is being drawn is kept.
pub struct Draft {
    /// `None` until it is first saved.
    path: Option<PathBuf>,
    /// What that file holds if nobody else has written in it.
    text: String,
}

impl Draft {
    /// With no file yet.
    pub fn unsaved() -> Self {
        Self { path: None, text: String::new() }
    }

    /// Reads a design's file.
    pub fn open(path: &Path) -> Result<(Self, DesignFile)> {
        let design =
            DesignFile::parse(&bytes_of(path)?).with_context(|| path.display().to_string())?;
        Ok((Self { path: Some(path.into()), text: toml::to_string(&design)? }, design))
    }

    /// Of the last save.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// A file that was typed by hand, or has changed since, stays as it is, and the design goes in a new one.
    pub fn save(&mut self, design: &DesignFile, mods: &Mods) -> Result<&Path> {
        let text = toml::to_string(design)?;
        let is_own = |path: &PathBuf| {
            text == self.text || !files::holds_other_than(path, self.text.as_bytes())
        };
        let own = self.path.clone().filter(is_own);
        let is_saved = text == self.text && own.as_ref().is_some_and(|path| path.exists());
        let path = own.unwrap_or_else(|| mods.free_path(&design.name, "toml"));
        if !is_saved {
            files::write(&path, text.as_bytes())?;
        }
        self.text = text;
        Ok(self.path.insert(path))
    }
}
