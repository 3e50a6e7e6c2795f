use glam::Vec3;
use podium_builder::shape::Shape;

use super::machines::Placed;

/// What stands in a track, while it is being put together.
#[derive(Default)]
pub struct Site {
    pub shape: Shape,
    pub lamps: Vec<Vec3>,
    pub machines: Vec<Placed>,
}
