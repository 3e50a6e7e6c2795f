//! The way from each gate of a lap to the next.

use glam::Vec3;

use super::gate::Gate;
use super::jumps::{self, Jump, Lip};
use super::landings;
use super::lattice::Lattice;
use super::search::{Goal, Limits, Step, Tree};

/// The most jumps, one after the other, between two gates.
const MAX_JUMPS: usize = 16;

/// A leg that has no way.
pub(super) struct DeadEnd {
    pub leg: usize,
    /// The furthest that the road leads.
    pub place: Vec3,
}

/// It keeps what it has learnt of the road from one search to the next.
pub(super) struct Router<'a> {
    pub lattice: Lattice<'a>,
    /// Those that have not been reached yet. They are looked for only once a way needs one.
    lips: Option<Vec<Lip>>,
    jumps: Vec<Jump>,
    /// How many spots all searches have reached.
    pub work: usize,
}

/// The legs as one closed way, from just past the first gate.
pub(super) fn joined(legs: &[Vec<Step>]) -> Vec<Step> {
    let mut lap: Vec<_> = legs.iter().flat_map(|leg| leg[1..].iter().copied()).collect();
    lap.rotate_right(1);
    lap
}

impl<'a> Router<'a> {
    pub fn new(lattice: Lattice<'a>) -> Self {
        Self { lattice, lips: None, jumps: Vec::new(), work: 0 }
    }

    /// Through all gates and back, from a spot just past the first.
    pub fn legs(&mut self, gates: &[Gate], mut from: usize) -> Result<Vec<Vec<Step>>, DeadEnd> {
        let mut legs = Vec::new();
        for leg in 0..gates.len() {
            let way = self.leg(gates, leg, from, None)?;
            from = way[way.len() - 1].spot;
            legs.push(way);
        }
        // The lap is closed by driving its first leg again, from where the last one came in.
        let [before_end, end] = [2, 1].map(|back| legs[0][legs[0].len() - back]);
        if before_end.spot != from {
            legs[0] = self.leg(gates, 0, from, Some(before_end.spot))?;
            legs[0].push(end);
        }
        Ok(legs)
    }

    /// From a spot through the next gate, or to another spot. Each try allows more than the last.
    pub fn leg(
        &mut self,
        gates: &[Gate],
        leg: usize,
        from: usize,
        to: Option<usize>,
    ) -> Result<Vec<Step>, DeadEnd> {
        let next = (leg + 1) % gates.len();
        let own = [gates[0], gates[leg], gates[next]];
        let mut tries = vec![(gates.to_vec(), gates[next])];
        if gates.len() > 1 {
            // Where two parts of the lap share a road, one's gate reaches across the other.
            tries.push((own.into(), gates[next]));
            tries.push((own.map(Gate::narrowed).into(), gates[next].narrowed()));
        }
        let mut end = None;
        for (closed, gate) in &tries {
            match self.way(closed, from, to.map_or(Goal::Through(gate), Goal::Spot)) {
                Ok(way) => return Ok(way),
                Err(place) => end = end.or(Some(place)),
            }
        }
        Err(DeadEnd { leg, place: end.unwrap_or(gates[leg].centre) })
    }

    /// With jumps only if it needs any. Without a way, it gives the furthest that the road leads.
    pub fn way(&mut self, closed: &[Gate], from: usize, goal: Goal) -> Result<Vec<Step>, Vec3> {
        let mut end = None;
        for round in 0..=MAX_JUMPS {
            let limits = Limits { closed, jumps: if round == 0 { &[] } else { &self.jumps } };
            let tree = Tree::by_cost(&self.lattice, [from].into_iter(), limits, goal);
            self.work += tree.order.len();
            if let Some(way) = tree.way(limits) {
                return Ok(landings::led_onwards(&self.lattice, way, limits, goal));
            }
            end = end.or_else(|| Some(tree.furthest(&self.lattice)));
            if !self.find_more_jumps() && (round > 0 || self.jumps.is_empty()) {
                break;
            }
        }
        Err(end.unwrap_or_default())
    }

    /// From the road that has been reached so far. Returns whether there were any.
    fn find_more_jumps(&mut self) -> bool {
        let (known, spots) = (self.jumps.len(), self.lattice.spots.len());
        let lips = self.lips.get_or_insert_with(|| jumps::lips(self.lattice.ground));
        lips.retain(|lip| {
            lip.jumps(&mut self.lattice).map(|jumps| self.jumps.extend(jumps)).is_none()
        });
        self.jumps.sort_by_key(|jump| jump.from);
        if self.lattice.spots.len() > spots {
            self.lattice.measure_room();
        }
        self.jumps.len() > known
    }
}
