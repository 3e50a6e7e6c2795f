use bevy::prelude::*;

/// What a car ran into in the last step. Speeds are in m/s along the contact's normal.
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
    /// The greater of the two speeds.
    pub fn hardest(&self) -> f32 {
        self.wall.max(self.knock)
    }
}
