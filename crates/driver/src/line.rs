//! The line that a driver means to follow: the trails it has chosen, joined and smoothed.

use std::collections::VecDeque;

use bevy::prelude::*;
use podium_model::Powers;
use podium_model::track::{Ground, Track};
use podium_race::Block;

use crate::flight::Launch;
use crate::node::{Node, Terms};
use crate::survey::{self, Station};
use crate::tuning::{FLIGHT, LINE, SURVEY, TRAFFIC};
use crate::{corridor, smoothing};

/// Where something is, measured from the car's place on the line.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Place {
    pub node: usize,
    pub ahead: f32,
    pub right: f32,
}

#[derive(Default, Clone)]
pub(crate) struct Line {
    pub nodes: VecDeque<Node>,
    /// The node that the car passed last.
    pub at: usize,
    /// How many nodes have been dropped behind it.
    dropped: usize,
    /// The nodes before this one have been shaped.
    shaped: usize,
}

impl Line {
    /// Begins at a car's position.
    pub fn starting_at(station: Station) -> Self {
        Self { nodes: [Node::new(station, Terms::OPEN, 0.0)].into(), ..default() }
    }

    /// Whether none of it has been shaped yet.
    pub fn is_new(&self) -> bool {
        self.shaped == 0
    }

    /// How far along it the car has come.
    pub fn travelled(&self) -> f32 {
        (self.dropped + self.at) as f32 * SURVEY.spacing
    }

    pub fn length_ahead(&self) -> f32 {
        (self.nodes.len() - self.at) as f32 * SURVEY.spacing
    }

    /// The node about a distance ahead of the car.
    pub fn ahead(&self, distance: f32) -> &Node {
        &self.nodes[(self.at + (distance / SURVEY.spacing) as usize).min(self.nodes.len() - 1)]
    }

    /// The nodes from the car to about a distance ahead.
    pub fn stretch(&self, distance: f32) -> impl Iterator<Item = &Node> {
        self.nodes.range(self.at..).take(2 + (distance / SURVEY.spacing) as usize)
    }

    /// Whether the car will soon leave the road for more than a hop.
    pub fn is_flight_near(&self, speed: f32) -> bool {
        let reach = FLIGHT.steady_seconds * speed + FLIGHT.long_flight as f32 * SURVEY.spacing;
        self.stretch(reach).filter(|node| node.is_flown).count() >= FLIGHT.long_flight
    }

    pub fn is_steep_road_near(&self) -> bool {
        self.stretch(TRAFFIC.steep_approach).any(|node| node.station.is_steep())
    }

    /// Whether one is near, and the car is not yet on it.
    pub fn is_wall_ride_ahead(&self) -> bool {
        let is_wall_ride = |node: &Node| node.station.is_steep() && node.station.is_banked();
        !self.ahead(0.0).station.is_steep()
            && self.stretch(TRAFFIC.steep_approach).any(is_wall_ride)
    }

    /// All nodes from the car on.
    pub fn onward(&mut self) -> &mut [Node] {
        &mut self.nodes.make_contiguous()[self.at..]
    }

    /// Adds stations, which may begin before the end of the line, beside it or some way after it.
    /// With `anywhere`, they are joined where they are nearest, however far from their start.
    pub fn append(&mut self, track: &Track, stations: &[Station], terms: Terms, anywhere: bool) {
        let Some(last) = self.nodes.back().map(|node| node.station) else { return };
        let lead = |station: &Station| {
            (station.point - last.point)
                .dot((station.forward() + last.forward()).normalize_or(station.forward()))
        };
        let searched =
            if anywhere { stations.len() } else { stations.len().min(LINE.joining_nodes) };
        let distance = |index: usize| stations[index].point.distance(last.point);
        let nearest =
            (0..searched).min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
        let Some(first) =
            (nearest..stations.len()).find(|&index| lead(&stations[index]) > 0.5 * SURVEY.spacing)
        else {
            return;
        };

        let joined = stations[first];
        let gap = lead(&joined);
        let pieces = (gap / SURVEY.spacing).round().max(1.0);
        let is_in_a_bend = last.forward().dot(joined.forward()) < LINE.bent_join;
        let lean = if pieces > 2.0 || is_in_a_bend {
            0.0
        } else {
            (last.point - joined.point).dot(joined.right)
        };
        let ends = [last.point - joined.right * lean, joined.point];
        let mut added = Vec::new();
        if let Ok(curve) =
            CubicHermite::new(ends, [last.forward() * gap, joined.forward() * gap]).to_curve()
        {
            for share in (1..pieces as usize).map(|piece| piece as f32 / pieces) {
                added.push(Station::near(track, curve.position(share), curve.velocity(share)));
            }
        }
        added.extend(&stations[first..]);
        let blend = LINE.blend_nodes.min(added.len() as f32);
        let joint = self.nodes.len();
        for (index, station) in added.into_iter().enumerate() {
            let lean = lean * (1.0 - (index + 1) as f32 / blend).max(0.0);
            self.nodes.push_back(Node::new(station, terms, lean));
        }
        self.even_out_sides(joint.saturating_sub(3).max(self.at + 1));
        self.fly_over_shelves(joint);
        self.find_edges_of_gaps(track, joint.saturating_sub(FLIGHT.longest_shelf).max(1));
    }

