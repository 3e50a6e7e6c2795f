//! A track's beacons and props as entities, which may be spawned, moved and despawned at any time.

use bevy::prelude::*;
use podium_model::car::Hull;
use podium_model::track::{Beacon, PlacedProp, Pose, Track};
use podium_vehicle::Motion;

use crate::blocks::{Block, Blocks};
use crate::race::{InRace, Race};

/// A beacon, which runs its events when a car's move crosses it. Its `Transform` is at the beacon's
/// centre, and moves the beacon along when it is changed.
#[derive(Component, Reflect, Clone)]
#[reflect(opaque, Component)]
#[require(InRace, Transform)]
pub struct PlacedBeacon {
    /// Of two that are crossed at once, the lower runs first.
    pub number: usize,
    /// Where it is now, in the world.
    pub beacon: Beacon,
}

/// A prop, which stands where its `Transform` says.
#[derive(Component, Reflect, Clone)]
#[reflect(Component)]
#[require(InRace, Transform)]
pub struct Prop {
    /// An index into the track's props, for its looks, its size and its mass.
    pub number: usize,
}

/// The transform that the race has followed.
#[derive(Component)]
pub(crate) struct Followed(Transform);

/// Whether the props have changed since they were made solid.
#[derive(Resource, Default)]
pub(crate) struct PropsChanged(bool);

/// Entities that are to become a track's beacons and props, by their numbers.
#[derive(Debug, Clone, Default)]
pub struct TrackObjects {
    /// Of the direction that is raced.
    pub beacons: Vec<Entity>,
    /// They may have their meshes already.
    pub props: Vec<Entity>,
}

/// Spawns the beacons of one direction, and the props, but for those that have their entities.
pub fn spawn_objects(world: &mut World, track: &Track, reverse: bool, existing: &TrackObjects) {
    let entity = |world: &mut World, own: Option<&Entity>| {
        own.copied().unwrap_or_else(|| world.spawn_empty().id())
    };
    let beacons =
        track.course(reverse).into_iter().flat_map(|course| course.beacons.iter().cloned());
    for (number, beacon) in beacons.enumerate() {
        let transform = Transform::from_translation(beacon.centre());
        let entity = entity(world, existing.beacons.get(number));
        world.entity_mut(entity).insert((
            PlacedBeacon { number, beacon },
            transform,
            Name::new(format!("Beacon {number}")),
        ));
    }
    for (number, prop) in track.props.iter().enumerate() {
        let transform = Transform::from_matrix(prop.placement.into());
        let entity = entity(world, existing.props.get(number));
        world.entity_mut(entity).insert((
            Prop { number },
            transform,
            Name::new(format!("Prop {number}")),
        ));
    }
}

pub(crate) fn follow_beacons(
    mut beacons: Query<
        (Entity, &mut PlacedBeacon, &mut Transform, Option<&Followed>),
        Changed<Transform>,
    >,
    mut commands: Commands,
) {
    for (entity, mut placed, mut transform, followed) in &mut beacons {
        let before = followed
            .map_or(Transform::from_translation(placed.beacon.centre()), |followed| followed.0);
        if followed.is_none() && *transform == Transform::IDENTITY {
            *transform = before;
        }
        if *transform != before {
            placed.beacon =
                placed.beacon.moved(transform.compute_affine() * before.compute_affine().inverse());
        }
        commands.entity(entity).insert(Followed(*transform));
    }
}

pub(crate) fn note_removed_prop(_: On<Remove, Prop>, mut changed: ResMut<PropsChanged>) {
    changed.0 = true;
}

pub(crate) fn have_props_changed(
    changed: Res<PropsChanged>,
    props: Query<
        (&Transform, Option<&Followed>),
        (With<Prop>, Without<Motion>, Changed<Transform>),
    >,
) -> bool {
    changed.0
        || props.iter().any(|(now, followed)| followed.is_none_or(|followed| followed.0 != *now))
}

/// Gives new and moved props their boxes, in the track's order, so that a race is the same however
/// they were spawned.
pub(crate) fn follow_props(world: &mut World) {
    let track = world.resource::<Race>().track.clone();
    let mut props =
        world.query::<(Entity, &Prop, &Transform, Option<&Followed>, Option<&Motion>)>();
    let mut found = Vec::new();
    for (entity, prop, &transform, followed, motion) in props.iter(world) {
        let is_stale = motion.is_none() && followed.is_none_or(|followed| followed.0 != transform);
        let now = motion
            .map_or(transform, |motion| motion.between_steps(1.0).with_scale(transform.scale));
        found.push((prop.number, entity, now, is_stale));
    }
    found.sort_by_key(|&(number, entity, ..)| (number, entity.index()));
    let mut blocks = Vec::new();
    for (number, entity, transform, is_stale) in found {
        let Some(listed) = track.props.get(number) else { continue };
        let prop = PlacedProp { placement: transform.compute_affine(), ..listed.clone() };
        if is_stale {
            make_solid(world, entity, &prop, transform);
        }
        blocks.extend(Block::of(&prop));
    }
    world.insert_resource(Blocks(blocks));
    world.insert_resource(PropsChanged(false));
}

fn make_solid(world: &mut World, entity: Entity, prop: &PlacedProp, transform: Transform) {
    let pose = Pose { position: transform.translation, rotation: transform.rotation.normalize() };
    let shape = Hull {
        centre: prop.centre * transform.scale,
        half_extents: prop.half_extents * transform.scale.abs(),
    };
    podium_vehicle::remove_body(world, entity);
    match prop.mass {
        Some(mass) => podium_vehicle::add_loose_box(world, entity, pose, shape, mass),
        None if prop.blocks_cars => podium_vehicle::add_standing_box(world, entity, pose, shape),
        None => {}
    }
    let placed = world.get::<Transform>(entity).copied().unwrap_or(transform);
    world.entity_mut(entity).insert(Followed(placed));
}
