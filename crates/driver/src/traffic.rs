//! Finding a way among the other cars.

use bevy::prelude::*;

use crate::line::{Line, Place};

/// Cars further off than this are not looked at.
const SIGHT: f32 = 260.0;
/// Between the centres of two cars that just do not touch, side by side and nose to tail.
pub(crate) const CAR_WIDTH: f32 = 4.9;
pub(crate) const CAR_LENGTH: f32 = 8.0;
const LANE_STRIDE: f32 = 1.0;

/// What every driver can see of a car.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sighting {
    pub number: usize,
    pub position: Vec3,
    pub velocity: Vec3,
}

/// Another car, measured along one's own line.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Neighbour {
    pub ahead: f32,
    /// Of the line, now and in half a second.
    pub right: f32,
    soon_right: f32,
    pub speed: f32,
}

impl Neighbour {
    pub fn is_alongside(&self) -> bool {
        self.ahead.abs() < CAR_LENGTH
    }

    /// How deep a car at this offset would cut into its path, from 0 to 1.
    fn overlap(&self, offset: f32, width: f32) -> f32 {
        let nearest =
            offset.clamp(self.right.min(self.soon_right), self.right.max(self.soon_right));
        (1.0 - (offset - nearest).abs() / width).max(0.0)
    }
}

/// A driver's view of the road around it.
pub(crate) struct Scene {
    pub neighbours: Vec<Neighbour>,
    pub own_right: f32,
    pub speed: f32,
    /// The planned speed.
    pub wish: f32,
    /// The offsets that stay on the road for the next moments.
    pub room: (f32, f32),
    pub braking: f32,
}

pub(crate) fn neighbours(
    line: &Line,
    own: &Sighting,
    place: Place,
    all: &[Sighting],
) -> Vec<Neighbour> {
    let near = all
        .iter()
        .filter(|other| other.number != own.number)
        .map(|other| (other, other.position.distance(own.position)));
    near.filter(|(_, distance)| *distance < SIGHT)
        .filter_map(|(other, distance)| {
            let found = line.place(other.position, 1.6 * distance + 12.0);
            let node = &line.nodes[found.node];
            let apart = other.position - node.point;
            let (speed, drift) =
                (other.velocity.dot(node.direction), other.velocity.dot(node.right()));
            let on_this_road = apart.y.abs() < 10.0 && apart.with_y(0.0).length() < 30.0;
            on_this_road.then(|| Neighbour {
                ahead: found.ahead - place.ahead,
                right: found.right,
                soon_right: found.right + (0.5 * drift).clamp(-4.0, 4.0),
                speed,
            })
        })
        .collect()
}

impl Scene {
    /// How much another car matters, from 0 to 1.
    fn urgency(&self, other: &Neighbour) -> f32 {
        let gap = other.ahead.abs() - CAR_LENGTH;
        let closing = if other.ahead > 0.0 {
            self.wish.max(self.speed) - other.speed
        } else {
            other.speed - self.speed
        };
        let notice = if other.ahead > 0.0 {
            14.0 + 2.0 * closing + closing.powi(2) / self.braking.max(1.0) / 2.0
        } else {
            1.0 + 0.6 * closing
        };
        if gap < 0.0 {
            1.0
        } else if closing > 0.0 {
            (1.5 * (1.0 - gap / notice)).clamp(0.0, 1.0)
        } else {
            0.0
        }
    }

    /// The offset with the least trouble, near the one that the driver would like.
    pub fn best_offset(&self, liked: f32, present: f32) -> f32 {
        let trouble = |offset: f32| {
            let from = |other: &Neighbour| {
                let crosses = other.ahead.abs() < CAR_LENGTH + 3.0
                    && (offset - other.right) * (self.own_right - other.right) < 0.0;
                let overlap = other.overlap(offset, CAR_WIDTH + 1.0);
                self.urgency(other) * (6.0 * overlap + if overlap > 0.15 { 3.0 } else { 0.0 })
                    + if crosses { 20.0 } else { 0.0 }
            };
            0.07 * (offset - liked).abs()
                + 0.04 * (offset - present).abs()
                + self.neighbours.iter().map(from).sum::<f32>()
        };
        let lanes = ((self.room.0 / LANE_STRIDE).ceil() as i32
            ..=(self.room.1 / LANE_STRIDE) as i32)
            .map(|lane| lane as f32 * LANE_STRIDE);
        let scored = lanes.map(|offset| (offset, trouble(offset)));
        scored.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0.0, |(offset, _)| offset)
    }

    /// The most speed at which it will not run into a car ahead, on its way to `offset`.
    pub fn safe_speed(&self, offset: f32) -> f32 {
        let behind = |other: &Neighbour| {
            let gap = other.ahead - CAR_LENGTH;
            let seconds = gap.max(0.0) / (self.speed - other.speed).max(1.0);
            let sidestep = 7.0 * (seconds - 0.2).max(0.0);
            let then = self.own_right + (offset - self.own_right).clamp(-sidestep, sidestep);
            if other.ahead < 2.0 || other.overlap(then, CAR_WIDTH - 0.7) == 0.0 {
                return f32::INFINITY;
            }
            let margin = gap - 1.5 - 0.03 * self.speed;
            // Never quite 0, because a car must roll to steer round one that stands.
            (other.speed
                + if margin > 0.0 { (self.braking * margin).sqrt() } else { margin.max(-5.0) })
            .max(7.0)
        };
        self.neighbours.iter().map(behind).fold(f32::INFINITY, f32::min)
    }
}
