//! The Rapier bodies behind cars and props. Their [`Motion`] decides where they are.

use bevy::prelude::*;
use bevy_rapier3d::plugin::context::{
    DefaultRapierContext, RapierContextColliders, RapierRigidBodySet,
};
use bevy_rapier3d::prelude::*;
use podium_model::car::{Hull, Spec};
use podium_model::track::Pose;

use crate::clearance::Clearance;
use crate::rubbing::Rubbing;
use crate::transforms::Shown;
use crate::tuning::{BODY, PROPS};
use crate::world::{self, CARS, OBSTACLES, Road, WALLS};
use crate::{Controls, Damage, Motion, Vehicle};

fn add_body(world: &mut World, entity: Entity, pose: Pose, parts: impl Bundle) {
    let placement = Transform::from_translation(pose.position).with_rotation(pose.rotation);
    let mut entity = world.entity_mut(entity);
    let transform =
        placement.with_scale(entity.get::<Transform>().map_or(Vec3::ONE, |old| old.scale));
    // The shapes have their size already.
    let unscaled = ColliderScale::Absolute(Vec3::ONE);
    entity.insert((parts, transform, Shown(transform), GlobalTransform::from(placement), unscaled));
    world::register(world);
}

/// Takes away the body or the box that an entity has been given.
pub fn remove_body(world: &mut World, entity: Entity) {
    let mut entity = world.entity_mut(entity);
    entity.remove::<(RigidBody, RapierRigidBodyHandle, Collider, RapierColliderHandle, Motion)>();
    world.flush();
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
        CollisionGroups::new(CARS, CARS | OBSTACLES | WALLS),
        Friction { coefficient: BODY.friction, combine_rule: CoefficientCombineRule::Min },
    );
    add_body(
        world,
        entity,
        pose,
        (body, Motion::at_rest(pose), Vehicle::new(spec), Rubbing::default(), Clearance::default()),
    );
}

/// Makes an entity a box that nothing can move.
pub fn add_standing_box(world: &mut World, entity: Entity, pose: Pose, shape: Hull) {
    add_body(world, entity, pose, (block(shape), CollisionGroups::new(OBSTACLES, Group::ALL)));
}

/// Makes an entity a box that lies still until it is hit.
pub fn add_loose_box(world: &mut World, entity: Entity, pose: Pose, shape: Hull, mass: f32) {
    let body = (
        RigidBody::Dynamic,
        world::prop_gravity(world),
        Sleeping { sleeping: true, normalized_linear_threshold: PROPS.resting_speed, ..default() },
        Damping { linear_damping: PROPS.drag, angular_damping: PROPS.spin_drag },
        ColliderMassProperties::Mass(mass),
        CollisionGroups::new(OBSTACLES, Group::ALL),
        Restitution::new(PROPS.bounce),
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
        principal_inertia: spec.inertia()
            * Vec3::new(BODY.flip_resistance, BODY.spin_resistance, BODY.flip_resistance),
    }
}

pub(crate) fn drive_cars(
    road: Res<Road>,
    rapier: Single<
        (&mut RapierRigidBodySet, &mut RapierContextColliders),
        With<DefaultRapierContext>,
    >,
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
        motion.before = Pose { position: motion.position, rotation: motion.rotation };
        vehicle.step(&controls, damage, &mut motion, &road);
        controls.shift = 0;
        let (body, spec) = (&mut bodies.bodies[body.0], &vehicle.spec);
        if (body.mass() / spec.mass - 1.0).abs() > 1e-5
            || !body.local_center_of_mass().abs_diff_eq(spec.centre_of_mass, 1e-5)
        {
            colliders.colliders[collider.0]
                .set_mass_properties(mass_properties(spec).into_rapier());
        }
        if body.translation() != motion.position || *body.rotation() != motion.rotation {
            body.set_translation(motion.position, true);
            body.set_rotation(motion.rotation, true);
        }
        body.enable_gyroscopic_forces(false);
        body.set_linvel(motion.velocity, true);
        body.set_angvel(motion.spin, true);
    }
}

/// Takes each loose prop's body to its [`Motion`], if something has moved the one or the other.
pub(crate) fn place_props(
    mut bodies: Single<&mut RapierRigidBodySet, With<DefaultRapierContext>>,
    props: Query<(&Motion, &RapierRigidBodyHandle), Without<Vehicle>>,
) {
    for (motion, handle) in &props {
        if bodies.bodies[handle.0].translation() != motion.position {
            let body = &mut bodies.bodies[handle.0];
            body.set_enabled(true);
            body.set_translation(motion.position, true);
            body.set_rotation(motion.rotation, true);
            body.set_linvel(motion.velocity, true);
            body.set_angvel(motion.spin, true);
        }
    }
}

pub(crate) fn read_back(
    road: Res<Road>,
    mut bodies: Single<&mut RapierRigidBodySet, With<DefaultRapierContext>>,
    mut moving: Query<(&mut Motion, &RapierRigidBodyHandle, Has<Vehicle>)>,
) {
    for (mut motion, handle, is_car) in &mut moving {
        let body = &bodies.bodies[handle.0];
        if body.is_sleeping() || !body.is_enabled() {
            if motion.before.position != motion.position || motion.velocity != Vec3::ZERO {
                *motion =
                    Motion::at_rest(Pose { position: motion.position, rotation: motion.rotation });
            }
            continue;
        }
        // A car's was noted before its wheels lifted it.
        let here = Pose { position: motion.position, rotation: motion.rotation };
        let before = if is_car { motion.before } else { here };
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
