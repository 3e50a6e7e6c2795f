//! Who set each record, in what, where and when. A record's key holds none of that.

use std::collections::BTreeMap;

use podium_assets::Catalog;
use serde::{Deserialize, Serialize};

use super::records::{RecordKey, Records};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RecordNote {
    pub track: String,
    pub car: String,
    pub driver: String,
    pub date: String,
    /// The lap that the driver and the date are of.
    pub best_lap: f64,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct RecordNotes {
    pub notes: BTreeMap<RecordKey, RecordNote>,
}

/// `None` is what is not known.
#[derive(Debug, Clone, Serialize)]
pub struct ListedRecord {
    pub track: Option<String>,
    pub car: Option<String>,
    pub best_lap: Option<f64>,
    pub reverse: bool,
    pub driver: Option<String>,
    pub date: Option<String>,
    /// By the number of laps.
    pub best_races: BTreeMap<u32, f64>,
}

impl RecordNotes {
    pub const FILE: &str = "record-notes.json";

    pub fn offer(&mut self, key: RecordKey, note: RecordNote) {
        if self.notes.get(&key).is_none_or(|known| note.best_lap < known.best_lap) {
            self.notes.insert(key, note);
        }
    }

    /// By track and then by time. For a record with no note, it reads the files on offer to name it.
    pub fn list(&self, records: &Records, catalog: &Catalog) -> Vec<ListedRecord> {
        let (mut tracks, mut cars) = (BTreeMap::new(), BTreeMap::new());
        if records.records.keys().any(|key| !self.notes.contains_key(key)) {
            for catalog in [&Catalog::built_in(), catalog] {
                for entry in &catalog.tracks {
                    tracks.extend(
                        entry
                            .location
                            .track()
                            .ok()
                            .map(|track| (track.fingerprint(), entry.name.clone())),
                    );
                }
                for entry in &catalog.cars {
                    cars.extend(
                        entry
                            .location
                            .car()
                            .ok()
                            .map(|car| (car.setup.fingerprint(), entry.name.clone())),
                    );
                }
            }
        }
        let mut listed = Vec::new();
        for (key, record) in &records.records {
            let (note, (track, reverse, car)) = (self.notes.get(key), key.parts());
            let current = note.filter(|note| Some(note.best_lap) == record.best_lap);
            listed.push(ListedRecord {
                track: note.map(|note| &note.track).or(tracks.get(track)).cloned(),
                car: note.map(|note| &note.car).or(cars.get(car)).cloned(),
                best_lap: record.best_lap,
                reverse,
                driver: current.map(|note| note.driver.clone()),
                date: current.map(|note| note.date.clone()),
                best_races: record.best_races.clone(),
            });
        }
        let order = |record: &ListedRecord| {
            (
                record.track.is_none(),
                record.track.clone(),
                record.reverse,
                record.best_lap.map(f64::to_bits),
            )
        };
        listed.sort_by_cached_key(order);
        listed
    }
}
