//! A way through pits that the lap passes by, such as a lay-by with no island.

use std::collections::BTreeMap;

use glam::Vec3;
use podium_model::track::PitZone;

use super::forks::{Fork, LEAD};
use super::lattice::Lattice;
use super::search::{Goal, Limits, Step, Tree};

/// A pit that is further from the lap is of no use, in track units.
const MAX_APART: f32 = 150.0;
/// Pits that lie more spots apart along the lap are two lanes.
const MAX_GAP: usize = 20;

pub(super) fn is_in_pit(lattice: &Lattice, pits: &[PitZone], spot: usize) -> bool {
    pits.iter().any(|pit| pit.contains(lattice.point(spot)))
}

/// Through the longest lane, unless the lap or one of its forks leads through the pits already.
pub(super) fn find(
    lattice: &Lattice,
    lap: &[Step],
    forks: &[Fork],
    pits: &[PitZone],
) -> Option<Fork> {
    let mut driven = lap.iter().chain(forks.iter().flat_map(|fork| &fork.branch));
    if pits.is_empty() || driven.any(|step| is_in_pit(lattice, pits, step.spot)) {
        return None;
    }
    // The pits' spots, by the place in the lap that they are beside.
    let mut rows = BTreeMap::<usize, Vec<usize>>::new();
    for spot in (0..lattice.spots.len()).filter(|&spot| is_in_pit(lattice, pits, spot)) {
        let apart = |at: usize| lattice.point(lap[at].spot).distance(lattice.point(spot));
        let nearest = (0..lap.len()).min_by_key(|&at| apart(at).to_bits());
        if let Some(at) = nearest.filter(|&at| apart(at) < MAX_APART) {
            rows.entry(at).or_default().push(spot);
        }
    }
    let rows = Vec::from_iter(rows);
    let lane = rows.chunk_by(|a, b| b.0 - a.0 <= MAX_GAP).max_by_key(|lane| lane.len())?;
    let ends = [lane[0].0.checked_sub(LEAD + 1)? + 1, lane[lane.len() - 1].0 + LEAD];
    let passed = lap.get(ends[0]..=ends[1] + 1)?;
    let overlaps = |fork: &Fork| fork.ends[0] <= ends[1] + 2 && ends[0] <= fork.ends[1] + 2;
    if passed.iter().any(|step| step.jump.is_some()) || forks.iter().any(overlaps) {
        return None;
    }
    let middle = |(_, row): &(usize, Vec<usize>)| {
        let mean = row.iter().map(|&spot| lattice.point(spot)).sum::<Vec3>() / row.len() as f32;
        row.iter().copied().min_by_key(|&spot| lattice.point(spot).distance(mean).to_bits())
    };
    let (mut branch, open) = (vec![lap[ends[0]]], Limits::default());
    let stops = lane.iter().skip(lane.len().min(4) / 2).step_by(2).filter_map(middle);
    for to in stops.chain([lap[ends[1]].spot]) {
        let from = branch[branch.len() - 1].spot;
        branch.extend(
            &Tree::by_cost(lattice, [from].into_iter(), open, Goal::Spot(to)).way(open)?[1..],
        );
    }
    Some(Fork { ends, branch })
}
