//! The line that a driver means to follow: the trails it has chosen, joined and smoothed.

use std::collections::VecDeque;

use bevy::prelude::*;
use podium_model::track::Track;

use crate::lanes::{SPACING, Station};
use crate::smoothing;

/// This long before a gap, a driver keeps its speed up.
const RUN_UP_SECONDS: f32 = 1.5;
/// A change of trail is spread over this many nodes.
const BLEND_NODES: f32 = 16.0;
/// Smoothing reaches this far back from the old end of the line, but leaves alone what the car is about to drive.
const RESMOOTHED_NODES: usize = 50;
const SETTLED_NODES: usize = 12;
const NODES_KEPT_BEHIND: usize = 16;
/// The share of their spacing that nodes may lose on the inside of a corner.
const MOST_CROWDING: f32 = 0.6;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Node {
    pub station: Station,
    /// Of the line, to the right of the station.
    pub offset: f32,
    /// The offsets that the driver would like to keep within.
    pub window: (f32, f32),
    pub point: Vec3,
    /// Level, and of length 1.
    pub direction: Vec3,
    /// To the next node.
    pub length: f32,
    /// Positive to the right.
    pub curvature: f32,
    /// Planned, in track units a second.
    pub speed: f32,
    pub allows_attacks: bool,
}

impl Node {
    pub fn right(&self) -> Vec3 {
        self.direction.cross(Vec3::Y)
    }

    /// The least and the most that a car may be to the right of the line.
    pub fn room(&self) -> (f32, f32) {
        ((self.station.room.0 - self.offset).min(0.0), (self.station.room.1 - self.offset).max(0.0))
    }

    pub fn move_to(&mut self, offset: f32) {
        self.offset = offset;
        self.point =
            self.station.point + (self.station.right + Vec3::Y * self.station.bank) * self.offset;
    }
}

/// Where something is, measured from the car's place on the line.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Place {
    pub node: usize,
    pub ahead: f32,
    pub right: f32,
}

#[derive(Default)]
pub(crate) struct Line {
    pub nodes: VecDeque<Node>,
    /// The node that the car passed last.
    pub at: usize,
}

impl Line {
    /// Begins at a car's position.
    pub fn starting_at(station: Station) -> Self {
        let mut line = Self::default();
        line.push(station, 0.0, 0.0, false);
        line
    }

    pub fn length_ahead(&self) -> f32 {
        (self.nodes.len() - self.at) as f32 * SPACING
    }

    /// The node about a distance ahead of the car.
    pub fn ahead(&self, distance: f32) -> &Node {
        &self.nodes[(self.at + (distance / SPACING) as usize).min(self.nodes.len() - 1)]
    }

    /// The nodes from the car to about a distance ahead.
    pub fn stretch(&self, distance: f32) -> impl Iterator<Item = &Node> {
        self.nodes.range(self.at..).take(2 + (distance / SPACING) as usize)
    }

    pub fn is_gap_near(&self, speed: f32) -> bool {
        self.stretch(RUN_UP_SECONDS * speed).any(|node| node.station.is_gap())
    }

    fn push(&mut self, station: Station, lean: f32, freedom: f32, allows_attacks: bool) {
        let within = |offset: f32| offset.clamp(station.room.0, station.room.1);
        let window = if freedom == 0.0 {
            (lean, lean)
        } else {
            (within(lean - freedom), within(lean + freedom))
        };
        let direction = Vec3::Y.cross(station.right);
        let mut node = Node {
            station,
            offset: 0.0,
            window,
            point: station.point,
            direction,
            length: SPACING,
            curvature: 0.0,
            speed: 0.0,
            allows_attacks,
        };
        node.move_to(lean);
        self.nodes.push_back(node);
    }

    /// Adds a trail, which may begin before the end of the line, beside it or some way after it.
    pub fn append(
        &mut self,
        track: &Track,
        stations: &[Station],
        freedom: f32,
        allows_attacks: bool,
    ) {
        let Some(&last) = self.nodes.back() else { return };
        let end = if self.nodes.len() == 1 { last.point } else { last.station.point };
        let lead = |station: &Station| (station.point - end).dot(Vec3::Y.cross(station.right));
        // Only a new line may join a trail far from its start.
        let searched = if self.nodes.len() == 1 { stations.len() } else { stations.len().min(12) };
        let nearest = (0..searched).min_by(|&a, &b| {
            stations[a].point.distance(end).total_cmp(&stations[b].point.distance(end))
        });
        let Some(first) = (nearest.unwrap_or(0)..stations.len())
            .find(|&index| lead(&stations[index]) > 0.5 * SPACING)
        else {
            return;
        };

        let (joined, gap) = (stations[first], lead(&stations[first]));
        let pieces = (gap / SPACING).round().max(1.0);
        let mut lean = (end - joined.point).dot(joined.right);
        if pieces > 2.0 {
            lean = 0.0;
        }
        let from = end - joined.right * lean;
        let curve = CubicHermite::new(
            [from, joined.point],
            [last.direction * gap, Vec3::Y.cross(joined.right) * gap],
        )
        .to_curve();
        let bridge = curve.iter().flat_map(|curve| {
            (1..pieces as usize).map(move |piece| (curve, piece as f32 / pieces))
        });
        let bridge = bridge.map(|(curve, share)| {
            Station::survey(
                track,
                curve.position(share).with_y(from.y.lerp(joined.point.y, share)),
                curve.velocity(share),
            )
        });
        let added: Vec<_> = bridge.chain(stations[first..].iter().copied()).collect();
        let (blend, joint) = (BLEND_NODES.min(added.len() as f32), self.nodes.len());
        for (index, station) in added.into_iter().enumerate() {
            self.push(
                station,
                lean * (1.0 - (index + 1) as f32 / blend).max(0.0),
                freedom,
                allows_attacks,
            );
        }
        let changed = joint.saturating_sub(3).max(self.at + 1);
        self.even_out_sides(changed);
        self.keep_apart(changed);
    }

