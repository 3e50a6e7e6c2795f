//! Sorts a track's solid faces into the floor that wheels roll on and the walls that stop a car.
//!
//! The flags leave much open: a face may be both road and wall, and the side of a platform may be
//! flagged as road. So steep road counts as floor only where a car could roll onto it.

use std::collections::HashMap;

use glam::{IVec3, Vec3};

/// A triangle that cars meet.
#[derive(Debug, Clone, Copy)]
pub struct SolidTriangle {
    /// Counter-clockwise, as seen from the side that is driven on.
    pub corners: [Vec3; 3],
    /// Whether it is flagged as wall. One that is nearly level is driven on all the same.
    pub is_wall: bool,
    /// The number that decides its grip.
    pub surface: u8,
    /// The sector that it belongs to.
    pub sector: usize,
}

/// The least upward share of the normal at which a face is floor by its slope alone: for one
/// flagged as road only (66°)…
const STEEPEST_PLAIN_ROAD: f32 = 0.4;
/// …and for one that is flagged as wall (45°).
const STEEPEST_CLIMBABLE_WALL: f32 = 0.7;
/// The cosine of the sharpest crease over which road goes on, onto a face flagged as road only
/// (55°) and onto one flagged as wall too (35°).
const SHARPEST_CREASE: f32 = 0.57;
const SHARPEST_CREASE_ONTO_WALL: f32 = 0.82;

/// A solid triangle with some area.
#[derive(Debug, Clone, Copy)]
pub(super) struct Solid {
    pub triangle: SolidTriangle,
    /// Whether it is flagged as road, be it a wall too or not.
    pub is_road: bool,
    pub normal: Vec3,
}

impl Solid {
    pub fn new(triangle: SolidTriangle, is_road: bool) -> Option<Self> {
        let [a, b, c] = triangle.corners;
        let across = (b - a).cross(c - a);
        (across.length() >= 1e-3).then(|| Self { triangle, is_road, normal: across.normalize() })
    }

    /// Whether it is floor whatever lies around it.
    pub fn is_gentle(&self) -> bool {
        if self.triangle.is_wall {
            self.normal.y > STEEPEST_CLIMBABLE_WALL
        } else {
            self.normal.y.abs() > STEEPEST_PLAIN_ROAD
        }
    }

    fn turn_over(&mut self) {
        self.triangle.corners.swap(1, 2);
        self.normal = -self.normal;
    }

    fn welded_corners(&self) -> [IVec3; 3] {
        self.triangle.corners.map(|corner| (corner * 8.0).round().as_ivec3())
    }
}

/// The floor, wound so that its normals point to the side that is driven on, and the walls.
pub(super) fn sort(mut solids: Vec<Solid>) -> (Vec<Solid>, Vec<Solid>) {
    // Only faces that their slope leaves in doubt need to be found by their corners.
    let mut doubtful: HashMap<IVec3, Vec<usize>> = HashMap::new();
    let mut is_floor = vec![false; solids.len()];
    let mut waiting = Vec::new();
    for (index, solid) in solids.iter().enumerate() {
        if !solid.triangle.is_wall && solid.normal.y > STEEPEST_PLAIN_ROAD {
            is_floor[index] = true;
            waiting.push(index);
        } else if solid.is_road {
            for corner in solid.welded_corners() {
                doubtful.entry(corner).or_default().push(index);
            }
        }
    }
    spread_road(&solids, &doubtful, waiting, &mut is_floor);

    let mut steep_normals: HashMap<IVec3, Vec3> = HashMap::new();
    for (solid, _) in solids.iter().zip(&is_floor).filter(|(_, is_floor)| **is_floor) {
        if solid.normal.y < STEEPEST_CLIMBABLE_WALL {
            steep_normals.extend(solid.welded_corners().map(|corner| (corner, solid.normal)));
        }
    }
    for (solid, is_floor) in solids.iter_mut().zip(&mut is_floor) {
        if *is_floor || !solid.is_gentle() {
            continue;
        }
        // The lower wall of a wall ride lies level, and is a wall all the same.
        let lines_steep_road = solid.triangle.is_wall
            && (solid.welded_corners().iter().filter_map(|corner| steep_normals.get(corner)))
                .any(|road| road.dot(solid.normal) < 0.35);
        *is_floor = !lines_steep_road;
        if solid.normal.y < 0.0 {
            solid.turn_over();
        }
    }

    let (mut floor, mut walls) = (Vec::new(), Vec::new());
    for (solid, is_floor) in solids.into_iter().zip(is_floor) {
        if is_floor { floor.push(solid) } else { walls.push(solid) }
    }
    (floor, walls)
}

/// Marks the road that can be reached from the `waiting` faces over creases that a car can take.
fn spread_road(
    solids: &[Solid],
    doubtful: &HashMap<IVec3, Vec<usize>>,
    mut waiting: Vec<usize>,
    is_floor: &mut [bool],
) {
    while let Some(from) = waiting.pop() {
        for corner in solids[from].welded_corners() {
            // No road has this many faces at one corner, and the search would be quadratic.
            for &to in doubtful.get(&corner).into_iter().flatten().take(64) {
                let is_wall = solids[to].triangle.is_wall;
                let sharpest = if is_wall { SHARPEST_CREASE_ONTO_WALL } else { SHARPEST_CREASE };
                if !is_floor[to] && solids[from].normal.dot(solids[to].normal) > sharpest {
                    is_floor[to] = true;
                    waiting.push(to);
                }
            }
        }
    }
}
