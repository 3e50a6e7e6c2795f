//! Bringing the files of format version 1 up to date.
//!
//! Each step first writes the new file whole and then removes the old one, and doing it twice does
//! no harm. So a kill at any moment loses nothing.

use std::collections::BTreeMap;
use std::path::Path;

use podium_catalog::LapCache;
use serde::Deserialize;

use super::championship::{Championship, Championships};
use super::profiles::{Calendar, Profile, WheelSettings};
use super::records::{RecordKey, RecordNote, Records};
use super::settings::Settings;
use super::store::{FOUND_LAPS, Store};

const GARAGE: &str = "garage";
const PREFERENCES: &str = "preferences.toml";
const RECORD_NOTES: &str = "record-notes.json";

#[derive(Deserialize)]
struct RecordNotes {
    notes: BTreeMap<RecordKey, RecordNote>,
}

/// All of `preferences.toml`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Preferences {
    name: String,
    tune: String,
    global_damage: bool,
    synthesized_sounds: bool,
    multisampling: Option<bool>,
    calendar: Calendar,
    own_tracks: Vec<String>,
    wheel: WheelSettings,
    players: [Profile; 4],
}

/// The key of a namesake holds its path.
fn follow_move<'a>(keys: impl Iterator<Item = &'a mut String>, from: &Path, to: &Path) {
    let [from, to] = [from, to].map(|folder| format!("|{}", folder.join("").display()));
    keys.for_each(|key| *key = key.replace(&from, &to));
}

impl Store {
    /// It does nothing where there is nothing old.
    pub fn migrate(&mut self) {
        if let Some(RecordNotes { notes }) = self.load(RECORD_NOTES) {
            let add = |records: &mut Records| {
                notes.into_iter().for_each(|(key, note)| records.offer_note(&key, note))
            };
            self.absorb(Records::FILE, RECORD_NOTES, add);
        }
        if let Some(old) = self.load::<Preferences>(PREFERENCES) {
            self.absorb(Settings::FILE, PREFERENCES, |settings: &mut Settings| {
                settings.name = old.name;
                settings.tune = old.tune;
                settings.global_damage = old.global_damage;
                settings.synthesized_sounds = old.synthesized_sounds;
                settings.multisampling = old.multisampling;
                settings.calendar = old.calendar;
                settings.own_tracks = old.own_tracks;
                settings.wheel = old.wheel;
                settings.players = old.players;
            });
        }
        self.move_garage();
        if self.cache != self.data {
            // They are found again when they are needed.
            let _ = LapCache::at(self.data.join(FOUND_LAPS)).clear();
        }
    }

    /// As a whole, so that no car is ever apart from its companion tune.
    fn move_garage(&mut self) {
        let from = self.data.join(GARAGE);
        let names =
            [GARAGE.into()].into_iter().chain((2..).map(|count| format!("{GARAGE} {count}")));
        let Some(to) = from
            .is_dir()
            .then(|| names.map(|name| self.mods().join(name)).find(|own| !own.exists()))
            .flatten()
        else {
            return;
        };
        let folders = (from.clone(), to.clone());
        if self.peek::<Settings>(Settings::FILE).is_some() {
            let (from, to) = folders.clone();
            self.update_later(Settings::FILE, move |own: &mut Settings| {
                let seats = own.players.iter_mut().map(|seat| &mut seat.car);
                follow_move(
                    [&mut own.race.track, &mut own.race.car, &mut own.tune]
                        .into_iter()
                        .chain(&mut own.own_tracks)
                        .chain(seats),
                    &from,
                    &to,
                );
            });
        }
        if self.peek::<Championships>(Championship::FILE).is_some() {
            self.update_later(
                Championship::FILE,
                move |Championships { latest, .. }: &mut Championships| {
                    let cars = latest.contenders.iter_mut().map(|own| &mut own.car);
                    follow_move(latest.tracks.iter_mut().chain(cars), &folders.0, &folders.1);
                },
            );
        }
        self.flush();
        if let Err(error) =
            std::fs::create_dir_all(self.mods()).and_then(|()| std::fs::rename(&from, &to))
        {
            self.messages.push(format!(
                "{}: move it to {} yourself, because {error}",
                from.display(),
                to.display()
            ));
        }
    }
}
