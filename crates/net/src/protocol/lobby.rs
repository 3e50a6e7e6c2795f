//! What everyone sees between the races.

use podium_race::Rules;
use podium_sim::MAX_CARS;
use serde::{Deserialize, Serialize};

use super::text::{Name, Text};
use crate::limits::{MAX_FILE, MAX_LAPS, MAX_SEATS, MAX_TUNE};

/// Of a file's bytes, by BLAKE3.
pub type Hash = [u8; 32];
/// Stands for one machine in a game.
pub type MemberId = u32;

/// A track's or a car's file. It never holds a path.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FileRef {
    /// As it is shown.
    pub name: Name,
    /// How to come by it.
    pub source: Source,
}

/// How to come by a file.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "their names say it")]
pub enum Source {
    /// Everyone has it.
    BuiltIn { stem: Name },
    /// It belongs to a copy of POD, and is never sent.
    Install { hash: Hash, size: u32 },
    /// The server sends it to whoever lacks it.
    Mod { hash: Hash, size: u32, extension: Text<3> },
}

impl FileRef {
    pub(super) fn is_valid(&self) -> bool {
        !matches!(self.source, Source::Mod { size, .. } if size > MAX_FILE)
    }
}

/// What one player asks for.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    /// The player's.
    pub name: Name,
    /// One of the server's cars. Empty for its first.
    pub car: Name,
    /// The five settings, when they are not the file's.
    pub garage: Option<[u8; 5]>,
    /// The text of a tune.
    pub tune: Option<String>,
}

pub(super) fn are_valid(seats: &[Seat]) -> bool {
    (1..=MAX_SEATS).contains(&seats.len())
        && seats.iter().all(|seat| seat.tune.as_ref().is_none_or(|tune| tune.len() <= MAX_TUNE))
}

pub(super) fn can_be_raced(rules: &Rules) -> bool {
    (1..=MAX_LAPS).contains(&rules.laps)
}

/// How far a machine is from racing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, Serialize, Deserialize)]
#[allow(missing_docs, reason = "their words say it")]
pub enum Status {
    #[strum(to_string = "getting track")]
    Fetching,
    #[strum(to_string = "lacks track")]
    LacksTrack,
    #[strum(to_string = "not ready")]
    NotReady,
    #[strum(to_string = "ready")]
    Ready,
    #[strum(to_string = "racing")]
    Racing,
    #[strum(to_string = "dropped out")]
    Gone,
}

/// One player in the lobby.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Player {
    /// The players of a split screen share it.
    pub member: MemberId,
    /// No other player has it.
    pub name: Name,
    /// That the server has granted.
    pub car: Name,
    /// Whether the car differs from its file by more than the garage.
    pub is_tuned: bool,
    /// The round trip, in milliseconds.
    pub ping: u16,
    /// Of the player's machine.
    pub status: Status,
}

/// A championship, as far as it has got.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// How many rounds have been raced.
    pub raced: u8,
    /// How many there are.
    pub rounds: u8,
    /// The drivers with their points, leader first.
    pub standings: Vec<(Name, u32)>,
}

/// The game as it stands.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    /// Of the race that is on, or else of the next.
    pub track: FileRef,
    /// Of the same race.
    pub rules: Rules,
    /// How many computer drivers fill the grid, as far as it has room.
    pub opponents: u8,
    /// Whether players may bring tunes.
    pub allows_tunes: bool,
    /// Whether a race is on.
    pub is_racing: bool,
    /// In the order in which they came.
    pub players: Vec<Player>,
    /// `None` for single races.
    pub championship: Option<Table>,
}

impl Lobby {
    pub(super) fn is_valid(&self) -> bool {
        self.track.is_valid()
            && can_be_raced(&self.rules)
            && self.players.len() <= MAX_CARS
            && self.championship.as_ref().is_none_or(|table| table.standings.len() <= MAX_CARS)
    }
}
