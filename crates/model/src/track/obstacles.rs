//! What light and sight do not pass.

use glam::Vec3;
use parry3d::query::Ray;
use parry3d::shape::{SharedShape, TriMeshFlags};
use podium_formats::mesh::Face;
use podium_formats::track::World;

use super::ground::mesh;
use crate::polygon::Polygon;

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

    /// Whether a ray meets any.
    pub fn block(&self, origin: Vec3, direction: Vec3, reach: f32) -> bool {
        self.0.intersects_local_ray(&Ray::new(origin, direction), reach)
    }
}
