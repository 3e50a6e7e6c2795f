//! The lines across the road that a lap must cross, and may not cross the wrong way.

use std::f32::consts::PI;

use glam::{Quat, Vec3};
use podium_model::guesses::HIGHEST_ABOVE_ROAD;
use podium_model::track::{Beacon, GroundHit};

use super::lattice::{Lattice, RUN_STRIDE};

/// A road is measured no further than this to each side.
const WIDEST: f32 = 3000.0;
/// To each side, of a gate that must leave room beside it.
const NARROW: f32 = 20.0;
const SHARED_ROAD: f32 = 90.0;
/// A road this far over or under a gate is another one.
const HEADROOM: f32 = 7.0;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Gate {
    /// On the road.
    pub centre: Vec3,
    /// Level, and the way of the race.
    pub way: Vec3,
    /// The road's edges, left and right.
    pub ends: [Vec3; 2],
    /// How far it reaches to each side where the road is shared with another part of the lap.
    own_reach: f32,
}

/// The road under a marker, or the one that it has sunk into.
pub(super) fn road_at(lattice: &Lattice, point: Vec3) -> Option<GroundHit> {
    let ground = lattice.ground;
    let below = || ground.floor_at(point, 0.0, 5.0 * HIGHEST_ABOVE_ROAD);
    ground.road_near(point).or_else(below).filter(|road| !road.is_off_road)
}

impl Gate {
    /// How far it reaches past the road's edge.
    pub const OVERHANG: f32 = 3.0;

    /// From one edge of the road to the other.
    pub(super) fn across(lattice: &Lattice, road: &GroundHit, way: Vec3) -> Self {
        let way = way.with_y(0.0).normalize_or(Vec3::X);
        let ends = [-1.0, 1.0].map(|side| {
            let outwards = way.cross(Vec3::Y) * side;
            lattice.run(road, outwards, WIDEST).1.point + outwards * Self::OVERHANG
        });
        Self { centre: road.point, way, ends, own_reach: NARROW }
    }

    /// Where the road through a point is narrowest, facing either way along it.
    pub(super) fn narrowest(lattice: &Lattice, road: &GroundHit) -> Self {
        let turned = |step: u8| {
            Self::across(
                lattice,
                road,
                Quat::from_rotation_y(f32::from(step) * PI / 16.0) * Vec3::X,
            )
        };
        (0..16)
            .map(turned)
            .min_by(|a, b| a.width().total_cmp(&b.width()))
            .unwrap_or_else(|| turned(0))
    }

    /// As wide as the beacon or as the road, whichever is wider.
    pub(super) fn of_beacon(lattice: &Lattice, beacon: &Beacon, way: Vec3) -> Option<Self> {
        let foot = beacon.corners.iter().map(|corner| corner.y).fold(f32::INFINITY, f32::min);
        let road = road_at(lattice, beacon.centre().with_y(foot + 5.0))
            .or_else(|| road_at(lattice, beacon.centre()))?;
        let mut gate = Self::across(lattice, &road, way);
        gate.own_reach =
            beacon.corners.iter().map(|&corner| gate.rightwards(corner).abs()).fold(0.0, f32::max);
        for (side, sign) in [(0, -1.0), (1, 1.0)] {
            if gate.rightwards(gate.ends[side]).abs() < gate.own_reach {
                gate.ends[side] = gate.beside(sign * gate.own_reach);
            }
        }
        Some(gate)
    }

    pub fn width(&self) -> f32 {
        self.ends[0].distance(self.ends[1])
    }

    /// Of the road that it was laid across.
    pub fn road_width(&self) -> f32 {
        // The road is measured in strides, and ends half of one further on each side.
        self.width() - 2.0 * Self::OVERHANG + RUN_STRIDE
    }

    pub fn rightwards(&self, point: Vec3) -> f32 {
        (point - self.centre).dot(self.way.cross(Vec3::Y))
    }

    /// A point of it, to the right of its centre.
    pub fn beside(&self, right: f32) -> Vec3 {
        let end = self.ends[usize::from(right > 0.0)];
        let rise = (end.y - self.centre.y) * (right / self.rightwards(end)).min(1.0);
        self.centre + self.way.cross(Vec3::Y) * right + Vec3::Y * rise
    }

    pub fn reversed(self) -> Self {
        Self { way: -self.way, ends: [self.ends[1], self.ends[0]], ..self }
    }

    /// With room beside it, if the road is wide enough for two parts of the lap.
    pub(super) fn narrowed(self) -> Self {
        if self.width() < SHARED_ROAD {
            return self;
        }
        Self { ends: [-self.own_reach, self.own_reach].map(|right| self.beside(right)), ..self }
    }

    /// Whether a move crosses it the way of the race, if it crosses it at all.
    pub fn crossing(&self, from: Vec3, to: Vec3) -> Option<bool> {
        let [before, after] = [from, to].map(|point| (point - self.centre).dot(self.way));
        if (before < 0.0) == (after < 0.0) {
            return None;
        }
        let point = from.lerp(to, before / (before - after));
        let right = self.rightwards(point);
        let [least, most] = self.ends.map(|end| self.rightwards(end));
        let is_through = (least..=most).contains(&right)
            && (point.y - self.beside(right).y).abs() < HEADROOM + 0.1 * right.abs();
        is_through.then_some(before < 0.0)
    }
}
