//! The box that a car collides with.

use glam::Vec3;

/// The box around a car's intact body, in its own frame.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hull {
    /// In the car's frame.
    pub centre: Vec3,
    /// Along each axis.
    pub half_extents: Vec3,
}
