//! Making a lap take in the whole road.
//!
//! The cheapest lap takes every short cut, and turns off at a level crossing. So a gate is tried on
//! the road that is furthest from it, at each place in the lap's order and facing either way. The
//! gate stays if the lap gains road by it, without turning sharply or using any road twice.

use glam::Vec3;
use podium_model::Powers;

use super::forks;
use super::gate::{Gate, road_at};
use super::lattice::Lattice;
use super::legs::{Router, joined};
use super::search::{Goal, Limits, Step, Tree};

const MAX_TRIES: usize = 24;
/// In spots reached. It bounds the time that a maze or a wide plain takes.
const MAX_WORK: usize = 3_000_000;
/// Road is unused that is further from the lap than so many of its widths.
const UNUSED_WIDTHS: f32 = 1.7;
/// Road with less than this share of the lap's room is a path beside it.
const MIN_ROOM_SHARE: f32 = 0.45;
/// In track units, as is the score.
const MIN_GAIN: f32 = 100.0;
/// A way that makes the lap no longer than this is beside the road, as a pit lane is.
const MIN_GROWTH: f32 = 1.04;
/// With this much room to each side, a road has a lane for each direction.
const TWO_WAY_ROOM: f32 = 32.0;
/// A lap is judged at every so many spots, and its turns over so many of those to each side.
const SAMPLE_STRIDE: usize = 3;
const TURN_SAMPLES: usize = 2;
/// A turn of more radians than this over that stretch is a junction's, and no bend.
const SHARP_TURN: f32 = 0.6;
/// Two parts of a lap that run nearer than this to each other share a road.
const SAME_ROAD: f32 = 14.0;

/// The gates of a lap, with whether each was given, and its legs.
pub(super) struct Circuit {
    pub gates: Vec<(Gate, bool)>,
    pub legs: Vec<Vec<Step>>,
}

impl Circuit {
    pub fn given_gates(&self) -> Vec<Gate> {
        self.gates.iter().filter(|(_, is_given)| *is_given).map(|(gate, _)| *gate).collect()
    }

    pub fn extend(&mut self, router: &mut Router) {
        let (mut tried, limit) = (Vec::new(), router.work + MAX_WORK);
        for _ in 0..MAX_TRIES {
            let Some(way) = self.way_to_unused(&router.lattice, &tried) else { break };
            tried.extend(way.iter().map(|step| step.spot));
            router.work += 2 * router.lattice.spots.len();
            if let Some(better) =
                gate_on(&router.lattice, &way).and_then(|gate| self.with(router, gate))
            {
                *self = better;
            }
            if router.work > limit {
                break;
            }
        }
    }

    fn way_to_unused(&self, lattice: &Lattice, tried: &[usize]) -> Option<Vec<Step>> {
        let lap = joined(&self.legs);
        let mut rooms: Vec<_> = lap.iter().map(|step| lattice.spots[step.spot].room).collect();
        rooms.sort_by(f32::total_cmp);
        let room = rooms[rooms.len() / 2] + lattice.spacing / 2.0;
        let furthest = |used: &[Step]| {
            let roots = used.iter().map(|step| step.spot).chain(tried.iter().copied());
            let tree = Tree::by_cost(lattice, roots, Limits::default(), Goal::Nowhere);
            let lengths = tree.lengths(lattice);
            let roomy = tree
                .order
                .iter()
                .filter(|&&spot| lattice.spots[spot].room >= MIN_ROOM_SHARE * room);
            let &spot = roomy.max_by(|&&a, &&b| lengths[a].total_cmp(&lengths[b]))?;
            (lengths[spot] > UNUSED_WIDTHS * 2.0 * room).then(|| tree.way_to(spot))
        };
        // Most laps leave nothing, and need no search for forks.
        furthest(&lap)?;
        let branches = forks::find(lattice, &lap, &self.gates[0].0, &self.given_gates(), &[]);
        let branches = branches.into_iter().flat_map(|fork| fork.branch);
        furthest(&lap.iter().copied().chain(branches).collect::<Vec<_>>())
    }

