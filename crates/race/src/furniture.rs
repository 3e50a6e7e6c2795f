//! A track's beacons and props as entities.

use bevy::prelude::*;
use podium_model::car::Hull;
use podium_model::track::{Beacon, Pose, Track};

use crate::InRace;

/// A beacon, which runs its events when a car's move crosses it.
#[derive(Component, Reflect, Clone)]
#[reflect(opaque, Component)]
#[require(InRace)]
pub struct Gate {
    pub number: usize,
    pub beacon: Beacon,
}

#[derive(Component, Reflect, Clone)]
#[reflect(Component)]
#[require(InRace)]
pub struct Prop {
    /// An index into the track's props.
    pub number: usize,
}

/// Spawns the beacons of one direction, and the props.
pub fn furnish(world: &mut World, track: &Track, reverse: bool) {
    let beacons =
        track.course(reverse).into_iter().flat_map(|course| course.beacons.iter().cloned());
    for (number, beacon) in beacons.enumerate() {
        world.spawn(Gate { number, beacon });
    }
    for (number, prop) in track.props.iter().enumerate() {
        world.spawn((Prop { number }, Transform::from_matrix(prop.placement.into())));
    }
}

/// In the track's order, so that a race is the same however its props were spawned.
pub(crate) fn make_solid(world: &mut World, track: &Track) {
    let mut props: Vec<_> = world
        .query::<(Entity, &Prop)>()
        .iter(world)
        .map(|(entity, prop)| (prop.number, entity))
        .collect();
    props.sort_unstable();
    for (number, entity) in props {
        let prop = &track.props[number];
        let (scale, rotation, position) = prop.placement.to_scale_rotation_translation();
        let pose = Pose { position, rotation: rotation.normalize() };
        let shape =
            Hull { centre: prop.centre * scale, half_extents: prop.half_extents * scale.abs() };
        match prop.mass {
            Some(mass) => podium_vehicle::add_loose_box(world, entity, pose, shape, mass),
            None if prop.blocks_cars => {
                podium_vehicle::add_standing_box(world, entity, pose, shape)
            }
            None => {}
        }
    }
}
