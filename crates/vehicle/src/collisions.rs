//! Reads each car's [`Impacts`] from Rapier's contacts.

use bevy::prelude::*;
use bevy_rapier3d::plugin::context::{
    DefaultRapierContext, RapierContextColliders, RapierContextSimulation,
};
use bevy_rapier3d::prelude::*;

use crate::rubbing::Rubbing;
use crate::{Impacts, Motion, Vehicle};

/// Runs before the new motion is read back, because a hit's speed is the one before it.
pub(crate) fn record(
    rapier: Single<(&RapierContextSimulation, &RapierContextColliders), With<DefaultRapierContext>>,
    mut cars: Query<(&mut Impacts, &mut Rubbing, &Vehicle, &Motion, &RapierColliderHandle)>,
) {
    let (simulation, colliders) = *rapier;
    for (mut impacts, mut rubbing, vehicle, motion, own) in &mut cars {
        *impacts = Impacts::default();
        rubbing.push = 0.0;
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
                rubbing.push += impulse / vehicle.spec.mass;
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
