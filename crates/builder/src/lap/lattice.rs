//! The road as evenly spaced spots, each linked to those that a car can roll to.
//!
//! The spots lie on the lines of a grid along whichever axis the road faces most, so they cover an
//! overpass and a loop as they do level ground. Only what can be reached is ever sampled.

use std::collections::HashMap;

use glam::{IVec3, Vec3};
use podium_model::Powers;
use podium_model::track::{Ground, GroundHit, PlacedProp, STEEP_ROAD};

/// Between spots, unless the floor is so large that they would be more than [`MAX_SPOTS`].
const SPACING: f32 = 5.0;
const MAX_SPOTS: usize = 300_000;
/// Of [`Lattice::run`].
pub(super) const RUN_STRIDE: f32 = 2.5;
/// Walls are looked for this far over the road.
pub(super) const BUMPER: f32 = 1.3;
/// Between two spots the road may step up or down by this much, as on stairs.
pub(super) const MAX_LEDGE: f32 = 1.7;
/// The cosine of the sharpest crease between two spots (50°).
pub(super) const SHARPEST_CREASE: f32 = 0.64;
/// With this much room to each side, a spot costs about twice its length.
const TIGHT_ROOM: f32 = 12.0;
/// So dear that no lap goes through a chink between two walls.
const WALL_COST: f32 = 150.0;

pub(super) struct Spot {
    pub point: Vec3,
    pub normal: Vec3,
    grip: f32,
    pub links: Vec<u32>,
    /// How far it is to the road's edge.
    pub room: f32,
    pub is_edge: bool,
    is_at_wall: bool,
}

impl Spot {
    /// Of each unit that is driven here.
    pub fn cost(&self) -> f32 {
        let tightness = (TIGHT_ROOM / (self.room + 2.0)).squared();
        let steepness = 1.0 - self.normal.y.max(0.0);
        (1.0 + tightness + steepness) / self.grip.squared()
            + if self.is_at_wall { WALL_COST } else { 0.0 }
    }
}

pub(super) struct Lattice<'a> {
    pub ground: &'a Ground,
    standing: Vec<&'a PlacedProp>,
    pub spacing: f32,
    pub spots: Vec<Spot>,
    /// By the axis that they face, and their place.
    known: HashMap<(IVec3, IVec3), u32>,
}

/// The signed axis that a road faces most.
fn facing(normal: Vec3) -> Vec3 {
    let axis = if normal.y > STEEP_ROAD { 1 } else { normal.abs().max_position() };
    Vec3::AXES[axis] * normal[axis].signum()
}

fn key(hit: &GroundHit) -> (IVec3, IVec3) {
    // The offset keeps a level road at a round height from falling between two keys.
    (facing(hit.normal).as_ivec3(), (hit.point + 0.137).floor().as_ivec3())
}

impl<'a> Lattice<'a> {
    pub fn new(ground: &'a Ground, props: &'a [PlacedProp]) -> Self {
        let area: f32 =
            ground.road_triangles().map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum();
        Self {
            ground,
            standing: props.iter().filter(|prop| prop.blocks_cars).collect(),
            spacing: (area / MAX_SPOTS as f32).sqrt().ceil().max(SPACING),
            spots: Vec::new(),
            known: HashMap::new(),
        }
    }

    /// The road on the grid's line that is nearest to a point of a plane, within `reach` of it.
    fn sample(&self, point: Vec3, normal: Vec3, reach: f32) -> Option<GroundHit> {
        let axis = facing(normal);
        // Off the round numbers, on which the seams of a model lie.
        let on_grid = (point / self.spacing).round() * self.spacing + Vec3::new(0.31, 0.23, 0.17);
        let on_plane = on_grid - axis * (on_grid - point).dot(normal) / axis.dot(normal);
        let hit = self.ground.cast_wheel(on_plane + axis * reach, -axis, 2.0 * reach, Vec3::ZERO);
        hit.filter(|hit| !hit.is_off_road)
    }

    /// The same, on the grid of the axis that the road there faces.
    fn settle(&self, point: Vec3, normal: Vec3, reach: f32) -> Option<GroundHit> {
        let hit = self.sample(point, normal, reach)?;
        if facing(hit.normal) == facing(normal) {
            return Some(hit);
        }
        self.sample(hit.point, hit.normal, self.spacing / 2.0).or(Some(hit))
    }

    /// Whether a wall or a standing prop is between two points.
    pub fn is_blocked(&self, from: Vec3, to: Vec3) -> bool {
        let (way, length) = (to - from).normalize_and_length();
        self.ground.is_walled_off(from, to)
            || self.standing.iter().any(|prop| prop.cast(from, way, length).is_some())
    }

