//! The road as a row of cross-sections.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

use super::design::{Design, Turn};
use crate::noise::ramp;

/// Between the points of the centre line, before it is cut into rings.
const FINE: f32 = 2.0;
/// From the middle of a pit lane or a fork to its ends.
pub const SPLIT_REACH: f32 = 245.0;
const PIT_WIDTH: f32 = 20.0;
/// From the middle of a jump to the rings of its ramps.
const RAMP: [f32; 4] = [11.0, 25.0, 39.0, 53.0];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Split {
    Pit,
    Fork,
}

#[derive(Debug, Clone, Copy)]
pub struct Ring {
    pub centre: Vec3,
    /// Level, and of length 1.
    pub forward: Vec3,
    /// To the right, with the banking.
    across: Vec3,
    /// From the start line.
    pub distance: f32,
    /// Positive to the right.
    pub curvature: f32,
    /// The edges of the road, and of a second road to its right, which mostly has no width.
    pub main: [f32; 2],
    pub side: [f32; 2],
    /// Where a car drives that takes the second road.
    pub side_line: f32,
    pub split: Option<Split>,
    pub in_tunnel: bool,
    pub slippery: bool,
    /// From the middle of the jump. The road is missing where this changes its sign.
    pub from_jump: f32,
}

impl Ring {
    /// `right` of the centre line and `up` over the road.
    pub fn at(&self, right: f32, up: f32) -> Vec3 {
        self.centre + self.across * right + Vec3::Y * up
    }

    pub fn middle(&self) -> f32 {
        self.main[0].midpoint(self.side[1])
    }

    pub fn half_width(&self) -> f32 {
        (self.side[1] - self.main[0]) / 2.0
    }

    /// How far a point is beyond the road's edge, seen from above.
    pub fn clearance(&self, point: Vec2) -> f32 {
        self.at(self.middle(), 0.0).xz().distance(point) - self.half_width()
    }

    pub fn is_on_jump(&self) -> bool {
        self.from_jump.abs() <= RAMP[3]
    }

    pub fn is_plain(&self) -> bool {
        self.split.is_none() && !self.in_tunnel && self.from_jump.abs() > 4.0 * RAMP[3]
    }

    /// Whether the road is missing from here to the next ring.
    pub fn is_lip(&self) -> bool {
        (self.from_jump + RAMP[0]).abs() < 0.1
    }

    fn divide(&mut self, split: Split, from_middle: f32, width: f32) {
        let inside = SPLIT_REACH - from_middle.abs();
        if inside <= 0.0 {
            return;
        }
        let open = ramp(0.0, 125.0, inside);
        self.split = Some(split);
        if split == Split::Pit {
            let edge = self.main[1] + 2.5 * ramp(125.0, 150.0, inside);
            (self.side, self.side_line) =
                ([edge, edge + PIT_WIDTH * open], (edge + PIT_WIDTH / 2.0) * open);
        } else {
            let (island, outer) =
                (17.0 * ramp(110.0, 235.0, inside), (width / 2.0).lerp(0.8 * width, open));
            let inner = (width / 2.0).lerp(0.0, open);
            (self.main, self.side) =
                ([-outer - island, inner - island], [inner + island, outer + island]);
            self.side_line = -self.main[0].midpoint(self.main[1]);
        }
    }
}

pub struct Layout {
    /// The first is on the start line.
    pub rings: Vec<Ring>,
    pub length: f32,
}

