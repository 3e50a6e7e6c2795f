//! The Rapier world that a race takes place in.
//!
//! It is bevy_rapier's default context. Where `RapierPhysicsPlugin` has been added, that plugin goes
//! on syncing its user's components in each frame, and only the stepping moves to [`RaceStep`], so
//! that all bodies move together. Without it, bodies are registered once and then stepped directly,
//! because the syncing costs more than the step.
//!
//! [`RaceStep`]: crate::RaceStep

use std::sync::Arc;

use bevy::prelude::*;
use bevy_rapier3d::plugin::context::{
    DefaultRapierContext, RapierContextColliders, RapierContextJoints, RapierContextSimulation,
    RapierRigidBodySet, SimulationToRenderTime,
};
use bevy_rapier3d::plugin::systems::{init_colliders, init_rigid_bodies, sync_removals};
use bevy_rapier3d::prelude::*;
use bevy_rapier3d::rapier::geometry::{BroadPhaseBvh, BvhOptimizationStrategy};
use podium_model::Powers;
use podium_model::track::Ground;

use crate::snapshot::Restore;
use crate::step::STEP;
use crate::{Motion, Vehicle};

/// Cars do not meet the floor in Rapier: their wheels and underside do that.
const FLOOR: Group = Group::GROUP_1;
pub(crate) const CARS: Group = Group::GROUP_2;
pub(crate) const OBSTACLES: Group = Group::GROUP_3;
pub(crate) const WALLS: Group = Group::GROUP_4;
/// On props, in track units: about what pulls on a car.
const PROP_GRAVITY: f32 = 45.0;

/// In track units a second. Rapier's own limit, 400, is within reach of a tuned car.
const MAX_SPEED: f32 = 100_000.0;

/// What may be covered in a step without a sweep: a share of half a car's width, and track units.
const CAR_STRIDE: f32 = 0.65;
const PROP_STRIDE: f32 = 0.25;

/// What the cars of the present race drive on.
#[derive(Resource, Clone, Deref)]
pub struct Road(pub Ground);

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<MassModifiedEvent>()
        .add_message::<CollisionEvent>()
        .add_message::<ContactForceEvent>()
        .add_observer(forget_removed);
    let is_rapiers_own = || PhysicsSet::StepSimulation.run_if(not(resource_exists::<Road>));
    app.configure_sets(PostUpdate, is_rapiers_own())
        .configure_sets(FixedUpdate, is_rapiers_own())
        .configure_sets(FixedPostUpdate, is_rapiers_own());
}

/// Starts a physical world on this ground. Returns the entities that make it up.
pub fn open_world(world: &mut World, ground: &Ground) -> Vec<Entity> {
    world.insert_resource(Road(ground.clone()));
    let mut entities = Vec::from_iter(open_context(world));
    let mut contexts =
        world.query_filtered::<&mut RapierContextSimulation, With<DefaultRapierContext>>();
    for mut simulation in contexts.iter_mut(world) {
        simulation.integration_parameters.normalized_max_linear_velocity = MAX_SPEED;
    }
    let walls = ground.wall_shapes().iter().map(|shape| (shape, WALLS, "Walls"));
    for (shape, group, name) in walls.chain([(ground.floor_shape(), FLOOR, "Floor")]) {
        let groups = CollisionGroups::new(group, Group::ALL);
        let parts = (Name::new(name), Collider::from(shape.clone()), groups, Friction::new(0.8));
        entities.push(world.spawn(parts).id());
        register(world);
    }
    entities
}

/// Returns the context if it is the race's own, and not that of `RapierPhysicsPlugin`.
fn open_context(world: &mut World) -> Option<Entity> {
    if world.query::<&DefaultRapierContext>().iter(world).next().is_some() {
        return None;
    }
    let mut simulation = RapierContextSimulation::default();
    let mut configuration = RapierConfiguration::new(1.0);
    let plugins = world.get_resource_mut::<RapierContextInitialization>();
    let has_plugin = plugins.is_some();
    if let Some(mut initialization) = plugins {
        // It has not started yet, and must not spawn a second.
        *initialization = RapierContextInitialization::NoAutomaticRapierContext;
    } else {
        simulation.integration_parameters.num_solver_iterations = 2;
        // Its tree has a few dozen leaves, and costs more to rebuild in each step than that saves.
        simulation.broad_phase =
            BroadPhaseBvh::with_optimization_strategy(BvhOptimizationStrategy::None);
        configuration.gravity = Vec3::NEG_Y * PROP_GRAVITY;
    }
    let context =
        world.spawn((Name::new("Rapier"), simulation, configuration, DefaultRapierContext));
    (!has_plugin).then(|| context.id())
}