    pub fn point(&self, spot: usize) -> Vec3 {
        self.spots[spot].point
    }

    /// The spot at a point of the road, if the road there has been reached.
    pub fn find(&self, road: &GroundHit) -> Option<usize> {
        let hit = self.settle(road.point, road.normal, self.spacing / 2.0)?;
        self.known.get(&key(&hit)).map(|&spot| spot as usize)
    }

    fn spot_at(&mut self, hit: &GroundHit) -> usize {
        *self.known.entry(key(hit)).or_insert_with(|| {
            let GroundHit { point, normal, grip, .. } = *hit;
            let links = Vec::with_capacity(8);
            self.spots.push(Spot {
                point,
                normal,
                grip,
                links,
                room: 0.0,
                is_edge: false,
                is_at_wall: false,
            });
            self.spots.len() as u32 - 1
        }) as usize
    }

    /// Covers all the road that can be rolled to from a point of it, and returns the spot there.
    /// [`Self::measure_room`] must follow.
    pub fn grow(&mut self, road: &GroundHit) -> Option<usize> {
        let hit = self.settle(road.point, road.normal, self.spacing / 2.0)?;
        let mut next = self.spots.len();
        let seed = self.spot_at(&hit);
        while next < self.spots.len().min(2 * MAX_SPOTS) {
            let axis = facing(self.spots[next].normal).abs().max_position();
            let [across, along] = [1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3] * self.spacing);
            for step in [across, along, across + along, across - along] {
                self.step(next, step);
                self.step(next, -step);
            }
            next += 1;
        }
        Some(seed)
    }

    /// Links a spot to its neighbour, or marks it as the edge.
    fn step(&mut self, from: usize, step: Vec3) {
        let Spot { point, normal, .. } = self.spots[from];
        let axis = facing(normal);
        let guess = point + step - axis * step.dot(normal) / axis.dot(normal);
        let mut is_at_wall = false;
        // The short reach comes first, because the long one may find a bridge overhead.
        for reach in [BUMPER, 0.9 * step.length()] {
            let Some(hit) = self.settle(guess, normal, reach) else { continue };
            let known = self.known.get(&key(&hit));
            if known.is_some_and(|&to| to as usize == from || self.spots[from].links.contains(&to))
            {
                return;
            }
            let (start, end) = (point + normal * BUMPER, hit.point + hit.normal * BUMPER);
            is_at_wall = self.is_blocked(start, end);
            let (way, length) = (end - start).normalize_and_length();
            if !is_at_wall
                && rolls_on(point, normal, &hit)
                && self.ground.cast_floor(start, way, length).is_none()
            {
                let to = self.spot_at(&hit);
                self.spots[from].links.push(to as u32);
                self.spots[to].links.push(from as u32);
                return;
            }
        }
        self.spots[from].is_edge = true;
        self.spots[from].is_at_wall |=
            is_at_wall || self.is_blocked(point + normal * BUMPER, guess + normal * BUMPER);
    }

    /// How far the road goes on from a point in a level direction, up to `most`, and where it stops.
    pub fn run(&self, from: &GroundHit, way: Vec3, most: f32) -> (f32, GroundHit) {
        let (mut length, mut road) = (0.0, *from);
        while length < most {
            let rise = -way.dot(road.normal) / road.normal.y.max(0.5);
            let guess = road.point + (way + Vec3::Y * rise) * RUN_STRIDE;
            let is_open = |next: &GroundHit| {
                !next.is_off_road
                    && rolls_on(road.point, road.normal, next)
                    && !self
                        .is_blocked(road.point + Vec3::Y * BUMPER, next.point + Vec3::Y * BUMPER)
            };
            let Some(next) = self.ground.floor_at(guess, RUN_STRIDE, RUN_STRIDE).filter(is_open)
            else {
                break;
            };
            road = next;
            length += RUN_STRIDE;
        }
        (length, road)
    }
}

/// Whether two points of road meet in a crease or a step that a car takes.
fn rolls_on(point: Vec3, normal: Vec3, next: &GroundHit) -> bool {
    let [by_first, by_second] = [normal, next.normal].map(|up| (next.point - point).dot(up));
    let ledge = by_first.min(by_second).max(0.0) + by_first.max(by_second).min(0.0);
    ledge.abs() < MAX_LEDGE && normal.dot(next.normal) > SHARPEST_CREASE
}
