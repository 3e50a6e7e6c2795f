//! The best times, and who set each.

use std::collections::BTreeMap;

use bevy::prelude::Resource;
use podium_model::Fingerprint;
use podium_model::car::Car;
use podium_model::track::Track;
use podium_vehicle::PHYSICS_VERSION;
use serde::{Deserialize, Serialize};

/// Stands for all that decides lap times, and never for names or looks.
///
/// Its parts are the track, the direction, the car's setup, and the details. Keys of format
/// version 1 have no details.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RecordKey(String);

impl RecordKey {
    /// For a car as its file has it.
    pub fn new(track: &Track, reverse: bool, car: &Car) -> Self {
        Self::without_details(&track.fingerprint(), reverse, car).with_details(track, car)
    }

    fn with_details(self, track: &Track, car: &Car) -> Self {
        let (start, details) = (self.0, track.fingerprint_of_details(car.hull));
        Self(format!("{start}-{details}p{PHYSICS_VERSION}"))
    }

    /// The name in the store of the record's own lap.
    pub fn ghost_file(&self) -> String {
        format!("ghosts/{}.json", self.0)
    }

    /// The same for the best lap of one kind, which need not be the record.
    pub fn ghost_file_of_kind(&self, is_standing: bool) -> String {
        format!("ghosts/{}-{}.json", self.0, if is_standing { "standing" } else { "flying" })
    }

    /// The track's fingerprint, whether it is in reverse, and the setup's fingerprint.
    pub fn parts(&self) -> (&str, bool, &str) {
        let mut parts = self.0.split('-');
        (
            parts.next().unwrap_or_default(),
            parts.next() == Some("reverse"),
            parts.next().unwrap_or_default(),
        )
    }

    /// The same direction and car.
    pub(crate) fn on_track(&self, track: &str) -> Self {
        Self(self.0.replacen(self.parts().0, track, 1))
    }

    fn without_details(track: &str, reverse: bool, car: &Car) -> Self {
        let way = if reverse { "reverse" } else { "forward" };
        Self(format!("{track}-{way}-{}", car.setup.fingerprint()))
    }
}

/// All that the records of a track and a car may be stored under.
pub struct RecordKeys {
    present: RecordKey,
    /// Of format version 1, whose records were all driven in the first physics.
    earlier: Option<RecordKey>,
}

impl RecordKeys {
    /// For a car as its file has it.
    pub fn new(track: &Track, reverse: bool, car: &Car) -> Self {
        let earlier = RecordKey::without_details(&track.fingerprint(), reverse, car);
        let present = earlier.clone().with_details(track, car);
        Self { present, earlier: (PHYSICS_VERSION == 1).then_some(earlier) }
    }

    /// The track's, as it is today.
    pub fn fingerprint(&self) -> Fingerprint {
        self.present.parts().0.into()
    }
}

/// Who set a lap record, in what, where and when.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "their names say it")]
pub struct RecordNote {
    pub track: String,
    pub car: String,
    pub driver: String,
    pub date: String,
    /// The lap that the driver and the date are of.
    pub best_lap: f64,
}

/// Times are in seconds.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Of any kind of start.
    pub best_lap: Option<f64>,
    /// By the number of laps.
    pub best_races: BTreeMap<u32, f64>,
    /// Of the best lap.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<RecordNote>,
    /// For one that is stored without details, the whole key that it has gone to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    owner: Option<RecordKey>,
    /// Whether it has been found to be of no built-in track on another platform.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_checked: bool,
}

impl Record {
    pub(crate) fn may_be_foreign(&self, key: &RecordKey) -> bool {
        key.0.split('-').count() == 3 && self.owner.is_none() && !self.is_checked
    }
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

    /// The key under which the records of a track and a car of these names are stored.
    pub fn stored_key(&self, keys: &RecordKeys, track: &str, car: &str) -> RecordKey {
        let key = &keys.present;
        let owned = self
            .records
            .iter()
            .find(|(_, record)| record.owner.as_ref() == Some(key))
            .map(|(stored, _)| stored);
        let is_free = |record: &Record| {
            record.owner.is_none()
                && record.note.as_ref().is_none_or(|note| note.track == track && note.car == car)
        };
        let free =
            keys.earlier.iter().find(|&stored| self.records.get(stored).is_some_and(is_free));
        owned.or(free).filter(|_| !self.records.contains_key(key)).unwrap_or(key).clone()
    }

    /// As [`Self::stored_key`], and from now on that is so under any names.
    pub fn claim(&mut self, keys: &RecordKeys, track: &str, car: &str) -> RecordKey {
        let stored = self.stored_key(keys, track, car);
        if let Some(record) = self.records.get_mut(&stored).filter(|_| stored != keys.present) {
            record.owner = Some(keys.present.clone());
        }
        stored
    }

    /// In seconds.
    pub fn best_lap(&self, key: &RecordKey) -> Option<f64> {
        self.records.get(key)?.best_lap
    }

    /// Takes in whichever of another's times are better.
    pub fn merge(&mut self, other: &Self) {
        for (key, record) in &other.records {
            if let Some(time) = record.best_lap {
                self.offer_lap(key, time);
            }
            for (&laps, &time) in &record.best_races {
                self.offer_race(key, laps, time);
            }
            if let Some(note) = &record.note {
                self.offer_note(key, note.clone());
            }
            let own = self.records.entry(key.clone()).or_default();
            own.owner = own.owner.take().or(record.owner.clone());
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

    /// It is kept if its lap is the better one.
    pub fn offer_note(&mut self, key: &RecordKey, note: RecordNote) {
        if let Some(record) = self.records.get_mut(key)
            && record.note.as_ref().is_none_or(|known| note.best_lap < known.best_lap)
        {
            record.note = Some(note);
        }
    }
}
