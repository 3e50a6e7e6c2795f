//! What an install holds besides tracks and cars: sound banks, ghosts, the chrome and the music.

use std::path::{Path, PathBuf};

use podium_formats::PlainKind;
use walkdir::WalkDir;

use crate::Location;

/// More files than this, and a folder is a whole disk and not a game.
pub(crate) const MAX_FILES: usize = 200_000;
const DEEPEST: usize = 12;

/// The last part of a path, in capitals.
pub(crate) fn named(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_uppercase()
}

/// Whether a file is named as GOG's installer is, or a part of it.
pub fn is_installer(path: &Path) -> bool {
    let name = named(path);
    name.starts_with("SETUP")
        && (name.ends_with(".EXE") || name.ends_with(".BIN"))
        && path.is_file()
}

/// What is in a folder under a name in capitals, whatever its own case.
pub(crate) fn inside(folder: &Path, name: &str) -> Option<PathBuf> {
    folder.read_dir().ok()?.flatten().map(|entry| entry.path()).find(|path| named(path) == name)
}

/// It lies beside `DATA`, which may be up to two folders above the one that was given.
pub(crate) fn find_music(folder: &Path) -> Option<PathBuf> {
    let folder = std::path::absolute(folder).ok()?;
    let beside = |folder| inside(folder, "TRACK02.WAV").or_else(|| inside(folder, "TRACK02.MP3"));
    folder.ancestors().take(3).find_map(beside)
}

/// The sound banks and the ghosts anywhere under a folder.
pub fn plain_files(folder: &Path) -> Vec<(PlainKind, Location)> {
    let walk = WalkDir::new(folder).max_depth(DEEPEST).follow_links(true).sort_by_file_name();
    let files =
        walk.into_iter().take(MAX_FILES).flatten().filter(|entry| entry.file_type().is_file());
    files
        .filter(|entry| !named(entry.path()).starts_with("._"))
        .filter_map(|entry| Some((PlainKind::of(entry.path())?, Location::Disk(entry.into_path()))))
        .collect()
}

impl Location {
    /// The sound bank of a track or a car: in the install's `RESSON`, or beside it.
    pub fn bank_file(&self) -> Option<Self> {
        let path = std::path::absolute(self.on_disk()?).ok()?;
        let (folder, name) = (path.parent()?, format!("{}.MEG", self.stem().to_uppercase()));
        let installed = || inside(&inside(folder.parent()?, "RESSON")?, &name);
        installed().or_else(|| inside(folder, &name)).map(Self::Disk)
    }
}
