//! Where a car comes down that leaves the road at a crest or a ramp.

use bevy::prelude::*;
use podium_model::Powers;

use crate::node::Node;
use crate::tuning::{FLIGHT, SURVEY};

/// Where the road falls away between a node and the next.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Launch {
    node: usize,
    /// How far past the node the edge is, seen from above.
    lead: f32,
    height: f32,
    /// The sine and the cosine of the climb.
    pitch: Vec2,
    /// Whether there is no road ahead to come down on early.
    pub is_jump: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Landing {
    /// The first node at which the wheels are down again.
    pub node: usize,
    /// Along the road there.
    pub speed: f32,
    /// Whether it came down in a gap, or against its far side.
    pub is_short: bool,
}

impl Launch {
    /// Only at the lip of a gap.
    pub fn of_jump(nodes: &[Node], node: usize) -> Option<Self> {
        nodes.get(node + 1).filter(|next| next.station.is_gap()).and_then(|_| Self::at(nodes, node))
    }

    pub fn at(nodes: &[Node], node: usize) -> Option<Self> {
        let (here, next) = (&nodes[node], nodes.get(node + 1)?);
        if here.station.is_gap()
            || here.station.is_steep()
            || next.station.is_steep()
            || here.station.is_banked()
        {
            return None;
        }
        let onward = next.point - here.point;
        // Most road is too even for that, which this tells without a root or a division.
        let is_even = here.road.distance_squared(next.road) < (FLIGHT.least_crest / 4.0).squared()
            && onward.dot(here.road) > -SURVEY.cliff / 4.0
            && here.road.y > 0.8;
        if is_even && !next.station.is_gap() {
            return None;
        }
        let level = onward.with_y(0.0);
        let slope = |node: &Node| -level.normalize_or_zero().dot(node.road) / node.road.y.max(0.3);
        let (climb, onward_climb) = (slope(here), slope(next));
        let is_jump = next.station.is_gap();
        let lead = if is_jump {
            here.station.overhang / ops::hypot(climb, 1.0)
        } else if climb - onward_climb > FLIGHT.least_crest {
            // Where the two faces meet.
            let lead = (onward.y - onward_climb * level.length()) / (climb - onward_climb);
            lead.clamp(0.0, level.length())
        } else if onward.y < climb * level.length() - SURVEY.cliff / 2.0 {
            level.length() / 2.0
        } else {
            return None;
        };
        let pitch = Vec2::new(climb, 1.0).normalize();
        Some(Self { node, lead, height: here.point.y + lead * climb, pitch, is_jump })
    }

    /// `None` when the car is still in the air at the end of the nodes.
    pub fn landing(&self, nodes: &[Node], speed: f32, gravity: f32) -> Option<Landing> {
        let (climb, level_speed) = (self.pitch.x * speed, self.pitch.y * speed);
        let height_at = |distance: f32| {
            let seconds = distance.max(0.0) / level_speed;
            self.height + (climb - gravity * seconds / 2.0) * seconds
        };
        let mut distance = -self.lead;
        for index in (self.node + 1..nodes.len()).take(FLIGHT.most_nodes) {
            let (before, node) = (&nodes[index - 1], &nodes[index]);
            distance += (node.point - before.point).with_y(0.0).length();
            if node.station.is_gap() {
                continue;
            }
            let is_far_side = before.station.is_gap();
            let edge = distance - node.station.overhang + FLIGHT.landing_depth;
            let is_short = is_far_side
                && height_at(edge) < node.point.y - node.direction.y * (distance - edge);
            let sinking = climb - gravity * distance.max(0.0) / level_speed;
            let flight =
                node.direction.with_y(0.0).normalize_or_zero() * level_speed + Vec3::Y * sinking;
            let is_down = height_at(distance) < node.point.y + FLIGHT.droop
                && flight.dot(node.road) < FLIGHT.least_lift;
            if is_short || is_down {
                let along = flight.reject_from_normalized(node.road).length();
                return Some(Landing { node: index, speed: along, is_short });
            }
        }
        None
    }

    /// The least speed that clears the gap, up to `fastest`.
    pub fn least_speed(&self, nodes: &[Node], fastest: f32, gravity: f32) -> f32 {
        let (mut short, mut enough) = (1.0_f32, fastest);
        for _ in 0..9 {
            let speed = short.midpoint(enough);
            match self.landing(nodes, speed, gravity) {
                Some(landing) if landing.is_short => short = speed,
                _ => enough = speed,
            }
        }
        enough
    }

    /// Whether a car that flies straight on from `off_line` to the right of the line can get back
    /// to it in the room that is there. `grip` is the sideways acceleration that it will use.
    pub fn has_room(&self, nodes: &[Node], landing: &Landing, off_line: f32, grip: f32) -> bool {
        let start = &nodes[self.node];
        let settling = (FLIGHT.settling * landing.speed / start.length) as usize;
        let down = (landing.node + settling).min(nodes.len() - 1);
        if landing.node <= self.node + 1 {
            return true;
        }
        // How far right of the line the car is, and how far right of the line's heading it points.
        let (mut right, mut askew) = (off_line, 0.0_f32);
        for (index, node) in nodes.iter().enumerate().take(down + FLIGHT.most_nodes).skip(self.node)
        {
            right += ops::sin(askew) * node.length;
            if index <= down || node.is_flown {
                askew -= node.curvature * node.length;
            } else {
                let reach =
                    grip * node.station.grip / landing.speed.min(node.speed).max(1.0).squared();
                let spare =
                    (reach + node.curvature * askew.signum()).max(FLIGHT.least_spare_grip * reach);
                let home = ((off_line - right) / node.length)
                    .clamp(-FLIGHT.return_slope, FLIGHT.return_slope);
                askew += (home - askew).clamp(-spare * node.length, spare * node.length);
                if (right - off_line).abs() < 1.0 && askew.abs() <= FLIGHT.return_slope {
                    return true;
                }
            }
            let (least, most) = node.room();
            let is_outside = right > most.max(off_line) + FLIGHT.tolerance
                || right < least.min(off_line) - FLIGHT.tolerance;
            if is_outside && !node.station.is_gap() {
                return false;
            }
        }
        true
    }
}
