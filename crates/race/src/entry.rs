//! Beginning a race, entering cars in it, and clearing it away.

use std::sync::Arc;

use bevy::prelude::*;
use podium_model::car::Spec;
use podium_model::track::{Pose, Track};
use podium_vehicle::{Road, Vehicle};

use crate::events::EventRng;
use crate::phases::Reached;
use crate::respawn::Recovery;
use crate::standings::FirstPassings;
use crate::{
    AnimationCues, Blocks, InRace, Laps, Progress, Race, Racer, Rules, Standing, Surroundings,
    Tally, TrackSounds, UnknownEvents, objects,
};

/// Starts the countdown, among the beacons and props that the world already holds.
pub fn begin(world: &mut World, track: Arc<Track>, rules: Rules) {
    for entity in podium_vehicle::open_world(world, &track.ground) {
        world.entity_mut(entity).insert(InRace);
    }
    world.insert_resource(Race { track, rules, steps: 0 });
    world.insert_resource(AnimationCues::default());
    world.insert_resource(UnknownEvents::default());
    world.insert_resource(TrackSounds::default());
    world.insert_resource(Reached::default());
    world.insert_resource(FirstPassings::default());
    objects::follow_props(world);
}

/// Where the car in a slot of the grid stands. Slot 0 is the pole.
pub fn grid_slot(world: &World, slot: usize) -> Pose {
    world.resource::<Race>().grid_slot(slot, world.resource::<Blocks>())
}

/// Spawns a car on the grid. Slot 0 is the pole.
pub fn enter(world: &mut World, racer: Racer, spec: Spec, slot: usize) -> Entity {
    let (car, pose) = (world.spawn_empty().id(), grid_slot(world, slot));
    enter_at(world, car, racer, spec, pose);
    world.entity_mut(car).insert(Standing { position: slot + 1, gap: 0.0 });
    car
}

/// Makes an entity a car of the race, which stands on the road at `pose`.
pub fn enter_at(world: &mut World, car: Entity, racer: Racer, spec: Spec, pose: Pose) {
    let race = world.resource::<Race>();
    let is_held = race.time() < 0.0;
    let state = (
        Progress::on_grid(race.course(), pose),
        Recovery::new(pose),
        EventRng(race.random_for(racer.number, 0)),
        Standing { position: racer.number + 1, gap: 0.0 },
        (Laps::default(), Surroundings::default(), Tally::default()),
    );
    let name = Name::new(format!("{} in {}", racer.driver, racer.car));
    world.entity_mut(car).insert((racer, state)).insert_if_new(name);
    podium_vehicle::add_car(world, car, spec, pose);
    world.entity_mut(car).entry::<Vehicle>().and_modify(|mut vehicle| vehicle.held = is_held);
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
