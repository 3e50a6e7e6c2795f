//! The lap from a start, through its checkpoints and back.

use glam::Vec3;
use podium_model::axes;
use podium_model::track::{Beacon, PitZone, Pose, Track};
use serde::{Deserialize, Serialize};

use super::gate::{Gate, road_at};
use super::jumps::{self, Jump, Lip};
use super::lattice::Lattice;
use super::search::{Goal, Limits, Step, Tree};
use super::{forks, landings, lines};
use crate::graph::Line;

/// In track units. Anything less is a turn round a post.
const SHORTEST_LAP: f32 = 250.0;
/// The most jumps, one after the other, between two checkpoints.
const MOST_JUMPS: usize = 16;
/// A lane beside the start is no further from it than the first, and no longer there and back than the second.
const SIDE_LANE: [f32; 2] = [150.0, 2000.0];
const MOST_SIDE_LANES: usize = 3;

/// Why there is no lap.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{problem} at {}", axes::place(*place))]
#[non_exhaustive]
pub struct NoLap {
    /// What is wrong, without the place.
    pub problem: String,
    /// Where, in Bevy's axes.
    pub place: Vec3,
}

/// What marks a place that the lap passes.
#[derive(Clone, Copy)]
pub(crate) enum Mark<'a> {
    /// With the way that it is crossed.
    Beacon(&'a Beacon, Vec3),
    Line(Pose),
    /// It is passed whichever way the lap comes to it.
    Point(Vec3),
}

impl Mark<'_> {
    fn place(self) -> Vec3 {
        match self {
            Self::Beacon(beacon, _) => beacon.centre(),
            Self::Line(pose) => pose.position,
            Self::Point(point) => point,
        }
    }
}

pub(crate) struct Lap {
    pub sections: Vec<Vec<Line>>,
    /// The start, and then each checkpoint.
    pub gates: Vec<Gate>,
}

/// It keeps what it has learnt of the road for the other direction.
pub(crate) struct Finder<'a> {
    lattice: Lattice<'a>,
    pits: &'a [PitZone],
    /// Those that have not been reached yet. They are looked for only once a way needs one.
    lips: Option<Vec<Lip>>,
    jumps: Vec<Jump>,
}

fn name(mark: usize) -> String {
    if mark == 0 { "the start".into() } else { format!("checkpoint {mark}") }
}

impl<'a> Finder<'a> {
    pub fn new(track: &'a Track) -> Self {
        Self {
            lattice: Lattice::new(&track.ground, &track.props),
            pits: &track.pits,
            lips: None,
            jumps: Vec::new(),
        }
    }

    /// A line across the road at a point of it.
    pub fn gate_at(&self, point: Vec3, way: Vec3) -> Option<Gate> {
        Some(Gate::across(&self.lattice, &road_at(&self.lattice, point)?, way))
    }

    /// The first mark is the start.
    pub fn lap(&mut self, marks: &[Mark]) -> Result<Lap, NoLap> {
        let (mut gates, mut centres) = (Vec::new(), Vec::new());
        for (number, &mark) in marks.iter().enumerate() {
            let (gate, centre) = self.gate(mark).ok_or_else(|| NoLap {
                problem: format!("there is no road under {}", name(number)),
                place: mark.place(),
            })?;
            gates.push(gate);
            centres.push(centre);
        }
        self.lattice.measure_room();
        if let Some(start) = self.across_side_lanes(gates[0], centres[0])
            && let Ok(lap) = self.lap_through([&[start], &gates[1..]].concat(), marks, &centres)
        {
            return Ok(lap);
        }
        self.lap_through(gates, marks, &centres)
    }

    /// A lane beside the start, as for the pits, leads back behind it at once. That is no lap, so
    /// the line reaches across such lanes too. `None` if there are none.
    fn across_side_lanes(&self, mut start: Gate, centre: usize) -> Option<Gate> {
        let (from, mut widened) = (self.just_past(&start, centre), None);
        for _ in 0..MOST_SIDE_LANES {
            let limits = Limits { closed: &[start], jumps: &[] };
            let way =
                Tree::by_cost(&self.lattice, [from].into_iter(), limits, Goal::Through(&start))
                    .way(limits)
                    .unwrap_or_default();
            let mut points = way.iter().map(|step| self.lattice.spots[step.spot].point);
            let behind = points.find(|&point| (point - start.centre).dot(start.way) < 0.0);
            let is_lane = |point: &Vec3| {
                point.distance(start.centre) < SIDE_LANE[0]
                    && way.len() as f32 * self.lattice.spacing < SIDE_LANE[1]
            };
            let Some(lane) =
                behind.filter(is_lane).and_then(|point| self.gate_at(point, start.way))
            else {
                break;
            };
            let side = usize::from(start.rightwards(lane.centre) > 0.0);
            start.ends[side] =
                start.beside(start.rightwards(lane.ends[side])).with_y(lane.ends[side].y);
            widened = Some(start);
        }
        widened
    }

