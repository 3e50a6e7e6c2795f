use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use podium_catalog::Catalog;
use podium_net::Grid;
use podium_race::Rules;
use podium_sim::RacePlan;
use podium_sim::replay::Replay;
use podium_sim::{CarReport, Participant, Role};
use podium_storage::{SavedGhost, Store, replays};
use podium_view::View;

use crate::common::mode::Mode;
use crate::input::{Claim, PlayerDevices};

/// A place at the screen.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Seat {
    /// The number of the car that it drives, or first follows.
    pub car: usize,
    pub player_devices: PlayerDevices,
    /// `None` follows the settings.
    pub manual_gears: Option<bool>,
}

/// A race, and who is at the screen for it.
#[derive(Clone)]
pub struct Request {
    /// What it is run for.
    pub mode: Mode,
    /// The race.
    pub plan: RacePlan,
    pub(crate) seats: Vec<Seat>,
    pub(crate) ghosts: Vec<Arc<SavedGhost>>,
    pub(crate) replay: Option<Arc<Replay>>,
    /// For a race that a server runs.
    pub(crate) grid: Option<Arc<Grid>>,
    /// Of the championship, from 0.
    pub(crate) round: Option<usize>,
    pub(crate) view: Option<View>,
    /// Whether racing it again takes a new seed.
    pub(crate) draws_seeds: bool,
}

impl Request {
    /// The most that can share the screen.
    pub const MAX_PLAYERS: usize = 4;

    /// Each participant but a rival gets a seat, as a player or a spectator by the mode. In split
    /// screen, pads take the seats in the order in which they were connected, and then the keyboard.
    pub fn new(mode: Mode, mut plan: RacePlan) -> Self {
        let all = plan.participants.iter_mut().enumerate();
        let seated: Vec<_> =
            all.filter(|(_, own)| own.role != Role::Rival).take(Self::MAX_PLAYERS).collect();
        let (is_split, mut seats) = (seated.len() > 1, Vec::new());
        for (seat, (car, own)) in seated.into_iter().enumerate() {
            own.role = if mode.has_player() { Role::Player } else { Role::StandIn };
            own.name = own.name.take().or_else(|| is_split.then(|| format!("Player {}", seat + 1)));
            let claim = if is_split { Claim::Nothing } else { Claim::Anything };
            seats.push(Seat {
                car,
                player_devices: PlayerDevices { seat, claim, takes_any: is_split },
                manual_gears: None,
            });
        }
        Self {
            mode,
            plan,
            seats,
            ghosts: Vec::new(),
            replay: None,
            grid: None,
            round: None,
            view: None,
            draws_seeds: false,
        }
    }

    /// The number of the first seat's car, which is the one that the lab and the medals are for.
    pub(crate) fn own_car(&self) -> usize {
        self.seats.first().map_or(0, |seat| seat.car)
    }

    /// Who has that car.
    pub fn own(&self) -> &Participant {
        &self.plan.participants[self.own_car()]
    }

    pub(crate) fn own_mut(&mut self) -> &mut Participant {
        let number = self.own_car();
        &mut self.plan.participants[number]
    }

    /// Fails if the replay's track or one of its cars is missing.
    pub(crate) fn to_show(
        replay: Arc<Replay>,
        file: Option<&Path>,
        catalog: &Catalog,
        store: &Store,
    ) -> Result<Self> {
        let (track, cars) = replays::find_files(&replay, file, catalog, store)?;
        let participant = |(slot, (car, report)): (usize, (_, &CarReport))| Participant {
            name: Some(crate::common::text::plain(&report.driver)),
            slot,
            // The spectator has one seat.
            ..Participant::new(if slot == 0 { Role::StandIn } else { Role::Rival }, car)
        };
        let plan = RacePlan {
            track,
            rules: Rules { laps: replay.report.laps, reverse: replay.reverse, ..Rules::default() },
            participants: cars
                .into_iter()
                .zip(&replay.report.cars)
                .enumerate()
                .map(participant)
                .collect(),
            opponents: 0,
            opponents_cars: Vec::new(),
        };
        Ok(Self { replay: Some(replay), ..Self::new(Mode::Watch, plan) })
    }
}
