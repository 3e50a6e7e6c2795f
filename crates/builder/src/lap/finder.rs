//! The lap from a start, through its checkpoints and back.

use glam::Vec3;
use podium_model::axes;
use podium_model::track::{Beacon, Ground, PitZone, PlacedProp, Pose, STEEP_ROAD, Track};
use serde::{Deserialize, Serialize};

use super::coverage::{Circuit, gate_across, score};
use super::forks::{self, Fork};
use super::gate::{Gate, road_at};
use super::lattice::Lattice;
use super::legs::{DeadEnd, Router, joined};
use super::lines;
use super::search::{Goal, Limits, Step, Tree};
use crate::graph::Line;

/// In track units. Anything less is a turn round a post.
const MIN_LAP: f32 = 250.0;
/// A lane beside the start is no further from it than the first, and no longer there and back than the second.
const SIDE_LANE: [f32; 2] = [150.0, 2000.0];
const MAX_SIDE_LANES: usize = 3;
/// A jump's gates stand this many spots before it and after it.
const JUMP_MARGIN: usize = 4;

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
    /// A line that only leads the lap, and is no checkpoint.
    Guide(Pose),
    /// It is passed whichever way the lap comes to it.
    Point(Vec3),
}

impl Mark<'_> {
    fn place(self) -> Vec3 {
        match self {
            Self::Beacon(beacon, _) => beacon.centre(),
            Self::Line(pose) | Self::Guide(pose) => pose.position,
            Self::Point(point) => point,
        }
    }
}

/// How much of the road a lap is to take in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// What it needs to pass its marks.
    Marked,
    WholeRoad,
}

pub(crate) struct Lap {
    /// The first need not begin at the start.
    pub sections: Vec<Vec<Line>>,
    /// The start, and then each checkpoint.
    pub gates: Vec<Gate>,
    pub jumps: usize,
    /// Of two laps of one road, the higher is the one that was meant.
    pub score: f32,
    names: Vec<String>,
    circuit: Circuit,
}

pub(crate) struct Finder<'a> {
    router: Router<'a>,
    pits: &'a [PitZone],
}

impl<'a> Finder<'a> {
    pub fn new(track: &'a Track) -> Self {
        Self { pits: &track.pits, ..Self::on(&track.ground, &track.props) }
    }

    pub fn on(ground: &'a Ground, props: &'a [PlacedProp]) -> Self {
        Self { router: Router::new(Lattice::new(ground, props)), pits: &[] }
    }

    /// How many spots its searches have reached so far.
    pub fn work(&self) -> usize {
        self.router.work
    }

    /// A line across the road at a point of it.
    pub fn gate_at(&self, point: Vec3, way: Vec3) -> Option<Gate> {
        let lattice = &self.router.lattice;
        Some(Gate::across(lattice, &road_at(lattice, point)?, way))
    }

    /// The shortest such line, facing either way.
    pub fn narrowest_gate_at(&self, point: Vec3) -> Option<Gate> {
        let lattice = &self.router.lattice;
        Some(Gate::narrowest(lattice, &road_at(lattice, point)?))
    }

    /// How far the road goes straight on from a point, up to `most`.
    pub fn run(&self, point: Vec3, way: Vec3, most: f32) -> f32 {
        let lattice = &self.router.lattice;
        road_at(lattice, point).map_or(0.0, |road| lattice.run(&road, way, most).0)
    }

    /// The first mark is the start. Each has the name that messages give it.
    pub fn lap(&mut self, marks: &[(Mark, String)], extent: Extent) -> Result<Lap, NoLap> {
        let (mut gates, mut centres) = (Vec::new(), Vec::new());
        let spots = self.router.lattice.spots.len();
        let found: Vec<_> = marks.iter().map(|(mark, _)| self.gate(*mark)).collect();
        if self.router.lattice.spots.len() > spots {
            self.router.lattice.measure_room();
        }
        for (found, (mark, name)) in found.into_iter().zip(marks) {
            let (gate, centre) = found.ok_or_else(|| NoLap {
                problem: format!("there is no road under {name}"),
                place: mark.place(),
            })?;
            gates.push(gate);
            centres.push(centre);
        }
        let names: Vec<_> = marks.iter().map(|(_, name)| name.clone()).collect();
        let widened = self
            .across_side_lanes(gates[0], centres[0])
            .and_then(|start| self.circuit([&[start], &gates[1..]].concat(), marks, &centres).ok());
        let mut circuit = widened
            .map_or_else(|| self.circuit(gates, marks, &centres), Ok)
            .map_err(|end| no_way(&names, end))?;
        if extent == Extent::WholeRoad {
            circuit.extend(&mut self.router);
        }
        let given = marks.iter().filter(|(mark, _)| !matches!(mark, Mark::Guide(_)));
        self.finish(circuit, given.map(|(_, name)| name.clone()).collect())
    }

