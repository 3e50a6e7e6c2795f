//! One cross-section of the road.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
use podium_builder::noise::ramp;
use podium_model::Powers;

/// From the middle of a pit lane or a fork to its ends.
pub const SPLIT_REACH: f32 = 245.0;
/// From the start line to the back of each grid.
pub const GRID_REACH: f32 = 110.0;
const PIT_WIDTH: f32 = 20.0;
const SHORTCUT_WIDTH: f32 = 17.0;
/// The most that lies between a shortcut and the road, and how far from its middle the two part.
const SHORTCUT_ISLAND: [f32; 2] = [30.0, 135.0];
/// From the middle of a jump to the rings of its ramps.
pub const RAMP: [f32; 4] = [11.0, 25.0, 39.0, 53.0];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Split {
    Pit,
    Fork,
    /// A narrow, slippery road across the inside of a bend to the right.
    Shortcut,
}

#[derive(Debug, Clone, Copy)]
pub struct Ring {
    pub centre: Vec3,
    /// Level, and of length 1.
    pub forward: Vec3,
    /// To the right, with the banking.
    pub across: Vec3,
    /// Straight up, but in a loop or a wall ride.
    pub up: Vec3,
    /// From the start line.
    pub distance: f32,
    /// Positive to the right.
    pub curvature: f32,
    /// The edges of the road, and of a second road to its right, which mostly has no width.
    pub main: [f32; 2],
    pub side: [f32; 2],
    /// Where a car drives that takes the second road.
    pub side_line: f32,
    pub split: Option<Split>,
    pub in_tunnel: bool,
    pub slippery: bool,
    pub has_boost: bool,
    /// Of the plain road here.
    pub width: f32,
    /// From the middle of the jump, as if its gap were a small one. The road is missing where this changes its sign.
    pub from_jump: f32,
    pub has_feature: bool,
    pub in_loop: bool,
    /// For the face from here to the next ring, if that is a riser.
    pub riser_flags: u32,
}

impl Ring {
    /// `right` of the centre line and `up` over the road.
    pub fn at(&self, right: f32, up: f32) -> Vec3 {
        self.centre + self.across * right + self.up * up
    }

    pub fn middle(&self) -> f32 {
        self.main[0].midpoint(self.side[1])
    }

    pub fn half_width(&self) -> f32 {
        (self.side[1] - self.main[0]) / 2.0
    }

    /// How far a point is beyond the road's edge, seen from above.
    pub fn clearance(&self, point: Vec2) -> f32 {
        self.at(self.middle(), 0.0).xz().distance(point) - self.half_width()
    }

    pub fn is_on_jump(&self) -> bool {
        self.from_jump.abs() <= RAMP[3]
    }

    pub fn is_plain(&self) -> bool {
        self.split.is_none()
            && !self.in_tunnel
            && !self.has_feature
            && self.from_jump.abs() > 4.0 * RAMP[3]
    }

    /// Whether the road is missing from here to the next ring.
    pub fn is_lip(&self) -> bool {
        (self.from_jump + RAMP[0]).abs() < 0.1
    }

    pub fn divide(&mut self, split: Split, from_middle: f32) {
        let width = self.width;
        let inside = SPLIT_REACH - from_middle.abs();
        if inside <= 0.0 {
            return;
        }
        let open = ramp(0.0, 125.0, inside);
        self.split = Some(split);
        let (island, side_width) = match split {
            Split::Pit => (2.5 * ramp(125.0, 150.0, inside), PIT_WIDTH),
            Split::Shortcut => {
                let [widest, reach] = SHORTCUT_ISLAND;
                (widest * (1.0 - (from_middle / reach).squared()).max(0.0), SHORTCUT_WIDTH)
            }
            Split::Fork => {
                let island = 17.0 * ramp(110.0, 235.0, inside);
                let outer = (width / 2.0).lerp(0.8 * width, open);
                let inner = (width / 2.0).lerp(0.0, open);
                self.main = [-outer - island, inner - island];
                self.side = [inner + island, outer + island];
                self.side_line = -self.main[0].midpoint(self.main[1]);
                return;
            }
        };
        let edge = self.main[1] + island;
        self.side = [edge, edge + side_width * open];
        self.side_line = (edge + side_width / 2.0) * open;
    }
}
