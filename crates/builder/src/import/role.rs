//! What each face of a model is to a car.

use std::collections::{HashMap, HashSet};

use glam::Vec3;
use podium_formats::mesh::Face;
use podium_model::track::{OFF_ROAD, STEEP_ROAD};

use super::scene::Material;

/// Ground is often level with the road that lies on it, so it is lowered by this many track units.
const GROUND_DROP: f32 = 0.04;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Role {
    /// As its material's name says, or else its slope.
    #[default]
    AsNamed,
    Road,
    OffRoad,
    Wall,
    /// Seen, and not solid.
    Passable,
    Removed,
}

impl Role {
    /// A face's flags.
    pub fn flags(self, material: &Material, normal: Vec3) -> u32 {
        let plain = material.flags & !(Face::ROAD | Face::WALL);
        let upwards = if plain & Face::TWO_SIDED == 0 { normal.y } else { normal.y.abs() };
        match self {
            Self::AsNamed if !material.goes_by_slope => material.flags,
            Self::AsNamed if upwards > STEEP_ROAD => plain | Face::ROAD,
            Self::AsNamed | Self::Wall => plain | Face::WALL,
            Self::Road => plain | Face::ROAD,
            Self::OffRoad => plain | Face::ROAD | u32::from(OFF_ROAD) << Face::SURFACE_SHIFT,
            Self::Passable | Self::Removed => plain,
        }
    }

    pub fn is_solid(self, material: &Material) -> bool {
        self.flags(material, Vec3::Y) & (Face::ROAD | Face::WALL) != 0
    }

    /// Where a corner goes, in track units.
    pub fn place(self, corner: Vec3) -> Vec3 {
        if self == Self::OffRoad { corner - Vec3::Y * GROUND_DROP } else { corner }
    }
}

#[derive(Default)]
pub(super) struct Roles {
    /// By object, in the order of its drawn triangles.
    pub faces: HashMap<usize, Vec<Role>>,
    /// The objects that are solid and never seen.
    pub colliders: HashSet<usize>,
    /// Whether what lies beyond a track's reach is left out, and not refused.
    pub is_cropped: bool,
}

impl Roles {
    pub fn of(&self, object: usize, face: usize) -> Role {
        self.faces.get(&object).map_or(Role::AsNamed, |roles| roles[face])
    }
}