    fn lap_through(
        &mut self,
        mut gates: Vec<Gate>,
        marks: &[Mark],
        centres: &[usize],
    ) -> Result<Lap, NoLap> {
        let mut legs = Vec::new();
        let mut from = self.just_past(&gates[0], centres[0]);
        for leg in 0..marks.len() {
            let next = (leg + 1) % marks.len();
            if matches!(marks[next], Mark::Point(_)) {
                gates[next] = self.facing_onwards(&gates, leg, from, centres[next])?;
            }
            let way = self.leg(&gates, leg, from, None)?;
            from = way[way.len() - 1].spot;
            legs.push(way);
        }
        // The lap is closed by driving its first leg again, from where the last one came in.
        let [before_end, end] = [2, 1].map(|back| legs[0][legs[0].len() - back]);
        legs[0] = self.leg(&gates, 0, from, Some(before_end.spot))?;
        legs[0].push(end);
        let mut lap: Vec<_> = legs.iter().flat_map(|leg| leg[1..].iter().copied()).collect();
        lap.rotate_right(1);

        if lap.len() as f32 * self.lattice.spacing < SHORTEST_LAP {
            return Err(NoLap {
                problem: "the road comes straight back to the start".into(),
                place: gates[0].centre,
            });
        }
        let forks = forks::find(&self.lattice, &lap, &gates);
        Ok(Lap { sections: lines::sections(&self.lattice, &lap, &forks, self.pits), gates })
    }

    /// A mark's gate, and the spot at its centre.
    fn gate(&mut self, mark: Mark) -> Option<(Gate, usize)> {
        let gate = match mark {
            Mark::Beacon(beacon, way) => Gate::of_beacon(&self.lattice, beacon, way)?,
            Mark::Line(pose) => self.gate_at(pose.position, pose.forward())?,
            Mark::Point(point) => Gate::narrowest(&self.lattice, &road_at(&self.lattice, point)?),
        };
        let road = road_at(&self.lattice, gate.centre)?;
        Some((gate, self.lattice.grow(&road)?))
    }

    fn just_past(&self, gate: &Gate, centre: usize) -> usize {
        let past = |spot: usize| (self.lattice.spots[spot].point - gate.centre).dot(gate.way);
        let around = self.lattice.spots[centre].links.iter().map(|&spot| spot as usize);
        around.max_by(|&a, &b| past(a).total_cmp(&past(b))).unwrap_or(centre)
    }

    /// The gate after a leg, turned the way that the lap comes to its centre.
    fn facing_onwards(
        &mut self,
        gates: &[Gate],
        leg: usize,
        from: usize,
        centre: usize,
    ) -> Result<Gate, NoLap> {
        let (gate, way) = (gates[leg + 1], self.leg(&gates[..=leg], leg, from, Some(centre)));
        let way = way.map_err(|end| NoLap { problem: ending(leg, leg + 1), ..end })?;
        let before = self.lattice.spots[way[way.len().saturating_sub(7)].spot].point;
        Ok(if (gate.centre - before).dot(gate.way) < 0.0 { gate.reversed() } else { gate })
    }

    /// From a spot through the next gate, or to another spot. Each try allows more than the last.
    fn leg(
        &mut self,
        gates: &[Gate],
        leg: usize,
        from: usize,
        to: Option<usize>,
    ) -> Result<Vec<Step>, NoLap> {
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
            let goal = to.map_or(Goal::Through(gate), Goal::Spot);
            for round in 0..=MOST_JUMPS {
                let limits = Limits { closed, jumps: if round == 0 { &[] } else { &self.jumps } };
                let tree = Tree::by_cost(&self.lattice, [from].into_iter(), limits, goal);
                if let Some(way) = tree.way(limits) {
                    return Ok(landings::led_onwards(&self.lattice, way, limits, goal));
                }
                end = end.or_else(|| Some(tree.furthest(&self.lattice)));
                if !self.find_more_jumps() && round > 0 {
                    break;
                }
            }
        }
        Err(NoLap { problem: ending(leg, next), place: end.unwrap_or(gates[leg].centre) })
    }

    /// From the road that has been reached so far. Returns whether there were any.
    fn find_more_jumps(&mut self) -> bool {
        let known = self.jumps.len();
        let lips = self.lips.get_or_insert_with(|| jumps::lips(self.lattice.ground));
        lips.retain(|lip| {
            lip.jumps(&mut self.lattice).map(|jumps| self.jumps.extend(jumps)).is_none()
        });
        if self.jumps.len() > known {
            self.jumps.sort_by_key(|jump| jump.from);
            self.lattice.measure_room();
        }
        self.jumps.len() > known
    }
}

fn ending(from: usize, to: usize) -> String {
    match (from, to) {
        (0, 0) => "the road from the start ends".into(),
        _ => format!("the road from {} to {} ends", name(from), name(to)),
    }
}
