//! What a car ran into in the last step.

use bevy::prelude::*;
use bevy_rapier3d::plugin::context::{RapierContextColliders, RapierContextSimulation};
use bevy_rapier3d::prelude::*;

use crate::{Motion, Vehicle};

/// Speeds are in m/s along the contact's normal.
#[derive(Component, Debug, Clone, Copy, Default)]
pub struct Impacts {
    /// Against a wall or a standing prop.
    pub wall: f32,
    /// The change of speed that another car or a loose prop caused.
    pub knock: f32,
    /// Where the body touches something, in its own frame.
    pub touch: Option<Vec3>,
}

impl Impacts {
    pub fn hardest(&self) -> f32 {
        self.wall.max(self.knock)
    }
}

/// Runs before the new motion is read back, because a hit's speed is the one before it.
pub(crate) fn record(
    rapier: Single<(&RapierContextSimulation, &RapierContextColliders)>,
    mut cars: Query<(&mut Impacts, &Vehicle, &Motion, &RapierColliderHandle)>,
) {
    let (simulation, colliders) = *rapier;
    for (mut impacts, vehicle, motion, own) in &mut cars {
        *impacts = Impacts::default();
        for pair in simulation.narrow_phase.contact_pairs_with(own.0) {
            let impulse = pair.total_impulse_magnitude();
            let Some((manifold, contact)) = pair.find_deepest_contact().filter(|_| impulse > 0.0)
            else {
                continue;
            };
            let (other, point, outwards) = match pair.collider1 == own.0 {
                true => (pair.collider2, contact.local_p1, manifold.data.normal),
                false => (pair.collider1, contact.local_p2, -manifold.data.normal),
            };
            let hardest_yet = impacts.hardest();
            if colliders.colliders[other].parent().is_none() {
                impacts.wall =
                    impacts.wall.max(motion.velocity.dot(outwards) / vehicle.spec.step_scale);
            } else {
                impacts.knock =
                    impacts.knock.max(impulse / vehicle.spec.mass / vehicle.spec.step_scale);
            }
            if impacts.touch.is_none() || impacts.hardest() > hardest_yet {
                impacts.touch = Some(point);
            }
        }
    }
}
