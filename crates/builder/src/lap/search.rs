//! The cheapest ways over the lattice.
//!
//! A library's search has one root and ends at a node. These have many, and end on crossing a gate.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::gate::Gate;
use super::jumps::Jump;
use super::lattice::Lattice;

/// Where a search ends.
#[derive(Clone, Copy)]
pub(super) enum Goal<'a> {
    Spot(usize),
    /// Just past it.
    Through(&'a Gate),
    /// When all has been reached.
    Nowhere,
}

/// What a way may and may not do.
#[derive(Clone, Copy, Default)]
pub(super) struct Limits<'a> {
    pub closed: &'a [Gate],
    /// In order of the spot that they start from.
    pub jumps: &'a [Jump],
}

/// A spot of a way.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub spot: usize,
    /// The jump that leads to it.
    pub jump: Option<Jump>,
}

/// The cheapest way to each spot that has been reached.
pub(super) struct Tree<'a> {
    pub costs: Vec<f32>,
    parents: Vec<Option<(u32, Option<&'a Jump>)>>,
    /// The spots, in the order in which they were reached.
    pub order: Vec<usize>,
    /// The last spot before the goal, and the first that meets it.
    end: Option<[usize; 2]>,
}

impl Lattice<'_> {
    pub fn measure_room(&mut self) {
        let edges = (0..self.spots.len()).filter(|&spot| self.spots[spot].is_edge);
        let distances = Tree::by_length(self, edges).costs;
        for (spot, distance) in self.spots.iter_mut().zip(distances) {
            spot.room = distance.min(1000.0);
        }
    }
}

impl<'a> Tree<'a> {
    pub fn by_length(lattice: &Lattice, roots: impl Iterator<Item = usize>) -> Self {
        Self::spread(lattice, roots, Limits::default(), Goal::Nowhere, |_| 1.0)
    }

    pub fn by_cost(
        lattice: &Lattice,
        roots: impl Iterator<Item = usize>,
        limits: Limits<'a>,
        goal: Goal,
    ) -> Self {
        Self::spread(lattice, roots, limits, goal, |spot| lattice.spots[spot].cost())
    }

    fn spread(
        lattice: &Lattice,
        roots: impl Iterator<Item = usize>,
        limits: Limits<'a>,
        goal: Goal,
        cost_at: impl Fn(usize) -> f32,
    ) -> Self {
        let spots = &lattice.spots;
        let mut tree = Self {
            costs: vec![f32::INFINITY; spots.len()],
            parents: vec![None; spots.len()],
            order: Vec::new(),
            end: None,
        };
        // The bits of a number that is not negative are in its order.
        let mut waiting = BinaryHeap::new();
        for root in roots {
            tree.costs[root] = 0.0;
            waiting.push(Reverse((0, root)));
        }
        let mut cheapest_end = f32::INFINITY;
        while let Some(Reverse((bits, from))) = waiting.pop() {
            let so_far = f32::from_bits(bits);
            if so_far > cheapest_end {
                break;
            } else if so_far > tree.costs[from] {
                continue;
            }
            tree.order.push(from);
            let here = spots[from].point;
            let rolls = spots[from].links.iter().map(|&to| {
                (to as usize, here.distance(spots[to as usize].point) * cost_at(to as usize), None)
            });
            let first = limits.jumps.partition_point(|jump| jump.from < from);
            let jumps = limits.jumps[first..].iter().take_while(|jump| jump.from == from);
            for (to, cost, jump) in
                rolls.chain(jumps.map(|jump| (jump.to, jump.cost(lattice), Some(jump))))
            {
                let (there, total) = (spots[to].point, so_far + cost);
                let is_closed =
                    || limits.closed.iter().any(|gate| gate.crossing(here, there).is_some());
                let ends = match goal {
                    Goal::Spot(spot) => to == spot && !is_closed(),
                    Goal::Through(gate) => gate.crossing(here, there) == Some(true),
                    Goal::Nowhere => false,
                };
                if ends && total < cheapest_end {
                    cheapest_end = total;
                    tree.end = Some([from, to]);
                } else if !ends && total < tree.costs[to] && !is_closed() {
                    tree.costs[to] = total;
                    tree.parents[to] = Some((from as u32, jump));
                    waiting.push(Reverse((total.to_bits(), to)));
                }
            }
        }
        tree
    }

    pub fn parent(&self, spot: usize) -> Option<usize> {
        self.parents[spot].map(|(parent, _)| parent as usize)
    }

    /// From a root to a spot, both included.
    pub fn way_to(&self, spot: usize) -> Vec<Step> {
        let back = std::iter::successors(Some(spot), |&spot| self.parent(spot));
        let step = |spot: usize| Step {
            spot,
            jump: self.parents[spot].and_then(|(_, jump)| jump.copied()),
        };
        let mut way: Vec<_> = back.map(step).collect();
        way.reverse();
        way
    }

    /// From a root to the goal, if that was reached.
    pub fn way(&self, limits: Limits) -> Option<Vec<Step>> {
        let [before, spot] = self.end?;
        let jump = limits.jumps.iter().find(|jump| jump.from == before && jump.to == spot).copied();
        Some([self.way_to(before), vec![Step { spot, jump }]].concat())
    }

    /// How long the way to each spot is, or 0 where there is none.
    pub fn lengths(&self, lattice: &Lattice) -> Vec<f32> {
        let mut lengths = vec![0.0_f32; self.costs.len()];
        for &spot in &self.order {
            if let Some(parent) = self.parent(spot) {
                lengths[spot] =
                    lengths[parent] + lattice.point(parent).distance(lattice.point(spot));
            }
        }
        lengths
    }

    /// The place that is the longest drive from a root.
    pub fn furthest(&self, lattice: &Lattice) -> Vec3 {
        let lengths = self.lengths(lattice);
        let furthest = self.order.iter().max_by(|&&a, &&b| lengths[a].total_cmp(&lengths[b]));
        furthest.map_or(Vec3::ZERO, |&spot| lattice.spots[spot].point)
    }
}