    /// Inside a sharp corner of a trail, the nodes would run together and make a corner of their own.
    fn keep_apart(&mut self, from: usize) {
        for index in from..self.nodes.len() {
            let (before, node) = (self.nodes[index - 1].station, &mut self.nodes[index]);
            let (forward, room) = (Vec3::Y.cross(before.right), &mut node.station.room);
            let meeting =
                (before.point - node.station.point).dot(forward) / node.station.right.dot(forward);
            match MOST_CROWDING * meeting {
                limit if limit > 0.0 => room.1 = room.1.min(limit.max(room.0)),
                limit if limit < 0.0 => room.0 = room.0.max(limit.min(room.1)),
                _ => {}
            }
        }
    }

    /// A trail wobbles where its points are uneven, and nodes far to the side of it would then cross.
    fn even_out_sides(&mut self, from: usize) {
        let sides: Vec<_> = self.nodes.iter().map(|node| node.station.right).collect();
        for (index, node) in self.nodes.iter_mut().enumerate().skip(from) {
            let around = &sides[index.saturating_sub(3)..sides.len().min(index + 4)];
            node.station.right = around.iter().sum::<Vec3>().normalize_or(node.station.right);
            node.move_to(node.offset);
        }
    }

    /// Straightens the line from a little before node `from`.
    pub fn smooth(&mut self, from: usize) {
        let first = if from <= 1 {
            1
        } else {
            from.saturating_sub(RESMOOTHED_NODES).max(self.at + SETTLED_NODES)
        };
        let nodes = self.nodes.make_contiguous();
        let anchor = first.saturating_sub(2).min(nodes.len());
        smoothing::straighten(&mut nodes[anchor..], first - anchor);
        for index in 0..nodes.len() {
            let point =
                |step: isize| nodes[index.saturating_add_signed(step).min(nodes.len() - 1)].point;
            let (before, after) =
                ((point(0) - point(-2)).with_y(0.0), (point(2) - point(0)).with_y(0.0));
            let turn = before.normalize_or_zero().cross(after.normalize_or_zero()).y;
            let (length, direction) =
                (point(0).distance(point(1)).max(0.5), (point(1) - point(-1)).with_y(0.0));
            let node = &mut nodes[index];
            node.curvature = -2.0 * turn / (before + after).length().max(1.0);
            (node.length, node.direction) = (length, direction.normalize_or(node.direction));
        }
    }

    /// Follows the car along the line, and tells where it is beside it.
    pub fn follow(&mut self, position: Vec3) -> Place {
        let is_past = |node: &Node| (position - node.point).dot(node.direction) > 0.0;
        while self.nodes.get(self.at + 1).is_some_and(is_past) {
            self.at += 1;
        }
        while self.at > 0 && !is_past(&self.nodes[self.at]) {
            self.at -= 1;
        }
        while self.at > NODES_KEPT_BEHIND {
            self.nodes.pop_front();
            self.at -= 1;
        }
        self.measure(self.at, position)
    }

    /// Places a point by the nearest node up to a distance ahead, and those kept behind.
    pub fn place(&self, point: Vec3, reach: f32) -> Place {
        let last = (self.at + (reach / SPACING) as usize).min(self.nodes.len() - 1);
        let distance = |index: usize| self.nodes[index].point.distance_squared(point);
        self.measure(
            (0..=last).min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(0),
            point,
        )
    }

    fn measure(&self, index: usize, point: Vec3) -> Place {
        let node = &self.nodes[index];
        let (offset, between) =
            (point - node.point, self.nodes.range(index.min(self.at)..index.max(self.at)));
        let along = offset.dot(node.direction);
        let ahead = between.map(|node| node.length).sum::<f32>()
            * if index < self.at { -1.0 } else { 1.0 }
            + along;
        let bend = node.curvature * along.clamp(-SPACING, SPACING).powi(2) / 2.0;
        Place { node: index, ahead, right: offset.dot(node.right()) - bend }
    }
}
