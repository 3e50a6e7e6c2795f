use std::collections::HashSet;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bevy::prelude::Resource;
use podium_catalog::LapCache;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::merging::merged;
use super::reading::{self, Reading, Skipped};
use super::writer::Writer;
use crate::files;

pub(super) const FOUND_LAPS: &str = "found-laps";
const LOCK: &str = ".lock";

/// The player's files. Those ending in `.toml` are settings, and the rest are data.
#[derive(Resource)]
pub struct Store {
    settings: PathBuf,
    pub(super) data: PathBuf,
    /// For what can be made again.
    pub(super) cache: PathBuf,
    /// Files that could not be read and are still there, so must not be written.
    untouchable: HashSet<PathBuf>,
    writer: Writer,
    /// What the player should be told.
    pub messages: Vec<String>,
}

impl Store {
    /// In `PODIUM_HOME`, or else in the platform's usual folders.
    pub fn find() -> Self {
        let home = std::env::var_os("PODIUM_HOME").filter(|home| !home.is_empty());
        match (home, directories::ProjectDirs::from("", "", "Podium")) {
            (None, Some(folders)) => Self {
                settings: folders.config_dir().into(),
                cache: folders.cache_dir().into(),
                ..Self::at(folders.data_dir())
            },
            (home, _) => Self::at(Path::new(&home.unwrap_or(".podium".into()))),
        }
    }

    /// With everything in one folder.
    pub fn at(folder: &Path) -> Self {
        Self {
            settings: folder.into(),
            data: folder.into(),
            cache: folder.into(),
            untouchable: HashSet::new(),
            writer: Writer::default(),
            messages: Vec::new(),
        }
    }

    /// Where the file of this name is.
    pub fn path(&self, name: &str) -> PathBuf {
        if name.ends_with(".toml") { &self.settings } else { &self.data }.join(name)
    }

    /// Of the laps that have been found from the road.
    pub fn lap_cache(&self) -> LapCache {
        LapCache::at(self.cache.join(FOUND_LAPS))
    }

    /// The folder of the mods that servers have sent.
    pub fn received(&self) -> PathBuf {
        self.cache.join("received")
    }

    /// The folder of the player's own tracks, cars and tunes.
    pub fn mods(&self) -> PathBuf {
        self.data.join("mods")
    }

