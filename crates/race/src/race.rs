//! Setting a race up, its clock, and clearing it away.

use std::sync::Arc;

use bevy::prelude::*;
use podium_model::car::Spec;
use podium_model::track::{Course, Difficulty, Pose, Track};
use podium_vehicle::{Road, STEP_RATE, Vehicle};

use crate::events::Luck;
use crate::respawn::Recovery;
use crate::standings::FirstPassings;
use crate::{
    AnimationCues, Laps, Progress, Standing, Surroundings, Tally, UnknownEvents, furniture,
};

/// In seconds, as in POD.
pub const COUNTDOWN: f32 = 5.5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rules {
    pub laps: u32,
    pub reverse: bool,
    pub difficulty: Difficulty,
    pub damage: bool,
    pub seed: u64,
}

impl Default for Rules {
    fn default() -> Self {
        Self { laps: 3, reverse: false, difficulty: Difficulty::Medium, damage: true, seed: 0 }
    }
}

/// Present while a race is on.
#[derive(Resource)]
pub struct Race {
    pub track: Arc<Track>,
    pub rules: Rules,
    /// Since the countdown began.
    pub steps: u64,
}

impl Race {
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

    /// A grid too short for the field goes on backwards along the route.
    fn grid_slot(&self, slot: usize) -> Pose {
        let course = self.course();
        let last = course.grid[slot.min(course.grid.len() - 1)];
        let back = (slot + 1).saturating_sub(course.grid.len()) as f32 * 11.0;
        if back == 0.0 {
            return last;
        }
        let lane = course
            .route
            .as_ref()
            .and_then(|route| route.lanes_at(route.locate(last.position)?.along - back).next());
        let (point, forward) = lane
            .map_or((last.position - last.forward() * back, last.forward()), |fix| {
                (fix.point, fix.direction)
            });
        Pose::on_ground(&self.track.ground, point, forward)
    }
}

/// Marks what [`end`] removes.
#[derive(Component, Reflect, Default)]
#[reflect(Component)]
pub struct InRace;

#[derive(Component, Debug, Clone)]
#[require(InRace, Laps, Standing, Surroundings, Tally)]
pub struct Racer {
    /// From 0, the player's car.
    pub number: usize,
    pub driver: String,
    pub car: String,
}

/// Starts the countdown, among the beacons and props that the world already holds.
pub fn begin(world: &mut World, track: Arc<Track>, rules: Rules) {
    for entity in podium_vehicle::open_world(world, &track.ground) {
        world.entity_mut(entity).insert(InRace);
    }
    furniture::make_solid(world, &track);
    world.insert_resource(Race { track, rules, steps: 0 });
    world.insert_resource(AnimationCues::default());
    world.insert_resource(UnknownEvents::default());
    world.insert_resource(FirstPassings::default());
}

/// Puts a car on the grid. Slot 0 is the pole.
pub fn enter(world: &mut World, racer: Racer, spec: Spec, slot: usize) -> Entity {
    let race = world.resource::<Race>();
    let pose = race.grid_slot(slot);
    let state = (
        Progress::on_grid(race.course(), pose),
        Recovery::new(pose),
        Luck(race.random_for(racer.number, 0)),
    );
    let entity = world.spawn((racer, state, Standing { position: slot + 1, gap: 0.0 })).id();
    podium_vehicle::add_car(world, entity, spec, pose);
    world.entity_mut(entity).entry::<Vehicle>().and_modify(|mut vehicle| vehicle.held = true);
    entity
}

/// Removes the race and everything in it.
pub fn end(world: &mut World) {
    for entity in world.query_filtered::<Entity, With<InRace>>().iter(world).collect::<Vec<_>>() {
        // It may have gone with its parent.
        let _ = world.try_despawn(entity);
    }
    world.remove_resource::<Race>();
    world.remove_resource::<Road>();
}

pub(crate) fn tick(mut race: ResMut<Race>, mut cars: Query<&mut Vehicle>) {
    race.steps += 1;
    let held = race.time() < 0.0;
    cars.iter_mut().for_each(|mut vehicle| vehicle.held = held);
}
