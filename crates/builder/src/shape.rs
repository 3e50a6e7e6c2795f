//! Faces as they are modelled, and the stored meshes that they become.

use std::collections::HashMap;

use glam::{Affine3A, IVec3, Vec2, Vec3};
use podium_formats::Fx;
use podium_formats::mesh::{Body, Corners, Face, Object, Prism};
use podium_formats::scenery::Sector;
use podium_model::picture::Rgb;
use podium_model::{axes, polygon};

use crate::canvas::Tile;

/// How a face looks and behaves.
#[derive(Debug, Clone, Copy)]
pub struct Skin {
    /// Its picture.
    pub tile: Tile,
    /// Shown in place of the picture.
    pub colour: Option<Rgb>,
    /// Those of a stored [`Face`].
    pub flags: u32,
    /// Shares its normals with the smooth faces that it touches.
    pub smooth: bool,
    /// Is bright whatever light falls on it.
    pub glows: bool,
    /// Shows the track's changing advertisements.
    pub animated: bool,
    /// Reflects what stands over its plane.
    pub mirrors: bool,
}

impl Skin {
    /// Visible, and not solid.
    pub const fn of(tile: Tile) -> Self {
        Self {
            tile,
            colour: None,
            flags: Face::VISIBLE,
            smooth: false,
            glows: false,
            animated: false,
            mirrors: false,
        }
    }

    /// With more flags.
    pub const fn with(self, flags: u32) -> Self {
        Self { flags: self.flags | flags, ..self }
    }

    /// With [`Self::smooth`] set.
    pub const fn smooth(self) -> Self {
        Self { smooth: true, ..self }
    }

    /// With [`Self::glows`] set.
    pub const fn glowing(self) -> Self {
        Self { glows: true, ..self }
    }

    /// Seen from both sides, and clear where it is black.
    pub const fn cut_out(self) -> Self {
        self.with(Face::BLACK_IS_CLEAR | Face::TWO_SIDED)
    }

    /// With a [cell](Tile::cell) of its picture.
    pub fn cell(self, column: usize, columns: usize, row: usize, rows: usize) -> Self {
        Self { tile: self.tile.cell(column, columns, row, rows), ..self }
    }
}

/// A corner of a [`Facet`].
#[derive(Debug, Clone, Copy)]
pub struct Corner {
    /// In track units.
    pub position: Vec3,
    /// Of length 1.
    pub normal: Vec3,
    /// In shares of the tile.
    pub uv: Vec2,
    /// As a [`Sector`] stores it.
    pub brightness: u8,
}

/// A face.
#[derive(Debug, Clone)]
pub struct Facet {
    /// Three or four, counter-clockwise.
    pub corners: Vec<Corner>,
    /// How it looks and behaves.
    pub skin: Skin,
}

impl Facet {
    /// The mean of its corners.
    pub fn middle(&self) -> Vec3 {
        self.corners.iter().map(|corner| corner.position).sum::<Vec3>() / self.corners.len() as f32
    }

    /// Of its front.
    pub fn normal(&self) -> Vec3 {
        let at = |corner: usize| self.corners[corner % self.corners.len()].position;
        (at(2) - at(0)).cross(at(3) - at(1)).normalize_or(Vec3::Y)
    }
}

/// The corners of a tile as [`Shape::quad`] lays it on.
pub const UPRIGHT: [Vec2; 4] = [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO];

/// Any number of faces.
#[derive(Debug, Clone, Default)]
pub struct Shape(pub Vec<Facet>);

/// Equal for positions that are the same but for rounding.
pub fn weld_key(position: Vec3) -> IVec3 {
    (position * 256.0).round().as_ivec3()
}

impl Shape {
    /// From the tile's bottom left, counter-clockwise as seen from the front.
    pub fn quad(&mut self, points: [Vec3; 4], skin: Skin) {
        self.mapped_quad(points, UPRIGHT, skin);
    }

    /// Corners that coincide make it a triangle, or nothing.
    pub fn mapped_quad(&mut self, points: [Vec3; 4], uv: [Vec2; 4], skin: Skin) {
        let distinct = (0..4).filter(|&at| points[at].distance(points[(at + 1) % 4]) > 0.005);
        let corners: Vec<_> = distinct
            .map(|at| Corner {
                position: points[at],
                normal: Vec3::Y,
                uv: uv[at],
                brightness: Sector::NEUTRAL_BRIGHTNESS,
            })
            .collect();
        if corners.len() > 2 {
            self.0.push(Facet { corners, skin });
        }
    }

