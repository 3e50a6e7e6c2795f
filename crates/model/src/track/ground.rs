//! The solid faces of a track, and the questions that wheels, drivers and cameras ask of them.

use std::sync::Arc;

use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use parry3d::query::{PointQueryWithLocation, Ray, RayCast};
use parry3d::shape::{FeatureId, SharedShape, TriMeshFlags};
use podium_formats::mesh::Face;
use podium_formats::track::World;

use super::Surface;
use super::cells::Cells;
use super::solids::{Solid, SolidTriangle};
use crate::guesses::{self, HIGHEST_ABOVE_ROAD, OFF_ROAD, STEEP_ROAD};
use crate::polygon::{self, Polygon};

/// A point of the floor.
#[derive(Debug, Clone, Copy)]
pub struct GroundHit {
    /// From where the search began.
    pub distance: f32,
    /// On the floor.
    pub point: Vec3,
    /// Faces the ray.
    pub normal: Vec3,
    /// 1 on plain road.
    pub grip: f32,
    /// Whether it is on a boost strip.
    pub is_boost: bool,
    /// Whether its surface is [`OFF_ROAD`].
    pub is_off_road: bool,
    /// The sector that it lies in.
    pub sector: usize,
}

/// The floor and the walls of a track. Cheap to clone.
#[derive(Clone)]
pub struct Ground {
    /// The track's own triangles, and then the ramps over its steps.
    floor: SharedShape,
    cells: Arc<Cells>,
    first_ramp: usize,
    /// Smoothing the seams of a mesh makes it one-sided, so the walls come once for each side.
    walls: Vec<SharedShape>,
    surfaces: Arc<[u8]>,
    /// What each surface number stands for.
    meanings: Arc<[Surface; 256]>,
    has_boost: bool,
    sectors: Arc<[usize]>,
    has_steep_road: bool,
    /// The height of the lowest floor.
    pub lowest: f32,
}

/// The solid triangles of a track, in the order of its file.
pub(super) fn solids_of(world: &World) -> Vec<Solid> {
    let pages = world.textures.block.pages.len();
    let mut solids = Vec::new();
    for (sector, stored) in world.sectors.iter().enumerate() {
        for polygon in Polygon::all(&stored.object, pages) {
            let face = polygon.face;
            if !guesses::is_solid(face) {
                continue;
            }
            solids.extend(polygon.triangle_positions().filter_map(|corners| {
                let (is_wall, surface) = (face.has(Face::WALL), face.surface());
                Solid::new(
                    SolidTriangle { corners, is_wall, surface, sector },
                    face.has(Face::ROAD),
                )
            }));
        }
    }
    solids
}

impl Ground {
    /// The same floor, whose triangles from `first_ramp` on are unseen, among walls.
    pub(super) fn with_walls(
        self,
        fronts: Vec<[Vec3; 3]>,
        first_ramp: usize,
        has_steep_road: bool,
    ) -> Self {
        let backs = fronts.iter().map(|&[a, b, c]| [a, c, b]).collect();
        let side = |triangles| mesh(triangles, TriMeshFlags::FIX_INTERNAL_EDGES);
        let (fronts, backs) = crate::parallel::side_by_side(|| side(fronts), || side(backs));
        let walls = fronts.into_iter().chain(backs).collect();
        Self { first_ramp, walls, has_steep_road, ..self }
    }

    pub(super) fn of_floor(floor: &[SolidTriangle]) -> Option<Self> {
        let corners: Vec<_> = floor.iter().map(|triangle| triangle.corners).collect();
        let lowest = polygon::bounds(corners.iter().flatten().copied())?.0.y;
        let (shape, cells) = crate::parallel::side_by_side(
            || mesh(corners.clone(), TriMeshFlags::empty()),
            || Cells::new(&corners),
        );
        Some(Self {
            lowest,
            cells: Arc::new(cells),
            floor: shape?,
            first_ramp: floor.len(),
            walls: Vec::new(),
            surfaces: floor.iter().map(|triangle| triangle.surface).collect(),
            sectors: floor.iter().map(|triangle| triangle.sector).collect(),
            meanings: Arc::new(std::array::from_fn(|number| Surface::usual(number as u8))),
            has_boost: false,
            has_steep_road: false,
        })
    }