    /// The same road the other way round, which a jump may not allow.
    pub fn reverse_of(&mut self, lap: &Lap) -> Result<Lap, NoLap> {
        let (lattice, mut gates) = (&self.router.lattice, Vec::new());
        for (&gate, leg) in lap.circuit.gates.iter().zip(&lap.circuit.legs) {
            gates.push(gate);
            for at in (0..leg.len()).filter(|&at| leg[at].jump.is_some()) {
                let (before, after) = (&leg[..at], &leg[at..]);
                let is_clear = |steps: &[Step]| steps[1..].iter().all(|step| step.jump.is_none());
                let runs = [
                    before.last_chunk::<{ 2 * JUMP_MARGIN }>(),
                    after.first_chunk::<{ 2 * JUMP_MARGIN }>(),
                ];
                let clear = runs.into_iter().flatten().filter(|run| is_clear(&run[..]));
                let own = clear.filter_map(|run| gate_across(lattice, run, JUMP_MARGIN));
                gates.extend(own.map(|gate| (gate, false)));
            }
        }
        let mut names = lap.names.clone();
        names[1..].reverse();
        gates[1..].reverse();
        for (gate, _) in &mut gates {
            *gate = gate.reversed();
        }
        let all: Vec<_> = gates.iter().map(|(gate, _)| *gate).collect();
        let centre = self.spot_under(&all[0]).unwrap_or(lap.circuit.legs[0][0].spot);
        let legs = self.router.legs(&all, self.just_past(&all[0], centre)).map_err(|end| {
            let leg = gates[1..=end.leg].iter().filter(|(_, is_given)| *is_given).count();
            no_way(&names, DeadEnd { leg, ..end })
        })?;
        self.finish(Circuit { gates, legs }, names)
    }

    fn finish(&self, circuit: Circuit, names: Vec<String>) -> Result<Lap, NoLap> {
        let (lattice, gates) = (&self.router.lattice, circuit.given_gates());
        let lap = joined(&circuit.legs);
        if lap.len() as f32 * lattice.spacing < MIN_LAP {
            let problem = "the road comes straight back to the start".into();
            return Err(NoLap { problem, place: gates[0].centre });
        }
        let jumps = lap.iter().filter(|step| step.jump.is_some()).count();
        let forks = forks::find(lattice, &lap, &gates[0], &gates, self.pits);
        let (lap, forks) =
            self.with_fork_over_the_line(&lap, &forks, &gates).unwrap_or((lap, forks));
        Ok(Lap {
            sections: lines::sections(lattice, &lap, &forks, self.pits),
            gates,
            jumps,
            score: score(lattice, &circuit.legs),
            names,
            circuit,
        })
    }

    /// A fork cannot hold the place where the steps begin. So if one crosses the finish line, as a
    /// pit lane does, they begin on plain road at the far side of the lap.
    fn with_fork_over_the_line(
        &self,
        lap: &[Step],
        forks: &[Fork],
        gates: &[Gate],
    ) -> Option<(Vec<Step>, Vec<Fork>)> {
        const MARGIN: usize = 16;
        let lattice = &self.router.lattice;
        let is_plain = |&at: &usize| {
            let is_level =
                |step: &Step| step.jump.is_none() && lattice.spots[step.spot].normal.y > STEEP_ROAD;
            lap.get(at.saturating_sub(MARGIN)..at + MARGIN)
                .is_some_and(|near| near.iter().all(is_level))
                && forks.iter().all(|fork| at + MARGIN < fork.ends[0] || at > fork.ends[1] + MARGIN)
        };
        let first = (lap.len() / 3..lap.len()).find(is_plain)?;
        let turned = [&lap[first..], &lap[..first]].concat();
        let forks =
            forks::find(lattice, &turned, &gate_across(lattice, lap, first)?, gates, self.pits);
        let line = lap.len() - first;
        forks
            .iter()
            .any(|fork| (fork.ends[0]..=fork.ends[1]).contains(&line))
            .then_some((turned, forks))
    }

