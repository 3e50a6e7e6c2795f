//! The files that a client is looking for, or has found.

use std::collections::HashMap;
use std::sync::Arc;

use podium_catalog::Location;
use quinn::Connection;
use tokio::runtime::Handle;

use crate::files::{Fetch, FileError, Kind, Library};
use crate::protocol::{FileRef, Name, Source};

pub(super) struct Downloads {
    library: Arc<Library>,
    fetches: HashMap<(FileRef, Kind), Fetch>,
}

impl Downloads {
    pub fn new(library: Library) -> Self {
        Self { library: Arc::new(library), fetches: HashMap::new() }
    }

    /// Starts on those that are new, and gives up all others.
    pub fn want(&mut self, files: &[(FileRef, Kind)], connection: &Connection, runtime: &Handle) {
        self.fetches.retain(|file, _| files.contains(file));
        for file in files {
            let start =
                || Fetch::start(file.clone(), self.library.clone(), connection.clone(), runtime);
            self.fetches.entry(file.clone()).or_insert_with(start);
        }
    }

    pub fn outcome(&self, file: &FileRef, kind: Kind) -> Option<Result<Location, FileError>> {
        self.fetches.get(&(file.clone(), kind))?.outcome().cloned()
    }

    /// Of the one that is on its way, from 0 to 1.
    pub fn progress(&self) -> Option<(&Name, f32)> {
        self.fetches.iter().find_map(|((file, _), fetch)| match file.source {
            Source::Mod { size, .. } if fetch.outcome().is_none() && fetch.received() > 0 => {
                Some((&file.name, fetch.received() as f32 / size as f32))
            }
            _ => None,
        })
    }
}
