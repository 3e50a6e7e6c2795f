use glam::{Affine3A, Vec3};

use super::{Action, SoundStep};

/// A car that misses a beacon's edge by this much has still crossed it.
const MARGIN: f32 = 2.0;
/// A timing beacon that is narrower than the road is stretched by this much, sideways and upwards.
const TIMING_MARGINS: [f32; 2] = [60.0, 12.0];

/// A quad that runs a chain of events when a car's move crosses it.
#[derive(Debug, Clone, Default)]
pub struct Beacon {
    /// In order round the quad.
    pub corners: [Vec3; 4],
    /// What a car runs that crosses along the normal.
    pub along: Vec<Action>,
    /// What a car runs that crosses against it.
    pub against: Vec<Action>,
    /// What those two chains do to the track's sounds.
    pub(super) sounds: [Vec<SoundStep>; 2],
    centre: Vec3,
    normal: Vec3,
    /// Two directions in its plane, each with the span of the corners along it.
    spans: [(Vec3, f32, f32); 2],
    /// From its centre to the furthest point that passes it.
    reach: f32,
}

impl Beacon {
    /// A `normal` of zero is worked out from the corners.
    pub fn new(corners: [Vec3; 4], normal: Vec3, along: Vec<Action>, against: Vec<Action>) -> Self {
        let centre = corners.iter().sum::<Vec3>() / 4.0;
        let normal = normal.normalize_or(
            (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or(Vec3::X),
        );
        let sideways = normal.cross(Vec3::Y).normalize_or(Vec3::X);
        let spans = [sideways, normal.cross(sideways)].map(|axis| {
            let along = corners.map(|corner| (corner - centre).dot(axis));
            (axis, along.into_iter().fold(0.0, f32::min), along.into_iter().fold(0.0, f32::max))
        });
        let reach =
            [0, 1].map(|at| spans[at].2.max(-spans[at].1) + TIMING_MARGINS[at]).iter().sum();
        Self { corners, along, against, sounds: Default::default(), centre, normal, spans, reach }
    }

    /// The middle of the quad.
    pub fn centre(&self) -> Vec3 {
        self.centre
    }

    /// The same beacon, moved.
    pub fn moved(&self, by: Affine3A) -> Self {
        let corners = self.corners.map(|corner| by.transform_point3(corner));
        let moved = Self::new(
            corners,
            by.transform_vector3(self.normal),
            self.along.clone(),
            self.against.clone(),
        );
        Self { sounds: self.sounds.clone(), ..moved }
    }

    /// What a car does to the track's sounds that crosses it from a point.
    pub fn sounds_from(&self, from: Vec3) -> &[SoundStep] {
        &self.sounds[usize::from((from - self.centre).dot(self.normal) >= 0.0)]
    }

    /// Whether a move within a box could cross it or pass it.
    #[inline]
    pub fn may_meet(&self, low: Vec3, high: Vec3) -> bool {
        self.centre.distance_squared(self.centre.max(low).min(high)) <= self.reach * self.reach
    }

    /// How far through the move from `from` to `to` it is crossed, and the chain that this runs.
    pub fn crossing(&self, from: Vec3, to: Vec3) -> Option<(f32, &[Action])> {
        self.crossing_within(from, to, [MARGIN; 2])
    }

    /// As [`Self::crossing`], for a move that may pass beside it or over it.
    pub fn passing(&self, from: Vec3, to: Vec3) -> Option<(f32, &[Action])> {
        self.crossing_within(from, to, TIMING_MARGINS)
    }

    fn crossing_within(&self, from: Vec3, to: Vec3, margins: [f32; 2]) -> Option<(f32, &[Action])> {
        let before = (from - self.centre).dot(self.normal);
        let after = (to - self.centre).dot(self.normal);
        if (before < 0.0) == (after < 0.0) {
            return None;
        }
        let share = before / (before - after);
        let point = from.lerp(to, share) - self.centre;
        let inside = (self.spans.iter().zip(margins)).all(|(&(axis, low, high), margin)| {
            (low - margin..=high + margin).contains(&point.dot(axis))
        });
        inside.then_some((share, if before < 0.0 { &self.along } else { &self.against }))
    }

    /// Whether either chain holds the action.
    pub fn runs(&self, action: Action) -> bool {
        self.way_for(action).is_some()
    }

    /// The way that a car must cross it to run the action.
    pub fn way_for(&self, action: Action) -> Option<Vec3> {
        if self.along.contains(&action) {
            Some(self.normal)
        } else {
            self.against.contains(&action).then_some(-self.normal)
        }
    }
}
