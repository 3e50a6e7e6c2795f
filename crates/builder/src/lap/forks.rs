//! Other ways round an island.
//!
//! Ways spread out from every spot of the lap at once. Where two meet that left it far apart, they
//! have gone round something, and together they are a branch.

use std::ops::RangeInclusive;

use podium_model::track::PitZone;

use super::gate::Gate;
use super::lattice::Lattice;
use super::pit_lanes;
use super::search::{Goal, Limits, Step, Tree};

const MAX_FORKS: usize = 12;
/// A shorter way round is no more than a post to the drivers, in track units.
const MIN_BRANCH: f32 = 130.0;
/// How long a branch may be, against the stretch of the lap that it replaces.
const LENGTHS: RangeInclusive<f32> = 0.6..=1.6;
/// The least room to each side of it.
const MIN_ROOM: f32 = 4.0;
/// It leaves the lap this many spots before it must, and joins as many after.
pub(super) const LEAD: usize = 14;

pub(super) struct Fork {
    /// The places in the lap where it leaves and joins.
    pub ends: [usize; 2],
    pub branch: Vec<Step>,
}

/// In the order of the lap, and none over another. `first` is where the lap's steps begin, and a
/// branch passes the same `gates` as the stretch that it replaces.
pub(super) fn find(
    lattice: &Lattice,
    lap: &[Step],
    first: &Gate,
    gates: &[Gate],
    pits: &[PitZone],
) -> Vec<Fork> {
    let point = |spot: usize| lattice.spots[spot].point;
    let limits = Limits { closed: &[*first], jumps: &[] };
    let tree = Tree::by_cost(lattice, lap.iter().map(|step| step.spot), limits, Goal::Nowhere);

    // For each spot: where its way left the lap, how long that way is, and how tight.
    let mut ways = vec![None; lattice.spots.len()];
    let mut along = vec![0.0; lap.len()];
    for (at, step) in lap.iter().enumerate() {
        ways[step.spot] = Some((at, 0.0, f32::INFINITY));
        if at > 0 {
            along[at] = along[at - 1] + point(step.spot).distance(point(lap[at - 1].spot));
        }
    }
    for &spot in &tree.order {
        if let Some(parent) = tree.parent(spot) {
            ways[spot] = ways[parent].map(|(left, length, room)| {
                (
                    left,
                    length + point(spot).distance(point(parent)),
                    lattice.spots[spot].room.min(room),
                )
            });
        }
    }

    let mut meetings = Vec::new();
    for &spot in &tree.order {
        for other in lattice.spots[spot].links.iter().map(|&other| other as usize) {
            let (Some((leaves, out, room)), Some((joins, back, other_room))) =
                (ways[spot], ways[other])
            else {
                continue;
            };
            let length = out + back;
            if leaves > LEAD
                && joins + LEAD + 1 < lap.len()
                && length > MIN_BRANCH
                && room.min(other_room) >= MIN_ROOM
                && LENGTHS.contains(&(length / (along[joins] - along[leaves])))
            {
                meetings.push((tree.costs[spot] + tree.costs[other], spot, [leaves, joins]));
            }
        }
    }
    meetings.sort_by(|a, b| a.0.total_cmp(&b.0));

    let gates_crossed = |way: &[Step]| -> Vec<_> {
        let crosses = |gate: &Gate| {
            way.windows(2)
                .any(|pair| gate.crossing(point(pair[0].spot), point(pair[1].spot)).is_some())
        };
        gates.iter().map(crosses).collect()
    };
    let (mut forks, mut tried): (Vec<Fork>, _) = (Vec::new(), Vec::new());
    for (_, middle, [leaves, joins]) in meetings {
        let ends = [leaves - LEAD, joins + LEAD];
        let is_taken =
            || forks.iter().any(|fork| fork.ends[0] <= ends[1] + 2 && ends[0] <= fork.ends[1] + 2);
        let has_jump = || lap[ends[0]..=ends[1]].iter().any(|step| step.jump.is_some());
        if forks.len() == MAX_FORKS
            || is_taken()
            || has_jump()
            || tried.iter().any(|other: &[usize; 2]| {
                other[0].abs_diff(leaves) + other[1].abs_diff(joins) < 4 * LEAD
            })
        {
            continue;
        }
        tried.push([leaves, joins]);
        let open = Limits::default();
        let way = |from: usize, to: usize| {
            Tree::by_cost(lattice, [from].into_iter(), open, Goal::Spot(to)).way(open)
        };
        if let Some((out, back)) =
            way(lap[ends[0]].spot, middle).zip(way(middle, lap[ends[1]].spot))
        {
            let branch = [&out, &back[1..]].concat();
            if gates_crossed(&branch) == gates_crossed(&lap[ends[0]..=ends[1]]) {
                forks.push(Fork { ends, branch });
            }
        }
    }
    forks.extend(pit_lanes::find(lattice, lap, &forks, pits));
    forks.sort_by_key(|fork| fork.ends[0]);
    forks
}
