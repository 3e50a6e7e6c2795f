//! What an install's list of tracks says of each.

use podium_formats::list::ListedTrack;
use podium_model::ghost::TrackName;

use crate::Location;

/// Bits of a record's flags.
const SHOWN: u8 = 1;
const HAS_REVERSE: u8 = 2;

/// `CIRCUITS.BIN`, with the file of each record. It has no say over a track that it does not name.
#[derive(Debug, Clone, Default)]
pub struct Listing(pub(crate) Vec<(ListedTrack, Option<Location>)>);

impl Listing {
    fn record(&self, track: &Location) -> Option<&ListedTrack> {
        self.0.iter().find(|(_, file)| file.as_ref() == Some(track)).map(|(record, _)| record)
    }

    /// Of a usual race there.
    pub fn laps(&self, track: &Location) -> Option<u8> {
        self.record(track).map(|record| record.laps).filter(|&laps| laps > 0)
    }

    /// Whether the game's menus leave it out. A list that would hide all its tracks hides none.
    pub fn hides(&self, track: &Location) -> bool {
        self.record(track).is_some_and(|record| record.flags & SHOWN == 0)
            && self.0.iter().any(|(record, file)| file.is_some() && record.flags & SHOWN != 0)
    }

    /// Whether the game offers it forwards only.
    pub fn is_one_way(&self, track: &Location) -> bool {
        self.record(track).is_some_and(|record| record.flags & HAS_REVERSE == 0)
    }

    /// The track that a ghost names.
    pub fn track_named(&self, name: TrackName) -> Option<&Location> {
        let record = match name {
            TrackName::Index(index) => self.0.get(index),
            TrackName::Id(id, ..) => self.0.iter().find(|(record, _)| record.id == id),
            _ => None,
        };
        record?.1.as_ref()
    }

    /// How a ghost names a track. One that is not listed has the last id.
    pub fn name_of(&self, track: &Location, reverse: bool) -> TrackName {
        let (id, version) =
            self.record(track).map_or((u8::MAX, 0), |record| (record.id, record.version));
        TrackName::Id(id, version, reverse)
    }
}
