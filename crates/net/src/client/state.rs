//! What a client knows of its game, and what it makes of the server's messages.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;
use podium_catalog::Catalog;
use podium_driver::Autopilot;
use podium_sim::{RaceSetup, Report, Sim};
use quinn::Connection;

use super::downloads::Downloads;
use super::grid::Grid;
use super::remote::{self, RemoteRace};
use super::scoring;
use crate::files::{FileError, Kind, Library};
use crate::protocol::{
    Entrant, FileRef, InputCounts, Line, Lobby, MemberId, Name, Reason, Seat, Start, ToClient,
    ToServer,
};
use crate::transport::{Link, LinkEvent, stream};

/// Where to join, and as whom.
#[derive(Debug, Clone)]
pub struct ClientOptions {
    /// An address or a name, with or without a port.
    pub address: String,
    /// Empty for none.
    pub password: String,
    /// One for each player at this machine.
    pub seats: Vec<Seat>,
    /// The folder for the mods that are sent.
    pub cache: PathBuf,
}

/// What a client's owner is to show, or to act on.
#[derive(Debug)]
pub enum ClientEvent {
    /// From a player, or with no name from the server.
    Chat(Option<Name>, Line),
    /// This machine can neither race nor watch on a track.
    LacksTrack(Name, FileError),
    /// A race is to be loaded.
    Race(Box<Grid>),
    /// It is over.
    Results(Report, InputCounts),
    /// The last.
    Disconnected(Reason),
}

/// One machine in a game. Call [`Self::poll`] in each frame. Dropping it leaves the game.
pub struct Client {
    /// `None` until the server has let it in.
    pub lobby: Option<Lobby>,
    /// This machine's, among the lobby's players.
    pub member: MemberId,
    /// Those that the server offers.
    pub cars: Vec<Name>,
    downloads: Downloads,
    connection: Option<Connection>,
    link: Link,
    /// The last track of which the server has been told.
    reported: Option<FileRef>,
    entrants: Vec<Entrant>,
    /// The race that is on, and whether its files are still being looked for.
    start: Option<(Start, bool)>,
}

impl Client {
    /// It returns at once. A refusal comes as [`ClientEvent::Disconnected`].
    pub fn connect(options: ClientOptions, catalog: Catalog) -> io::Result<Self> {
        let link = Link::open(options.address, options.password)?;
        link.send(ToServer::Seats(options.seats));
        let downloads = Downloads::new(Library { catalog, cache: options.cache });
        let (lobby, member, cars, connection, reported, entrants, start) = default();
        Ok(Self { lobby, member, cars, downloads, connection, link, reported, entrants, start })
    }

    /// For the next race. Their names and their number stay.
    pub fn set_seats(&self, seats: Vec<Seat>) {
        self.link.send(ToServer::Seats(seats));
    }

    /// It lasts for one race, and counts once the track is here.
    pub fn set_ready(&self, is_ready: bool) {
        self.link.send(ToServer::Ready(is_ready));
    }

    /// To everyone.
    pub fn say(&self, text: &str) {
        self.link.send(ToServer::Chat(Line::new(text)));
    }

    /// To the server and back.
    pub fn round_trip(&self) -> Duration {
        self.connection.as_ref().map_or(Duration::ZERO, Connection::rtt)
    }

    /// The mod that is being sent, and how much of it has come, from 0 to 1.
    pub fn download(&self) -> Option<(&Name, f32)> {
        self.downloads.progress()
    }

    /// Makes a world follow the server. It needs [`plugin`](crate::plugin), and `cars` are the setup's in it.
    pub fn enter(&self, grid: &Grid, setup: &RaceSetup, world: &mut World, cars: &[Entity]) {
        let Some(connection) = self.connection.clone() else { return };
        for &car in cars {
            world.entity_mut(car).remove::<Autopilot>();
        }
        RemoteRace::insert(
            world,
            grid.number,
            setup,
            (cars.into(), grid.own_cars.clone()),
            connection,
        );
        let is_on = self.start.as_ref().is_some_and(|(start, _)| start.race == grid.number);
        world.resource_mut::<RemoteRace>().is_over = !is_on;
        self.link.send(ToServer::Loaded(grid.number));
    }

    /// As [`Self::enter`], in a world with no window.
    pub fn enter_sim(&self, grid: &Grid, setup: &RaceSetup) -> Sim {
        let mut sim = Sim::new(setup);
        remote::add_systems(&mut sim.world.resource_mut());
        self.enter(grid, setup, &mut sim.world, &sim.cars);
        sim
    }

