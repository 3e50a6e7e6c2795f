//! A way over the floor from wherever a car has ended up, back to the course.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use bevy::prelude::*;
use podium_model::track::{Fix, Ground, GroundHit};
use podium_race::Block;

use crate::tuning::{LINE, RECOVERY};

/// Walls are felt for at this height, and this far to each side of the car's middle.
const FEELER_HEIGHT: f32 = 1.1;
const HALF_WIDTH: f32 = 2.6;
/// The floor is followed in strides of this length, and may rise or fall this much in one.
const STRIDE: f32 = 3.0;
const LEDGE: f32 = 2.2;
/// The upward share of the steepest floor that is worth trying.
const STEEPEST: f32 = 0.75;
/// What a unit of the route that is skipped is worth, in units driven.
const SKIPPING_GAIN: f32 = 0.9;
/// More than 1 finds a way sooner, and a slightly longer one.
const HASTE: f32 = 1.3;

pub(crate) struct Terrain<'a> {
    pub ground: &'a Ground,
    pub blocks: Vec<Block>,
}

/// A place on the course, and how far along the route it is from the first such place.
pub(crate) struct Goal {
    pub fix: Fix,
    pub ahead: f32,
}

struct Visit {
    point: Vec3,
    cost: f32,
    from: usize,
}

impl Terrain<'_> {
    /// The floor at the end of a short straight drive, and whether the car drops onto it.
    fn stride(&self, from: Vec3, step: Vec3) -> Option<(GroundHit, bool)> {
        let floor = self.ground.floor_at(from + step, LEDGE, RECOVERY.drop[0])?;
        let is_drop = floor.point.y < from.y - LEDGE;
        let to = if is_drop { from + step } else { floor.point };
        let (lift, side) = (Vec3::Y * FEELER_HEIGHT, step.normalize().cross(Vec3::Y) * HALF_WIDTH);
        let is_walled = [Vec3::ZERO, side, -side]
            .iter()
            .any(|aside| self.ground.is_walled_off(from + lift + *aside, to + lift + *aside))
            || self.ground.is_walled_off(to + lift - side, to + lift + side)
            || (is_drop && self.ground.is_walled_off(to + lift, floor.point + lift));
        let is_blocked = self.blocks.iter().any(|block| block.is_within(HALF_WIDTH, to + lift));
        (floor.normal.y > STEEPEST && !is_walled && !is_blocked).then_some((floor, is_drop))
    }

    /// Where a straight drive ends, and whether there is a drop on the way.
    fn drive(&self, mut from: Vec3, way: Vec3) -> Option<(Vec3, bool)> {
        let strides = (way.length() / STRIDE).ceil().max(1.0);
        let mut has_drop = false;
        for _ in 0..strides as usize {
            let (floor, is_drop) = self.stride(from, way / strides)?;
            from = floor.point;
            has_drop |= is_drop;
        }
        Some((from, has_drop))
    }

    /// The floor that a car could drop onto from a point, if there is room on it.
    pub fn clear_floor_under(&self, point: Vec3) -> Option<Vec3> {
        let floor = self.ground.floor_at(point, 0.0, RECOVERY.drop[0])?.point;
        (!self.is_cramped(floor)).then_some(floor)
    }

    /// Whether an edge, a bank or a wall is close by.
    fn is_cramped(&self, point: Vec3) -> bool {
        let lift = Vec3::Y * FEELER_HEIGHT;
        [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].into_iter().any(|way| {
            let beside = point + way * LINE.clearance;
            self.ground.floor_at(beside, LEDGE, LEDGE).is_none_or(|floor| floor.normal.y < 0.9)
                || self.ground.is_walled_off(point + lift, beside + lift)
        })
    }

    /// Whether a car can drive straight from one point of the floor to another.
    pub fn is_open(&self, from: Vec3, to: Vec3) -> bool {
        let way = (to - from).with_y(0.0);
        way.length() < 0.5
            || self
                .drive(from, way)
                .is_some_and(|(end, has_drop)| !has_drop && (end.y - to.y).abs() < LEDGE)
    }

    /// The points of a way from `start` to one of the goals, and that goal. It is an A* search in
    /// which a step is only tried once it is the most promising.
    pub fn find_way<'a>(&self, start: Vec3, goals: &'a [Goal]) -> Option<(Vec<Vec3>, &'a Goal)> {
        let furthest = goals.last()?.ahead;
        let estimate = |point: Vec3| {
            let left = |goal: &Goal| {
                HASTE * goal.fix.point.distance(point) + SKIPPING_GAIN * (furthest - goal.ahead)
            };
            goals.iter().map(left).fold(f32::INFINITY, f32::min)
        };
        let cell = |point: Vec3| ((point - start) / RECOVERY.cell).round().as_ivec3();
        let mut visits = vec![Visit { point: start, cost: 0.0, from: 0 }];
        let mut seen = HashSet::from([cell(start)]);
        let mut waiting = BinaryHeap::new();
        while visits.len() < RECOVERY.most_cells {
            let here = visits.len() - 1;
            let Visit { point, cost, .. } = visits[here];
            let is_reached = |goal: &&Goal| {
                goal.fix.point.distance(point) < 1.5 * RECOVERY.cell
                    && self.is_open(point, goal.fix.point)
            };
            if let Some(goal) = goals.iter().find(is_reached) {
                return Some((trace(&visits), goal));
            }
            for (number, step) in steps().enumerate().filter(|_| cost < RECOVERY.longest_way) {
                let promise = cost + step.length() + estimate(point + step);
                waiting.push(Reverse((promise as u32, here, number)));
            }
            loop {
                let Reverse((_, from, number)) = waiting.pop()?;
                let step = steps().nth(number)?;
                if seen.contains(&cell(visits[from].point + step)) {
                    continue;
                }
                let Some((point, is_drop)) = self.drive(visits[from].point, step) else { continue };
                if seen.insert(cell(point)) {
                    let cost = visits[from].cost
                        + step.length()
                        + f32::from(is_drop) * RECOVERY.drop[1]
                        + f32::from(self.is_cramped(point)) * RECOVERY.edge_cost;
                    visits.push(Visit { point, cost, from });
                    break;
                }
            }
        }
        None
    }

    /// The same way with the corners of the grid cut, as far as that is open.
    pub fn eased(&self, mut way: Vec<Vec3>) -> Vec<Vec3> {
        for _ in 0..RECOVERY.easing_rounds {
            for index in 1..way.len().saturating_sub(1) {
                let (before, after) = (way[index - 1], way[index + 1]);
                let middle = way[index].lerp(before.midpoint(after), RECOVERY.easing);
                if let Some(floor) = self.ground.floor_at(middle, LEDGE, LEDGE)
                    && (!self.is_cramped(floor.point) || self.is_cramped(way[index]))
                    && self.is_open(before, floor.point)
                    && self.is_open(floor.point, after)
                {
                    way[index] = floor.point;
                }
            }
        }
        way
    }
}

fn steps() -> impl Iterator<Item = Vec3> {
    let ways = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
    ways.into_iter().map(|(x, z)| IVec3::new(x, 0, z).as_vec3() * RECOVERY.cell)
}

/// The points that lead to the last visit.
fn trace(visits: &[Visit]) -> Vec<Vec3> {
    let mut at = visits.len() - 1;
    let mut way = vec![visits[at].point];
    while at > 0 {
        at = visits[at].from;
        way.push(visits[at].point);
    }
    way.reverse();
    way
}