    /// A lane beside the start, as for the pits, leads back behind it at once. That is no lap, so
    /// the line reaches across such lanes too. `None` if there are none.
    fn across_side_lanes(&self, mut start: Gate, centre: usize) -> Option<Gate> {
        let lattice = &self.router.lattice;
        let (from, mut widened) = (self.just_past(&start, centre), None);
        for _ in 0..MAX_SIDE_LANES {
            let limits = Limits { closed: &[start], jumps: &[] };
            let way = Tree::by_cost(lattice, [from].into_iter(), limits, Goal::Through(&start))
                .way(limits)
                .unwrap_or_default();
            let mut points = way.iter().map(|step| lattice.point(step.spot));
            let behind = points.find(|&point| (point - start.centre).dot(start.way) < 0.0);
            let is_lane = |point: &Vec3| {
                point.distance(start.centre) < SIDE_LANE[0]
                    && way.len() as f32 * lattice.spacing < SIDE_LANE[1]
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

    fn circuit(
        &mut self,
        mut gates: Vec<Gate>,
        marks: &[(Mark, String)],
        centres: &[usize],
    ) -> Result<Circuit, DeadEnd> {
        let start = self.just_past(&gates[0], centres[0]);
        let points = marks.iter().rposition(|(mark, _)| matches!(mark, Mark::Point(_)));
        let mut from = start;
        for leg in 0..points.unwrap_or(0) {
            if matches!(marks[leg + 1].0, Mark::Point(_)) {
                gates[leg + 1] = self.facing_onwards(&gates, leg, from, centres[leg + 1])?;
            }
            from = self.router.leg(&gates, leg, from, None)?.last().map_or(from, |step| step.spot);
        }
        let legs = self.router.legs(&gates, start)?;
        Ok(Circuit {
            gates: gates
                .into_iter()
                .zip(marks.iter().map(|(mark, _)| !matches!(mark, Mark::Guide(_))))
                .collect(),
            legs,
        })
    }

    /// A mark's gate, and the spot at its centre.
    fn gate(&mut self, mark: Mark) -> Option<(Gate, usize)> {
        let gate = match mark {
            Mark::Beacon(beacon, way) => Gate::of_beacon(&self.router.lattice, beacon, way)?,
            Mark::Line(pose) | Mark::Guide(pose) => self.gate_at(pose.position, pose.forward())?,
            Mark::Point(point) => self.narrowest_gate_at(point)?,
        };
        let road = road_at(&self.router.lattice, gate.centre)?;
        Some((gate, self.router.lattice.grow(&road)?))
    }

    fn spot_under(&self, gate: &Gate) -> Option<usize> {
        self.router.lattice.find(&road_at(&self.router.lattice, gate.centre)?)
    }

    fn just_past(&self, gate: &Gate, centre: usize) -> usize {
        let lattice = &self.router.lattice;
        let past = |spot: usize| (lattice.point(spot) - gate.centre).dot(gate.way);
        let around = lattice.spots[centre].links.iter().map(|&spot| spot as usize);
        around.max_by(|&a, &b| past(a).total_cmp(&past(b))).unwrap_or(centre)
    }

    /// The gate after a leg, turned the way that the lap comes to its centre.
    fn facing_onwards(
        &mut self,
        gates: &[Gate],
        leg: usize,
        from: usize,
        centre: usize,
    ) -> Result<Gate, DeadEnd> {
        let (gate, way) =
            (gates[leg + 1], self.router.leg(&gates[..=leg], leg, from, Some(centre))?);
        let before = self.router.lattice.point(way[way.len().saturating_sub(7)].spot);
        Ok(if (gate.centre - before).dot(gate.way) < 0.0 { gate.reversed() } else { gate })
    }
}

fn no_way(names: &[String], end: DeadEnd) -> NoLap {
    let problem = match names {
        [start] => format!("the road from {start} ends"),
        _ => format!(
            "the road from {} to {} ends",
            names[end.leg],
            names[(end.leg + 1) % names.len()]
        ),
    };
    NoLap { problem, place: end.place }
}
