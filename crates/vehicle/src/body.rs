//! The Rapier bodies behind cars and props.
//!
//! Rapier's own syncing of components costs more than its step, so bodies are registered once, in
//! the order in which they are added, and are then read and written directly.

use bevy::prelude::*;
use bevy_rapier3d::plugin::context::{
    DefaultRapierContext, RapierContextColliders, RapierContextJoints, RapierContextSimulation,
    RapierRigidBodySet, SimulationToRenderTime,
};
use bevy_rapier3d::plugin::systems::{init_colliders, init_rigid_bodies};
use bevy_rapier3d::prelude::*;
use podium_model::car::{Hull, Spec};
use podium_model::track::{Ground, Pose};

use crate::{Controls, Damage, STEP, Vehicle};

/// Cars do not meet the floor in Rapier: their wheels and underside do that.
const FLOOR: Group = Group::GROUP_1;
const CARS: Group = Group::GROUP_2;
const OBSTACLES: Group = Group::GROUP_3;
/// Low, so that a car slides along a wall and is not stopped by it.
const BODY_FRICTION: f32 = 0.08;
/// Collisions see this much more inertia in roll and pitch, so that they turn a car and do not flip it.
const FLIP_RESISTANCE: f32 = 12.0;
/// On props, in track units: about what pulls on a car.
const PROP_GRAVITY: f32 = 45.0;

/// What the cars of the present race drive on.
#[derive(Resource, Clone, Deref)]
pub struct Road(pub Ground);

/// Where a car or a loose prop is after the last step, and how it moves, in track units.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq)]
pub struct Motion {
    pub position: Vec3,
    pub rotation: Quat,
    /// Of the centre of mass.
    pub velocity: Vec3,
    pub spin: Vec3,
    /// Where it was one step earlier.
    pub before: Pose,
}

impl Motion {
    pub fn at_rest(pose: Pose) -> Self {
        Self { position: pose.position, rotation: pose.rotation, before: pose, ..default() }
    }

    /// A point of the body's own frame, in the world.
    pub fn point(&self, local: Vec3) -> Vec3 {
        self.position + self.rotation * local
    }

    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::X
    }

    pub fn up(&self) -> Vec3 {
        self.rotation * Vec3::Y
    }

    pub fn right(&self) -> Vec3 {
        self.rotation * Vec3::Z
    }

    pub fn forward_speed(&self) -> f32 {
        self.velocity.dot(self.forward())
    }

    /// How far to the right of its nose the car is going, in radians.
    pub fn slip_angle(&self) -> f32 {
        self.velocity.dot(self.right()).atan2(self.forward_speed().max(5.0))
    }
}

/// Starts an empty physical world on this ground. Returns the entities that make it up.
pub fn open_world(world: &mut World, ground: &Ground) -> Vec<Entity> {
    world.insert_resource(Road(ground.clone()));
    let mut simulation = RapierContextSimulation::default();
    simulation.integration_parameters.num_solver_iterations = 2;
    let mut entities =
        vec![world.spawn((simulation, RapierConfiguration::new(1.0), DefaultRapierContext)).id()];
    let walls = ground.wall_shapes().iter().map(|shape| (shape, OBSTACLES));
    for (shape, group) in walls.chain([(ground.floor_shape(), FLOOR)]) {
        entities.push(
            world
                .spawn((
                    Collider::from(shape.clone()),
                    CollisionGroups::new(group, Group::ALL),
                    Friction::new(0.8),
                ))
                .id(),
        );
        register(world);
    }
    entities
}

fn register(world: &mut World) {
    for outcome in
        [world.run_system_cached(init_rigid_bodies), world.run_system_cached(init_colliders)]
    {
        outcome.expect("Rapier's registration systems need no resources");
    }
}

fn add_body(world: &mut World, entity: Entity, pose: Pose, parts: impl Bundle) {
    let placement = GlobalTransform::from(
        Transform::from_translation(pose.position).with_rotation(pose.rotation),
    );
    world.entity_mut(entity).insert((parts, placement));
    register(world);
}

/// Makes an entity a car that stands on the road at `pose`.
pub fn add_car(world: &mut World, entity: Entity, spec: Spec, pose: Pose) {
    let pose = lifted(&spec, pose);
    let body = (
        RigidBody::Dynamic,
        GravityScale(0.0),
        Sleeping::disabled(),
        bumper(&spec.hull),
        ColliderMassProperties::MassProperties(mass_properties(&spec)),
        CollisionGroups::new(CARS, CARS | OBSTACLES),
        Friction { coefficient: BODY_FRICTION, combine_rule: CoefficientCombineRule::Min },
    );
    add_body(world, entity, pose, (body, Motion::at_rest(pose), Vehicle::new(spec)));
}

/// Makes an entity a box that nothing can move.
pub fn add_standing_box(world: &mut World, entity: Entity, pose: Pose, shape: Hull) {
    add_body(world, entity, pose, (block(shape), CollisionGroups::new(OBSTACLES, Group::ALL)));
}

