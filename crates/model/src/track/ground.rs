//! The solid faces of a track, split into the floor that wheels roll on and the walls.

use glam::Vec3;
use parry3d::query::{Ray, RayCast};
use parry3d::shape::{FeatureId, SharedShape, TriMeshFlags};
use podium_formats::mesh::Face;
use podium_formats::track::World;

use crate::guesses;
use crate::polygon::{self, Polygon};

/// The least upward share of the normal for a face flagged as road alone (66°)…
const STEEPEST_ROAD: f32 = 0.4;
/// …and for one that is flagged as wall (45°).
const STEEPEST_CLIMBABLE_WALL: f32 = 0.7;

/// A triangle that cars meet.
#[derive(Debug, Clone, Copy)]
pub struct SolidTriangle {
    pub corners: [Vec3; 3],
    pub is_wall: bool,
    pub surface: u8,
    pub sector: usize,
}

#[derive(Debug, Clone, Copy)]
pub struct GroundHit {
    pub distance: f32,
    pub point: Vec3,
    /// Faces the ray.
    pub normal: Vec3,
    /// 1 on plain road.
    pub grip: f32,
    pub sector: usize,
}

/// Cheap to clone.
#[derive(Clone)]
pub struct Ground {
    floor: SharedShape,
    /// Smoothing the seams of a mesh makes it one-sided, so the walls come once for each side.
    walls: Vec<SharedShape>,
    surfaces: std::sync::Arc<[u8]>,
    sectors: std::sync::Arc<[usize]>,
    /// The height of the lowest floor.
    pub lowest: f32,
}

impl Ground {
    pub(super) fn of_world(world: &World) -> Option<Self> {
        let pages = world.textures.block.pages.len();
        Self::new(world.sectors.iter().enumerate().flat_map(|(sector, stored)| {
            Polygon::all(&stored.object, pages)
                .filter(|polygon| guesses::is_solid(polygon.face))
                .flat_map(move |polygon| {
                    polygon.triangle_positions().map(move |corners| SolidTriangle {
                        corners,
                        is_wall: polygon.face.has(Face::WALL),
                        surface: polygon.face.surface(),
                        sector,
                    })
                })
        }))
    }

    /// `None` when there is no floor. Slope decides between floor and wall where the flags leave
    /// room, because a face may be flagged as both.
    pub fn new(triangles: impl IntoIterator<Item = SolidTriangle>) -> Option<Self> {
        let (mut floor, mut walls) = (Vec::new(), Vec::new());
        for triangle in triangles {
            let [a, b, c] = triangle.corners;
            let across = (b - a).cross(c - a);
            if across.length() < 1e-3 {
                continue;
            }
            let upward = across.normalize().y;
            let is_floor = if triangle.is_wall {
                upward > STEEPEST_CLIMBABLE_WALL
            } else {
                upward.abs() > STEEPEST_ROAD
            };
            if is_floor { floor.push(triangle) } else { walls.push(triangle.corners) }
        }
        let backs: Vec<_> = walls.iter().map(|&[a, b, c]| [a, c, b]).collect();
        let floor_corners: Vec<_> = floor.iter().map(|triangle| triangle.corners).collect();
        Some(Self {
            lowest: polygon::bounds(floor_corners.iter().flatten().copied())?.0.y,
            floor: mesh(floor_corners, TriMeshFlags::empty())?,
            walls: [walls, backs]
                .into_iter()
                .filter_map(|side| mesh(side, TriMeshFlags::FIX_INTERNAL_EDGES))
                .collect(),
            surfaces: floor.iter().map(|triangle| triangle.surface).collect(),
            sectors: floor.iter().map(|triangle| triangle.sector).collect(),
        })
    }

    pub fn floor_shape(&self) -> &SharedShape {
        &self.floor
    }

    pub fn wall_shapes(&self) -> &[SharedShape] {
        &self.walls
    }

    /// The surface number of each floor triangle.
    pub fn surfaces(&self) -> &[u8] {
        &self.surfaces
    }

    /// The corners of every floor triangle.
    pub fn floor_triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        triangles(&self.floor)
    }

    pub(super) fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.floor_triangles().chain(self.walls.iter().take(1).flat_map(triangles)).flatten()
    }

    /// The first floor along a ray. `direction` has length 1.
    pub fn cast_floor(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<GroundHit> {
        let mesh = self.floor.as_trimesh()?;
        let hit = mesh.cast_local_ray_and_get_normal(&Ray::new(origin, direction), reach, false)?;
        let FeatureId::Face(face) = hit.feature else { return None };
        let triangle = face as usize % self.surfaces.len();
        Some(GroundHit {
            distance: hit.time_of_impact,
            point: origin + direction * hit.time_of_impact,
            normal: hit.normal,
            grip: guesses::surface_grip(self.surfaces[triangle]),
            sector: self.sectors[triangle],
        })
    }

    /// The first floor from `above` over a point down to `below` under it.
    pub fn floor_at(&self, point: Vec3, above: f32, below: f32) -> Option<GroundHit> {
        let cast = |nudge: Vec3| {
            self.cast_floor(point + nudge + Vec3::Y * above, Vec3::NEG_Y, above + below)
        };
        // A ray exactly along a seam can slip between two triangles.
        cast(Vec3::ZERO).or_else(|| cast(Vec3::new(0.013, 0.0, 0.007)))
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
}

/// Triangles that light does not pass.
pub struct Obstacles(SharedShape);

impl Obstacles {
    /// `None` when there are no triangles.
    pub fn new(triangles: Vec<[Vec3; 3]>) -> Option<Self> {
        mesh(triangles, TriMeshFlags::empty()).map(Self)
    }

    /// The visible faces of a track, without those that can be seen through.
    pub fn of_world(world: &World) -> Option<Self> {
        let polygons = world
            .sectors
            .iter()
            .flat_map(|sector| Polygon::all(&sector.object, world.textures.block.pages.len()));
        let opaque = polygons.filter(|polygon| {
            polygon.face.has(Face::VISIBLE) && !polygon.face.has(Face::BLACK_IS_CLEAR)
        });
        Self::new(opaque.flat_map(Polygon::triangle_positions).collect())
    }

    /// The distance to the first of them along a ray.
    pub fn cast(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<f32> {
        self.0.cast_local_ray(&Ray::new(origin, direction), reach, false)
    }

    pub fn block(&self, origin: Vec3, direction: Vec3, reach: f32) -> bool {
        self.0.intersects_local_ray(&Ray::new(origin, direction), reach)
    }
}

fn triangles(shape: &SharedShape) -> impl Iterator<Item = [Vec3; 3]> {
    shape
        .as_trimesh()
        .into_iter()
        .flat_map(|mesh| mesh.triangles())
        .map(|triangle| [triangle.a, triangle.b, triangle.c])
}

fn mesh(triangles: Vec<[Vec3; 3]>, flags: TriMeshFlags) -> Option<SharedShape> {
    let indices = (0..triangles.len() as u32)
        .map(|triangle| [0, 1, 2].map(|corner| triangle * 3 + corner))
        .collect();
    SharedShape::trimesh_with_flags(triangles.into_flattened(), indices, flags).ok()
}
