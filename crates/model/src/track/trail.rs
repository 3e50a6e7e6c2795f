//! One racing line, and distances to it.

use glam::Vec3;
use podium_formats::course as stored;

use crate::axes;

/// What a trail is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TrailKind {
    /// Racing.
    Plain,
    /// Leads over a jump that must be taken fast.
    LeastSpeed,
    /// It must be taken slowly.
    SpeedLimit,
    /// No moves are made on it.
    NoAttacks,
    /// It leads back to the course.
    Recovery,
    /// It leads through the pits.
    Pit,
    /// It leads off the grid.
    Start,
}

/// One line through a section.
#[derive(Debug, Clone)]
pub struct Trail {
    /// At least two, all apart.
    pub points: Vec<Vec3>,
    /// In track units.
    pub length: f32,
    /// The level of driver that it is for.
    pub skill: i32,
    /// What it is for.
    pub kind: TrailKind,
    /// Drivers favour it.
    pub preferred: bool,
    /// Drivers avoid it.
    pub ignored: bool,
    /// Only skilled drivers like it.
    pub shortcut: bool,
    /// Drivers never take it.
    pub disabled: bool,
    /// The one that it is in.
    pub section: usize,
    /// The sections that it leads to. Each has a trail that leads on.
    pub next: Vec<usize>,
}

impl Trail {
    pub(super) fn new(
        record: &stored::Trail,
        points: &[podium_formats::Vector],
        section: usize,
    ) -> Option<Self> {
        let mut points: Vec<_> = points.iter().map(axes::vector).collect();
        points.dedup_by(|next, last| next.distance(*last) < 0.5);
        let bits = record.constraint;
        (points.len() > 1).then(|| Self {
            length: points.windows(2).map(|pair| pair[0].distance(pair[1])).sum(),
            points,
            skill: record.skill,
            kind: match bits & 15 {
                1 => TrailKind::LeastSpeed,
                2 => TrailKind::SpeedLimit,
                3 => TrailKind::NoAttacks,
                4 => TrailKind::Recovery,
                5 => TrailKind::Pit,
                6 => TrailKind::Start,
                _ => TrailKind::Plain,
            },
            preferred: (bits >> 4) & 3 == 1,
            ignored: (bits >> 4) & 3 == 2,
            shortcut: bits & 0x40 != 0,
            disabled: bits & 0x80 != 0,
            section,
            next: Vec::new(),
        })
    }

    /// Whether a driver may pick it in normal racing.
    pub fn is_racing_line(&self) -> bool {
        !self.disabled
            && !matches!(self.kind, TrailKind::Recovery | TrailKind::Pit | TrailKind::Start)
    }

    /// How far a car is from it. Height counts more, to tell an overpass from the road below, and
    /// facing the other way counts as far, to tell the two carriageways of a road apart.
    pub fn distance_from(&self, position: Vec3, forward: Vec3) -> f32 {
        let distance = |pair: &[Vec3]| {
            let against = (pair[1] - pair[0]).dot(forward) < 0.0;
            nearest_on_segment(position, pair[0], pair[1]).1 + if against { 80.0 } else { 0.0 }
        };
        self.points.windows(2).map(distance).fold(f32::INFINITY, f32::min)
    }
}

pub(super) fn weighted_distance(a: Vec3, b: Vec3) -> f32 {
    ((a - b) * Vec3::new(1.0, 2.5, 1.0)).length()
}

/// How far along a segment the nearest point lies, from 0 to 1, and the weighted distance to it.
pub(super) fn nearest_on_segment(point: Vec3, from: Vec3, to: Vec3) -> (f32, f32) {
    let share = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
    (share, weighted_distance(point, from.lerp(to, share)))
}
