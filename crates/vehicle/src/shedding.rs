//! A car sheds the loose props that it is pushing. Its nose is flat, and would carry one along.

use bevy::prelude::*;
use bevy_rapier3d::plugin::context::{
    DefaultRapierContext, RapierContextSimulation, RapierRigidBodySet,
};
use bevy_rapier3d::prelude::*;

use crate::tuning::PROPS;
use crate::{Impacts, Motion, Vehicle};

pub(crate) fn shed_props(
    rapier: Single<(&RapierContextSimulation, &mut RapierRigidBodySet), With<DefaultRapierContext>>,
    cars: Query<(&Motion, &Impacts, &RapierColliderHandle), With<Vehicle>>,
    props: Query<(&RapierRigidBodyHandle, &RapierColliderHandle), Without<Vehicle>>,
) {
    let (simulation, mut bodies) = rapier.into_inner();
    for (car, _, own) in cars.iter().filter(|(_, impacts, _)| impacts.knock > 0.0) {
        let speed = (PROPS.shedding[0] * car.velocity.length()).min(PROPS.shedding[1]);
        for (body, collider) in &props {
            let pair = simulation.narrow_phase.contact_pair(own.0, collider.0);
            if pair.is_some_and(|pair| pair.total_impulse_magnitude() > 0.0) {
                let body = &mut bodies.bodies[body.0];
                let side =
                    car.right() * (body.center_of_mass() - car.position).dot(car.right()).signum();
                let way = (side + 0.5 * car.up()).normalize();
                let lacking = (speed - (body.linvel() - car.velocity).dot(way)).max(0.0);
                body.set_linvel(body.linvel() + way * lacking, true);
            }
        }
    }
}