impl Layout {
    pub fn new(design: &Design) -> Self {
        let (line, straights) = centre_line(&design.turns);
        let length = line.len() as f32 * FINE;
        let apart = |distance: f32, straight: Option<usize>| {
            straight.map_or(f32::INFINITY, |straight| {
                (distance - straights[straight] + length / 2.0).rem_euclid(length) - length / 2.0
            })
        };
        let count = (length / design.stride).round();
        let mut distances: Vec<_> =
            (0..count as usize).map(|ring| ring as f32 * length / count).collect();
        if let Some(jump) = design.jump {
            distances.retain(|&distance| {
                apart(distance, design.jump).abs() > RAMP[3] + design.stride / 2.0
            });
            distances.extend(
                RAMP.iter().flat_map(|reach| [straights[jump] - reach, straights[jump] + reach]),
            );
            distances.sort_by(f32::total_cmp);
        }
        let point = |distance: f32| {
            let index = distance.rem_euclid(length) / FINE;
            line[index as usize % line.len()]
                .lerp(line[(index as usize + 1) % line.len()], index.fract())
        };
        let ring = |distance: f32| {
            let heading = |at: f32| (point(at + 4.0) - point(at - 4.0)).with_y(0.0).normalize();
            let curvature =
                heading(distance - 45.0).xz().angle_to(heading(distance + 45.0).xz()) / 90.0;
            let (from_jump, half) = (apart(distance, design.jump), design.width / 2.0);
            let rise = 5.0 * ((RAMP[3] - from_jump.abs()) / (RAMP[3] - RAMP[0])).max(0.0).powf(1.5);
            let mut ring = Ring {
                centre: point(distance) + Vec3::Y * rise,
                forward: heading(distance),
                across: heading(distance).cross(Vec3::Y)
                    - Vec3::Y * 0.19 * (curvature * 130.0).tanh(),
                distance,
                curvature,
                main: [-half, half],
                side: [half, half],
                side_line: 0.0,
                split: None,
                in_tunnel: design.tunnel.contains(&(distance / length)),
                slippery: design.slippery.contains(&(distance / length)),
                from_jump,
            };
            ring.divide(Split::Pit, apart(distance, Some(0)), design.width);
            ring.divide(Split::Fork, apart(distance, design.fork), design.width);
            ring.in_tunnel &= ring.split.is_none() && from_jump.abs() > 200.0;
            ring
        };
        Self { rings: distances.into_iter().map(ring).collect(), length }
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

    pub fn clearance(&self, point: Vec2) -> f32 {
        self.rings.iter().map(|ring| ring.clearance(point)).fold(f32::INFINITY, f32::min)
    }
}

/// The corner of a turn, the directions into and out of it, and how far from the corner it begins.
pub fn bend(turns: &[Turn], turn: usize) -> (Vec2, Vec2, Vec2, f32) {
    let [before, corner, after] =
        [turns.len() - 1, 0, 1].map(|step| Vec2::from_slice(&turns[(turn + step) % turns.len()]));
    let (into, out) = ((corner - before).normalize(), (after - corner).normalize());
    (corner, into, out, turns[turn % turns.len()][3] * (into.angle_to(out).abs() / 2.0).tan())
}

/// Evenly spaced points from the middle of straight 0 on, and the distance to each straight's middle.
fn centre_line(turns: &[Turn]) -> (Vec<Vec3>, Vec<f32>) {
    let (mut points, mut straights) = (Vec::new(), Vec::new());
    for (index, &[.., height, radius]) in turns.iter().enumerate() {
        let ((corner, into, out, lead), (next, .., next_lead)) =
            (bend(turns, index), bend(turns, index + 1));
        let (angle, entry) = (into.angle_to(out), corner - into * lead);
        let hub = entry + into.perp() * radius * angle.signum();
        let shares = |length: f32| {
            (0..(length / FINE).round() as usize)
                .map(move |step| step as f32 / (length / FINE).round())
        };
        points.extend(shares(radius * angle.abs()).map(|share| {
            (hub + Vec2::from_angle(angle * share).rotate(entry - hub)).extend(height).xzy()
        }));
        let (from, to) = (
            (corner + out * lead).extend(height).xzy(),
            (next - out * next_lead).extend(turns[(index + 1) % turns.len()][2]).xzy(),
        );
        straights.push(points.len() + (from.distance(to) / FINE / 2.0) as usize);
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
    points.rotate_left(straights[0]);
    let distances = straights.iter().map(|index| (index - straights[0]) as f32 * FINE).collect();
    (points, distances)
}
