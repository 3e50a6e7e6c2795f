//! What a server holds, and its tick.

use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, Instant};

use podium_catalog::{Catalog, Entry};
use podium_race::Rules;
use podium_sim::Sim;
use podium_vehicle::STEP_RATE;

use super::championship::Season;
use super::members::{Arrival, Member};
use super::options::{GameSettings, ServerError, ServerOptions};
use super::race::{FinishedRace, ServerRace};
use super::seats::Cars;
use super::venue::Venue;
use crate::limits::MAX_LAPS;
use crate::protocol::{Lobby, MemberId, Player, STEPS_PER_TICK, Seat, ToClient};
use crate::transport::Listener;

/// After a longer stall the lost time is dropped, and the clients' clocks follow.
const MAX_CATCH_UP: Duration = Duration::from_millis(500);
/// In ticks: between two lobbies that differ, and between two that differ only in their pings.
const LOBBY_INTERVALS: [u32; 2] = [4, 60];
const MAX_ROUNDS: usize = 100;

/// What whoever runs a server may want to know.
pub enum ServerEvent {
    /// A line for the log, such as who came or went.
    Log(String),
    /// Why a race did not start, or a setting was not taken.
    Problem(String),
    /// Everyone has been sent its results.
    Finished(Box<FinishedRace>),
}

/// Call [`Self::tick`] over and over. Dropping it tells everyone that the game is closed.
pub struct Server {
    /// Before the listener, which waits for their farewells.
    pub(super) members: Vec<Member>,
    pub(super) arrivals: Vec<Arrival>,
    pub(super) listener: Listener,
    pub(super) options: ServerOptions,
    pub(super) settings: GameSettings,
    pub(super) catalog: Catalog,
    pub(super) venue: Venue,
    pub(super) cars: Cars,
    pub(super) season: Season,
    pub(super) race: Option<ServerRace>,
    pub(super) races_started: u64,
    pub(super) next_member: MemberId,
    pub(super) banned: Vec<IpAddr>,
    pub(super) events: Vec<ServerEvent>,
    /// The players as they were last sent, without their pings. `None` has the lobby sent anew.
    pub(super) sent: Option<Vec<Player>>,
    ticks_since_lobby: u32,
    next_tick: Instant,
}

fn check(settings: &GameSettings, catalog: &Catalog, cars: &mut Cars) -> Result<(), ServerError> {
    if !(1..=MAX_LAPS).contains(&settings.rules.laps) {
        return Err(ServerError::Laps);
    } else if !(1..=MAX_ROUNDS).contains(&settings.tracks.len()) {
        return Err(ServerError::NoTrack);
    }
    Ok(cars.grant(&Seat::default(), settings, catalog).map(drop)?)
}

impl Server {
    /// Reads the first track, and starts to listen.
    pub fn bind(
        options: ServerOptions,
        settings: GameSettings,
        catalog: Catalog,
    ) -> Result<Self, ServerError> {
        let (address, mut cars) = (options.address, Cars::default());
        if !address.ip().is_loopback() && options.password.is_empty() && !options.is_open {
            return Err(ServerError::Unprotected(address));
        }
        check(&settings, &catalog, &mut cars)?;
        let venue = Venue::read(&settings.tracks[0], &catalog)?;
        if settings.tracks.len() == 1 {
            venue.check(&settings.rules)?;
        }
        let listener = Listener::bind(address, options.password.clone()).map_err(|cause| {
            match cause.kind() {
                ErrorKind::AddrInUse => ServerError::PortInUse(address),
                _ => ServerError::Bind(address, cause),
            }
        })?;
        listener.share(venue.offer.shared().into_iter().collect());
        Ok(Self {
            members: Vec::new(),
            arrivals: Vec::new(),
            listener,
            options,
            settings,
            catalog,
            venue,
            cars,
            season: Season::default(),
            race: None,
            races_started: 0,
            next_member: 0,
            banned: Vec::new(),
            events: Vec::new(),
            sent: None,
            ticks_since_lobby: 0,
            next_tick: Instant::now(),
        })
    }

