//! The body while a step's impulses are worked out.

use bevy::prelude::*;
use podium_model::car::Spec;

use crate::tuning::SUSPENSION;
use crate::{Motion, STEP};

#[derive(Clone, Copy)]
pub(crate) struct Chassis {
    pub centre_of_mass: Vec3A,
    pub rotation: Mat3A,
    pub velocity: Vec3A,
    pub spin: Vec3A,
    inverse_mass: f32,
    inverse_inertia: Mat3A,
}

/// A direction at a point of the body, along which an impulse acts.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Axis {
    pub direction: Vec3A,
    arm: Vec3A,
    turn: Vec3A,
    /// The speed that a unit of impulse gives the point.
    pub give: f32,
}

impl Chassis {
    pub fn new(spec: &Spec, motion: &Motion) -> Self {
        let rotation = Mat3A::from_quat(motion.rotation);
        Self {
            centre_of_mass: motion.point(spec.centre_of_mass).into(),
            rotation,
            velocity: motion.velocity.into(),
            spin: motion.spin.into(),
            inverse_mass: 1.0 / spec.mass,
            inverse_inertia: rotation
                * Mat3A::from_diagonal(spec.inertia().recip())
                * rotation.transpose(),
        }
    }

    #[inline]
    pub fn axis(&self, point: Vec3A, direction: Vec3A) -> Axis {
        let arm = (point - self.centre_of_mass).cross(direction);
        let turn = self.inverse_inertia * arm;
        Axis { direction, arm, turn, give: self.inverse_mass + arm.dot(turn) }
    }

    #[inline]
    pub fn speed(&self, axis: &Axis) -> f32 {
        (self.velocity * axis.direction + self.spin * axis.arm).element_sum()
    }

    /// Changes the impulse along an axis from what `applied` holds to `wanted`.
    #[inline]
    pub fn push(&mut self, axis: &Axis, applied: &mut f32, wanted: f32) {
        self.apply(axis, wanted - std::mem::replace(applied, wanted));
    }

    #[inline]
    pub fn apply(&mut self, axis: &Axis, change: f32) {
        self.velocity += axis.direction * (change * self.inverse_mass);
        self.spin += axis.turn * change;
    }

    /// Moves the body until each axis has gone its distance. It gains no speed by that, so a step
    /// in the road does not throw it.
    pub fn lift(&self, motion: &mut Motion, distances: [Option<(Axis, f32)>; 4]) {
        if distances.iter().all(Option::is_none) {
            return;
        }
        // Solved as speeds that act for one second.
        let mut moved = Self { velocity: Vec3A::ZERO, spin: Vec3A::ZERO, ..*self };
        let mut impulses = [0.0; 4];
        for _ in 0..SUSPENSION.solver_rounds {
            for ((axis, distance), applied) in distances.iter().flatten().zip(&mut impulses) {
                let wanted = *applied + (distance - moved.speed(axis)) / axis.give;
                moved.push(axis, applied, wanted.max(0.0));
            }
        }
        let turn = Quat::from_scaled_axis(moved.spin.into());
        let arm = Vec3A::from(motion.position) - self.centre_of_mass;
        motion.position = (self.centre_of_mass + moved.velocity + turn * arm).into();
        motion.rotation = (turn * motion.rotation).normalize();
    }

    /// Keeps a point from closing more than `gap` in this step. It never bounces.
    pub fn stop_at(&mut self, axis: &Axis, applied: &mut f32, gap: f32) {
        let least_speed = if gap > 0.0 {
            -gap / STEP
        } else {
            (-SUSPENSION.push_out_rate * gap / STEP).min(SUSPENSION.fastest_push_out)
        };
        let wanted = (*applied + (least_speed - self.speed(axis)) / axis.give).max(0.0);
        self.push(axis, applied, wanted);
    }
}