    /// A trail wobbles where its points are uneven, and nodes far to the side of it would then cross.
    fn even_out_sides(&mut self, from: usize) {
        let ups: Vec<_> = self.nodes.iter().map(|node| node.station.up).collect();
        let sides: Vec<_> = self.nodes.iter().map(|node| node.station.right).collect();
        for (index, node) in self.nodes.iter_mut().enumerate().skip(from) {
            let around =
                sides[index.saturating_sub(3)..sides.len().min(index + 4)].iter().sum::<Vec3>();
            let station = &mut node.station;
            if station.is_banked() {
                let ups = ups[index.saturating_sub(2)..ups.len().min(index + 3)].iter();
                station.up = ups.sum::<Vec3>().normalize_or(station.up);
            }
            station.right = around.reject_from_normalized(station.up).normalize_or(station.right);
            node.move_to(node.offset);
        }
    }

    /// Floor between a ramp and a gap is flown over, and so is part of the gap.
    fn fly_over_shelves(&mut self, from: usize) {
        for gap in from..self.nodes.len() {
            let edge = self.nodes[gap - 1];
            if !self.nodes[gap].station.is_gap()
                || edge.station.is_gap()
                || !edge.terms.follows_trail
            {
                continue;
            }
            let climb = |index: usize| self.nodes[index].station.forward().y;
            let before = gap.saturating_sub(FLIGHT.longest_shelf).max(self.at + 1)..gap - 1;
            let ramp = before.max_by(|&a, &b| {
                (climb(a) + 0.01 * a as f32).total_cmp(&(climb(b) + 0.01 * b as f32))
            });
            let Some(ramp) =
                ramp.filter(|&ramp| climb(ramp) > climb(gap - 1).max(0.0) + FLIGHT.ramp_excess)
            else {
                continue;
            };
            for node in self.nodes.range_mut(ramp + 1..gap) {
                node.station = Station::over_gap(node.station.point, node.station.forward());
            }
        }
    }

    /// Ends the line `nodes` ahead of the car, over a gap, with a landing on other road.
    pub fn land_after(&mut self, nodes: usize, landing: Station) {
        self.nodes.truncate(self.at + nodes + 1);
        self.shaped = self.shaped.min(self.nodes.len());
        self.nodes.push_back(Node::new(landing, Terms::OPEN, 0.0));
    }

    fn find_edges_of_gaps(&mut self, track: &Track, from: usize) {
        for index in from..self.nodes.len() {
            for (road, gap) in [(index - 1, index), (index, index - 1)] {
                let (station, beyond) = (self.nodes[road].station, self.nodes[gap].station);
                if beyond.is_gap() && !station.is_gap() {
                    self.nodes[road].station.overhang =
                        survey::overhang(&track.ground, &station, beyond.point);
                }
            }
        }
    }

    /// Has the next [`Self::shape`] lay all of the line anew that the car is not about to drive.
    pub fn unshape(&mut self) {
        self.shaped = self.shaped.min(self.at + LINE.settled_nodes);
    }

    /// Moves the line under a car that is `right` of it and gains `drift` more for each unit that it
    /// goes, and has the next [`Self::shape`] lay the rest anew.
    pub fn bend_to(&mut self, right: f32, drift: f32) {
        let mut right = right - drift * SURVEY.spacing;
        let last = (self.at + 1).min(self.nodes.len() - 1);
        for node in self.nodes.range_mut(self.at.saturating_sub(1)..=last) {
            node.move_to(node.offset + right);
            right += drift * node.length;
        }
        self.shaped = last + 1;
    }

