use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use podium_catalog::Catalog;
use podium_sim::replay::Replay;
use podium_view::View;

use crate::input::{Claim, Hands};
use crate::mode::Mode;
use crate::plan::{Field, Member, RacePlan};
use crate::replays;
use crate::store::{SavedGhost, Store};

/// A place at the screen.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Seat {
    pub hands: Hands,
    /// `None` follows the settings.
    pub manual_gears: Option<bool>,
}

/// All that a race is started from.
#[derive(Clone)]
pub struct Request {
    pub(crate) mode: Mode,
    pub(crate) plan: RacePlan,
    pub(crate) field: Field,
    /// Those of the first cars, or a spectator's.
    pub(crate) seats: Vec<Seat>,
    pub(crate) ghosts: Vec<Arc<SavedGhost>>,
    pub(crate) replay: Option<Arc<Replay>>,
    /// Of the championship, from 0.
    pub(crate) round: Option<usize>,
    pub(crate) view: Option<View>,
    /// Whether racing it again takes a new seed.
    pub(crate) draws_seeds: bool,
}

impl Request {
    /// The most that can share the screen.
    pub const MOST_PLAYERS: usize = 4;

    /// For one player or spectator.
    pub fn new(mode: Mode, plan: RacePlan) -> Self {
        Self {
            mode,
            plan: RacePlan { is_human: mode.has_player(), ..plan },
            field: Field::default(),
            seats: vec![Seat {
                hands: Hands { seat: 0, claim: Claim::Anything, takes_any: false },
                manual_gears: None,
            }],
            ghosts: Vec::new(),
            replay: None,
            round: None,
            view: None,
            draws_seeds: false,
        }
    }

    /// Splits the screen between players in the plan's car. Pads take the seats in the order in
    /// which they were connected, and the keyboard takes the next.
    pub fn with_players(mut self, count: usize) -> Self {
        if count > 1 {
            let seats = 0..count.min(Self::MOST_PLAYERS);
            let player = |seat: usize| {
                Member::player(
                    format!("Player {}", seat + 1),
                    self.plan.car.clone(),
                    self.plan.garage,
                )
            };
            self.field.members = seats.clone().map(player).collect();
            self.seats = seats
                .map(|seat| Seat {
                    hands: Hands { seat, claim: Claim::Nothing, takes_any: true },
                    manual_gears: None,
                })
                .collect();
        }
        self
    }

    /// Fails if the replay's track or one of its cars is missing.
    pub(crate) fn to_show(
        replay: Arc<Replay>,
        file: Option<&Path>,
        catalog: &Catalog,
        store: &Store,
    ) -> Result<Self> {
        let (track, cars) = replays::find_files(&replay, file, catalog, store)?;
        let mut plan =
            RacePlan { track, car: cars[0].clone(), opponents: 0, ..RacePlan::new(catalog) };
        plan.rules.laps = replay.report.laps;
        plan.rules.reverse = replay.reverse;
        let mut request = Self::new(Mode::Watch, plan);
        for (car, report) in cars.into_iter().zip(&replay.report.cars) {
            request.field.members.push(Member {
                is_human: false,
                ..Member::player(crate::text::plain(&report.driver), car, None)
            });
        }
        Ok(Self { replay: Some(replay), ..request })
    }
}
