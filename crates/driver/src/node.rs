//! A point of a driver's line.

use bevy::prelude::*;

use podium_model::track::Ground;

use crate::survey::Station;
use crate::tuning::SURVEY;

/// What a trail asks of whoever takes it. Speeds are in track units a second.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Terms {
    pub follows_trail: bool,
    pub allows_attacks: bool,
    /// Whether it is on one of several ways that a trail leads to.
    pub is_branch: bool,
    pub least_speed: f32,
    pub speed_limit: f32,
    /// How far the driver strays from it to straighten the line.
    pub freedom: f32,
}

impl Terms {
    /// Of a line that follows no trail.
    pub const OPEN: Self = Self {
        follows_trail: false,
        allows_attacks: false,
        is_branch: false,
        least_speed: 0.0,
        speed_limit: f32::INFINITY,
        freedom: 20.0,
    };
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Node {
    pub station: Station,
    pub terms: Terms,
    /// The offset that the driver would like, were the road straight and free.
    pub lean: f32,
    /// The least and the most offset that keep a car clear of everything.
    pub corridor: (f32, f32),
    /// Of the line, to the right of the station.
    pub offset: f32,
    /// How much a bend here counts against one elsewhere.
    pub stiffness: f32,
    pub point: Vec3,
    /// The normal of the road at that point, which may lie on another face than the station.
    pub road: Vec3,
    /// Along the road, and of length 1.
    pub direction: Vec3,
    /// To the next node.
    pub length: f32,
    /// Within the road, and positive to the right.
    pub curvature: f32,
    /// Planned, in track units a second.
    pub speed: f32,
    /// The least that will do for a jump or a loop ahead.
    pub needed: f32,
    /// Whether the car will be in the air.
    pub is_flown: bool,
}

impl Node {
    pub fn new(station: Station, terms: Terms, lean: f32) -> Self {
        Self {
            station,
            terms,
            lean,
            corridor: (lean, lean),
            offset: lean,
            stiffness: 1.0,
            point: station.point + station.right * lean,
            road: station.up,
            direction: station.forward(),
            length: SURVEY.spacing,
            curvature: 0.0,
            speed: 0.0,
            needed: 0.0,
            is_flown: false,
        }
    }

    pub fn right(&self) -> Vec3 {
        self.direction.cross(self.station.up)
    }

    /// The least and the most that a car may be to the right of the line.
    pub fn room(&self) -> (f32, f32) {
        ((self.corridor.0 - self.offset).min(0.0), (self.corridor.1 - self.offset).max(0.0))
    }

    /// The offsets that the driver would like to keep within.
    pub fn window(&self) -> (f32, f32) {
        let within = |offset: f32| offset.clamp(self.corridor.0, self.corridor.1);
        (within(self.lean - self.terms.freedom), within(self.lean + self.terms.freedom))
    }

    /// Finds the face that is really under its point.
    pub fn settle_on(&mut self, ground: &Ground) {
        let up = self.station.up;
        let is_plain = !self.station.is_gap() && !self.station.is_steep();
        let reach = 2.0 * SURVEY.ledge;
        if is_plain
            && let Some(road) = ground.cast_wheel(
                self.point + Vec3::Y * reach,
                Vec3::NEG_Y,
                2.0 * reach,
                self.station.forward(),
            )
            && road.normal.dot(up) > 0.8
        {
            self.point = road.point;
            self.road = road.normal;
        }
    }

    pub fn move_to(&mut self, offset: f32) {
        self.offset = offset;
        self.road = self.station.up;
        self.point = self.station.point + self.station.right * offset;
    }
}