/// Makes an entity a box that lies still until it is hit.
pub fn add_loose_box(world: &mut World, entity: Entity, pose: Pose, shape: Hull, mass: f32) {
    let body = (
        RigidBody::Dynamic,
        Sleeping { sleeping: true, ..default() },
        Damping { linear_damping: 0.6, angular_damping: 0.8 },
        ColliderMassProperties::Mass(mass),
        CollisionGroups::new(OBSTACLES, Group::ALL),
        Restitution::new(0.3),
    );
    add_body(world, entity, pose, (body, block(shape), Motion::at_rest(pose)));
}

/// Stands a car still on the road at `pose`.
pub fn place(vehicle: &mut Vehicle, motion: &mut Motion, pose: Pose) {
    *motion = Motion::at_rest(lifted(&vehicle.spec, pose));
    *vehicle = Vehicle::new(vehicle.spec.clone());
}

fn lifted(spec: &Spec, pose: Pose) -> Pose {
    Pose { position: pose.position + pose.rotation * Vec3::Y * spec.ride_height(), ..pose }
}

fn block(shape: Hull) -> Collider {
    let half = shape.half_extents.max(Vec3::splat(0.1));
    Collider::compound(vec![(
        shape.centre,
        Quat::IDENTITY,
        Collider::cuboid(half.x, half.y, half.z),
    )])
}

/// The body's box with its corners cut, to glance off walls, and its floor raised, to clear kerbs.
fn bumper(hull: &Hull) -> Collider {
    let (centre, half) = (hull.centre, hull.half_extents);
    let heights = [0.15, (centre.y + half.y).max(1.1)];
    let outline = [(1.0, 0.55), (0.72, 1.0), (-0.8, 1.0), (-1.0, 0.7)]
        .into_iter()
        .flat_map(|(x, z)| [(x, z), (x, -z)]);
    let points: Vec<_> = outline
        .flat_map(|(x, z)| {
            heights.map(|y| Vec3::new(centre.x + x * half.x, y, centre.z + z * half.z))
        })
        .collect();
    Collider::convex_hull(&points).unwrap_or_else(|| block(*hull))
}

fn mass_properties(spec: &Spec) -> MassProperties {
    MassProperties {
        local_center_of_mass: spec.centre_of_mass,
        mass: spec.mass,
        principal_inertia_local_frame: Quat::IDENTITY,
        principal_inertia: spec.inertia() * Vec3::new(FLIP_RESISTANCE, 1.5, FLIP_RESISTANCE),
    }
}

pub(crate) fn drive_cars(
    road: Res<Road>,
    rapier: Single<(&mut RapierRigidBodySet, &mut RapierContextColliders)>,
    mut cars: Query<(
        &mut Vehicle,
        &mut Controls,
        &Damage,
        &mut Motion,
        &RapierRigidBodyHandle,
        &RapierColliderHandle,
    )>,
) {
    let (mut bodies, mut colliders) = rapier.into_inner();
    for (mut vehicle, mut controls, damage, mut motion, body, collider) in &mut cars {
        vehicle.step(&controls, damage, &mut motion, &road);
        controls.shift = 0;
        let (body, spec) = (&mut bodies.bodies[body.0], &vehicle.spec);
        if (body.mass() / spec.mass - 1.0).abs() > 1e-5
            || !body.local_center_of_mass().abs_diff_eq(spec.centre_of_mass, 1e-5)
        {
            colliders.colliders[collider.0]
                .set_mass_properties(mass_properties(spec).into_rapier());
        }
        if body.translation() != motion.position {
            body.set_translation(motion.position, true);
            body.set_rotation(motion.rotation, true);
        }
        body.enable_gyroscopic_forces(false);
        body.set_linvel(motion.velocity, true);
        body.set_angvel(motion.spin, true);
    }
}

pub(crate) fn step_rapier(
    rapier: Single<(
        &mut RapierContextSimulation,
        &mut RapierContextColliders,
        &mut RapierContextJoints,
        &mut RapierRigidBodySet,
    )>,
) {
    let (mut simulation, mut colliders, mut joints, mut bodies) = rapier.into_inner();
    let (mode, gravity) =
        (TimestepMode::Fixed { dt: STEP, substeps: 1 }, Vec3::NEG_Y * PROP_GRAVITY);
    simulation.step_simulation(
        &mut colliders,
        &mut joints,
        &mut bodies,
        gravity,
        mode,
        None,
        &(),
        &Time::default(),
        &mut SimulationToRenderTime::default(),
        None,
    );
}

pub(crate) fn read_back(
    road: Res<Road>,
    mut bodies: Single<&mut RapierRigidBodySet>,
    mut moving: Query<(&mut Motion, &RapierRigidBodyHandle, Has<Vehicle>)>,
) {
    for (mut motion, handle, is_car) in &mut moving {
        let body = &bodies.bodies[handle.0];
        if body.is_sleeping() || !body.is_enabled() {
            continue;
        }
        let before = Pose { position: motion.position, rotation: motion.rotation };
        *motion = Motion {
            position: body.translation(),
            rotation: *body.rotation(),
            velocity: body.linvel(),
            spin: body.angvel(),
            before,
        };
        if !is_car && motion.position.y < road.lowest - 500.0 {
            bodies.bodies[handle.0].set_enabled(false);
        }
    }
}
