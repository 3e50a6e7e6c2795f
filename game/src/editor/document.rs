//! The track under edit, with undo and redo.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use bevy::prelude::Resource;
use podium_builder::editing::{Edit, KeptEdit, TrackItem};
use podium_catalog::{Entry, Location};
use podium_formats::track::TrackFile;
use podium_storage::mods::Mods;
use podium_storage::{Store, files};

use super::model::EditedModel;
use super::recovery::Recovery;
use crate::common::history::History;

/// What can be undone.
enum Step {
    /// Of a model, also as it is kept.
    Edit(Box<(Edit, Option<KeptEdit>)>),
    /// Work of an earlier visit takes the track's place.
    Restore(Box<TrackFile>),
}

/// A track in the editor.
#[derive(Resource)]
pub struct Document {
    pub(super) name: String,
    /// Where it is saved.
    pub path: String,
    /// The one that the track was imported from.
    model: Option<EditedModel>,
    original: TrackFile,
    file: TrackFile,
    history: History<Step>,
    /// How many steps were done when it was saved.
    saved: Option<usize>,
    /// Of the file that was opened, or last saved.
    saved_bytes: Vec<u8>,
    recovery: Recovery,
    /// Why a crash would now lose the unsaved edits.
    pub(super) recovery_fault: Option<String>,
    /// A file that holds the track as it is now, and a count of its changes.
    pub(super) shown: (Location, u64),
}

impl Document {
    /// It is saved where it came from if that is a mod or was `named` by its path, and else as a mod.
    pub fn open(entry: &Entry, is_named: bool, store: &Store) -> Result<Self> {
        let (track, mods) = (entry.location.track_with(&store.lap_cache())?, Mods::of(store));
        let extension = track.file.extension();
        let path = match entry
            .location
            .on_disk()
            .filter(|path| is_named || path.starts_with(&mods.folder))
        {
            Some(path) => path.to_owned(),
            None => {
                let names = (1..).map(|count| format!("{} {count}", entry.location.stem()));
                names
                    .map(|name| mods.path(&name, &extension))
                    .find(|path| !path.exists())
                    .unwrap_or_default()
            }
        };
        let saved_bytes = match entry.location.is_model() {
            true => track.file.write()?,
            false => entry.location.read_with(Ok)?,
        };
        Ok(Self {
            name: entry.name.clone(),
            path: path.display().to_string(),
            recovery: Recovery::of(&track, &saved_bytes, store),
            recovery_fault: None,
            model: entry
                .location
                .is_model()
                .then(|| EditedModel::open(&entry.location))
                .transpose()?,
            saved_bytes,
            original: track.file.clone(),
            file: track.file,
            history: History::default(),
            saved: Some(0),
            shown: (entry.location.clone(), 0),
        })
    }

    /// With all edits so far.
    pub fn file(&self) -> &TrackFile {
        &self.file
    }

    /// Whether it has edits that are not saved.
    pub fn is_changed(&self) -> bool {
        self.saved != Some(self.history.done().len())
    }

    /// Returns what the edit has made or changed. A failure changes nothing.
    pub fn edit(&mut self, edit: Edit) -> Result<Option<TrackItem>> {
        let mut file = self.file.clone();
        let thing = edit.apply(&mut file)?;
        let kept = self.model.as_ref().map(|model| KeptEdit::new(&edit, &self.file, model.scale));
        self.add_step(Step::Edit(Box::new((edit, kept))), file).map(|()| thing)
    }

    fn add_step(&mut self, step: Step, file: TrackFile) -> Result<()> {
        self.show(file)?;
        self.saved = self.saved.filter(|&saved| saved <= self.history.done().len());
        self.history.push(step);
        Ok(())
    }

    /// Whether there is a step to undo (−1) or to redo (1).
    pub fn can_go(&self, step: isize) -> bool {
        self.history.after(step).is_some()
    }

    /// Undoes (−1) or redoes (1) a step, if there is one.
    pub fn go(&mut self, step: isize) -> Result<()> {
        if let Some(done) = self.history.after(step) {
            let mut file = self.original.clone();
            for step in done {
                match step {
                    Step::Edit(edit) => _ = edit.0.apply(&mut file)?,
                    Step::Restore(restored) => file.clone_from(restored),
                }
            }
            self.show(file)?;
            self.history.go(step);
        }
        Ok(())
    }

    /// As a file that the loaders can read.
    pub(super) fn in_memory(&self, file: &TrackFile) -> Result<Location> {
        let name = format!("{}.{}", sanitize_filename::sanitize(&self.name), file.extension());
        Ok(Location::Memory(Arc::new((name.into(), file.write()?))))
    }

    fn show(&mut self, file: TrackFile) -> Result<()> {
        let shown = self.in_memory(&file)?;
        self.recovery_fault =
            self.recovery.keep(&shown.read_with(Ok)?).err().map(|error| format!("{error:#}"));
        self.file = file;
        self.shown = (shown, self.shown.1 + 1);
        Ok(())
    }

    /// How many earlier visits have left work unsaved.
    pub fn offers(&self) -> usize {
        self.recovery.offers().len()
    }

    /// Takes up the newest of those, as a step that can be undone.
    pub fn restore(&mut self) -> Result<()> {
        let offer = self.recovery.offers().last().context("no unsaved edits were left")?;
        let file = Location::from(offer).track()?.file;
        self.add_step(Step::Restore(file.clone().into()), file)?;
        self.recovery.drop_offer(self.recovery_fault.is_none());
        Ok(())
    }

    /// Deletes the newest of those.
    pub(super) fn discard_offer(&mut self) {
        self.recovery.drop_offer(true);
    }

    /// Writes it to [`Self::path`], unless another track is there. If that is its model's, the
    /// edits are kept beside the model.
    pub fn save(&mut self) -> Result<()> {
        let bytes = self.file.write().with_context(|| self.path.clone())?;
        let path = Path::new(self.path.trim());
        let is_in_place = path.exists();
        match self.model.as_mut().filter(|model| model.is_at(path)) {
            Some(model) => {
                let kept = self.history.done().iter().map(|step| match step {
                    Step::Edit(edit) => edit.1.clone(),
                    Step::Restore(_) => None,
                });
                model.save(kept.collect::<Option<_>>().context("restored edits cannot be kept beside a model; save under a name that ends in .BL4")?)?;
            }
            None => self.write(&bytes)?,
        }
        self.recovery.follow_save(&bytes, is_in_place);
        self.recovery_fault = None;
        self.saved = Some(self.history.done().len());
        self.saved_bytes = bytes;
        Ok(())
    }

    fn write(&self, bytes: &[u8]) -> Result<()> {
        let (path, extension) = (Path::new(self.path.trim()), self.file.extension());
        let name = path.display();
        ensure!(
            path.extension().is_some_and(|own| own.eq_ignore_ascii_case(&extension)),
            "{name}: its name must end in .{extension}"
        );
        ensure!(
            !files::holds_other_than(path, &self.saved_bytes),
            "{name}: the file there is not the one that was opened, and would be lost; save under another name"
        );
        files::write(path, bytes)
    }

    /// Forgets the unsaved edits of this visit.
    pub(super) fn discard(&self) {
        self.recovery.forget();
    }
}
