use std::collections::BTreeMap;

use bevy::prelude::Resource;
use podium_model::car::Car;
use podium_model::track::Track;
use serde::{Deserialize, Serialize};

/// Stands for a track's geometry, a direction and a car's physics, and never for their names.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RecordKey(String);

impl RecordKey {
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

    pub fn ghost_file(&self) -> String {
        format!("ghosts/{}.json", self.0)
    }
}

/// Times are in seconds.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub best_lap: Option<f64>,
    /// By the number of laps.
    pub best_races: BTreeMap<u32, f64>,
}

#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Records {
    pub records: BTreeMap<RecordKey, Record>,
}

impl Records {
    pub const FILE: &str = "records.json";

    pub fn best_lap(&self, key: &RecordKey) -> Option<f64> {
        self.records.get(key)?.best_lap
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
