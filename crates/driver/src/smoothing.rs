//! The offsets across the road that bend a line least.
//!
//! The squares of its curvatures are summed with penalties for leaving the trail. Each curvature
//! involves three nodes, so the equations have five diagonals and are solved exactly. The road's
//! edges are barriers that soften from round to round: a primal-dual interior-point method.

use bevy::math::Vec3;

use crate::node::Node;
use crate::survey::Station;

/// Against a curvature in 1/unit: the pull of the trail, and of the edge of the driver's freedom.
const TRAIL_WEIGHT: f64 = 1e-8;
const FREEDOM_WEIGHT: f64 = 3e-6;
/// An edge's push times its distance, in each round. The last is repeated until the line has settled.
const BARRIERS: [f64; 8] = [1e-5, 3e-6, 1e-6, 3e-7, 1e-7, 3e-8, 1e-8, 1e-8];
const MAX_ROUNDS: usize = 30;
/// A node that an edge holds back by more than this makes a kink, in track units.
const KINK: f64 = 0.02;
/// In one round, a distance or a push keeps at least this share of itself.
const MIN_KEPT: f64 = 0.1;
const FIXED_WEIGHT: f64 = 1e3;

/// Symmetric: each row holds its diagonal, the two entries to the right of it, and its right side.
#[derive(Clone)]
struct Equations(Vec<([f64; 3], f64)>);

impl Equations {
    /// Adds `weight` × (the sum of `factors` × unknowns from `first` on − `wanted`)².
    fn add<const N: usize>(&mut self, first: usize, factors: [f64; N], wanted: f64, weight: f64) {
        for (index, (row, factor)) in self.0[first..first + N].iter_mut().zip(factors).enumerate() {
            for (entry, other) in row.0.iter_mut().zip(&factors[index..]) {
                *entry += weight * factor * other;
            }
            row.1 += weight * factor * wanted;
        }
    }

    fn solve(mut self) -> Vec<f64> {
        for index in 0..self.0.len() {
            let (pivot, side) = self.0[index];
            for (below, row) in (1..3).zip(&mut self.0[index + 1..]) {
                let share = pivot[below] / pivot[0];
                for (entry, above) in row.0.iter_mut().zip(&pivot[below..]) {
                    *entry -= share * above;
                }
                row.1 -= share * side;
            }
        }
        let mut unknowns = vec![0.0; self.0.len() + 2];
        for (index, ([diagonal, next, after], side)) in self.0.into_iter().enumerate().rev() {
            unknowns[index] =
                (side - next * unknowns[index + 1] - after * unknowns[index + 2]) / diagonal;
        }
        unknowns
    }
}

/// A node between the road's two edges.
struct Corridor {
    offset: f64,
    edges: [f64; 2],
    pushes: [f64; 2],
}

impl Corridor {
    fn new(node: &Node) -> Self {
        let (least, most) = node.corridor;
        let edges = [f64::from(least) - 0.2, f64::from(most) + 0.2];
        let margin = (edges[1] - edges[0]) / 8.0;
        let offset = f64::from(node.offset).max(edges[0] + margin).min(edges[1] - margin);
        Self { offset, edges, pushes: edges.map(|edge| BARRIERS[0] / (offset - edge).abs()) }
    }

    fn gaps(&self) -> [f64; 2] {
        [self.offset - self.edges[0], self.edges[1] - self.offset]
    }

    /// Both edges as one spring: where it pulls to, and how hard.
    fn spring(&self, barrier: f64) -> (f64, f64) {
        let [left, right] = self.gaps();
        let weight = self.pushes[0] / left + self.pushes[1] / right;
        (self.offset + barrier * (1.0 / left - 1.0 / right) / weight, weight)
    }

    fn move_towards(&mut self, wanted: f64, barrier: f64) {
        let (gaps, step) = (self.gaps(), wanted - self.offset);
        for ((push, gap), away) in self.pushes.iter_mut().zip(gaps).zip([step, -step]) {
            *push = ((barrier - *push * away) / gap).max(MIN_KEPT * *push);
        }
        self.offset += step.max((MIN_KEPT - 1.0) * gaps[0]).min((1.0 - MIN_KEPT) * gaps[1]);
    }
}

/// A chord of the line, laid into the road at a station. On gentle road that is done from above, so
/// that a crest or a drop is not taken for a bend.
pub(crate) fn along_road(chord: Vec3, station: &Station) -> Vec3 {
    if station.is_steep() {
        chord.reject_from_normalized(station.up)
    } else {
        chord - Vec3::Y * chord.dot(station.up) / station.up.y
    }
}

/// Each node's curvature as it depends on the offsets, about the line as it lies now.
fn bends(nodes: &[Node]) -> Equations {
    let mut equations = Equations(vec![([0.0; 3], 0.0); nodes.len()]);
    for (index, three) in nodes.windows(3).enumerate() {
        let station = &three[1].station;
        let flat = |chord: Vec3| along_road(chord, station);
        let [before, after] =
            [0, 1].map(|at| flat(three[at + 1].point - three[at].point).length().max(1.0));
        let shares = [after, -before - after, before]
            .map(|share| 2.0 * share / (before * after * (before + after)));
        let across =
            flat(three[2].point - three[0].point).cross(station.up).normalize_or(station.right);
        let bend: f32 = (0..3)
            .map(|at| shares[at] * flat(three[at].station.point - three[1].point).dot(across))
            .sum();
        let factors =
            [0, 1, 2].map(|at| f64::from(shares[at] * flat(three[at].station.right).dot(across)));
        equations.add(index, factors, (-bend).into(), three[1].stiffness.into());
    }
    equations
}

/// Moves all nodes but the first `fixed`.
pub(crate) fn straighten(nodes: &mut [Node], fixed: usize) {
    let mut corridors: Vec<_> = nodes.iter().map(Corridor::new).collect();
    let mut bending = Equations(Vec::new());
    for round in 0..MAX_ROUNDS {
        let barrier = BARRIERS[round.min(BARRIERS.len() - 1)];
        // They change little once the line is roughly in its place.
        if round < 2 || round % 2 == 1 {
            bending = bends(nodes);
        }
        let mut equations = bending.clone();
        for (index, (node, corridor)) in nodes.iter().zip(&corridors).enumerate() {
            let mut pull = |(to, weight): (f64, f64)| equations.add(index, [1.0], to, weight);
            if index < fixed {
                pull((node.offset.into(), FIXED_WEIGHT));
                continue;
            }
            let (least, most) = node.window();
            pull((least.midpoint(most).into(), TRAIL_WEIGHT));
            pull(corridor.spring(barrier));
            if !(least..=most).contains(&node.offset) {
                pull((node.offset.clamp(least, most).into(), FREEDOM_WEIGHT));
            }
        }
        let mut has_kink = false;
        let solved = nodes.iter_mut().zip(&mut corridors).zip(equations.solve());
        for ((node, corridor), wanted) in solved.skip(fixed) {
            corridor.move_towards(wanted, barrier);
            node.move_to(corridor.offset as f32);
            has_kink |= (corridor.offset - wanted).abs() > KINK;
        }
        if round + 1 >= BARRIERS.len() && !has_kink {
            break;
        }
    }
}

#[cfg(test)]
mod test;