    /// Joins two rows of points. Seen from the front, `low` runs from left to right under `high`.
    pub fn strip(&mut self, low: &[Vec3], high: &[Vec3], skin: impl Fn(usize) -> Skin) {
        for at in 0..low.len() - 1 {
            self.quad([low[at], low[at + 1], high[at + 1], high[at]], skin(at));
        }
    }

    /// Adds a moved copy of another shape, which may be mirrored.
    pub fn add(&mut self, other: &Self, placement: Affine3A) {
        self.0.extend(other.0.iter().cloned().map(|mut facet| {
            for corner in &mut facet.corners {
                corner.position = placement.transform_point3(corner.position);
            }
            if placement.matrix3.determinant() < 0.0 {
                facet.corners.reverse();
            }
            facet
        }));
    }

    /// Adds a shifted copy.
    pub fn add_at(&mut self, other: &Self, position: Vec3) {
        self.add(other, Affine3A::from_translation(position));
    }

    /// Works out the corners' normals.
    pub fn with_normals(mut self) -> Self {
        let mut shared: HashMap<_, Vec3> = HashMap::new();
        for facet in self.0.iter().filter(|facet| facet.skin.smooth) {
            for corner in &facet.corners {
                *shared.entry(weld_key(corner.position)).or_default() += facet.normal();
            }
        }
        for facet in &mut self.0 {
            let (flat, smooth) = (facet.normal(), facet.skin.smooth);
            for corner in &mut facet.corners {
                corner.normal = if smooth {
                    shared[&weld_key(corner.position)].normalize_or(flat)
                } else {
                    flat
                };
            }
        }
        self
    }

    /// The low and the high corner of its box.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        polygon::bounds(
            self.0.iter().flat_map(|facet| &facet.corners).map(|corner| corner.position),
        )
        .unwrap_or_default()
    }

    /// As a part of a track.
    pub fn sector(&self) -> Sector {
        let (mut sector, mut known) = (Sector::default(), HashMap::new());
        let object = &mut sector.object;
        for facet in &self.0 {
            let mut face = Face {
                corners: Corners { count: facet.corners.len() as i32, indices: [0; 4] },
                normal: axes::stored_vector(facet.normal()),
                kind: if facet.skin.colour.is_some() { "GOURAUD" } else { "TEXGOU" }.into(),
                paint: match facet.skin.colour {
                    Some([red, green, blue]) => i32::from_be_bytes([0, red, green, blue]),
                    None => facet.skin.tile.page as i32,
                },
                flags: facet.skin.flags,
                mirror_group: facet.skin.mirrors.into(),
                ..Face::default()
            };
            for (at, corner) in facet.corners.iter().enumerate() {
                face.uv[at] = facet.skin.tile.uv(corner.uv);
                face.corners.indices[at] = *known
                    .entry((weld_key(corner.position), weld_key(corner.normal), corner.brightness))
                    .or_insert_with(|| {
                        object.positions.push(axes::stored_vector(corner.position));
                        object.normals.push(axes::stored_vector(corner.normal));
                        sector.brightness.push(corner.brightness);
                        object.positions.len() as i32 - 1
                    });
            }
            *(if facet.corners.len() == 3 {
                &mut object.triangle_count
            } else {
                &mut object.quad_count
            }) += 1;
            object.faces.push(face);
        }
        let (low, high) = self.bounds();
        let (a, b) = (axes::to_file(low), axes::to_file(high));
        object.radius = Fx::nearest(low.distance(high) / 2.0);
        sector.low = a.min(b).to_array().map(Fx::nearest);
        sector.high = a.max(b).to_array().map(Fx::nearest);
        sector
    }

    /// As a stored mesh.
    pub fn object(&self) -> Object {
        self.sector().object
    }

    /// Its box, as it is stored.
    pub fn prism(&self) -> Prism {
        let (low, high) = self.bounds();
        Prism {
            half_extents: axes::to_file((high - low) / 2.0).abs().to_array().map(Fx::nearest),
            radius: Fx::nearest(low.distance(high) / 2.0),
            centre: axes::stored_vector(low.midpoint(high)),
        }
    }

    /// As a prop's body.
    pub fn body(&self, mass: i32) -> Body {
        Body { object: self.object(), prism: self.prism(), mass, ..Body::default() }
    }
}
