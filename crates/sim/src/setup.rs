use std::sync::Arc;

use bevy::prelude::*;
use podium_driver::{Autopilot, Driver};
use podium_model::car::Spec;
use podium_model::track::{Opponent, Track};
use podium_race::{Human, Race, Racer, Rules};

/// One car of a race.
#[derive(Debug, Clone)]
pub struct Entrant {
    /// Who drives when the computer does.
    pub driver: Opponent,
    /// The name of its model.
    pub car: String,
    /// Its physics.
    pub spec: Spec,
    /// On the grid, from 0.
    pub slot: usize,
    /// Whether the computer leaves its controls alone.
    pub is_human: bool,
}

/// All that decides a race. It is plain data, so it can be sent to another thread.
#[derive(Clone)]
pub struct RaceSetup {
    /// For the report.
    pub track_name: String,
    /// Where it is.
    pub track: Arc<Track>,
    /// How it is run.
    pub rules: Rules,
    /// In order of car number.
    pub entrants: Vec<Entrant>,
}

impl RaceSetup {
    /// Starts the race in a world that holds the track's beacons and props. Returns the cars.
    pub fn start(&self, world: &mut World) -> Vec<Entity> {
        podium_race::begin(world, self.track.clone(), self.rules);
        self.enter(world)
    }

    /// Puts the cars on the grid of a race that has begun, and returns them.
    pub fn enter(&self, world: &mut World) -> Vec<Entity> {
        let enter = |(number, entrant): (usize, &Entrant)| {
            let racer =
                Racer { number, driver: entrant.driver.name.clone(), car: entrant.car.clone() };
            let car = podium_race::enter(world, racer, entrant.spec.clone(), entrant.slot);
            let driver = Driver::new(world.resource::<Race>(), number, entrant.driver.clone());
            world.entity_mut(car).insert(driver);
            if entrant.is_human {
                world.entity_mut(car).insert(Human);
            } else {
                world.entity_mut(car).insert(Autopilot);
            }
            car
        };
        self.entrants.iter().enumerate().map(enter).collect()
    }
}
