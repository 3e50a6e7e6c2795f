//! Entities that become a track or a car once their file has loaded.

use std::sync::Arc;

use bevy::prelude::*;
use podium_assets::{CarAsset, Environment, TrackAsset};
use podium_driver::Autopilot;
use podium_model::track::Pose;
use podium_race::{Human, InRace, Prop, Race, Racer, Rules};
use podium_vehicle::Vehicle;

use crate::layers::SeenBy;
use crate::stage::Stage;

/// Begins a race on a track, under the entity's [`Rules`]. There is one race at a time, so it ends
/// any other, and it ends when the entity is despawned. A track stays at the origin.
#[derive(Component, Debug, Clone)]
#[require(Transform, Visibility, Rules)]
pub struct TrackRoot(pub Handle<TrackAsset>);

/// Enters a car in the race, and gives it its looks. It starts at its `Transform`, or if that is
/// the origin in the first free slot of the grid. Without an [`Autopilot`], write its `Controls`.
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
pub(crate) struct Dressed;

/// The root of a car's meshes, and a child of the car.
#[derive(Component)]
#[require(SeenBy)]
pub(crate) struct CarLook;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, set_up_loaded.in_set(Stage::Spawn)).add_observer(end_race);
}

/// Sets up every [`TrackRoot`] and [`CarRoot`] whose file has loaded. It runs in each frame; call it
/// to have a race at once.
pub fn set_up_loaded(world: &mut World) {
    let mut tracks = world.query_filtered::<(Entity, &TrackRoot, &Rules), Without<Dressed>>();
    let tracks: Vec<_> =
        tracks.iter(world).map(|(root, track, rules)| (root, track.0.clone(), *rules)).collect();
    for (root, handle, rules) in tracks {
        set_up_track(world, root, handle, rules);
    }
    if !world.contains_resource::<Race>() {
        return;
    }
    let mut cars = world.query_filtered::<(Entity, &CarRoot), Without<Dressed>>();
    let mut cars: Vec<_> = cars.iter(world).map(|(car, root)| (car, root.0.clone())).collect();
    cars.sort_by_key(|(car, _)| car.index());
    for (car, handle) in cars {
        set_up_car(world, car, &handle);
    }
    dress_props(world);
}

fn set_up_track(world: &mut World, root: Entity, handle: Handle<TrackAsset>, rules: Rules) {
    let Some(asset) = world.resource::<Assets<TrackAsset>>().get(&handle) else { return };
    let (track, environment) = (asset.track.clone(), asset.environment.clone());
    let (scene, furniture) =
        (asset.scene.clone(), asset.furniture[usize::from(rules.reverse)].clone());
    if world.contains_resource::<Race>() {
        podium_race::end(world);
    }
    for part in podium_assets::spawn(world, &scene) {
        world.entity_mut(part).insert(ChildOf(root));
    }
    podium_assets::spawn(world, &furniture);
    podium_race::begin(world, track, rules);
    world.entity_mut(root).insert((Dressed, InRace)).insert_if_new(Name::new("Track"));
    world.insert_resource(Scenery { root, track: handle, environment });
}

fn set_up_car(world: &mut World, car: Entity, handle: &Handle<CarAsset>) {
    let Some(asset) = world.resource::<Assets<CarAsset>>().get(handle) else { return };
    let (model, scene) = (asset.car.clone(), asset.scene.clone());
    if !world.entity(car).contains::<Vehicle>() {
        let taken: Vec<_> = world
            .query_filtered::<&Racer, With<Vehicle>>()
            .iter(world)
            .map(|racer| racer.number)
            .collect();
        let number = (0..).find(|number| !taken.contains(number)).unwrap_or(0);
        let unnamed = Racer { number, driver: format!("Driver {}", number + 1), car: model.name() };
        let racer = world.get::<Racer>(car).cloned().unwrap_or(unnamed);
        let pose = match world.get::<Transform>(car).filter(|place| place.translation != Vec3::ZERO)
        {
            Some(place) => Pose { position: place.translation, rotation: place.rotation },
            None => podium_race::grid_slot(world, racer.number),
        };
        podium_race::enter_at(world, car, racer, model.spec(&model.setup), pose);
        if !world.entity(car).contains::<Autopilot>() {
            world.entity_mut(car).insert(Human);
        }
    }
    for look in podium_assets::spawn(world, &scene) {
        world.entity_mut(look).insert((CarLook, ChildOf(car)));
    }
    world.entity_mut(car).insert(Dressed);
}

/// Those of the track's file come with their looks, and those that are spawned later do not.
fn dress_props(world: &mut World) {
    let Some(environment) =
        world.get_resource::<Scenery>().map(|scenery| scenery.environment.clone())
    else {
        return;
    };
    let track = world.resource::<Race>().track.clone();
    let mut props = world.query_filtered::<(Entity, &Prop, Has<Children>), Without<Dressed>>();
    let props: Vec<_> =
        props.iter(world).map(|(entity, prop, has_look)| (entity, prop.number, has_look)).collect();
    for (entity, number, has_look) in props {
        if let Some(prop) = track.props.get(number).filter(|_| !has_look) {
            environment.dress_prop(world, entity, prop.kind);
        }
        world.entity_mut(entity).insert(Dressed);
    }
}

fn end_race(removed: On<Remove, TrackRoot>, mut commands: Commands) {
    let root = removed.entity;
    commands.queue(move |world: &mut World| {
        if world.get_resource::<Scenery>().is_some_and(|scenery| scenery.root == root) {
            world.remove_resource::<Scenery>();
            podium_race::end(world);
        }
    });
}
