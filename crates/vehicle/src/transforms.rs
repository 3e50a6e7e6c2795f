//! Keeps the `Transform` of a car or a loose prop in step with its [`Motion`], both ways.

use bevy::prelude::*;
use podium_model::Powers;
use podium_model::track::Pose;

use crate::motion::Motion;

/// A transform that is further than this from what was last shown has been set by someone else.
const ROUNDING: f32 = 0.02;

/// The transform as it was last set here.
#[derive(Component)]
pub(crate) struct Shown(pub Transform);

/// Puts a body down where its transform has been moved to.
pub(crate) fn take_moves(
    mut bodies: Query<(&Transform, &mut Shown, &mut Motion), Changed<Transform>>,
) {
    for (transform, mut shown, mut motion) in &mut bodies {
        let is_moved = transform.translation.distance(shown.0.translation) > ROUNDING
            || transform.rotation.dot(shown.0.rotation).abs() < 1.0 - ROUNDING.squared();
        if is_moved {
            shown.0 = *transform;
            *motion = Motion::at_rest(Pose {
                position: transform.translation,
                rotation: transform.rotation.normalize(),
            });
        }
    }
}

pub(crate) fn show(
    time: Res<Time<Fixed>>,
    mut bodies: Query<(&mut Transform, &mut Shown, &Motion)>,
) {
    for (mut transform, mut shown, motion) in &mut bodies {
        let between = motion.between_steps(time.overstep_fraction()).with_scale(transform.scale);
        if between != shown.0 {
            shown.0 = between;
            *transform = between;
        }
    }
}
