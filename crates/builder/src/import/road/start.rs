//! Where a race starts, and which way it runs. All is in track units.

use glam::{Vec3, Vec3Swizzles};
use podium_model::Powers;
use podium_model::track::Pose;

use super::raster::Raster;
use super::trial::{STRIDE, Trial};
use crate::lap::{Finder, Gate};

/// The grid reaches this far behind the line.
const GRID_LENGTH: f32 = 110.0;
const GUIDES: usize = 8;
/// Bends count against a start up to this far away.
const STRAIGHT: f32 = 400.0;

fn across(gate: Gate, way: Vec3) -> Pose {
    let middle = gate.beside(gate.rightwards(gate.ends[0].midpoint(gate.ends[1])));
    Pose::facing(middle, gate.way * gate.way.dot(way).signum(), Vec3::Y)
}

pub(super) fn turned_round(start: Pose) -> Pose {
    Pose::facing(start.position, -start.forward(), Vec3::Y)
}

/// Places to try a lap from, each both ways, because a jump may work only one way.
pub(super) fn for_trials(finder: &Finder, raster: &Raster, scale: f32) -> Vec<Pose> {
    let way = raster.longest_way();
    let narrowest = |fifth: usize| {
        let stretch = &way[way.len() * fifth / 5..way.len() * (fifth + 1) / 5];
        let points = stretch.iter().step_by(stretch.len() / 5 + 1);
        let gates = points.filter_map(|&point| finder.narrowest_gate_at(point * scale));
        let oddness = |gate: &Gate| (gate.road_width() - raster.width * scale).abs();
        gates.min_by(|a, b| oddness(a).total_cmp(&oddness(b)))
    };
    let starts = [2, 0].into_iter().filter_map(narrowest).map(|gate| across(gate, gate.way));
    starts.flat_map(|start| [start, turned_round(start)]).collect()
}

/// A start that a game has put across the road is turned along it.
pub(super) fn along_the_road(finder: &Finder, start: Pose) -> Pose {
    let own = finder.gate_at(start.position, start.forward());
    match own.zip(finder.narrowest_gate_at(start.position)) {
        Some((own, narrowest)) if own.width() > 2.5 * narrowest.width() => {
            // Most engines call -Z forwards.
            let way = start.forward() + start.rotation * Vec3::NEG_Z;
            Pose { position: start.position, ..across(narrowest, way) }
        }
        _ => start,
    }
}

/// Near one end of a road that does not close.
pub(super) fn at_an_end(
    finder: &Finder,
    raster: &Raster,
    scale: f32,
    is_other_end: bool,
) -> Option<Pose> {
    let mut way: Vec<_> = raster.longest_way().into_iter().map(|point| point * scale).collect();
    if is_other_end {
        way.reverse();
    }
    let first =
        way.iter().position(|point| point.distance(way[0]) > GRID_LENGTH).unwrap_or(way.len() / 2);
    let gate = way[first..].iter().find_map(|&point| finder.narrowest_gate_at(point))?;
    Some(across(gate, gate.centre - way[first / 2]))
}

impl Trial {
    fn way_at(&self, at: usize) -> Vec3 {
        let point = |step: usize| self.line[(at + step) % self.line.len()].point;
        (point(2) - point(self.line.len() - 2)).normalize_or(Vec3::X)
    }

    /// The number of the line's point that is nearest to a place.
    pub fn nearest(&self, place: Vec3) -> usize {
        let apart = |&at: &usize| self.line[at].point.distance_squared(place).to_bits();
        (0..self.line.len()).min_by_key(apart).unwrap_or(0)
    }

    /// Plain places round the lap, in the order and the direction in which a start leads to them.
    pub fn guides(&self, start: Pose) -> Vec<Pose> {
        let (first, count) = (self.nearest(start.position), self.line.len());
        let plain = |part: usize| {
            let mut stretch = (part * count / GUIDES..(2 * part + 1) * count / (2 * GUIDES))
                .map(|at| (first + at) % count);
            let at =
                stretch.find(|&at| !self.line[at].is_divided && self.way_at(at).y.abs() < 0.2)?;
            Some(Pose::facing(self.line[at].point, self.way_at(at), Vec3::Y))
        };
        let guides = (1..GUIDES).filter_map(plain);
        match self.way_at(first).dot(start.forward()) < 0.0 {
            true => guides.rev().map(turned_round).collect(),
            false => guides.collect(),
        }
    }

    /// As seen from above.
    pub fn is_clockwise(&self) -> bool {
        let pairs = self.line.iter().zip(self.line.iter().cycle().skip(1));
        pairs.map(|(from, to)| from.point.xz().perp_dot(to.point.xz())).sum::<f32>() > 0.0
    }

    /// At a place of the road, facing the way of the lap.
    pub fn start_at(&self, finder: &Finder, place: Vec3) -> Option<Pose> {
        let way = self.way_at(self.nearest(place));
        let gate = finder.narrowest_gate_at(place)?;
        let is_junction = gate.way.dot(way).abs() < 0.7;
        Some(Pose::facing(
            gate.centre,
            if is_junction { way.with_y(0.0) } else { across(gate, way).forward() },
            Vec3::Y,
        ))
    }

    /// In the middle of the road, at the lap's point that is nearest to a place.
    pub fn start_beside(&self, finder: &Finder, place: Vec3) -> Option<Pose> {
        let at = self.nearest(place);
        Some(across(finder.gate_at(self.line[at].point, self.way_at(at))?, self.way_at(at)))
    }

    /// In the middle of the longest level straight, clear of forks, crossings and jumps.
    pub fn start_on_a_straight(&self, finder: &Finder) -> Option<Pose> {
        let count = self.line.len();
        let ways: Vec<_> = (0..count).map(|at| self.way_at(at)).collect();
        let faults: Vec<_> = (0..count)
            .map(|at| {
                let bend = ways[at].angle_between(ways[(at + 1) % count]);
                bend + 0.1 * ways[at].y.abs() + if self.line[at].is_divided { 0.05 } else { 0.0 }
            })
            .collect();
        let reach = ((STRAIGHT / STRIDE) as usize).min(count / 2);
        let cost = |at: usize| -> f32 {
            let weight = |step: usize| 1.0 / (1.0 + (step as f32 * STRIDE / GRID_LENGTH).cubed());
            (0..reach)
                .map(|step| {
                    weight(step)
                        * (faults[(at + step) % count] + faults[(at + count - step) % count])
                })
                .sum()
        };
        let mut places: Vec<_> = (0..count).collect();
        places.sort_by_cached_key(|&at| cost(at).to_bits());
        let gates = || {
            places
                .iter()
                .filter_map(|&at| Some((at, finder.gate_at(self.line[at].point, ways[at])?)))
        };
        let is_plain = |(at, gate): &(usize, Gate)| {
            let crossings = self
                .line
                .windows(2)
                .filter(|pair| gate.crossing(pair[0].point, pair[1].point).is_some());
            !self.line[*at].is_divided
                && (0.75..1.5).contains(&(gate.road_width() / self.width))
                && crossings.count() < 2
        };
        let (at, gate) = gates().find(is_plain).or_else(|| gates().next())?;
        // The line crosses the road aslant, even on a straight.
        let square = finder.narrowest_gate_at(across(gate, ways[at]).position);
        Some(across(
            square.filter(|own| own.way.dot(ways[at]).abs() > 0.9).unwrap_or(gate),
            ways[at],
        ))
    }
}
