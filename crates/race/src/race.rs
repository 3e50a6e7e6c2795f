//! A race and its clock.

use std::sync::Arc;

use bevy::prelude::*;
use podium_model::track::{Course, Difficulty, Track};
use podium_vehicle::{STEP_RATE, Vehicle};
use serde::{Deserialize, Serialize};

/// In seconds, as in POD.
pub const COUNTDOWN: f32 = 5.5;

/// What a knock wears.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum DamageMode {
    /// Nothing.
    Off,
    /// The whole body evenly.
    Global,
    /// The zone that takes it.
    Sector,
}

impl DamageMode {
    /// From the two switches that POD has.
    pub fn of(is_on: bool, is_global: bool) -> Self {
        match (is_on, is_global) {
            (false, _) => Self::Off,
            (_, true) => Self::Global,
            _ => Self::Sector,
        }
    }
}

/// How a race is run. On a track's entity, it applies to the race there.
#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// To the finish.
    pub laps: u32,
    /// Whether the track is raced the other way round.
    pub reverse: bool,
    /// Of the computer's drivers.
    pub difficulty: Difficulty,
    /// How knocks do harm.
    pub damage: DamageMode,
    /// The same one gives the same race.
    pub seed: u64,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            laps: 3,
            reverse: false,
            difficulty: Difficulty::Medium,
            damage: DamageMode::Sector,
            seed: 0,
        }
    }
}

/// Present while a race is on.
#[derive(Resource, Clone)]
pub struct Race {
    /// Where it is.
    pub track: Arc<Track>,
    /// How it is run.
    pub rules: Rules,
    /// Since the countdown began.
    pub steps: u64,
}

impl Race {
    /// The direction that is raced.
    pub fn course(&self) -> &Course {
        self.track.course(self.rules.reverse).unwrap_or(self.track.forward())
    }

    /// Seconds since the green light, and negative before it.
    pub fn time(&self) -> f64 {
        self.steps as f64 / STEP_RATE - f64::from(COUNTDOWN)
    }

    /// Random numbers of one car's own, so that the order in which cars are handled never matters.
    pub fn random_for(&self, car: usize, purpose: u64) -> fastrand::Rng {
        let mixed = [car as u64, purpose]
            .into_iter()
            .fold(self.rules.seed, |seed, part| fastrand::Rng::with_seed(seed).u64(..) ^ part);
        fastrand::Rng::with_seed(mixed).fork()
    }
}

/// While it is a resource, a server counts the laps, the damage, the respawns and the standings.
/// Here the cars only run the beacons' other events, and tell of their hits and tally them.
#[derive(Resource)]
pub struct RemoteRules;

/// While a car has this, a person is at its controls.
#[derive(Component, Debug, Clone, Copy, Default)]
pub struct Human;

/// Marks what [`end`](crate::end) removes.
#[derive(Component, Reflect, Default)]
#[reflect(Component)]
pub struct InRace;

pub(crate) fn tick(mut race: ResMut<Race>, mut cars: Query<&mut Vehicle>) {
    race.steps += 1;
    let held = race.time() < 0.0;
    for mut vehicle in &mut cars {
        vehicle.held = held;
    }
}

/// A car that takes part.
#[derive(Component, Debug, Clone)]
#[require(InRace)]
pub struct Racer {
    /// From 0, and different for each car.
    pub number: usize,
    /// The name that is shown.
    pub driver: String,
    /// That of its model.
    pub car: String,
}
