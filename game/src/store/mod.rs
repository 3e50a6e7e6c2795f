//! What is kept between runs: settings, records and ghosts.

mod ghost;
mod records;
mod settings;

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use bevy::prelude::Resource;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use ghost::{Ghost, GhostFrame};
pub use records::{Record, RecordKey, Records};
pub use settings::{RaceChoices, Settings};

/// Of all three formats.
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// Files ending in `.toml` are settings, and the rest are JSON data.
#[derive(Resource)]
pub struct Store {
    settings: PathBuf,
    data: PathBuf,
    /// Files that could not be read and are still there, so must not be written.
    untouchable: HashSet<PathBuf>,
    /// What the player should be told.
    pub messages: Vec<String>,
}

enum Reading<T> {
    Absent,
    Found(T),
    Damaged(anyhow::Error),
}

impl Store {
    /// In `PODIUM_HOME`, or else in the platform's usual folders.
    pub fn find() -> Self {
        match (
            std::env::var_os("PODIUM_HOME").filter(|home| !home.is_empty()),
            directories::ProjectDirs::from("", "", "Podium"),
        ) {
            (None, Some(folders)) => {
                Self { settings: folders.config_dir().into(), ..Self::at(folders.data_dir()) }
            }
            (home, _) => Self::at(Path::new(&home.unwrap_or(".podium".into()))),
        }
    }

    pub fn at(folder: &Path) -> Self {
        Self {
            settings: folder.into(),
            data: folder.into(),
            untouchable: HashSet::new(),
            messages: Vec::new(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        if name.ends_with(".toml") { &self.settings } else { &self.data }.join(name)
    }

    /// Where the lab saves unless it is told otherwise.
    pub fn garage(&self) -> PathBuf {
        self.data.join("garage")
    }

    /// Reads a file, and does nothing about one that is bad.
    pub fn peek<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        match read(&self.path(name)) {
            Ok(Reading::Found(content)) => Some(content),
            _ => None,
        }
    }

    /// Sets a damaged file aside, and leaves one from a newer version alone.
    pub fn load<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        let path = self.path(name);
        let outcome = read(&path).and_then(|reading| match reading {
            Reading::Absent => Ok(None),
            Reading::Found(content) => Ok(Some(content)),
            Reading::Damaged(cause) => {
                let aside = (1..)
                    .map(|count| self.path(name).with_added_extension(format!("damaged-{count}")))
                    .find(|aside| !aside.exists())
                    .unwrap_or_default();
                std::fs::rename(&path, &aside)?;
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

    pub fn save<T: Serialize>(&mut self, name: &str, content: &T) {
        let (path, versioned) = (self.path(name), Versioned { version: VERSION, content });
        if self.untouchable.contains(&path) {
            return;
        }
        let text = if name.ends_with(".toml") {
            toml::to_string(&versioned).context(name.to_owned())
        } else {
            serde_json::to_string(&versioned).context(name.to_owned())
        };
        if let Err(error) = text.and_then(|text| crate::files::write(&path, text.as_bytes())) {
            self.messages.push(format!("{error:#}"));
        }
    }
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<Reading<T>> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
        match path.extension().is_some_and(|extension| extension == "toml") {
            true => {
                toml::from_str(text).map_err(|error| anyhow::anyhow!(error.message().to_owned()))
            }
            false => Ok(serde_json::from_str(text)?),
        }
    }
    let bytes = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Reading::Absent),
        other => other?,
    };
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    Ok(match parse::<Header>(path, &text) {
        Ok(Header { version }) if version > VERSION => {
            bail!("it is of format version {version}, from a newer Podium")
        }
        header => {
            header.and_then(|_| parse(path, &text)).map_or_else(Reading::Damaged, Reading::Found)
        }
    })
}
