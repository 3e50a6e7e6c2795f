use bevy::prelude::*;
use podium_model::track::Pose;

/// Where a car or a loose prop is after the last step, and how it moves, in track units.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq)]
pub struct Motion {
    /// Of its origin, in the world.
    pub position: Vec3,
    /// From its own frame, in which x is forwards and y up.
    pub rotation: Quat,
    /// Of the centre of mass.
    pub velocity: Vec3,
    /// In radians a second.
    pub spin: Vec3,
    /// Where it was one step earlier.
    pub before: Pose,
}

impl Motion {
    /// Standing still.
    pub fn at_rest(pose: Pose) -> Self {
        Self { position: pose.position, rotation: pose.rotation, before: pose, ..default() }
    }

    /// Where it is shown, `share` of the way from the step before to the last one. Frames do not
    /// fall on steps, and it would judder otherwise.
    pub fn between_steps(&self, share: f32) -> Transform {
        Transform::from_translation(self.before.position.lerp(self.position, share))
            .with_rotation(self.before.rotation.slerp(self.rotation, share))
    }

    /// A point of the body's own frame, in the world.
    pub fn point(&self, local: Vec3) -> Vec3 {
        self.position + self.rotation * local
    }

    /// Its x axis.
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::X
    }

    /// Its y axis.
    pub fn up(&self) -> Vec3 {
        self.rotation * Vec3::Y
    }

    /// Its z axis.
    pub fn right(&self) -> Vec3 {
        self.rotation * Vec3::Z
    }

    /// Along its x axis, in track units a second.
    pub fn forward_speed(&self) -> f32 {
        self.velocity.dot(self.forward())
    }

    /// How far to the right of its nose the car is going, in radians.
    pub fn slip_angle(&self) -> f32 {
        ops::atan(self.velocity.dot(self.right()) / self.forward_speed().max(5.0))
    }
}
