//! The description of a track.

use std::ops::Range;

use super::features::Feature;
use super::places::Place;

/// A turn: where its two straights would meet (x and z), its height and its radius.
pub type Turn = [f32; 4];

pub struct Design {
    pub name: String,
    pub place: &'static Place,
    /// Straight n leads from turn n to the next. The start is on straight 0.
    pub turns: Vec<Turn>,
    pub width: f32,
    /// One for each turn, or none.
    pub bends: Vec<Bend>,
    /// The length of the road's faces.
    pub stride: f32,
    /// The straights that have these in their middle.
    pub pits: usize,
    pub fork: Option<usize>,
    pub jump: Option<usize>,
    /// The bend that has one across its inside.
    pub shortcut: Option<usize>,
    pub leap: Leap,
    pub features: Vec<Feature>,
    /// In shares of the lap.
    pub tunnel: Range<f32>,
    pub slippery: Range<f32>,
    pub conventions: Conventions,
    pub seed: u64,
}

/// How a turn differs from the rest of the road.
#[derive(Clone, Copy)]
pub struct Bend {
    pub width: Option<f32>,
    /// In radians. Without one it is banked by how tight it is.
    pub banking: Option<f32>,
}

/// The size of a jump.
#[derive(Clone, Copy)]
pub struct Leap {
    /// From its middle to each lip.
    pub half_gap: f32,
    /// Of the lips over the road.
    pub height: f32,
}

impl Leap {
    pub const SMALL: Self = Self { half_gap: 11.0, height: 5.0 };
}

/// The ways in which real files may differ, as far as anyone has guessed.
#[derive(Clone, Copy)]
pub struct Conventions {
    /// What the lists of links and trails count from.
    pub list_base: i32,
    pub graph_closes: bool,
    pub trails_meet: bool,
    pub trail_height: f32,
    pub trail_spacing: f32,
    pub grid_height: f32,
    pub finish_beacon: bool,
    pub walls_are_road: bool,
    pub named_faces: bool,
    pub add_on_key: bool,
}

pub const PLAIN: Conventions = Conventions {
    list_base: 1,
    graph_closes: true,
    trails_meet: true,
    trail_height: 0.5,
    trail_spacing: 28.0,
    grid_height: 0.5,
    finish_beacon: true,
    walls_are_road: false,
    named_faces: false,
    add_on_key: false,
};