    /// Lays what has been added between the walls and round the blocks, and straightens it.
    pub fn shape<'a>(
        &mut self,
        ground: &Ground,
        blocks: impl Iterator<Item = &'a Block>,
        gravity: f32,
    ) {
        if self.shaped == self.nodes.len() {
            return;
        }
        let first = if self.shaped == 0 {
            1
        } else {
            self.shaped
                .saturating_sub(LINE.resmoothed_nodes)
                .max(self.at + LINE.settled_nodes)
                .min(self.shaped)
        };
        self.shaped = self.nodes.len();
        let anchor = first.saturating_sub(2);
        let nodes = self.nodes.make_contiguous();
        corridor::fit(&mut nodes[anchor..], first - anchor, blocks);
        stiffen_flights(&mut nodes[anchor..], gravity);
        smoothing::straighten(&mut nodes[anchor..], first - anchor);
        for node in &mut nodes[first..] {
            node.settle_on(ground);
        }
        measure_bends(nodes);
    }

    /// Follows the car along the line, and tells where it is beside it.
    pub fn follow(&mut self, position: Vec3) -> Place {
        let is_past = |node: &Node| {
            // A car in the air is not where the road's slope would put it.
            let way =
                if node.station.is_steep() { node.direction } else { node.direction.with_y(0.0) };
            (position - node.point).dot(way) > 0.0
        };
        while self.nodes.get(self.at + 1).is_some_and(is_past) {
            self.at += 1;
        }
        while self.at > 0 && !is_past(&self.nodes[self.at]) {
            self.at -= 1;
        }
        while self.at > LINE.nodes_kept_behind {
            self.nodes.pop_front();
            self.at -= 1;
            self.dropped += 1;
            self.shaped = self.shaped.saturating_sub(1);
        }
        self.measure(self.at, position)
    }

    /// Places a point by the nearest node up to a distance ahead, and those kept behind.
    pub fn place(&self, point: Vec3, reach: f32) -> Place {
        let last = (self.at + (reach / SURVEY.spacing) as usize).min(self.nodes.len() - 1);
        let distances = self.nodes.range(..=last).map(|node| node.point.distance_squared(point));
        let nearest = distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
        self.measure(nearest.map_or(0, |(index, _)| index), point)
    }

    fn measure(&self, index: usize, point: Vec3) -> Place {
        let node = &self.nodes[index];
        let offset = point - node.point;
        let along = offset.dot(node.direction);
        let between: f32 =
            self.nodes.range(index.min(self.at)..index.max(self.at)).map(|node| node.length).sum();
        let ahead = if index < self.at { along - between } else { along + between };
        let bend = node.curvature * along.clamp(-SURVEY.spacing, SURVEY.spacing).squared() / 2.0;
        Place { node: index, ahead, right: offset.dot(node.right()) - bend }
    }
}

/// A car cannot turn in the air, so the line had better be straight there.
fn stiffen_flights(nodes: &mut [Node], gravity: f32) {
    for index in 0..nodes.len() {
        let Some(launch) = Launch::at(nodes, index) else { continue };
        let (first, last, stiffness) = if launch.is_jump {
            let speed = LINE.gap_speed * launch.least_speed(nodes, 3.0 * LINE.trial_speed, gravity);
            let down =
                launch.landing(nodes, speed, gravity).map_or(nodes.len(), |landing| landing.node);
            let [before, after] = LINE.straight_round_gap;
            (index.saturating_sub(before), down + after, LINE.gap_stiffness)
        } else {
            let landing = launch.landing(nodes, LINE.trial_speed, gravity);
            (index + 1, landing.map_or(index, |landing| landing.node), LINE.flight_stiffness)
        };
        for node in nodes.iter_mut().take(last).skip(first) {
            node.stiffness = node.stiffness.max(stiffness);
        }
    }
}

fn measure_bends(nodes: &mut [Node]) {
    for index in 0..nodes.len() {
        let point =
            |step: isize| nodes[index.saturating_add_signed(step).min(nodes.len() - 1)].point;
        let node = &nodes[index];
        let along_road = |chord: Vec3| smoothing::along_road(chord, &node.station);
        let (before, after) = (along_road(point(0) - point(-2)), along_road(point(2) - point(0)));
        let turn = before.normalize_or_zero().cross(after.normalize_or_zero()).dot(node.station.up);
        let length = point(0).distance(point(1)).max(0.5);
        let direction = along_road(point(1) - point(-1)).normalize_or(node.direction);
        let node = &mut nodes[index];
        node.curvature = -2.0 * turn / (before + after).length().max(1.0);
        node.length = length;
        node.direction = direction;
    }
}
