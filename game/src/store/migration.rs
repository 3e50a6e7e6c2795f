//! Bringing the files of format version 1 up to date.
//!
//! Each step first writes the new file whole and then removes the old one, and doing it twice does
//! no harm. So a kill at any moment loses nothing.

use std::collections::BTreeMap;

use podium_catalog::LapCache;
use serde::Deserialize;

use super::records::{RecordKey, RecordNote, Records};
use super::storage::{FOUND_LAPS, Store};

const RECORD_NOTES: &str = "record-notes.json";

#[derive(Deserialize)]
struct RecordNotes {
    notes: BTreeMap<RecordKey, RecordNote>,
}

impl RecordNotes {
    fn add_to(self, records: &mut Records) {
        self.notes.into_iter().for_each(|(key, note)| records.offer_note(&key, note));
    }
}

impl Store {
    /// For a command that only reads them, and so migrates nothing.
    pub(crate) fn with_old_notes(&self, mut records: Records) -> Records {
        self.peek::<RecordNotes>(RECORD_NOTES)
            .into_iter()
            .for_each(|notes| notes.add_to(&mut records));
        records
    }

    pub(crate) fn migrate(&mut self) {
        if self.cache != self.data {
            // They are found again when they are needed.
            let _ = LapCache::at(self.data.join(FOUND_LAPS)).clear();
        }
        if let Some(notes) = self.load::<RecordNotes>(RECORD_NOTES) {
            self.absorb(Records::FILE, RECORD_NOTES, |records| notes.add_to(records));
        }
    }
}
