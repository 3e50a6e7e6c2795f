//! Entities that become a race, and cars in it.

use std::sync::Arc;

use bevy::prelude::*;
use podium_driver::Autopilot;
use podium_model::car::Car;
use podium_model::track::{Pose, Track};
use podium_race::{Human, InRace, Race, Racer, Rules, TrackObjects};
use podium_vehicle::Vehicle;

/// Begins a race, under the entity's [`Rules`]. There is one race at a time, so it ends any other,
/// and it ends when the entity is despawned.
#[derive(Component, Clone)]
#[require(Rules)]
pub struct RaceTrack {
    /// Where.
    pub track: Arc<Track>,
    /// Those that it lacks are spawned.
    pub objects: TrackObjects,
}

/// Enters a car in the race, at its `Transform`, or if that is the origin in the first free slot of
/// the grid. Without an [`Autopilot`], it is a person's.
#[derive(Component, Clone)]
pub struct RaceCar(pub Arc<Car>);

/// The entity whose race is on.
#[derive(Resource)]
struct Begun(Entity);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, spawn_races).add_observer(end_race);
}

/// Sets up each new [`RaceTrack`] and [`RaceCar`]. It runs in each frame; call it to have them at once.
pub fn spawn_races(world: &mut World) {
    let mut tracks = world.query_filtered::<(Entity, &RaceTrack, &Rules), Without<InRace>>();
    let tracks: Vec<_> =
        tracks.iter(world).map(|(root, own, rules)| (root, own.clone(), *rules)).collect();
    for (root, RaceTrack { track, objects }, rules) in tracks {
        world.insert_resource(Begun(root));
        if world.contains_resource::<Race>() {
            podium_race::end(world);
        }
        podium_race::spawn_objects(world, &track, rules.reverse, &objects);
        podium_race::begin(world, track, rules);
        world.entity_mut(root).insert(InRace);
    }
    if world.contains_resource::<Race>() {
        let mut cars = world.query_filtered::<(Entity, &RaceCar), Without<Vehicle>>();
        let mut cars: Vec<_> = cars.iter(world).map(|(car, own)| (car, own.0.clone())).collect();
        cars.sort_by_key(|(car, _)| car.index());
        cars.into_iter().for_each(|(car, model)| enter(world, car, &model));
    }
}

fn enter(world: &mut World, car: Entity, model: &Car) {
    let taken: Vec<_> = world
        .query_filtered::<&Racer, With<Vehicle>>()
        .iter(world)
        .map(|racer| racer.number)
        .collect();
    let number = (0..).find(|number| !taken.contains(number)).unwrap_or(0);
    let unnamed = Racer { number, driver: format!("Driver {}", number + 1), car: model.name() };
    let racer = world.get::<Racer>(car).cloned().unwrap_or(unnamed);
    let pose = match world.get::<Transform>(car).filter(|place| place.translation != Vec3::ZERO) {
        Some(place) => Pose { position: place.translation, rotation: place.rotation },
        None => podium_race::grid_slot(world, racer.number),
    };
    podium_race::enter_at(world, car, racer, model.spec(&model.setup), pose);
    if !world.entity(car).contains::<Autopilot>() {
        world.entity_mut(car).insert(Human);
    }
}

fn end_race(removed: On<Remove, RaceTrack>, mut commands: Commands) {
    let root = removed.entity;
    commands.queue(move |world: &mut World| {
        if world.get_resource::<Begun>().is_some_and(|begun| begun.0 == root) {
            world.remove_resource::<Begun>();
            podium_race::end(world);
        }
    });
}
