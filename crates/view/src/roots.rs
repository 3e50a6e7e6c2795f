//! Hands a track or a car to [`podium_sim`] once its file has loaded, and gives it its meshes.

use std::sync::Arc;

use bevy::prelude::*;
use podium_assets::TrackObject;
use podium_assets::{CarAsset, Environment, TrackAsset};
use podium_race::TrackObjects;
use podium_race::{Prop, Race, Rules};
use podium_sim::{RaceCar, RaceTrack};

use crate::layers::SeenBy;
use crate::stage::Stage;

/// Begins a race on a track, under the entity's [`Rules`]. There is one race at a time, so it ends
/// any other, and it ends when the entity is despawned. A track stays at the origin.
#[derive(Component, Debug, Clone)]
#[require(Transform, Visibility, Rules)]
pub struct TrackRoot(pub Handle<TrackAsset>);

/// Enters a car in the race, and gives it its looks. It starts at its `Transform`, or if that is
/// the origin in the first free slot of the grid. Without an [`Autopilot`](podium_driver::Autopilot), write its `Controls`.
#[derive(Component, Debug, Clone)]
#[require(Transform, Visibility)]
pub struct CarRoot(pub Handle<CarAsset>);

/// The track that is shown.
#[derive(Resource, Clone)]
#[non_exhaustive]
pub struct Scenery {
    /// The entity with its [`TrackRoot`].
    pub root: Entity,
    /// Its file.
    pub track: Handle<TrackAsset>,
    /// Its sky, fog and lights.
    pub environment: Arc<Environment>,
}

/// Its looks have been spawned.
#[derive(Component)]
pub(crate) struct HasLooks;

/// The root of a car's meshes, and a child of the car.
#[derive(Component)]
#[require(SeenBy)]
pub(crate) struct CarLook;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, set_up_loaded.in_set(Stage::Spawn)).add_observer(forget_track);
}

/// Sets up every [`TrackRoot`] and [`CarRoot`] whose file has loaded. It runs in each frame; call it
/// to have a race at once.
pub fn set_up_loaded(world: &mut World) {
    let mut tracks = world.query_filtered::<(Entity, &TrackRoot, &Rules), Without<HasLooks>>();
    let tracks: Vec<_> = tracks
        .iter(world)
        .map(|(root, track, rules)| (root, track.0.clone(), rules.reverse))
        .collect();
    for (root, handle, reverse) in tracks {
        set_up_track(world, root, handle, reverse);
    }
    let mut cars = world.query_filtered::<(Entity, &CarRoot), Without<HasLooks>>();
    let cars: Vec<_> = cars.iter(world).map(|(car, root)| (car, root.0.clone())).collect();
    if world.contains_resource::<Race>() || world.contains_resource::<Scenery>() {
        cars.into_iter().for_each(|(car, handle)| set_up_car(world, car, &handle));
    }
    podium_sim::spawn_races(world);
    spawn_prop_looks(world);
}

fn set_up_track(world: &mut World, root: Entity, handle: Handle<TrackAsset>, reverse: bool) {
    let Some(asset) = world.resource::<Assets<TrackAsset>>().get(&handle) else { return };
    let (track, environment) = (asset.track.clone(), asset.environment.clone());
    let (scene, furniture) = (asset.scene.clone(), asset.furniture[usize::from(reverse)].clone());
    for part in podium_assets::spawn(world, &scene) {
        world.entity_mut(part).insert(ChildOf(root));
    }
    let spawned = podium_assets::spawn(world, &furniture).into_iter();
    let mut spawned: Vec<_> =
        spawned.filter_map(|entity| Some((*world.get::<TrackObject>(entity)?, entity))).collect();
    spawned.sort();
    let mut objects = TrackObjects::default();
    for (object, entity) in spawned {
        match object {
            TrackObject::Beacon(_) => objects.beacons.push(entity),
            TrackObject::Prop(_) => objects.props.push(entity),
        }
    }
    world
        .entity_mut(root)
        .insert((HasLooks, RaceTrack { track, objects }))
        .insert_if_new(Name::new("Track"));
    world.insert_resource(Scenery { root, track: handle, environment });
}

fn set_up_car(world: &mut World, car: Entity, handle: &Handle<CarAsset>) {
    let Some(asset) = world.resource::<Assets<CarAsset>>().get(handle) else { return };
    let (model, scene) = (asset.car.clone(), asset.scene.clone());
    for look in podium_assets::spawn(world, &scene) {
        world.entity_mut(look).insert((CarLook, ChildOf(car)));
    }
    world.entity_mut(car).insert((HasLooks, RaceCar(model)));
}

/// Those of the track's file come with their looks, and those that are spawned later do not.
fn spawn_prop_looks(world: &mut World) {
    let Some(environment) =
        world.get_resource::<Scenery>().map(|scenery| scenery.environment.clone())
    else {
        return;
    };
    let track = world.resource::<Race>().track.clone();
    let mut props = world.query_filtered::<(Entity, &Prop, Has<Children>), Without<HasLooks>>();
    let props: Vec<_> =
        props.iter(world).map(|(entity, prop, has_look)| (entity, prop.number, has_look)).collect();
    for (entity, number, has_look) in props {
        if let Some(prop) = track.props.get(number).filter(|_| !has_look) {
            environment.spawn_prop_look(world, entity, prop.kind);
        }
        world.entity_mut(entity).insert(HasLooks);
    }
}

fn forget_track(removed: On<Remove, TrackRoot>, mut commands: Commands) {
    let root = removed.entity;
    commands.queue(move |world: &mut World| {
        if world.get_resource::<Scenery>().is_some_and(|scenery| scenery.root == root) {
            world.remove_resource::<Scenery>();
            if let Ok(mut root) = world.get_entity_mut(root) {
                root.remove::<RaceTrack>();
            }
        }
    });
}
