//! The records as they are listed, with names.

use std::collections::BTreeMap;

use podium_catalog::Catalog;
use serde::Serialize;

use super::records::Records;

/// `None` is what is not known.
#[derive(Debug, Clone, Serialize)]
#[allow(missing_docs, reason = "their names say it")]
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

impl Records {
    /// By track and then by time. For a record with no note, it reads the files on offer to name it.
    pub fn list(&self, catalog: &Catalog) -> Vec<ListedRecord> {
        let (mut tracks, mut cars) = (BTreeMap::new(), BTreeMap::new());
        if self.records.values().any(|record| record.note.is_none()) {
            for catalog in [&Catalog::built_in(), catalog] {
                for entry in &catalog.tracks {
                    tracks.extend(
                        catalog
                            .read_track(&entry.location)
                            .into_iter()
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
        for (key, record) in &self.records {
            let (note, (track, reverse, car)) = (record.note.as_ref(), key.parts());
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
        listed.sort_by_cached_key(|own| {
            (own.track.is_none(), own.track.clone(), own.reverse, own.best_lap.map(f64::to_bits))
        });
        listed
    }
}
