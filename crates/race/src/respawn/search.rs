//! Where on the route a car can be put down.

use bevy::prelude::*;
use podium_model::car::Spec;
use podium_model::track::{Fix, Ground, Route, STEEP_ROAD};
use podium_vehicle::Motion;

use crate::Block;

/// Before a gap, a loop or a wall ride, a car gets the road in which it reaches this share of its
/// top speed, within these limits.
const RUN_UP_SPEED: f32 = 0.85;
const RUN_UPS: [f32; 2] = [320.0, 750.0];
const STRIDE: f32 = 10.0;
const MAX_STRIDES: usize = 160;
/// The road is looked at this often along a run-up.
const PROBE_STRIDE: f32 = 6.0;
/// A car is put down on no steeper road than this, as the upward share of its normal.
const STEEPEST: f32 = 0.93;
/// The room that it gets from walls and props, to each side and ahead.
const ELBOW_ROOM: f32 = 3.5;
const ROOM_AHEAD: f32 = 22.0;
/// No other car comes nearer than this in the next second and a half.
const TRAFFIC_ROOM: f32 = 9.0;

pub(super) struct Search<'a> {
    pub ground: &'a Ground,
    pub route: &'a Route,
    pub blocks: &'a [Block],
    pub traffic: &'a [Motion],
    pub run_up: f32,
    /// Picks among the lanes, so that a car that fails twice tries another.
    pub attempt: usize,
}

/// In track units.
pub(super) fn run_up(spec: &Spec) -> f32 {
    const STAGES: usize = 16;
    let gain = RUN_UP_SPEED * spec.top_speed() / STAGES as f32;
    let metres = (0..STAGES).map(|stage| {
        let speed = (stage as f32 + 0.5) * gain;
        speed * gain * spec.rolling_mass() / spec.best_pull(speed).max(1.0)
    });
    (metres.sum::<f32>() * spec.step_scale).clamp(RUN_UPS[0], RUN_UPS[1])
}

impl Search<'_> {
    /// The first place at `along` or behind it.
    pub fn behind(&self, along: f32) -> Option<Fix> {
        self.first(along, -STRIDE)
    }

    /// The first place past whatever stops a car at `along` or just ahead of it.
    pub fn beyond(&self, along: f32) -> Option<Fix> {
        let last_hazard =
            self.hazards_from(along).take_while(|hazard| hazard - along < RUN_UPS[0]).last();
        self.first(last_hazard.unwrap_or(along) + 4.0 * STRIDE, STRIDE)
    }

    fn first(&self, start: f32, stride: f32) -> Option<Fix> {
        let places = || (0..MAX_STRIDES).map(|step| start + stride * step as f32);
        let mut hazard: Option<f32> = None;
        let with_run_up = places().find_map(|along| {
            if hazard.is_some_and(|hazard| (hazard - self.run_up..hazard).contains(&along)) {
                return None;
            }
            let lane = self.lane_at(along)?;
            hazard = self.hazards_from(along - PROBE_STRIDE).next();
            hazard.is_none().then_some(lane)
        });
        with_run_up.or_else(|| places().find_map(|along| self.lane_at(along)))
    }

    fn needs_speed(&self, along: f32) -> bool {
        let is_plain = |lane: Fix| {
            self.ground.road_near(lane.point).is_some_and(|road| road.normal.y > STEEP_ROAD)
        };
        self.route.lanes_at(along).next().is_some() && !self.route.lanes_at(along).any(is_plain)
    }

    /// The places within a run-up of `along` that cannot be passed slowly.
    fn hazards_from(&self, along: f32) -> impl Iterator<Item = f32> {
        let probes = 0..(self.run_up / PROBE_STRIDE) as usize;
        probes
            .map(move |probe| along + probe as f32 * PROBE_STRIDE)
            .filter(|&along| self.needs_speed(along))
    }

    fn lane_at(&self, along: f32) -> Option<Fix> {
        let lanes: Vec<_> =
            self.route.lanes_at(along).filter_map(|lane| self.clear_place(lane)).collect();
        lanes.get(self.attempt % lanes.len().max(1)).copied()
    }

    /// The lane's point on the road, if there is room for a car.
    fn clear_place(&self, lane: Fix) -> Option<Fix> {
        let road = self.ground.road_near(lane.point).filter(|road| road.normal.y > STEEPEST)?;
        let middle = road.point + road.normal * 1.2;
        let ahead = lane.direction.reject_from_normalized(road.normal).normalize_or_zero();
        let side = ahead.cross(road.normal) * ELBOW_ROOM;
        let (back, front) = (middle - ahead * 4.0, middle + ahead * ROOM_AHEAD);
        let is_walled = [-1.0, -0.5, -0.25, 0.0, 0.25, 0.5, 1.0]
            .iter()
            .any(|share| self.ground.is_walled_off(back + side * *share, front + side * *share))
            || self.ground.is_walled_off(middle - side, middle + side);
        let is_blocked = self.blocks.iter().filter(|block| !block.is_loose).any(|block| {
            (0..=4).any(|step| block.is_within(ELBOW_ROOM, back.lerp(front, step as f32 / 4.0)))
        });
        let is_busy = self.traffic.iter().any(|other| {
            let (from, travel) = (other.position - road.point, other.velocity * 1.5);
            let nearest = (-from.dot(travel) / travel.length_squared().max(1e-6)).clamp(0.0, 1.0);
            (from + travel * nearest).length() < TRAFFIC_ROOM
        });
        (!is_walled && !is_blocked && !is_busy).then_some(Fix { point: road.point, ..lane })
    }
}

#[cfg(test)]
mod test;
