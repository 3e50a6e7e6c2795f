//! The edits of a model, which are kept beside it and done again whenever it is imported.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use podium_builder::editing::KeptEdit;
use podium_catalog::{Location, import_options_text};
use podium_storage::files;

pub(super) struct EditedModel {
    file: Location,
    pub scale: f32,
    /// Those of earlier visits, which the opened track has in it.
    earlier: Vec<KeptEdit>,
    /// All that were beside it when it was opened, or last saved.
    saved: Vec<KeptEdit>,
}

impl EditedModel {
    pub fn open(file: &Location) -> Result<Self> {
        let options = file.import_options().with_context(|| file.to_string())?;
        let scale = file.import(&options).with_context(|| file.to_string())?.scale;
        Ok(Self { file: file.clone(), scale, earlier: options.edits.clone(), saved: options.edits })
    }

    pub fn is_at(&self, path: &Path) -> bool {
        self.file.on_disk() == Some(path)
    }

    /// `own` are this visit's.
    pub fn save(&mut self, own: Vec<KeptEdit>) -> Result<()> {
        let (file, path) = (&self.file, self.file.companion_path().context("it is not a file")?);
        let mut options = file.import_options().with_context(|| file.to_string())?;
        ensure!(
            options.edits == self.saved,
            "{}: its edits have changed since it was opened, and would be lost; save under a name that ends in .BL4",
            path.display()
        );
        options.edits = [self.earlier.clone(), own].concat();
        files::write(&path, import_options_text(&options)?.as_bytes())?;
        self.saved = options.edits;
        Ok(())
    }
}
