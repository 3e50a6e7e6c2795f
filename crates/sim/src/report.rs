use std::collections::BTreeMap;

use bevy::prelude::*;
use podium_race::{Laps, Race, Racer, Standing, Tally, UnknownEvents};
use serde::Serialize;

/// The outcome of a race. Times are in seconds.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Report {
    pub track: String,
    pub laps: u32,
    pub steps: u64,
    pub simulated_seconds: f64,
    /// Of the stepping alone.
    pub wall_seconds: f64,
    /// In order of car number.
    pub cars: Vec<CarReport>,
    /// How often each event that Podium does not know was run.
    pub unknown_events: BTreeMap<String, u64>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct CarReport {
    pub driver: String,
    pub car: String,
    pub position: usize,
    pub finished: bool,
    pub total_time: Option<f64>,
    pub lap_times: Vec<f64>,
    pub top_speed_kmh: f32,
    pub respawns: u32,
    pub wall_hits: u32,
    /// Against other cars and loose props.
    pub knocks: u32,
    pub pit_stops: u32,
}

impl Report {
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
        let name = |kind: usize| race.track.file.world.event_types[kind].name.to_string();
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
                .map(|(&kind, &count)| (name(kind), count))
                .collect(),
        }
    }
}
