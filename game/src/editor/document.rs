//! The track under edit, with undo and redo.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bevy::prelude::Resource;
use podium_assets::{Entry, Location};
use podium_builder::editing::{Edit, Thing};

use podium_formats::track::TrackFile;

use crate::files;
use crate::mods::{Mods, Source};
use crate::store::Store;

/// A track in the editor.
#[derive(Resource)]
pub struct Document {
    pub(super) name: String,
    /// Where it is saved.
    pub path: String,
    original: TrackFile,
    file: TrackFile,
    edits: Vec<Edit>,
    /// How many of them are done, and how many were when it was saved.
    done: usize,
    saved: Option<usize>,
    /// It holds the edits that are not saved, so that not even a crash loses them.
    working_copy: PathBuf,
    /// Whether that was there already, from an earlier visit.
    pub(super) can_restore: bool,
    /// A file that holds the track as it is now, and a count of its changes.
    pub(super) shown: (Location, u64),
}

impl Document {
    /// It is saved where it came from if that is a mod or was `named` by its path, and else as a mod.
    pub fn open(entry: &Entry, is_named: bool, store: &Store) -> Result<Self> {
        let (track, mods) = (entry.location.track()?, Mods::of(store));
        let extension = track.file.extension();
        let own = entry.location.on_disk().filter(|path| !podium_builder::is_model(path));
        let path = match own.filter(|_| is_named || mods.source(&entry.location) == Source::Mods) {
            Some(path) => path.to_owned(),
            None => {
                let names = (1..).map(|count| format!("{} {count}", entry.location.stem()));
                names
                    .map(|name| mods.path(&name, &extension))
                    .find(|path| !path.exists())
                    .unwrap_or_default()
            }
        };
        let working_copy = store.path(&format!("editor/{}.{extension}", track.fingerprint()));
        Ok(Self {
            name: entry.name.clone(),
            path: path.display().to_string(),
            original: track.file.clone(),
            file: track.file,
            edits: Vec::new(),
            done: 0,
            saved: Some(0),
            can_restore: working_copy.exists(),
            working_copy,
            shown: (entry.location.clone(), 0),
        })
    }

    /// With all edits so far.
    pub fn file(&self) -> &TrackFile {
        &self.file
    }

    /// Whether it has edits that are not saved.
    pub fn is_changed(&self) -> bool {
        self.saved != Some(self.done)
    }

    /// Returns what the edit has made or changed. A failure changes nothing.
    pub fn edit(&mut self, edit: Edit) -> Result<Option<Thing>> {
        let mut file = self.file.clone();
        let thing = edit.apply(&mut file)?;
        self.show(file)?;
        self.edits.truncate(self.done);
        self.saved = self.saved.filter(|&saved| saved <= self.done);
        self.edits.push(edit);
        self.done += 1;
        Ok(thing)
    }

    /// Whether there is a step to undo (−1) or to redo (1).
    pub fn can_go(&self, step: isize) -> bool {
        self.done.checked_add_signed(step).is_some_and(|done| done <= self.edits.len())
    }

    /// Undoes (−1) or redoes (1) a step, if there is one.
    pub fn go(&mut self, step: isize) -> Result<()> {
        if self.can_go(step) {
            let (done, mut file) = (self.done.saturating_add_signed(step), self.original.clone());
            for edit in &self.edits[..done] {
                edit.apply(&mut file)?;
            }
            self.show(file)?;
            self.done = done;
        }
        Ok(())
    }

    fn show(&mut self, file: TrackFile) -> Result<()> {
        files::write(&self.working_copy, &file.write()?)?;
        self.file = file;
        self.can_restore = false;
        self.shown = (Location::from(&self.working_copy), self.shown.1 + 1);
        Ok(())
    }

    /// Takes up the edits that an earlier visit left unsaved.
    pub fn restore(&mut self) -> Result<()> {
        self.original = Location::from(&self.working_copy).track()?.file;
        self.saved = None;
        self.show(self.original.clone())
    }

    /// Writes it to [`Self::path`].
    pub fn save(&mut self) -> Result<()> {
        let path = Path::new(self.path.trim());
        let extension = self.file.extension();
        ensure!(
            path.extension().is_some_and(|own| own.eq_ignore_ascii_case(&extension)),
            "{}: its name must end in .{extension}",
            path.display()
        );
        files::write(path, &self.file.write().with_context(|| path.display().to_string())?)?;
        self.saved = Some(self.done);
        self.shown.0 = Location::from(&path);
        self.discard();
        Ok(())
    }

    /// Forgets the unsaved edits of this visit.
    pub(super) fn discard(&self) {
        if !self.can_restore {
            // If it stays, it is only offered again.
            let _ = std::fs::remove_file(&self.working_copy);
        }
    }

    /// Where the copy for a test drive goes.
    pub(super) fn test_path(&self) -> PathBuf {
        self.working_copy.with_file_name(format!("test drive.{}", self.file.extension()))
    }
}
