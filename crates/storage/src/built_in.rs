//! Laps of the built-in tracks that format version 1 stored on another platform.
//!
//! It knew a track by its bits, which followed the platform's maths and cannot be worked out again.
//! But a lap says how far along the route each of its points is, and that fits only its own track.

use podium_catalog::{Catalog, Entry};
use podium_model::Fingerprint;
use podium_model::track::SAME_ROUTE;

use crate::records::{Record, RecordKey, Records};
use crate::saved_ghost::SavedGhost;
use crate::store::Store;
use podium_sim::Ghost;

/// That of the built-in track which a lap follows, among those of a name if one is known.
pub(crate) fn track_of(lap: &Ghost, reverse: bool, name: Option<&str>) -> Option<Fingerprint> {
    let fits = |entry: Entry| {
        let track = entry.location.track().ok()?;
        let route = track.course(reverse).ok()?.route.as_ref()?;
        (lap.frames.len() > 1 && lap.follows(route, SAME_ROUTE)).then(|| track.fingerprint())
    };
    let is_named = |entry: &Entry| name.is_none_or(|name| name == entry.name);
    Catalog::built_in().tracks.into_iter().filter(is_named).find_map(fits)
}

fn ghost_files(key: &RecordKey) -> [String; 3] {
    [key.ghost_file(), key.ghost_file_of_kind(true), key.ghost_file_of_kind(false)]
}

impl Store {
    /// Moves such records to their tracks' identities. Each is looked at once. The old one goes
    /// last, so a kill at any moment loses nothing.
    pub fn adopt_built_in_records(&mut self, catalog: &Catalog) {
        let all = self.peek::<Records>(Records::FILE).unwrap_or_default().records;
        for (key, record) in all.into_iter().filter(|(key, own)| own.may_be_foreign(key)) {
            let Some(ghost) = self.peek::<SavedGhost>(&key.ghost_file()) else { continue };
            match owner(&key, &record, &ghost.lap, catalog) {
                Some(track) => self.move_record(key, record, &track),
                None => self.update_later(Records::FILE, move |stored: &mut Records| {
                    stored.records.entry(key).and_modify(|own| own.is_checked = true);
                }),
            }
        }
    }

    fn move_record(&mut self, old: RecordKey, record: Record, track: &Fingerprint) {
        let new = old.on_track(track);
        for (from, to) in ghost_files(&old).iter().zip(ghost_files(&new)) {
            if let Some(ghost) = self.peek::<SavedGhost>(from) {
                self.keep_if_faster(&to, SavedGhost { fingerprint: Some(track.clone()), ..ghost });
            }
        }
        let (moved, gone) = (Records { records: [(new.clone(), record)].into() }, old.clone());
        self.flush();
        if self.peek::<SavedGhost>(&new.ghost_file()).is_some() {
            self.update_later(Records::FILE, move |stored: &mut Records| {
                stored.merge(&moved);
                stored.records.remove(&gone);
            });
        }
    }
}

/// An edited copy may have the same route, and keeps its own records.
fn owner(key: &RecordKey, record: &Record, lap: &Ghost, catalog: &Catalog) -> Option<Fingerprint> {
    let ((stored, reverse, _), name) =
        (key.parts(), record.note.as_ref().map(|own| own.track.as_str()));
    let track = track_of(lap, reverse, name).filter(|track| track != stored)?;
    let has_it = |entry: &Entry| {
        entry.location.on_disk().is_some()
            && name.is_none_or(|name| entry.name.starts_with(name))
            && catalog.read_track(&entry.location).is_ok_and(|own| own.fingerprint() == stored)
    };
    (!catalog.tracks.iter().any(has_it)).then_some(track)
}
