//! Races a driver of your own against the built-in ones, with no window.

use std::sync::Arc;

use bevy::prelude::*;
use podium_assets::Catalog;
use podium_race::{Progress, Rules};
use podium_sim::{Entrant, RaceSetup, Sim};
use podium_vehicle::{Controls, Motion};

fn main() -> Result {
    let catalog = Catalog::built_in();
    let (track, rules) = (Arc::new(catalog.tracks[0].location.track()?), Rules::default());
    let mut entrants = Vec::new();
    for (slot, driver) in track.roster(rules.difficulty).into_iter().enumerate() {
        let car = catalog.cars[slot].location.car()?;
        let spec = car.spec(&car.setup);
        // The computer leaves a human's controls alone.
        entrants.push(Entrant { driver, car: car.name(), spec, slot, is_human: slot == 0 });
    }
    entrants[0].driver.name = "Mine".into();
    let track_name = catalog.tracks[0].name.clone();
    let report = Sim::new(&RaceSetup { track_name, track, rules, entrants }).run_with(0.0, |sim| {
        *sim.get_mut(0) = decide(sim).unwrap_or_default();
    });
    for car in report.cars {
        println!("{}. {:<8} {:.2?}", car.position, car.driver, car.lap_times);
    }
    Ok(())
}

/// Steers for the nearest lane some way ahead, and lifts while it steers hard.
fn decide(sim: &Sim) -> Option<Controls> {
    let (motion, along) = (sim.get::<Motion>(0), sim.get::<Progress>(0).fix?.along);
    let lanes = sim.race().course().route.as_ref()?.lanes_at(along + 45.0);
    let sideways = lanes.map(|lane| (lane.point - motion.position).normalize().dot(motion.right()));
    let steer = 6.0 * sideways.min_by(|a, b| a.abs().total_cmp(&b.abs()))?;
    Some(Controls { throttle: if steer.abs() < 1.0 { 1.0 } else { 0.2 }, steer, ..default() })
}
