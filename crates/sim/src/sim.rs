use std::time::Instant;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use podium_race::{Race, RaceNews};
use podium_vehicle::{RaceStep, Snapshot};

use crate::{Headway, RaceSetup, Report, Samples};

/// A race with no window and no asset server.
pub struct Sim {
    /// It holds the race.
    pub world: World,
    /// In order of car number.
    pub cars: Vec<Entity>,
    track_name: String,
}

impl Sim {
    /// At the start of the countdown.
    pub fn new(setup: &RaceSetup) -> Self {
        let mut app = App::new();
        app.add_plugins(crate::plugin);
        let mut world = std::mem::take(app.world_mut());
        podium_race::spawn_objects(&mut world, &setup.track, setup.rules.reverse, &default());
        Self { cars: setup.start(&mut world), world, track_name: setup.track_name.clone() }
    }

    /// Advances the race by one step.
    pub fn step(&mut self) {
        // There are no frames, after which old news would be dropped.
        self.world.resource_mut::<Messages<RaceNews>>().update();
        self.world.run_schedule(RaceStep);
    }

    /// The race as it stands.
    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot::take(&mut self.world)
    }

    /// From a snapshot of this race, or of another with the same setup.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        if self.race().steps == 0 {
            // In a world's first step all counts as changed, which makes the drivers plan anew.
            self.step();
        }
        snapshot.restore(&mut self.world);
    }

    /// Those that the last step took.
    pub fn samples(&self) -> &Samples {
        self.world.resource()
    }

    /// Its track, rules and clock.
    pub fn race(&self) -> &Race {
        self.world.resource()
    }

    /// A component that every car has.
    pub fn get<T: Component>(&self, car: usize) -> &T {
        self.world.get(self.cars[car]).expect("every car has this component")
    }

    /// The same, to be changed.
    pub fn get_mut<T: Component<Mutability = Mutable>>(&mut self, car: usize) -> Mut<'_, T> {
        self.world.get_mut(self.cars[car]).expect("every car has this component")
    }

    /// Steps until every car has finished or has stopped getting anywhere. `observe` sees each step.
    pub fn run(&mut self, mut observe: impl FnMut(&Self)) -> Report {
        self.run_with(0.0, |sim| observe(sim))
    }

    /// As [`Self::run`], for a caller who drives a car between the steps. No car is given up
    /// before `min_seconds` after the green light.
    pub fn run_with(&mut self, min_seconds: f64, mut between: impl FnMut(&mut Self)) -> Report {
        let mut headway = Headway::default();
        let mut stepping = 0.0;
        loop {
            let start = Instant::now();
            self.step();
            stepping += start.elapsed().as_secs_f64();
            between(self);
            if !headway.goes_on(self, min_seconds) {
                return Report::of(&self.world, &self.cars, &self.track_name, stepping);
            }
        }
    }
}