    /// The best lap that passes one more gate, if it is better than this one.
    fn with(&self, router: &mut Router, gate: Gate) -> Option<Self> {
        let mut closed: Vec<_> = self.gates.iter().map(|(gate, _)| *gate).collect();
        let count = closed.len();
        closed.push(gate);
        let (mut best, mut to_beat) = (None, score(&router.lattice, &self.legs) + MIN_GAIN);
        let length = joined(&self.legs).len() as f32;
        for (leg, gate) in (0..count).flat_map(|leg| [(leg, gate), (leg, gate.reversed())]) {
            let Ok(out) = router.way(&closed, self.legs[leg][0].spot, Goal::Through(&gate)) else {
                continue;
            };
            let next = Goal::Through(&closed[(leg + 1) % count]);
            let Ok(back) = router.way(&closed, out[out.len() - 1].spot, next) else { continue };
            let legs = [&self.legs[..leg], &[out, back], &self.legs[leg + 1..]].concat();
            let own = score(&router.lattice, &legs);
            if own > to_beat && joined(&legs).len() as f32 > MIN_GROWTH * length {
                (best, to_beat) = (Some((leg, gate)), own);
            }
        }
        let (leg, gate) = best?;
        let mut gates = self.gates.clone();
        gates.insert(leg + 1, (gate, false));
        let all: Vec<_> = gates.iter().map(|(gate, _)| *gate).collect();
        Some(Self { legs: router.legs(&all, self.legs[0][0].spot).ok()?, gates })
    }
}

/// Across a way at one of its steps.
pub(super) fn gate_across(lattice: &Lattice, way: &[Step], at: usize) -> Option<Gate> {
    let point = |at: usize| lattice.point(way[at.min(way.len() - 1)].spot);
    let along = point(at + 3) - point(at.saturating_sub(3));
    Some(Gate::across(lattice, &road_at(lattice, point(at))?, along))
}

/// Well out along the way, where it is narrowest and so in no junction.
fn gate_on(lattice: &Lattice, way: &[Step]) -> Option<Gate> {
    let gates =
        (8..18).filter_map(|twentieth| gate_across(lattice, way, way.len() * twentieth / 20));
    gates.min_by(|a, b| a.width().total_cmp(&b.width()))
}

/// About its length, less what it loses by sharp turns and by using a road twice.
pub(super) fn score(lattice: &Lattice, legs: &[Vec<Step>]) -> f32 {
    let spots: Vec<_> =
        joined(legs).iter().step_by(SAMPLE_STRIDE).map(|step| &lattice.spots[step.spot]).collect();
    let points: Vec<_> = spots.iter().map(|spot| spot.point).collect();
    let count = points.len();
    let chord = |from: usize, steps: usize| points[(from + steps) % count] - points[from % count];
    let ways: Vec<_> = (0..count).map(|at| chord(at, TURN_SAMPLES).normalize_or(Vec3::X)).collect();
    let worth = |at: usize| {
        let turn = ways[at].angle_between(ways[(at + TURN_SAMPLES) % count]);
        let is_shared = |other: usize| {
            let apart = points[other] - points[at];
            apart.length_squared() < SAME_ROAD * SAME_ROAD
                && apart.y.abs() < SAME_ROAD / 3.0
                && (ways[other].dot(ways[at]) > 0.8
                    || (ways[other].dot(ways[at]) < -0.8 && spots[at].room < TWO_WAY_ROOM))
        };
        let is_repeated =
            (at.saturating_sub(count - count.min(4))..at.saturating_sub(3)).any(is_shared);
        let turning = 0.5 * turn * turn + 10.0 * (turn - SHARP_TURN).max(0.0).squared();
        chord(at, 1).length().min(50.0) * (if is_repeated { -2.0 } else { 1.0 } - turning)
    };
    (0..count).map(worth).sum()
}
