//! Makes a [`Ground`] of solid faces.

use super::solids::{self, Solid, SolidTriangle};
use super::steps::Riser;
use super::{Ground, STEEP_ROAD};

impl Ground {
    /// `None` when there is no floor.
    pub fn new(triangles: impl IntoIterator<Item = SolidTriangle>) -> Option<Self> {
        Self::with_road_flags(triangles.into_iter().map(|triangle| (triangle, !triangle.is_wall)))
    }

    /// Each with whether it is flagged as road, which a wall may be too.
    pub fn with_road_flags(triangles: impl Iterator<Item = (SolidTriangle, bool)>) -> Option<Self> {
        Self::of_solids(
            triangles.filter_map(|(triangle, is_road)| Solid::new(triangle, is_road)).collect(),
        )
    }

    pub(super) fn of_solids(solids: Vec<Solid>) -> Option<Self> {
        let (floor, steep) = solids::sort(solids);
        let has_steep_road = floor.iter().any(|solid| solid.normal.y < STEEP_ROAD);
        let mut floor: Vec<_> = floor.iter().map(|solid| solid.triangle).collect();
        let first_ramp = floor.len();
        let mut ground = Self::of_floor(&floor)?;
        let mut fronts = Vec::new();
        for wall in &steep {
            match Riser::of(wall, &ground) {
                Some(riser) => floor.extend(riser.ramp(wall, &ground).into_iter().flatten()),
                None => fronts.push(wall.triangle.corners),
            }
        }
        if floor.len() > first_ramp {
            ground = Self::of_floor(&floor)?;
        }
        Some(ground.with_walls(fronts, first_ramp, has_steep_road))
    }
}
