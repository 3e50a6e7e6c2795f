//! The offsets across the road that bend a line least.
//!
//! The squares of its curvatures are summed with penalties for leaving the trail and the road. Each
//! curvature involves three nodes, so the equations have five diagonals and are solved exactly.

use bevy::math::Vec3;

use crate::line::Node;

/// Against a curvature in 1/unit: the pull of the trail, and of the edge of the driver's freedom.
const TRAIL_WEIGHT: f64 = 1e-8;
const FREEDOM_WEIGHT: f64 = 3e-6;
/// The road's edges push harder in each round, so that the line comes to touch them at its apexes only.
const EDGE_WEIGHTS: [f64; 7] = [3e-7, 2e-6, 1e-5, 5e-5, 3e-4, 2e-3, 1e-2];
const FIXED_WEIGHT: f64 = 1e3;

/// Symmetric: each row holds its diagonal, the two entries to the right of it, and its right side.
struct Equations(Vec<([f64; 3], f64)>);

impl Equations {
    /// Adds `weight` × (the sum of `factors` × unknowns from `first` on − `wanted`)².
    fn wish(&mut self, first: usize, factors: &[f64], wanted: f64, weight: f64) {
        for (index, (row, factor)) in self.0[first..].iter_mut().zip(factors).enumerate() {
            row.0
                .iter_mut()
                .zip(&factors[index..])
                .for_each(|(entry, other)| *entry += weight * factor * other);
            row.1 += weight * factor * wanted;
        }
    }

    fn solve(mut self) -> Vec<f64> {
        for index in 0..self.0.len() {
            let (pivot, side) = self.0[index];
            for (below, row) in (1..3).zip(&mut self.0[index + 1..]) {
                let share = pivot[below] / pivot[0];
                row.0
                    .iter_mut()
                    .zip(&pivot[below..])
                    .for_each(|(entry, above)| *entry -= share * above);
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

/// Moves all nodes but the first `fixed`.
pub(crate) fn straighten(nodes: &mut [Node], fixed: usize) {
    for edge_weight in EDGE_WEIGHTS {
        let mut equations = Equations(vec![([0.0; 3], 0.0); nodes.len()]);
        for (index, three) in nodes.windows(3).enumerate() {
            let [before, after] = [0, 1]
                .map(|at| (three[at + 1].point - three[at].point).with_y(0.0).length().max(1.0));
            let shares = [after, -before - after, before]
                .map(|share| 2.0 * share / (before * after * (before + after)));
            let across = (three[2].point - three[0].point)
                .cross(Vec3::Y)
                .normalize_or(three[1].station.right);
            let bend: f32 = (0..3)
                .map(|at| shares[at] * (three[at].station.point - three[1].point).dot(across))
                .sum();
            equations.wish(
                index,
                &[0, 1, 2].map(|at| f64::from(shares[at] * three[at].station.right.dot(across))),
                (-bend).into(),
                1.0,
            );
        }
        for (index, node) in nodes.iter().enumerate() {
            let mut pull = |to: f32, weight: f64| equations.wish(index, &[1.0], to.into(), weight);
            if index < fixed {
                pull(node.offset, FIXED_WEIGHT);
                continue;
            }
            pull(node.window.0.midpoint(node.window.1), TRAIL_WEIGHT);
            for ((least, most), weight) in
                [(node.window, FREEDOM_WEIGHT), (node.station.room, edge_weight)]
            {
                if !(least..=most).contains(&node.offset) {
                    pull(node.offset.clamp(least, most), weight);
                }
            }
        }
        nodes
            .iter_mut()
            .zip(equations.solve())
            .skip(fixed)
            .for_each(|(node, offset)| node.move_to(offset as f32));
    }
}