/// What makes a prop fall like a car, whatever gravity the world has been given.
pub(crate) fn prop_gravity(world: &mut World) -> GravityScale {
    let mut contexts = world.query_filtered::<&RapierConfiguration, With<DefaultRapierContext>>();
    let gravity = contexts.single(world).map_or(0.0, |context| context.gravity.length());
    GravityScale(if gravity > 0.0 { PROP_GRAVITY / gravity } else { 1.0 })
}

/// Hands new bodies to Rapier at once, so that their order there is that in which they were added.
pub(crate) fn register(world: &mut World) {
    for outcome in
        [world.run_system_cached(init_rigid_bodies), world.run_system_cached(init_colliders)]
    {
        outcome.expect("Rapier's registration systems need no resources");
    }
}

fn forget_removed(_: On<Remove, RapierColliderHandle>, mut commands: Commands) {
    commands.run_system_cached(sync_removals);
}

/// Rapier would sweep every car in every step, because a car is thin from top to bottom. That
/// takes a quarter of the step, and walls are met sideways.
fn may_pass_through((motion, vehicle): (&Motion, Option<&Vehicle>)) -> bool {
    let room = vehicle
        .map_or(PROP_STRIDE, |car| CAR_STRIDE * car.spec.hull.half_extents.xz().min_element());
    motion.velocity.length_squared() > (room / STEP).squared()
}

pub(crate) fn step(
    rapier: Single<
        (
            &mut RapierContextSimulation,
            &mut RapierContextColliders,
            &mut RapierContextJoints,
            &mut RapierRigidBodySet,
            &RapierConfiguration,
        ),
        With<DefaultRapierContext>,
    >,
    plugin: Option<Res<RapierContextInitialization>>,
    moving: Query<(&Motion, Option<&Vehicle>)>,
    mut collisions: MessageWriter<CollisionEvent>,
    mut forces: MessageWriter<ContactForceEvent>,
) {
    let (mut simulation, mut colliders, mut joints, mut bodies, configuration) =
        rapier.into_inner();
    if plugin.is_none() {
        simulation.integration_parameters.max_ccd_substeps =
            moving.iter().any(may_pass_through).into();
    }
    simulation.step_simulation(
        &mut colliders,
        &mut joints,
        &mut bodies,
        configuration.gravity,
        TimestepMode::Fixed { dt: STEP, substeps: 1 },
        plugin.is_some().then_some((&collisions, &forces)),
        &(),
        &Time::default(),
        &mut SimulationToRenderTime::default(),
        None,
    );
    simulation.send_bevy_events(&mut collisions, &mut forces);
}

type Context<'a> =
    (&'a mut RapierContextSimulation, &'a mut RapierContextColliders, &'a mut RapierRigidBodySet);

/// With its contacts and its islands, from which the next step's solver starts.
pub(crate) fn save(world: &mut World) -> Restore {
    let mut contexts = world.query_filtered::<Context, With<DefaultRapierContext>>();
    let saved = contexts.single(world).ok().map(|(own, colliders, bodies)| {
        let phases = (own.broad_phase.clone(), own.narrow_phase.clone(), own.ccd_solver.clone());
        (own.islands.clone(), phases, colliders.colliders.clone(), bodies.bodies.clone())
    });
    Arc::new(move |world| {
        let mut contexts = world.query_filtered::<Context, With<DefaultRapierContext>>();
        if let Some(((own, mut colliders, mut bodies), saved)) =
            contexts.single_mut(world).ok().zip(saved.clone())
        {
            let own = own.into_inner();
            (
                own.islands,
                (own.broad_phase, own.narrow_phase, own.ccd_solver),
                colliders.colliders,
                bodies.bodies,
            ) = saved;
        }
    })
}