    /// With meanings of its own for some surface numbers.
    pub fn with_surfaces(mut self, own: impl Iterator<Item = (u8, Surface)>) -> Self {
        for (number, surface) in own {
            Arc::make_mut(&mut self.meanings)[usize::from(number)] = surface;
            self.has_boost |= surface.boost && self.surfaces.contains(&number);
        }
        self
    }

    /// Whether any of the floor is a boost strip.
    pub fn has_boost(&self) -> bool {
        self.has_boost
    }

    /// For a Rapier collider.
    pub fn floor_shape(&self) -> &SharedShape {
        &self.floor
    }

    /// For Rapier colliders: the walls' fronts, and their backs.
    pub fn wall_shapes(&self) -> &[SharedShape] {
        &self.walls
    }

    /// The surface number of each floor triangle.
    pub fn surfaces(&self) -> &[u8] {
        &self.surfaces[..self.first_ramp]
    }

    /// The corners of every floor triangle.
    pub fn floor_triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let triangles = self.floor.as_trimesh().into_iter().flat_map(|mesh| mesh.triangles());
        triangles.take(self.first_ramp).map(|triangle| [triangle.a, triangle.b, triangle.c])
    }

    /// Those that are not [`OFF_ROAD`].
    pub fn road_triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let triangles = self.floor_triangles().zip(self.surfaces());
        triangles.filter(|(_, surface)| **surface != OFF_ROAD).map(|(corners, _)| corners)
    }

    /// Whether any of the floor is [steep](STEEP_ROAD).
    pub fn has_steep_road(&self) -> bool {
        self.has_steep_road
    }

    fn hit(&self, triangle: usize, distance: f32, point: Vec3, normal: Vec3) -> GroundHit {
        let surface = self.surfaces[triangle];
        let Surface { grip, boost: is_boost } = self.meanings[usize::from(surface)];
        let (is_off_road, sector) = (surface == OFF_ROAD, self.sectors[triangle]);
        GroundHit { distance, point, normal, grip, is_boost, is_off_road, sector }
    }

    /// With the number of the face, which is past those of the triangles for the back of one.
    fn cast(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<(usize, GroundHit)> {
        let (ray, count) = (Ray::new(origin, direction), self.surfaces.len());
        let (face, hit) = if self.cells.suits(&ray, reach) {
            let (triangle, hit) = self.cells.cast(&ray, reach)?;
            (if hit.feature == FeatureId::Face(1) { triangle + count } else { triangle }, hit)
        } else {
            let hit = self.floor.as_trimesh()?.cast_local_ray_and_get_normal(&ray, reach, false)?;
            let FeatureId::Face(face) = hit.feature else { return None };
            (face as usize, hit)
        };
        let (triangle, distance) =
            (if face < count { face } else { face - count }, hit.time_of_impact);
        Some((face, self.hit(triangle, distance, ray.point_at(distance), hit.normal)))
    }

    pub(super) fn surface_under(&self, hit: &GroundHit) -> u8 {
        let found = self.cast(hit.point + hit.normal * 0.1, -hit.normal, 0.2);
        found.map_or(0, |(face, _)| self.surfaces[face % self.surfaces.len()])
    }

    /// The first floor along a ray. `direction` has length 1.
    pub fn cast_floor(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<GroundHit> {
        Some(self.cast(origin, direction, reach)?.1)
    }

    /// The floor as a wheel meets it that goes along `travel`. On the way up a step it is level,
    /// so that the step lifts the car and does not throw it.
    pub fn cast_wheel(
        &self,
        origin: Vec3,
        direction: Vec3,
        reach: f32,
        travel: Vec3,
    ) -> Option<GroundHit> {
        let is_front = |(face, _): &(usize, GroundHit)| *face < self.surfaces.len();
        let (face, mut hit) = self.cast(origin, direction, reach).filter(is_front)?;
        if face >= self.first_ramp && hit.normal.with_y(0.0).dot(travel) <= 0.0 {
            hit.normal = Vec3::Y;
        }
        Some(hit)
    }

    /// The first floor from `above` over a point down to `below` under it.
    pub fn floor_at(&self, point: Vec3, above: f32, below: f32) -> Option<GroundHit> {
        self.floor_under(point, Vec3::Y, above, below)
    }

    /// As [`Self::floor_at`], on a road whose normal is about `up`.
    pub fn floor_under(&self, point: Vec3, up: Vec3, above: f32, below: f32) -> Option<GroundHit> {
        let cast = |nudge: Vec3| self.cast_floor(point + nudge + up * above, -up, above + below);
        // A ray exactly along a seam can slip between two triangles.
        cast(Vec3::ZERO).or_else(|| cast(Vec3::new(0.013, 0.0, 0.007) + up.cross(Vec3::X) * 0.003))
    }

    /// The road that a point of a trail or a grid belongs to, at whatever angle it lies. The
    /// normal points to the side that is driven on.
    pub fn road_near(&self, point: Vec3) -> Option<GroundHit> {
        let below = self.floor_at(point, 3.0, HIGHEST_ABOVE_ROAD);
        if let Some(nearest) = self.has_steep_road.then(|| self.nearest_floor(point)).flatten()
            && nearest.normal.y < STEEP_ROAD
            && below.is_none_or(|below| {
                let facing = self.nearest_floor(below.point).map_or(1.0, |road| road.normal.y);
                facing < STEEP_ROAD || below.point.distance(point) > 2.0 * nearest.distance + 1.0
            })
        {
            return Some(nearest);
        }
        // A trail with few points cuts through a crest.
        below.or_else(|| self.floor_at(point, 8.0, 0.0))
    }

    /// `None` too when the nearest is an edge, past which the point lies.
    fn nearest_floor(&self, point: Vec3) -> Option<GroundHit> {
        let mesh = self.floor.as_trimesh()?;
        let (found, (triangle, _)) = mesh.project_local_point_and_get_location_with_max_dist(
            point,
            false,
            HIGHEST_ABOVE_ROAD,
        )?;
        let normal = mesh.triangle(triangle).scaled_normal().try_normalize()?;
        let apart = point - found.point;
        (apart.reject_from_normalized(normal).length() < 0.3 + 0.5 * apart.length())
            .then(|| self.hit(triangle as usize, apart.length(), found.point, normal))
    }

    /// Whether something solid is close overhead.
    pub fn is_roofed(&self, point: Vec3) -> bool {
        let above = point + Vec3::Y;
        self.cast_wall(above, Vec3::Y, 40.0).is_some()
            || self.cast_floor(above, Vec3::Y, 40.0).is_some()
    }

    /// The distance to the first wall along a ray.
    pub fn cast_wall(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<f32> {
        self.walls.first()?.cast_local_ray(&Ray::new(origin, direction), reach, false)
    }

    /// To the nearest wall, or `reach` if that is less.
    pub fn wall_distance(&self, point: Vec3, reach: f32) -> f32 {
        let walls = self.walls.first().and_then(|shape| shape.as_trimesh());
        let nearest = walls.and_then(|mesh| {
            mesh.project_local_point_and_get_location_with_max_dist(point, true, reach)
        });
        nearest.map_or(reach, |(found, _)| found.point.distance(point).min(reach))
    }

    /// Whether a wall stands between two points.
    pub fn is_walled_off(&self, from: Vec3, to: Vec3) -> bool {
        let (way, distance) = (to - from).normalize_and_length();
        distance > 0.0 && self.cast_wall(from, way, distance).is_some()
    }

    /// The walls' triangles that may reach into the box from `low` to `high`.
    pub fn walls_within(&self, low: Vec3, high: Vec3) -> Vec<[Vec3; 3]> {
        let Some(mesh) = self.walls.first().and_then(|shape| shape.as_trimesh()) else {
            return Vec::new();
        };
        let bounds = Aabb::new(low, high);
        let found = mesh.bvh().intersect_aabb(&bounds).map(|index| mesh.triangle(index));
        found.map(|triangle| [triangle.a, triangle.b, triangle.c]).collect()
    }
}

pub(super) fn mesh(triangles: Vec<[Vec3; 3]>, flags: TriMeshFlags) -> Option<SharedShape> {
    let indices = (0..triangles.len() as u32)
        .map(|triangle| [0, 1, 2].map(|corner| triangle * 3 + corner))
        .collect();
    SharedShape::trimesh_with_flags(triangles.into_flattened(), indices, flags).ok()
}