    /// Takes in all that has come. `world` is the one that has entered the race, if any has.
    pub fn poll(&mut self, world: &mut World) -> Vec<ClientEvent> {
        let mut events = Vec::new();
        for event in self.link.take_events() {
            match event {
                LinkEvent::Connected(connection) => self.connection = Some(connection),
                LinkEvent::Message(message) => match self.hear(message, world) {
                    Ok(event) => events.extend(event),
                    Err(reason) => {
                        self.connection.iter().for_each(|own| _ = stream::close(own, reason));
                        events.push(self.disconnected(reason, world));
                        return events;
                    }
                },
                LinkEvent::Snapshot(snapshot, at) => {
                    if let Some(mut race) = world.get_resource_mut::<RemoteRace>() {
                        race.receive(snapshot, at);
                    }
                }
                LinkEvent::Closed(reason) => events.push(self.disconnected(reason, world)),
            }
        }
        self.fetch_files();
        events.extend(self.report_track());
        events.extend(self.complete_grid().map(|grid| ClientEvent::Race(Box::new(grid))));
        events
    }

    fn disconnected(&mut self, reason: Reason, world: &mut World) -> ClientEvent {
        self.connection = None;
        self.end_race(world);
        ClientEvent::Disconnected(reason)
    }

    fn end_race(&mut self, world: &mut World) -> Option<Start> {
        world.get_resource_mut::<RemoteRace>().into_iter().for_each(|mut race| race.is_over = true);
        self.start.take().map(|(start, _)| start)
    }

    fn hear(
        &mut self,
        message: ToClient,
        world: &mut World,
    ) -> Result<Option<ClientEvent>, Reason> {
        let is_live = world.get_resource::<RemoteRace>().is_some_and(|race| !race.is_over);
        match message {
            ToClient::Welcome { member, cars } => (self.member, self.cars) = (member, cars),
            ToClient::Lobby(lobby) => self.lobby = Some(lobby),
            ToClient::Chat(name, line) => return Ok(Some(ClientEvent::Chat(name, line))),
            ToClient::Entrant(number, entrant) => {
                self.entrants.truncate(number.into());
                if self.entrants.len() != usize::from(number) || self.start.is_some() {
                    return Err(Reason::BadMessage);
                }
                self.entrants.push(entrant);
            }
            ToClient::Start(start) => {
                let last = start.own_cars.last().copied().unwrap_or(0);
                if usize::from(last) >= self.entrants.len() || self.start.is_some() {
                    return Err(Reason::BadMessage);
                }
                self.start = Some((start, true));
            }
            ToClient::Laps { car, times, finished } if is_live => {
                scoring::set_laps(world, car, times, finished)
            }
            ToClient::News { car, news } if is_live => scoring::add_news(world, car, news),
            ToClient::Results(mut report, counts) => {
                if report.cars.len() != self.entrants.len() {
                    return Err(Reason::BadMessage);
                } else if is_live {
                    scoring::set_results(world, &report);
                }
                // Only text that has been checked is passed on.
                report.track =
                    self.end_race(world).ok_or(Reason::BadMessage)?.track.name.to_string();
                report.unknown_events.clear();
                for (car, entrant) in report.cars.iter_mut().zip(&self.entrants) {
                    (car.driver, car.car) =
                        (entrant.driver.to_string(), entrant.car.name.to_string());
                }
                return Ok(Some(ClientEvent::Results(report, counts)));
            }
            ToClient::Laps { .. } | ToClient::News { .. } | ToClient::Farewell(_) => {}
        }
        Ok(None)
    }

    fn fetch_files(&mut self) {
        let Some(connection) = &self.connection else { return };
        let mut files =
            Vec::from_iter(self.lobby.iter().map(|own| (own.track.clone(), Kind::Track)));
        if let Some((start, true)) = &self.start {
            files.push((start.track.clone(), Kind::Track));
            files.extend(self.entrants.iter().map(|own| (own.car.clone(), Kind::Car)));
        }
        self.downloads.want(&files, connection, self.link.runtime());
    }

    fn report_track(&mut self) -> Option<ClientEvent> {
        let track = &self.lobby.as_ref()?.track;
        if self.reported.as_ref() == Some(track) {
            return None;
        }
        let outcome = self.downloads.outcome(track, Kind::Track)?;
        self.link.send(ToServer::Track(track.clone(), outcome.is_ok()));
        self.reported = Some(track.clone());
        outcome.err().map(|error| ClientEvent::LacksTrack(track.name.clone(), error))
    }

    fn complete_grid(&mut self) -> Option<Grid> {
        let (start, is_waiting) = self.start.as_mut().filter(|(_, is_waiting)| *is_waiting)?;
        let track = self.downloads.outcome(&start.track, Kind::Track)?.ok()?;
        let car = |own: &Entrant| self.downloads.outcome(&own.car, Kind::Car).map(Result::ok);
        let cars = self.entrants.iter().map(car).collect::<Option<_>>()?;
        *is_waiting = false;
        Some(Grid::new(start.clone(), self.entrants.clone(), track, cars))
    }
}
