//! Keeps the walls out of Rapier's narrow phase for a car that cannot reach one.

use bevy::prelude::*;
use bevy_rapier3d::plugin::context::{DefaultRapierContext, RapierContextColliders};
use bevy_rapier3d::prelude::*;

use crate::world::{Road, WALLS};
use crate::{Motion, STEP, Vehicle};

/// How far round itself a car looks for walls, in track units.
const SIGHT: f32 = 14.0;
/// With less room than this, it meets the walls until it has gone this far.
const NEAR: f32 = 2.0;

/// A place, and how far from it a car's centre can go before it has to look again.
#[derive(Component, Clone, Copy, Default)]
pub(crate) struct Clearance {
    centre: Vec3,
    radius: f32,
    is_clear: bool,
}

pub(crate) fn switch_walls(
    road: Res<Road>,
    mut colliders: Single<&mut RapierContextColliders, With<DefaultRapierContext>>,
    mut cars: Query<(&mut Clearance, &Vehicle, &Motion, &RapierColliderHandle)>,
) {
    for (mut clearance, vehicle, motion, handle) in &mut cars {
        // A knock may double its speed within the step.
        let (hull, stride) = (vehicle.spec.hull, 2.0 * STEP * motion.velocity.length());
        let ahead = if clearance.is_clear { stride } else { 0.0 };
        if motion.position.distance(clearance.centre) + ahead < clearance.radius {
            continue;
        }
        let body = (hull.centre.abs() + hull.half_extents).max(Vec3::splat(1.1)).length() + 0.5;
        let room = road.wall_distance(motion.position, body + SIGHT) - body;
        let is_clear = room > stride + NEAR;
        *clearance = Clearance {
            centre: motion.position,
            radius: if is_clear { room } else { NEAR },
            is_clear,
        };
        let mut groups = colliders.colliders[handle.0].collision_groups();
        let walls = bevy_rapier3d::rapier::geometry::Group::from_bits_truncate(WALLS.bits());
        if groups.filter.contains(walls) == is_clear {
            groups.filter.toggle(walls);
            colliders.colliders[handle.0].set_collision_groups(groups);
        }
    }
}
