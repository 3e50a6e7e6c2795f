//! Where a car can leave the road and come down on more of it.

use std::collections::HashMap;

use glam::{IVec3, Vec3};
use podium_model::Powers;
use podium_model::track::{Ground, GroundHit, STEEP_ROAD};

use super::lattice::{BUMPER, Lattice, MAX_LEDGE, SHARPEST_CREASE};

const WIDEST_GAP: f32 = 200.0;
const DEEPEST_DROP: f32 = 70.0;
/// A fast car that flies level for a distance sinks by its square over this.
const FLATNESS: f32 = 400.0;
/// The straight road that is wanted before a lip and after a landing, and the least that will do.
const RUN_UP: [f32; 2] = [80.0, 20.0];
const RUN_OUT: [f32; 2] = [50.0, 12.0];
/// The line is straight from this far before the lip to this far past the far side.
const STRAIGHT: [f32; 2] = [35.0, 15.0];
/// A run-up crosses a road that goes on this many times as far to its sides.
const SIDEWAYS: f32 = 1.8;
const OVERSHOOT: f32 = 0.6;
/// Between the places that are tried along an edge, and along a flight.
const STRIDE: f32 = 6.0;

#[derive(Debug, Clone, Copy)]
pub(super) struct Jump {
    pub from: usize,
    pub to: usize,
    /// The near and the far side of the gap.
    pub sides: [Vec3; 2],
    pub risk: f32,
}

impl Jump {
    pub fn cost(&self, lattice: &Lattice) -> f32 {
        self.risk + 100.0 * (lattice.spots[self.from].cost() + lattice.spots[self.to].cost())
    }
}

/// A place on the edge of the floor, and the level way out over it.
pub(super) struct Lip {
    road: GroundHit,
    way: Vec3,
}

/// Every place where level floor ends, or breaks off sharply, with no wall.
pub(super) fn lips(ground: &Ground) -> Vec<Lip> {
    let weld = |point: Vec3| (point * 8.0).round().as_ivec3();
    let normal = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).normalize_or_zero();
    let edges = |[a, b, c]: [Vec3; 3]| [[a, b], [b, c], [c, a]];
    let mut normals: HashMap<[IVec3; 2], Vec3> = HashMap::new();
    for triangle in ground.road_triangles() {
        normals.extend(edges(triangle).map(|edge| (edge.map(weld), normal(triangle))));
    }
    let mut lips = Vec::new();
    for triangle in ground.road_triangles().filter(|&triangle| normal(triangle).y > STEEP_ROAD) {
        for [from, to] in edges(triangle) {
            let beyond = normals.get(&[to, from].map(weld));
            let Some(way) = (to - from).cross(Vec3::Y).try_normalize() else { continue };
            if beyond.is_some_and(|beyond| beyond.dot(normal(triangle)) > SHARPEST_CREASE) {
                continue;
            }
            let count = (from.distance(to) / STRIDE).ceil().min(200.0);
            for step in 0..count as usize {
                let point = from.lerp(to, (step as f32 + 0.5) / count);
                let above = point + Vec3::Y * BUMPER;
                let goes_on = |next: GroundHit| {
                    !next.is_off_road && next.normal.dot(normal(triangle)) > SHARPEST_CREASE
                };
                if !ground.is_walled_off(above - way, above + way * STRIDE)
                    && !ground.floor_at(point + way, MAX_LEDGE, MAX_LEDGE).is_some_and(goes_on)
                {
                    lips.extend(
                        ground.floor_at(point - way * 0.5, 1.0, 1.0).map(|road| Lip { road, way }),
                    );
                }
            }
        }
    }
    lips
}

impl Lip {
    /// `None` while the road before it has not been reached. It grows the lattice where they land.
    pub fn jumps(&self, lattice: &mut Lattice) -> Option<Vec<Jump>> {
        let (run_up, _) = lattice.run(&self.road, -self.way, RUN_UP[0]);
        if run_up < RUN_UP[1] || is_crossed(lattice, &self.road, -self.way, run_up) {
            return Some(Vec::new());
        }
        let from =
            lattice.find(&lattice.run(&self.road, -self.way, STRAIGHT[0].min(run_up / 2.0)).1)?;
        let mut jumps = Vec::new();
        for far in self.far_sides(lattice) {
            // The longer the flight, the further past the far side a car may come down.
            let overshoot = OVERSHOOT * far.point.distance(self.road.point);
            let (run_out, _) = lattice.run(&far, self.way, RUN_OUT[0] + overshoot);
            // A car that drops onto a road may turn along it. One that must clear a gap is too fast.
            if far.point.y > self.road.point.y - MAX_LEDGE
                && is_crossed(lattice, &far, self.way, lattice.run(&far, self.way, RUN_UP[0]).0)
            {
                continue;
            }
            let (_, down) =
                lattice.run(&far, self.way, (STRAIGHT[1] + overshoot).min(0.65 * run_out));
            if let Some(to) = (run_out >= RUN_OUT[1]).then(|| lattice.grow(&down)).flatten() {
                let flight = far.point - self.road.point;
                let shortness = RUN_UP[0] - run_up + (RUN_OUT[0] - run_out).max(0.0);
                let risk =
                    500.0 + 4.0 * flight.length() + 40.0 * (-flight.y).max(0.0) + 40.0 * shortness;
                jumps.push(Jump { from, to, sides: [self.road.point, far.point], risk });
            }
        }
        Some(jumps)
    }

    /// Where each stretch of floor begins that a fast car could come down on.
    fn far_sides(&self, lattice: &Lattice) -> Vec<GroundHit> {
        let slope = -self.way.dot(self.road.normal) / self.road.normal.y;
        let (mut sides, mut last) = (Vec::new(), None::<f32>);
        let mut flown = self.road.point + Vec3::Y * BUMPER;
        for step in 1..(2.0 * WIDEST_GAP / STRIDE) as usize {
            let distance = step as f32 * STRIDE / 2.0;
            let height = slope * distance - distance.squared() * (1.0 + slope * slope) / FLATNESS;
            // A ramp under a roof is still a jump, for a car that is not so fast.
            let height = height.min(12.0);
            let next = self.road.point + self.way * distance + Vec3::Y * (height + BUMPER);
            if height < -DEEPEST_DROP || lattice.is_blocked(flown, next) {
                break;
            }
            flown = next;
            let floor = lattice.ground.floor_at(flown, 0.0, DEEPEST_DROP + height);
            let floor = floor.filter(|floor| floor.normal.y > STEEP_ROAD && !floor.is_off_road);
            sides
                .extend(floor.filter(|floor| {
                    last.is_none_or(|last| floor.point.y - last > 2.0 * MAX_LEDGE)
                }));
            last = floor.map(|floor| floor.point.y);
        }
        sides.truncate(4);
        sides
    }
}

/// Whether a run from the edge of a road goes across it, and not along it.
fn is_crossed(lattice: &Lattice, edge: &GroundHit, way: Vec3, run: f32) -> bool {
    let (_, middle) = lattice.run(edge, way, run / 2.0);
    let across =
        [-1.0, 1.0].map(|side| lattice.run(&middle, way.cross(Vec3::Y) * side, 2.0 * run).0);
    run < RUN_UP[0] && across[0] + across[1] > SIDEWAYS * run
}
