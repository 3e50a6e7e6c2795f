//! The one description of a race, which the command line, the menus and a championship all make.

use podium_catalog::{Catalog, Entry, LoadError, Location};
use podium_model::car::{Assignment, Car, GARAGE, Setup, TuneError};
use podium_race::Rules;

/// As many as a grid holds.
pub const MAX_CARS: usize = 8;
/// For a race that is never finished.
pub const ENDLESS_LAPS: u32 = 9999;
/// That of the computer in a player's car.
pub(crate) const STAND_IN_SKILL: i32 = 3;

/// Why a plan cannot be raced.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum PlanError {
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error("{track}: the reverse race is unavailable: {reason}")]
    NoReverse { track: Location, reason: String },
    #[error("{file}: {cause}")]
    Tune { file: Location, cause: TuneError },
    #[error("--set: {0}")]
    Set(TuneError),
    #[error("a race needs a participant")]
    Empty,
}

/// Changes to a car, applied in this order.
#[derive(Debug, Clone, Default)]
pub struct Edits {
    /// A tune's file.
    pub tune: Option<Location>,
    /// Those of `--set`.
    pub sets: Vec<Assignment>,
}

impl Edits {
    /// The values of `base`, changed.
    pub fn apply(&self, car: &Car, base: &Setup) -> Result<Setup, PlanError> {
        let mut setup = base.clone();
        if let Some(file) = &self.tune {
            file.tune()?
                .apply(&mut setup, &car.name())
                .map_err(|cause| PlanError::Tune { file: file.clone(), cause })?;
        }
        self.sets.iter().try_for_each(|set| set.apply(&mut setup)).map_err(PlanError::Set)?;
        Ok(setup)
    }
}

/// Who drives a participant's car.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A person.
    Player,
    /// The computer, with the car set up as for a person.
    StandIn,
    /// The computer, with a temper from the track's roster and a garage of its own choosing.
    Rival,
}

/// A car that a plan names.
#[derive(Debug, Clone)]
pub struct Participant {
    /// Who drives it.
    pub role: Role,
    /// Without one, it goes by its role.
    pub name: Option<String>,
    /// Its model.
    pub car: Entry,
    /// The five settings, when they are not the file's.
    pub garage: Option<[u8; 5]>,
    /// Made after the garage's.
    pub edits: Edits,
    /// On the grid, from 0.
    pub slot: usize,
    /// The computer's, from 0 to 5.
    pub skill: i32,
}

impl Participant {
    /// On the pole, in a car as its file has it.
    pub fn new(role: Role, car: Entry) -> Self {
        Self {
            role,
            name: None,
            car,
            garage: None,
            edits: Edits::default(),
            slot: 0,
            skill: STAND_IN_SKILL,
        }
    }

    /// The car's values as it leaves the garage.
    pub fn stock(&self, car: &Car) -> Setup {
        let mut setup = car.setup.clone();
        for (key, setting) in GARAGE.iter().zip(self.garage.into_iter().flatten()) {
            setup.set_nearest(key, setting.into());
        }
        setup
    }
}

/// What a user chose to race. [`Self::read`] makes a [`Lineup`](crate::Lineup) of it.
#[derive(Debug, Clone)]
pub struct RacePlan {
    /// Where.
    pub track: Entry,
    /// Laps, direction, difficulty, damage and seed.
    pub rules: Rules,
    /// They have the first car numbers.
    pub participants: Vec<Participant>,
    /// How many more come from the track's roster, as far as the grid has room.
    pub opponents: usize,
    /// The car of each of those, where it is not the one that the roster gives.
    pub opponents_cars: Vec<Option<Entry>>,
}

impl RacePlan {
    /// Three laps of the first track, by a stand-in in the first car and seven opponents.
    pub fn new(catalog: &Catalog) -> Self {
        Self {
            track: catalog.tracks[0].clone(),
            rules: Rules::default(),
            participants: vec![Participant::new(Role::StandIn, catalog.cars[0].clone())],
            opponents: MAX_CARS - 1,
            opponents_cars: Vec::new(),
        }
    }

    /// Puts the participants side by side, from a slot back, or from as near to it as there is room.
    pub fn start_from(&mut self, slot: usize) {
        let first = slot.min(MAX_CARS.saturating_sub(self.participants.len()));
        self.participants.iter_mut().zip(first..).for_each(|(own, slot)| own.slot = slot);
    }

    /// Draws a seed that is short enough to be typed.
    pub fn reseed(&mut self) {
        self.rules.seed = fastrand::u64(1..1_000_000);
    }

    /// Its track, and its participants' cars and tunes.
    pub fn files(&self) -> impl Iterator<Item = &Location> {
        let own = self
            .participants
            .iter()
            .flat_map(|own| [&own.car.location].into_iter().chain(&own.edits.tune));
        [&self.track.location].into_iter().chain(own)
    }
}
