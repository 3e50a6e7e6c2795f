//! What goes over the reliable stream.

use podium_race::{RaceEvent, Rules};
use podium_sim::{MAX_CARS, Report};
use serde::{Deserialize, Serialize};

use super::lobby::{self, FileRef, Lobby, MemberId, Seat};
use super::text::{Line, Name};
use super::{Message, Reason};
use crate::limits::{MAX_LAPS, MAX_OFFERED_CARS, MAX_SEATS};

/// No time in a race is longer, in seconds.
const MAX_SECONDS: f64 = 1e5;

/// From a client.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ToServer {
    /// Who sits at this machine. It is the first message, and later ones change their cars.
    Seats(Vec<Seat>),
    /// Whether it has come by a track.
    Track(FileRef, bool),
    /// Whether they want to race.
    Ready(bool),
    /// It can show the race of this number.
    Loaded(u8),
    /// For everyone.
    Chat(Line),
}

impl Message for ToServer {
    fn is_valid(&self) -> bool {
        !matches!(self, Self::Seats(seats) if !lobby::are_valid(seats))
    }
}

/// One car of a race.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    /// The name that is shown.
    pub driver: Name,
    /// For its looks.
    pub car: FileRef,
    /// Every parameter, in the order of `PARAMETERS`.
    pub values: Vec<f64>,
    /// The centre and the half extents of its body.
    pub hull: [[f32; 3]; 2],
    /// On the grid, from 0.
    pub slot: u8,
    /// Whether a player has it.
    pub is_player: bool,
    /// Whether it differs from its file by more than the garage.
    pub is_tuned: bool,
}

/// A race, of the entrants that have been sent since the last.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Start {
    /// Its number.
    pub race: u8,
    /// Where.
    pub track: FileRef,
    /// How.
    pub rules: Rules,
    /// The numbers of this client's cars, by seat. None for one that watches.
    pub own_cars: Vec<u8>,
}

/// What the server has counted for a car. Times are in seconds.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum News {
    /// A lap, with its time.
    Lap(f64),
    /// A split, from the start of the lap.
    Split(f64),
    /// The finish, with the total time.
    Finish(f64),
    /// It was put back on the road.
    Respawn,
}

impl News {
    /// `None` for what each client sees by itself.
    pub fn of(event: RaceEvent) -> Option<Self> {
        match event {
            RaceEvent::Lap { time, .. } => Some(Self::Lap(time)),
            RaceEvent::Split { time, .. } => Some(Self::Split(time)),
            RaceEvent::Finish { time } => Some(Self::Finish(time)),
            RaceEvent::Respawn => Some(Self::Respawn),
            _ => None,
        }
    }
}

/// How a client's controls reached the server, from the green light on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputCounts {
    /// One for each tick in which the player had the car.
    pub inputs: u32,
    /// Those that were not there in time.
    pub late_inputs: u32,
}

/// From the server.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the fields' names say it")]
pub enum ToClient {
    /// The first message, with the cars on offer.
    Welcome { member: MemberId, cars: Vec<Name> },
    /// Whenever it changes.
    Lobby(Lobby),
    /// From a player, or with no name from the server.
    Chat(Option<Name>, Line),
    /// The car of this number in the next [`Self::Start`].
    Entrant(u8, Entrant),
    /// A race is to be loaded.
    Start(Start),
    /// A car's laps so far, for a client that has just loaded the race.
    Laps { car: u8, times: Vec<f64>, finished: Option<f64> },
    /// As it happens.
    News { car: u8, news: News },
    /// The race is over.
    Results(Report, InputCounts),
    /// The last message.
    Farewell(Reason),
}

fn are_times<'a>(times: impl IntoIterator<Item = &'a f64>) -> bool {
    times.into_iter().all(|time| (0.0..MAX_SECONDS).contains(time))
}

fn are_laps(times: &[f64], total: Option<f64>) -> bool {
    times.len() <= MAX_LAPS as usize && are_times(times.iter().chain(&total))
}

impl Message for ToClient {
    fn is_valid(&self) -> bool {
        match self {
            Self::Welcome { cars, .. } => (1..=MAX_OFFERED_CARS).contains(&cars.len()),
            Self::Lobby(lobby) => lobby.is_valid(),
            Self::Entrant(number, entrant) => {
                usize::from(entrant.slot.max(*number)) < MAX_CARS
                    && entrant.car.is_valid()
                    && entrant.values.iter().all(|value| value.is_finite())
                    && entrant.hull.as_flattened().iter().all(|length| length.is_finite())
            }
            Self::Start(start) => {
                start.track.is_valid()
                    && lobby::can_be_raced(&start.rules)
                    && start.own_cars.len() <= MAX_SEATS
                    && start.own_cars.is_sorted_by(|a, b| a < b)
            }
            Self::Laps { times, finished, .. } => are_laps(times, *finished),
            Self::News {
                news: News::Lap(time) | News::Split(time) | News::Finish(time), ..
            } => are_times([time]),
            Self::Results(report, _) => {
                report.cars.len() <= MAX_CARS
                    && are_times([&report.simulated_seconds, &report.wall_seconds])
                    && report.cars.iter().all(|car| {
                        are_laps(&car.lap_times, car.total_time)
                            && car.top_speed_kmh.is_finite()
                            && (1..=report.cars.len()).contains(&car.position)
                    })
            }
            Self::Chat(..) | Self::News { .. } | Self::Farewell(_) => true,
        }
    }
}