    /// With the port that it really has.
    pub fn address(&self) -> SocketAddr {
        self.listener.address
    }

    /// Whether a race is on, or is being loaded.
    pub fn is_racing(&self) -> bool {
        self.race.is_some()
    }

    /// Tells everyone that the game is closed. Returns any race that was on, as it stood.
    pub fn close(mut self) -> Option<FinishedRace> {
        self.race.take().map(|race| race.finished(self.venue.entry.clone()))
    }

    /// Other tracks start the championship anew. While a race is on, nothing changes.
    pub fn change(&mut self, settings: GameSettings) -> Result<(), ServerError> {
        if self.race.is_some() {
            return Ok(());
        }
        check(&settings, &self.catalog, &mut self.cars)?;
        if settings.tracks != self.settings.tracks {
            self.go_to(&settings.tracks[0])?;
            self.season = Season::default();
        }
        self.settings = settings;
        self.members.iter_mut().for_each(|member| member.is_stale = true);
        self.sent = None;
        Ok(())
    }

    pub(super) fn go_to(&mut self, track: &Entry) -> Result<(), ServerError> {
        if *track != self.venue.entry {
            self.venue = Venue::read(track, &self.catalog)?;
        }
        self.listener.share(self.venue.offer.shared().into_iter().collect());
        Ok(())
    }

    /// Waits for the next sixtieth of a second, and does all that is due. `observe` sees each step.
    pub fn tick(&mut self, mut observe: impl FnMut(&Sim)) -> Vec<ServerEvent> {
        std::thread::sleep(self.next_tick.saturating_duration_since(Instant::now()));
        if self.next_tick.elapsed() > MAX_CATCH_UP {
            self.next_tick = Instant::now();
        }
        self.next_tick += Duration::from_secs_f64(f64::from(STEPS_PER_TICK) / STEP_RATE);
        for event in self.listener.take_events() {
            self.hear(event);
        }
        self.admit();
        self.grant_cars();
        self.start_if_due();
        self.run_race(&mut observe);
        self.send_lobby();
        std::mem::take(&mut self.events)
    }

    /// A championship races forwards where a track has no other way.
    pub(super) fn next_rules(&self) -> Rules {
        let Rules { reverse, seed, .. } = self.settings.rules;
        let is_possible = self.settings.tracks.len() == 1 || self.venue.track.course(true).is_ok();
        let seed = seed.wrapping_add(self.races_started);
        Rules { reverse: reverse && is_possible, seed, ..self.settings.rules }
    }

    /// Everyone is told too.
    pub(super) fn log(&mut self, line: String) {
        self.members.iter().for_each(|member| member.tell(&line));
        self.events.push(ServerEvent::Log(line));
    }

    fn send_lobby(&mut self) {
        self.ticks_since_lobby += 1;
        if self.ticks_since_lobby < LOBBY_INTERVALS[0] {
            return;
        }
        let track = &self.venue.offer.file;
        let players: Vec<_> = self.members.iter().flat_map(|own| own.players(track)).collect();
        let plain = Some(players.iter().map(|own| Player { ping: 0, ..own.clone() }).collect());
        let has_new_pings = self.race.is_none() && self.ticks_since_lobby >= LOBBY_INTERVALS[1];
        if plain == self.sent && !has_new_pings {
            return;
        }
        (self.sent, self.ticks_since_lobby) = (plain, 0);
        let rounds = self.settings.tracks.len();
        let lobby = Lobby {
            track: track.clone(),
            rules: self.next_rules(),
            opponents: self.settings.opponents as u8,
            allows_tunes: self.settings.allows_tunes,
            is_racing: self.race.is_some(),
            players,
            championship: (rounds > 1).then(|| self.season.table(rounds)),
        };
        self.members.iter().for_each(|member| member.send(ToClient::Lobby(lobby.clone())));
    }
}
