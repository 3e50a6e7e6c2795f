//! What the host decides.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};

use podium_catalog::{Catalog, Entry};
use podium_race::Rules;
use podium_sim::{Edits, MAX_CARS, PlanError};

use crate::DEFAULT_PORT;
use crate::limits::MAX_LAPS;

/// Why a game cannot be hosted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ServerError {
    #[error("{0}: that port is in use; pick another")]
    PortInUse(SocketAddr),
    #[error("{0}: nothing can listen there: {1}")]
    Bind(SocketAddr, io::Error),
    #[error(
        "{0}: a game that other machines can reach needs a password, unless it is open to anyone"
    )]
    Unprotected(SocketAddr),
    #[error("a race over a network has 1 to {MAX_LAPS} laps")]
    Laps,
    #[error("a game needs a track")]
    NoTrack,
    #[error(transparent)]
    Plan(#[from] PlanError),
}

/// Who can join, and what starts a race. They are fixed while a server runs.
#[derive(Debug, Clone)]
pub struct ServerOptions {
    /// Port 0 picks a free one.
    pub address: SocketAddr,
    /// Empty for none.
    pub password: String,
    /// Whether it may listen beyond the loopback address with no password.
    pub is_open: bool,
    /// When a race starts.
    pub start: StartRule,
    /// Whether each race's world holds a `Recording`.
    pub records: bool,
}

impl Default for ServerOptions {
    fn default() -> Self {
        Self {
            address: (Ipv4Addr::LOCALHOST, DEFAULT_PORT).into(),
            password: String::new(),
            is_open: false,
            start: StartRule::AllReady,
            records: false,
        }
    }
}

/// When a race starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StartRule {
    /// When everyone who has the track is ready.
    AllReady,
    /// When so many players are.
    Ready(usize),
    /// At [`Server::start_race`](crate::Server::start_race).
    ByHost,
}

/// What is raced.
#[derive(Debug, Clone)]
pub struct GameSettings {
    /// More than one make a championship.
    pub tracks: Vec<Entry>,
    /// Each race takes the next seed.
    pub rules: Rules,
    /// How many computer drivers fill the grid, as far as it has room.
    pub opponents: usize,
    /// Where the players start from, in a single race.
    pub first_slot: usize,
    /// For a player who names none.
    pub car: Entry,
    /// Made to every player's car.
    pub edits: Edits,
    /// Whether players may bring tunes of their own.
    pub allows_tunes: bool,
}

impl GameSettings {
    /// Single races on the first track, with a full grid.
    pub fn new(catalog: &Catalog) -> Self {
        Self {
            tracks: vec![catalog.tracks[0].clone()],
            rules: Rules::default(),
            opponents: MAX_CARS - 1,
            first_slot: 0,
            car: catalog.cars[0].clone(),
            edits: Edits::default(),
            allows_tunes: false,
        }
    }
}
