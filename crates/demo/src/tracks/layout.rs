//! The road as a row of cross-sections.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::design::{Design, Turn};
use super::profile::{banking_at, width_at};
use super::ring::{GRID_REACH, RAMP, Ring, Split};

/// Between the points of the centre line, before it is cut into rings.
const FINE: f32 = 2.0;
const STEEPEST: f32 = 0.2;
/// Between two roads that cross.
const HEADROOM: f32 = 24.0;
/// The shortest that can have a jump.
pub const JUMP_STRAIGHT: f32 = 520.0;

/// A straight or a bend.
#[derive(Debug, Clone, Copy)]
pub struct Stretch {
    /// From the start line.
    pub middle: f32,
    /// From there to each end.
    pub reach: f32,
}

impl Stretch {
    /// How far a distance is past its middle, the shorter way round a lap.
    pub fn past(self, distance: f32, lap: f32) -> f32 {
        (distance - self.middle + lap / 2.0).rem_euclid(lap) - lap / 2.0
    }
}

pub struct Layout {
    /// The first is on the start line.
    pub rings: Vec<Ring>,
    pub length: f32,
    pub straights: Vec<Stretch>,
    pub bends: Vec<Stretch>,
    /// Just under the lowest edge of the road.
    pub lake_level: f32,
}

impl Layout {
    pub fn new(design: &Design) -> Self {
        let (line, straights, bends) = centre_line(&design.turns);
        let length = line.len() as f32 * FINE;
        let apart = |distance: f32, straight: Option<usize>| {
            straight.map_or(f32::INFINITY, |straight| straights[straight].past(distance, length))
        };
        let widening = design.leap.half_gap - RAMP[0];
        let count = (length / design.stride).round();
        let mut distances: Vec<_> =
            (0..count as usize).map(|ring| ring as f32 * length / count).collect();
        if let Some(jump) = design.jump {
            distances.retain(|&distance| {
                apart(distance, design.jump).abs() > RAMP[3] + widening + design.stride / 2.0
            });
            distances.extend(RAMP.iter().flat_map(|reach| {
                [-1.0, 1.0].map(|side| straights[jump].middle + side * (reach + widening))
            }));
            distances.sort_by(f32::total_cmp);
        }
        add_feature_rings(&mut distances, design, &bends);
        let point = |distance: f32| {
            let index = distance.rem_euclid(length) / FINE;
            line[index as usize % line.len()]
                .lerp(line[(index as usize + 1) % line.len()], index.fract())
        };
        let ring = |distance: f32| {
            let heading = |at: f32| (point(at + 4.0) - point(at - 4.0)).with_y(0.0).normalize();
            let curvature =
                heading(distance - 45.0).xz().angle_to(heading(distance + 45.0).xz()) / 90.0;
            let width = width_at(design, &straights, length, distance);
            let half = width / 2.0;
            let from_jump = apart(distance, design.jump);
            let from_jump = from_jump - widening * from_jump.signum();
            let rise = design.leap.height
                * libm::powf(((RAMP[3] - from_jump.abs()) / (RAMP[3] - RAMP[0])).max(0.0), 1.5);
            let mut ring = Ring {
                centre: point(distance) + Vec3::Y * rise,
                forward: heading(distance),
                across: heading(distance).cross(Vec3::Y)
                    - Vec3::Y * banking_at(design, &bends, length, distance, curvature),
                distance,
                curvature,
                main: [-half, half],
                side: [half, half],
                side_line: 0.0,
                split: None,
                in_tunnel: design.tunnel.contains(&(distance / length)),
                slippery: design.slippery.contains(&(distance / length)),
                has_boost: false,
                width,
                from_jump,
                up: Vec3::Y,
                has_feature: false,
                in_loop: false,
                riser_flags: 0,
            };
            ring.divide(Split::Pit, apart(distance, Some(design.pits)));
            ring.divide(Split::Fork, apart(distance, design.fork));
            if let Some(bend) = design.shortcut {
                ring.divide(Split::Shortcut, distance - bends[bend].middle);
            }
            ring.in_tunnel &= ring.split.is_none()
                && from_jump.abs() > 200.0
                && apart(distance, Some(0)).abs() > GRID_REACH;
            for feature in &design.features {
                feature.shape(&mut ring);
            }
            ring
        };
        let mut rings: Vec<Ring> = Vec::new();
        for ring in distances.into_iter().map(ring) {
            rings.push(ring);
            rings.extend(design.features.iter().flat_map(|feature| feature.coil(&ring)));
        }
        let edges = rings
            .iter()
            .flat_map(|ring| [ring.main[0], ring.side[1]].map(|right| ring.at(right, 0.0).y));
        let lake_level = edges.fold(f32::MAX, f32::min) - 1.8;
        Self { rings, length, straights, bends, lake_level }
    }

    /// Counts round the lap, in either direction.
    pub fn ring(&self, index: isize) -> &Ring {
        &self.rings[index.rem_euclid(self.rings.len() as isize) as usize]
    }

    /// The ring nearest to a distance from the start line.
    pub fn ring_near(&self, distance: f32) -> &Ring {
        let distance = distance.rem_euclid(self.length);
        self.rings
            .iter()
            .min_by_key(|ring| (ring.distance - distance).abs() as u32)
            .unwrap_or(&self.rings[0])
    }

