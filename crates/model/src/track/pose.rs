use glam::{Mat3, Quat, Vec3};

use super::Ground;
use crate::guesses;

/// A place on the road, and the way a car faces there.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Pose {
    /// In track units.
    pub position: Vec3,
    /// From a car's own frame: x forwards, y up and z to the right.
    pub rotation: Quat,
}

impl Pose {
    /// Stands on the floor nearest to `point`, or level at `point` where there is none.
    pub fn on_ground(ground: &Ground, point: Vec3, forward: Vec3) -> Self {
        let hit = ground.floor_at(point, 2.5, guesses::HIGHEST_ABOVE_ROAD);
        let (position, up) = hit.map_or((point, Vec3::Y), |hit| (hit.point, hit.normal));
        Self::facing(position, forward, up)
    }

    /// Faces as nearly `forward` as it can on a road whose normal is `up`.
    pub fn facing(position: Vec3, forward: Vec3, up: Vec3) -> Self {
        let forward = forward.reject_from_normalized(up).normalize_or(up.any_orthonormal_vector());
        Self {
            position,
            rotation: Quat::from_mat3(&Mat3::from_cols(forward, up, forward.cross(up))).normalize(),
        }
    }

    /// The way that the nose points.
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::X
    }

    /// The way that the roof points.
    pub fn up(&self) -> Vec3 {
        self.rotation * Vec3::Y
    }

    /// Whether two cars of the usual size would touch.
    pub fn overlaps(&self, other: &Self) -> bool {
        let apart = self.rotation.inverse() * (other.position - self.position);
        apart.abs().cmplt(Vec3::new(7.0, 3.0, 4.0)).all()
    }
}
