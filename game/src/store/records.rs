use std::collections::BTreeMap;

use bevy::prelude::Resource;
use podium_model::car::Car;
use podium_model::track::Track;
use serde::{Deserialize, Serialize};

/// Stands for a track's geometry, a direction and a car's physics, and never for their names.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RecordKey(String);

impl RecordKey {
    /// For a car as its file has it.
    pub fn new(track: &Track, reverse: bool, car: &Car) -> Self {
        Self::of(&track.fingerprint(), reverse, car)
    }

    /// `track` is the track's fingerprint.
    pub fn of(track: &str, reverse: bool, car: &Car) -> Self {
        Self(format!(
            "{track}-{}-{}",
            if reverse { "reverse" } else { "forward" },
            car.setup.fingerprint()
        ))
    }

    /// The name in the store of the record's own lap.
    pub fn ghost_file(&self) -> String {
        format!("ghosts/{}.json", self.0)
    }

    /// The same for the best lap of one kind, which need not be the record.
    pub(crate) fn ghost_file_of_kind(&self, is_standing: bool) -> String {
        format!("ghosts/{}-{}.json", self.0, if is_standing { "standing" } else { "flying" })
    }

    /// The track's fingerprint, whether it is in reverse, and the car's fingerprint.
    pub(crate) fn parts(&self) -> (&str, bool, &str) {
        let mut parts = self.0.split('-');
        (
            parts.next().unwrap_or_default(),
            parts.next() == Some("reverse"),
            parts.next().unwrap_or_default(),
        )
    }
}

/// Times are in seconds.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Of any kind of start.
    pub best_lap: Option<f64>,
    /// By the number of laps.
    pub best_races: BTreeMap<u32, f64>,
}

/// All of the player's best times.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Records {
    /// By track, direction and car.
    pub records: BTreeMap<RecordKey, Record>,
}

impl Records {
    /// Its name in the store.
    pub const FILE: &str = "records.json";

    /// In seconds.
    pub fn best_lap(&self, key: &RecordKey) -> Option<f64> {
        self.records.get(key)?.best_lap
    }

    /// Takes in whichever of another's times are better.
    pub(crate) fn merge(&mut self, other: &Self) {
        for (key, record) in &other.records {
            if let Some(time) = record.best_lap {
                self.offer_lap(key, time);
            }
            for (&laps, &time) in &record.best_races {
                self.offer_race(key, laps, time);
            }
        }
    }

    /// Returns whether it is a record.
    pub fn offer_lap(&mut self, key: &RecordKey, time: f64) -> bool {
        let best =
            self.records.entry(key.clone()).or_default().best_lap.get_or_insert(f64::INFINITY);
        time < std::mem::replace(best, best.min(time))
    }

    /// Returns whether it is a record.
    pub fn offer_race(&mut self, key: &RecordKey, laps: u32, time: f64) -> bool {
        let best = self
            .records
            .entry(key.clone())
            .or_default()
            .best_races
            .entry(laps)
            .or_insert(f64::INFINITY);
        time < std::mem::replace(best, best.min(time))
    }
}
