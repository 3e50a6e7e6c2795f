//! The speed at each node of the line.

use podium_race::PIT_SPEED;

use crate::lanes::SPACING;
use crate::line::Node;

/// What the suspension takes up before the wheels leave the road, in track units.
const DROOP: f32 = 0.2;
/// A flight may end this far beside the line.
const LANDING_ERROR: f32 = 3.0;
const LONGEST_FLIGHT_NODES: usize = 40;
/// Before a gap, a driver uses all the speed that the car has.
const RUN_UP_NODES: usize = 50;
const SLOWEST: f32 = 12.0;

/// What a driver will ask of its car, in track units.
pub(crate) struct Abilities {
    pub top_speed: f32,
    pub cruise: f32,
    pub cornering: f32,
    /// On plain road and on the slipperiest.
    pub braking: [f32; 2],
    pub gravity: f32,
    /// How far it is from its line, which may tighten the corners.
    pub off_line: f32,
    pub stops_in_pit: bool,
}

impl Abilities {
    /// The length of line that it needs to see.
    pub fn horizon(&self) -> f32 {
        (self.top_speed.powi(2) / self.braking[0].max(1.0) / 2.0 + 250.0).clamp(500.0, 2000.0)
    }
}

/// `nodes` begin at the car.
pub(crate) fn plan(nodes: &mut [Node], abilities: &Abilities) {
    let mut to_gap = usize::MAX;
    for index in (0..nodes.len()).rev() {
        let node = nodes[index];
        to_gap = if node.station.is_gap() { 0 } else { to_gap.saturating_add(1) };
        let wish = match to_gap < RUN_UP_NODES {
            _ if node.station.in_pit && abilities.stops_in_pit => 0.65 * PIT_SPEED,
            true => abilities.top_speed * 1.1,
            false => abilities.cruise,
        };
        let crest =
            if to_gap < 8 { f32::INFINITY } else { crest_speed(nodes, index, abilities.gravity) };
        nodes[index].speed = wish.min(corner_speed(&node, abilities)).min(crest).max(SLOWEST);
    }
    if let Some(last) = nodes.last_mut() {
        last.speed = last.speed.min(40.0);
    }
    let mut flying: Vec<_> = nodes.iter().map(|node| node.station.is_gap()).collect();
    brake_for_what_follows(nodes, &flying, abilities);
    for index in 0..nodes.len() {
        let flown =
            flight(nodes, index, nodes[index].speed.min(abilities.top_speed), abilities.gravity);
        flying[index..index + flown].fill(true);
    }
    brake_for_what_follows(nodes, &flying, abilities);
}

fn corner_speed(node: &Node, abilities: &Abilities) -> f32 {
    if node.station.is_gap() {
        return f32::INFINITY;
    }
    let tightening = 1.0 - (abilities.off_line * node.curvature.abs()).min(0.4);
    // Banking helps when the road rises to the outside, and hinders when it falls.
    let banking = -node.station.bank * node.curvature.signum() * abilities.gravity;
    ((abilities.cornering * node.station.grip + banking).max(1.0) * tightening
        / node.curvature.abs().max(1e-6))
    .sqrt()
}

/// How far each node after `from` lies below the slope that led up to it, with the distance to it.
fn drops(nodes: &[Node], from: usize) -> impl Iterator<Item = (f32, f32, &Node)> {
    let (before, start) = (nodes[from.saturating_sub(2)].point, nodes[from].point);
    let slope = (start.y - before.y) / start.distance(before).max(1.0);
    let onward = nodes[from + 1..].iter().take(if from < 2 { 0 } else { LONGEST_FLIGHT_NODES });
    (1..).zip(onward).map(move |(step, node)| {
        let distance = step as f32 * SPACING;
        let void = if node.station.is_gap() { 1000.0 } else { 0.0 };
        (distance, start.y + slope * node.point.distance(start) - node.point.y - DROOP + void, node)
    })
}

/// The nodes that a car at this speed flies over.
fn flight(nodes: &[Node], from: usize, speed: f32, gravity: f32) -> usize {
    drops(nodes, from)
        .take_while(|(distance, drop, _)| *drop > gravity * (distance / speed).powi(2) / 2.0)
        .count()
}

/// A car cannot turn in the air, so it must land before the line has turned away from under it.
fn crest_speed(nodes: &[Node], from: usize, gravity: f32) -> f32 {
    let (start, mut fastest) = (&nodes[from], 0.0_f32);
    for (distance, drop, node) in drops(nodes, from) {
        if drop <= 0.0 {
            break;
        }
        fastest = fastest.max(distance * (gravity / 2.0 / drop).sqrt());
        if (node.point - start.point).dot(start.right()).abs() > LANDING_ERROR {
            return fastest;
        }
    }
    f32::INFINITY
}

fn brake_for_what_follows(nodes: &mut [Node], flying: &[bool], abilities: &Abilities) {
    for index in (0..nodes.len().saturating_sub(1)).rev() {
        let (next, node) = (nodes[index + 1], &mut nodes[index]);
        let brakes = abilities.braking[usize::from(node.station.grip < 1.0)];
        let uphill = abilities.gravity * (next.point.y - node.point.y) / node.length;
        let slowing = if flying[index] { 0.0 } else { (brakes + uphill).max(0.1 * brakes) };
        node.speed = node.speed.min((next.speed.powi(2) + 2.0 * slowing * node.length).sqrt());
    }
}
