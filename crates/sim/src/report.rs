use std::collections::BTreeMap;

use bevy::prelude::*;
use podium_race::{Laps, Race, Racer, Standing, Tally, UnknownEvents};
use serde::{Deserialize, Serialize};

/// The outcome of a race. Times are in seconds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// Its name.
    pub track: String,
    /// To the finish.
    pub laps: u32,
    /// Since the countdown began.
    pub steps: u64,
    /// What they come to.
    pub simulated_seconds: f64,
    /// Of the stepping alone.
    pub wall_seconds: f64,
    /// In order of car number.
    pub cars: Vec<CarReport>,
    /// How often each event that Podium does not know was run.
    pub unknown_events: BTreeMap<String, u64>,
}

/// One car's result. Times are in seconds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CarReport {
    /// The name that is shown.
    pub driver: String,
    /// That of its model.
    pub car: String,
    /// From 1.
    pub position: usize,
    /// Whether it did all the laps.
    pub finished: bool,
    /// If it did.
    pub total_time: Option<f64>,
    /// Of each completed lap.
    pub lap_times: Vec<f64>,
    /// With a wheel on the road.
    pub top_speed_kmh: f32,
    /// Asked for or not.
    pub respawns: u32,
    /// At over 3 m/s along the normal, and at most one a second.
    pub wall_hits: u32,
    /// Against other cars and loose props.
    pub knocks: u32,
    /// Visits in which it was repaired.
    pub pit_stops: u32,
}

impl Report {
    pub(crate) fn end_at(&mut self, steps: u64) {
        self.steps = steps;
        self.simulated_seconds = steps as f64 / podium_vehicle::STEP_RATE;
    }

    /// Of the race in a world, as it stands.
    pub fn of(world: &World, cars: &[Entity], track: &str, wall_seconds: f64) -> Self {
        let race = world.resource::<Race>();
        let report = |&car: &Entity| {
            let (racer, laps, standing, tally) =
                world.entity(car).get_components::<(&Racer, &Laps, &Standing, &Tally)>().ok()?;
            Some(CarReport {
                driver: racer.driver.clone(),
                car: racer.car.clone(),
                position: standing.position,
                finished: laps.finished.is_some(),
                total_time: laps.finished,
                lap_times: laps.times.clone(),
                top_speed_kmh: tally.top_speed_kmh,
                respawns: tally.respawns,
                wall_hits: tally.wall_hits,
                knocks: tally.knocks,
                pit_stops: tally.pit_stops,
            })
        };

        Self {
            track: track.into(),
            laps: race.rules.laps,
            steps: race.steps,
            simulated_seconds: race.steps as f64 / podium_vehicle::STEP_RATE,
            wall_seconds,
            cars: cars.iter().filter_map(report).collect(),
            unknown_events: world
                .resource::<UnknownEvents>()
                .0
                .iter()
                .map(|(&kind, &count)| (race.track.event_name(kind), count))
                .collect(),
        }
    }
}
