//! The room that props take up, for whoever has to steer round them.

use bevy::prelude::*;
use podium_model::track::PlacedProp;

/// The box of a prop that cars collide with.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Block {
    /// In the world.
    pub centre: Vec3,
    /// From the centre to the middles of three of its faces.
    pub half_axes: [Vec3; 3],
    /// Whether a car would knock it away.
    pub is_loose: bool,
}

impl Block {
    /// A box that nothing moves, with its edges along the world's axes.
    pub fn standing(centre: Vec3, half_extents: Vec3) -> Self {
        Self { centre, half_axes: Vec3::AXES.map(|axis| axis * half_extents), is_loose: false }
    }

    pub(crate) fn of(prop: &PlacedProp) -> Option<Self> {
        let half_axes =
            Vec3::AXES.map(|axis| prop.placement.transform_vector3(axis * prop.half_extents));
        let is_loose = prop.mass.is_some();
        (prop.blocks_cars || is_loose).then(|| Self { centre: prop.middle(), half_axes, is_loose })
    }

    /// How far it reaches from its centre in a direction.
    pub fn reach(&self, direction: Vec3) -> f32 {
        self.half_axes.iter().map(|axis| axis.dot(direction).abs()).sum()
    }

    /// Whether a point is in it, or less than `margin` outside each of its faces.
    pub fn is_within(&self, margin: f32, point: Vec3) -> bool {
        self.half_axes.iter().all(|axis| {
            let (direction, half) = axis.normalize_and_length();
            (point - self.centre).dot(direction).abs() < half + margin
        })
    }
}

/// Every prop that cars collide with. It changes when one is added, moved by hand or removed.
#[derive(Resource, Debug, Clone, Default, Deref)]
pub struct Blocks(pub(crate) Vec<Block>);
