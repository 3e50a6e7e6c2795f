//! Faces gathered into one triangle list for each page.

use std::collections::BTreeMap;

use bevy::math::{Vec2, Vec3, Vec4};
use podium_formats::mesh::{Face, Object};
use podium_formats::scenery::Sector;
use podium_model::polygon::{Paint, Polygon};

/// What the faces of one batch share.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct BatchPaint {
    /// `None` for plain colours.
    pub page: Option<usize>,
    /// Whether black pixels are left out.
    pub black_is_clear: bool,
}

/// A corner of a face.
#[derive(Debug, Clone, Copy)]
pub struct Vertex {
    /// In the mesh's frame.
    pub position: Vec3,
    /// Of length 1.
    pub normal: Vec3,
    /// From 0 to 1 over the page.
    pub uv: Vec2,
    /// The low and the high corner of what the face covers of its page.
    pub tile: Vec4,
    /// Multiplies the page as a screen shows it, and may be above 1.
    pub colour: Vec3,
    /// Whether its face is chrome or a mirror.
    pub is_shiny: bool,
    /// From 0, always drawn, to 3.
    pub detail_level: u8,
}

/// Triangles that are drawn together.
#[derive(Debug, Clone, Default)]
pub struct Batch {
    /// Their corners.
    pub vertices: Vec<Vertex>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

/// A mesh's visible faces, batched by their paint.
#[derive(Debug, Clone, Default)]
pub struct Geometry(pub BTreeMap<BatchPaint, Batch>);

impl Geometry {
    /// The visible faces of an object, at neutral brightness.
    pub fn of(object: &Object, pages: usize) -> Self {
        Self::of_faces(Polygon::all(object, pages), &[])
    }

    /// `brightness` has a byte for each of the object's vertices.
    pub fn of_faces<'a>(
        polygons: impl IntoIterator<Item = Polygon<'a>>,
        brightness: &[u8],
    ) -> Self {
        let mut geometry = Self::default();
        for polygon in polygons {
            geometry.add(&polygon, brightness, polygon.paint(), polygon.face.uv);
        }
        geometry
    }

    /// Adds a face with another picture than its own.
    pub(crate) fn add(
        &mut self,
        polygon: &Polygon,
        brightness: &[u8],
        paint: Paint,
        uv: [[i32; 2]; 4],
    ) {
        let (face, corners) = (polygon.face, 0..polygon.corners());
        if !face.has(Face::VISIBLE) {
            return;
        }
        let (page, colour) = match paint {
            Paint::Page(page) => (Some(page), Vec3::ONE),
            Paint::Colour(colour) => (None, Vec3::from_array(colour.map(f32::from)) / 255.0),
        };
        let uv = uv.map(|pair| Vec2::from_array(pair.map(|value| value.clamp(0, 255) as f32)));
        let (low, high) = uv[corners.clone()]
            .iter()
            .fold((uv[0], uv[0]), |(low, high), uv| (low.min(*uv), high.max(*uv)));
        let light = |corner: usize| {
            brightness.get(polygon.vertex(corner)).map_or(1.0, |&byte| {
                f32::from(byte.min(127)) / f32::from(Sector::NEUTRAL_BRIGHTNESS)
            })
        };
        let even_light = corners.clone().map(light).sum::<f32>() / polygon.corners() as f32;
        let batch = self
            .0
            .entry(BatchPaint {
                page,
                black_is_clear: page.is_some() && face.has(Face::BLACK_IS_CLEAR),
            })
            .or_default();
        for side in [1.0, -1.0].into_iter().take(if face.has(Face::TWO_SIDED) { 2 } else { 1 }) {
            let first = batch.vertices.len();
            batch.vertices.extend(corners.clone().map(|corner| Vertex {
                position: polygon.position(corner),
                normal: polygon.normal(corner) * side,
                // Stored coordinates name pixels, and the face covers the first and the last one whole.
                uv: (uv[corner] + (uv[corner] - low) / (high - low).max(Vec2::ONE)) / 256.0,
                tile: Vec4::new(low.x, low.y, high.x + 1.0, high.y + 1.0) / 256.0,
                colour: colour * if face.is_smooth() { light(corner) } else { even_light },
                is_shiny: polygon.is_shiny(),
                detail_level: face.detail_level(),
            }));
            let wound = polygon
                .triangles()
                .iter()
                .flat_map(|&[a, b, c]| if side > 0.0 { [a, b, c] } else { [a, c, b] });
            batch.indices.extend(wound.map(|corner| (first + corner) as u32));
        }
    }
}