    /// Reads a file, and does nothing about one that is bad.
    pub fn peek<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        Some(self.inspect(name).ok()??.0)
    }

    /// Reads a file, and says what is wrong with one that is bad.
    pub fn inspect<T: DeserializeOwned>(&self, name: &str) -> Result<Option<(T, Vec<Skipped>)>> {
        self.flush();
        let path = self.path(name);
        let content = reading::read(&path).and_then(|reading| match reading {
            Reading::Absent => Ok(None),
            Reading::Found(content, skipped) => Ok(Some((content, skipped))),
            Reading::Damaged(cause) => Err(cause.context("it is damaged")),
        });
        content.with_context(|| path.display().to_string())
    }

    /// Sets a damaged file aside, and leaves one from a newer version alone.
    pub fn load<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        self.flush();
        let path = self.path(name);
        let outcome = reading::read(&path).and_then(|reading| match reading {
            Reading::Absent => Ok(None),
            Reading::Found(content, skipped) if skipped.is_empty() => Ok(Some(content)),
            Reading::Found(content, skipped) => {
                // The next save will be without what was skipped.
                let copy = copy_aside(&path)?;
                let named = |words| {
                    format!(
                        "{}: {words}. The file as it was is kept as {}",
                        path.display(),
                        copy.display()
                    )
                };
                self.messages.push(named(
                    Vec::from_iter(skipped.into_iter().map(|own| own.message)).join("; "),
                ));
                Ok(Some(content))
            }
            Reading::Damaged(cause) => {
                let aside = copy_aside(&path)?;
                std::fs::remove_file(&path)?;
                self.messages.push(format!(
                    "{} is damaged ({cause}), and was set aside as {}",
                    path.display(),
                    aside.display()
                ));
                Ok(None)
            }
        });
        outcome.unwrap_or_else(|cause| {
            self.messages.push(format!(
                "{}: {cause}; it is left alone, and changes will not be kept",
                path.display()
            ));
            self.untouchable.insert(path);
            None
        })
    }

    /// Writes a file at once.
    pub fn save<T: Serialize>(&mut self, name: &str, content: &T) {
        self.flush();
        let path = self.path(name);
        if !self.untouchable.contains(&path)
            && let Err(error) = write(&path, content)
        {
            self.messages.push(format!("{error:#}"));
        }
    }

    /// Does a job on the thread that writes.
    pub fn later(&mut self, name: &str, job: impl FnOnce(&Path) -> Result<()> + Send + 'static) {
        let path = self.path(name);
        if !self.untouchable.contains(&path) {
            self.writer.add(move || job(&path));
        }
    }

    /// Stores what has changed since `known`, which then becomes `now`.
    pub fn save_changes<
        T: Serialize + DeserializeOwned + Default + Clone + PartialEq + Send + 'static,
    >(
        &mut self,
        name: &str,
        known: &mut T,
        now: &T,
    ) {
        if known != now {
            let (before, after) = (std::mem::replace(known, now.clone()), now.clone());
            self.update_later(name, move |stored: &mut T| {
                *stored = merged(stored, &before, &after).unwrap_or(after)
            });
        }
    }

    /// Changes a file as it then is, under a lock, since another running copy may share it.
    pub fn update_later<T: Serialize + DeserializeOwned + Default>(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut T) + Send + 'static,
    ) {
        let lock = self.data.join(LOCK);
        self.later(name, move |path| update(path, &lock, change));
    }

    /// Changes one file at once, and only then removes another that has gone into it.
    pub(super) fn absorb<T: Serialize + DeserializeOwned + Default>(
        &mut self,
        name: &str,
        old: &str,
        change: impl FnOnce(&mut T),
    ) {
        // One that is damaged is set aside, and one that is newer is left alone, with a message.
        self.load::<T>(name);
        let path = self.path(name);
        if !self.untouchable.contains(&path) {
            match update(&path, &self.data.join(LOCK), change) {
                Ok(()) => _ = std::fs::remove_file(self.path(old)),
                Err(error) => self.messages.push(format!("{error:#}")),
            }
        }
    }

    /// Waits until all that is to be saved has been.
    pub fn flush(&self) {
        self.writer.flush();
    }

    /// Also those of the writes that have failed since.
    pub fn take_messages(&mut self) -> Vec<String> {
        [std::mem::take(&mut self.messages), self.writer.take_failures()].concat()
    }

    /// The files in one of the data's folders that have an extension, by name.
    pub fn list(&self, folder: &str, extension: &str) -> Vec<PathBuf> {
        self.flush();
        let entries = self.data.join(folder).read_dir().into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths
            .retain(|path| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)));
        paths.sort();
        paths
    }
}

fn update<T: Serialize + DeserializeOwned + Default>(
    path: &Path,
    lock: &Path,
    change: impl FnOnce(&mut T),
) -> Result<()> {
    let attempt = || {
        lock.parent().map(std::fs::create_dir_all).transpose()?;
        let lock = File::create(lock)?;
        lock.lock()?;
        let content = match reading::read(path)? {
            Reading::Absent => T::default(),
            Reading::Found(content, skipped) if skipped.is_empty() => content,
            Reading::Found(content, _) => copy_aside(path).map(|_| content)?,
            Reading::Damaged(_) => copy_aside(path).map(|_| T::default())?,
        };
        anyhow::Ok((lock, content))
    };
    let (_lock, mut content) = attempt().with_context(|| path.display().to_string())?;
    change(&mut content);
    write(path, &content)
}

fn write(path: &Path, content: &impl Serialize) -> Result<()> {
    let text = reading::text_of(path, content).with_context(|| path.display().to_string())?;
    files::write(path, text.as_bytes())
}

/// A copy that is there already serves again.
fn copy_aside(path: &Path) -> Result<PathBuf> {
    let bytes = std::fs::read(path)?;
    let mut names = (1..).map(|count| path.with_added_extension(format!("damaged-{count}")));
    let aside = names
        .find(|aside| !aside.exists() || std::fs::read(aside).is_ok_and(|kept| kept == bytes))
        .unwrap_or_default();
    files::write(&aside, &bytes).map(|()| aside)
}