    /// Each ring with its number and the next one.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, &Ring, &Ring)> {
        self.rings
            .iter()
            .enumerate()
            .map(|(index, ring)| (index, ring, self.ring(index as isize + 1)))
    }

    /// Whether no other part of the lap comes within `room` of a ring, seen from above.
    pub fn is_alone(&self, ring: &Ring, room: f32) -> bool {
        self.rings.iter().all(|other| {
            !(260.0..self.length - 260.0).contains(&(other.distance - ring.distance).abs())
                || other.clearance(ring.centre.xz()) > room
        })
    }

    pub fn is_steep(&self, ring: &Ring, next: &Ring) -> bool {
        let climb = next.centre - ring.centre;
        !ring.is_on_jump() && climb.y.abs() >= STEEPEST * climb.length()
    }

    /// Whether the rest of the lap stays away from a ring, or passes it with headroom where both may cross.
    pub fn keeps_clear(&self, ring: &Ring, may_cross: impl Fn(&Ring) -> bool) -> bool {
        let is_elsewhere = |other: &&Ring| {
            (260.0..self.length - 260.0).contains(&(other.distance - ring.distance).abs())
        };
        self.rings.iter().filter(is_elsewhere).all(|other| {
            other.clearance(ring.centre.xz()) > ring.half_width() + 24.0
                || (other.centre.y - ring.centre.y).abs() > HEADROOM
                    && may_cross(ring)
                    && may_cross(other)
        })
    }

    pub fn clearance(&self, point: Vec2) -> f32 {
        self.rings.iter().map(|ring| ring.clearance(point)).fold(f32::INFINITY, f32::min)
    }
}

/// A rough road has rings where its features need them, and more in its tight bends.
fn add_feature_rings(distances: &mut Vec<f32>, design: &Design, bends: &[Stretch]) {
    if design.features.is_empty() {
        return;
    }
    for (bend, turn) in bends.iter().zip(&design.turns) {
        let stride = 0.3 * turn[3];
        if stride < design.stride {
            let count = (bend.reach / stride).ceil() as i32;
            distances
                .retain(|distance| (distance - bend.middle).abs() > (count as f32 + 0.5) * stride);
            distances.extend((-count..=count).map(|ring| bend.middle + ring as f32 * stride));
        }
    }
    let edges: Vec<_> = design.features.iter().flat_map(|feature| feature.edges()).collect();
    distances.retain(|distance| edges.iter().all(|edge| (edge - distance).abs() > 5.0));
    distances.extend(edges);
    distances.sort_by(f32::total_cmp);
    distances.dedup_by(|next, last| *next - *last < 0.02);
}

/// The corner of a turn, the directions into and out of it, and how far from the corner it begins.
pub fn bend(turns: &[Turn], turn: usize) -> (Vec2, Vec2, Vec2, f32) {
    let [before, corner, after] =
        [turns.len() - 1, 0, 1].map(|step| Vec2::from_slice(&turns[(turn + step) % turns.len()]));
    let (into, out) = ((corner - before).normalize(), (after - corner).normalize());
    (corner, into, out, turns[turn % turns.len()][3] * libm::tanf(into.angle_to(out).abs() / 2.0))
}

/// Of the one after a turn, seen from above. It is negative if the bends overlap.
pub fn straight_length(turns: &[Turn], from: usize) -> f32 {
    let ((corner, .., lead), (next, .., next_lead)) = (bend(turns, from), bend(turns, from + 1));
    corner.distance(next) - lead - next_lead
}

/// Evenly spaced points from the middle of straight 0 on, the straights, and the bends.
fn centre_line(turns: &[Turn]) -> (Vec<Vec3>, Vec<Stretch>, Vec<Stretch>) {
    let (mut points, mut straights, mut bends) = (Vec::new(), Vec::new(), Vec::new());
    for (index, &[.., height, radius]) in turns.iter().enumerate() {
        let ((corner, into, out, lead), (next, .., next_lead)) =
            (bend(turns, index), bend(turns, index + 1));
        let (angle, entry) = (into.angle_to(out), corner - into * lead);
        let hub = entry + into.perp() * radius * angle.signum();
        let shares = |length: f32| {
            (0..(length / FINE).round() as usize)
                .map(move |step| step as f32 / (length / FINE).round())
        };
        let arc = radius * angle.abs();
        bends.push((points.len() + (arc / FINE / 2.0) as usize, arc / 2.0));
        points.extend(shares(radius * angle.abs()).map(|share| {
            (hub + Vec2::from_angle(angle * share).rotate(entry - hub)).extend(height).xzy()
        }));
        let (from, to) = (
            (corner + out * lead).extend(height).xzy(),
            (next - out * next_lead).extend(turns[(index + 1) % turns.len()][2]).xzy(),
        );
        let length = from.distance(to);
        straights.push((points.len() + (length / FINE / 2.0) as usize, length / 2.0));
        points.extend(shares(from.distance(to)).map(|share| from.lerp(to, share)));
    }
    let eased = |points: &[Vec3], index: usize, reach: usize| {
        (0..=2 * reach)
            .map(|step| points[(index + points.len() + step - reach) % points.len()])
            .sum::<Vec3>()
            / (2 * reach + 1) as f32
    };
    for _ in 0..2 {
        points = (0..points.len())
            .map(|index| eased(&points, index, 8).with_y(eased(&points, index, 42).y))
            .collect();
    }
    let (start, count) = (straights[0].0, points.len());
    points.rotate_left(start);
    let stretch = |(middle, reach): (usize, f32)| Stretch {
        middle: ((middle + count - start) % count) as f32 * FINE,
        reach,
    };
    (points, straights.into_iter().map(stretch).collect(), bends.into_iter().map(stretch).collect())
}
