//! A glTF document, while it is put together. glTF's axes are Bevy's.

use std::collections::BTreeMap;
use std::io::Cursor;

use glam::{Affine3A, Vec2, Vec3};
use podium_formats::mesh::{Face, Object};
use podium_formats::scenery::Sector;
use podium_formats::texture::TextureBlock;
use podium_model::picture::Picture;
use podium_model::polygon::{self, Paint, Polygon};
use podium_model::track::Supplement;
use serde_json::{Value, json};

use crate::{names, pages};

/// Between glTF's linear colours and those that a screen shows.
pub(crate) const GAMMA: f32 = 2.2;

/// Why a model could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// A page cannot be encoded.
    #[error(transparent)]
    Picture(#[from] image::ImageError),
    /// The model cannot be packed.
    #[error(transparent)]
    Model(#[from] gltf::Error),
}

/// The files of an export.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Exported {
    /// A `.glb`.
    pub model: Vec<u8>,
    /// Each as PNG, numbered as in [`pages`].
    pub pages: Vec<Vec<u8>>,
}

const FLOAT: u32 = 5126;
const UNSIGNED: u32 = 5125;
/// Those that a material keeps.
const KEPT_FLAGS: u32 = 0xFF_25E9;

/// Triangles of one material.
#[derive(Default)]
pub(super) struct Part {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    colours: Vec<Vec3>,
    indices: Vec<u32>,
}

impl Part {
    /// Adds a flat face whose corners have these coordinates.
    pub fn add_face(&mut self, corners: &[(Vec3, Vec2)]) {
        let normal =
            (corners[1].0 - corners[0].0).cross(corners[2].0 - corners[0].0).normalize_or(Vec3::Y);
        self.add_fan(corners.iter().map(|&(position, uv)| (position, normal, uv, Vec3::ONE)));
    }

    fn add_fan(&mut self, corners: impl Iterator<Item = (Vec3, Vec3, Vec2, Vec3)>) {
        let first = self.positions.len() as u32;
        for (position, normal, uv, colour) in corners {
            self.positions.push(position);
            self.normals.push(normal);
            self.uvs.push(uv);
            self.colours.push(colour);
        }
        self.indices.extend(
            (first + 2..self.positions.len() as u32).flat_map(|last| [first, last - 1, last]),
        );
    }

    fn add_polygon(&mut self, polygon: &Polygon, brightness: &[u8]) {
        let corners = 0..polygon.corners();
        let uv = |corner: usize| polygon.uv(corner).clamp(Vec2::ZERO, Vec2::splat(255.0));
        let low = corners.clone().map(uv).fold(Vec2::INFINITY, Vec2::min);
        let high = corners.clone().map(uv).fold(Vec2::ZERO, Vec2::max);
        let colour = match polygon.paint() {
            Paint::Page(_) => Vec3::ONE,
            Paint::Colour(colour) => Vec3::from_array(colour.map(f32::from)) / 255.0,
        };
        self.add_fan(corners.map(|corner| {
            let light = brightness
                .get(polygon.vertex(corner))
                .map_or(1.0, |&byte| f32::from(byte) / f32::from(Sector::NEUTRAL_BRIGHTNESS));
            // Stored coordinates name pixels, and the face covers the first and the last one whole.
            let covered = (uv(corner) + (uv(corner) - low) / (high - low).max(Vec2::ONE)) / 256.0;
            (
                polygon.position(corner),
                polygon.normal(corner),
                covered,
                (colour * light).min(Vec3::ONE).powf(GAMMA),
            )
        }));
    }
}

#[derive(Default)]
pub(super) struct Document {
    lists: BTreeMap<&'static str, Vec<Value>>,
    /// That of the track whose faces are added.
    pub supplement: Supplement,
    roots: Vec<usize>,
    buffer: Vec<u8>,
    /// Each page as PNG.
    pages: Vec<Vec<u8>>,
    /// The mesh of a marker that has no shape of its own.
    speck: Option<usize>,
}

impl Document {
    /// Appends to one of the document's lists, and returns the index.
    pub fn push(&mut self, list: &'static str, item: Value) -> usize {
        let items = self.lists.entry(list).or_default();
        items.push(item);
        items.len() - 1
    }

    fn add_view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    pub fn add_numbers<const N: usize>(&mut self, items: impl Iterator<Item = [f32; N]>) -> usize {
        let items: Vec<_> = items.collect();
        let bytes: Vec<_> =
            items.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
        let bound = |pick: fn(f32, f32) -> f32| -> Vec<_> {
            (0..N).filter_map(|axis| items.iter().map(|item| item[axis]).reduce(pick)).collect()
        };
        let (view, shape) = (self.add_view(&bytes), ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1]);
        let accessor = json!({ "bufferView": view, "componentType": FLOAT, "count": items.len(), "type": shape, "min": bound(f32::min), "max": bound(f32::max) });
        self.push("accessors", accessor)
    }

    /// Returns the numbers of the block's pages.
    pub fn add_pages(
        &mut self,
        block: &TextureBlock,
    ) -> Result<std::ops::Range<usize>, ExportError> {
        let first = self.pages.len();
        for picture in Picture::pages(block) {
            // A face that is not cut out ignores the transparency.
            let mut png = Cursor::new(Vec::new());
            pages::image_of(&picture).write_to(&mut png, image::ImageFormat::Png)?;
            let (view, name) = (self.add_view(png.get_ref()), format!("page{}", self.pages.len()));
            let source = self.push(
                "images",
                json!({ "name": name, "bufferView": view, "mimeType": "image/png" }),
            );
            self.push("textures", json!({ "source": source }));
            self.pages.push(png.into_inner());
        }
        Ok(first..self.pages.len())
    }

    fn material(&mut self, material: Value) -> usize {
        let known = self
            .lists
            .get("materials")
            .and_then(|known| known.iter().position(|other| *other == material));
        known.unwrap_or_else(|| self.push("materials", material))
    }

    pub fn face_material(&mut self, flags: u32, page: Option<usize>) -> usize {
        let name =
            names::material(flags, self.supplement.surface((flags >> Face::SURFACE_SHIFT) as u8))
                + &page.map_or(String::new(), |page| format!(" page={page}"));
        let mut material = json!({ "name": name, "pbrMetallicRoughness": { "metallicFactor": 0 }, "doubleSided": flags & Face::TWO_SIDED != 0 });
        if let Some(page) = page {
            material["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": page });
            material["alphaMode"] =
                if flags & Face::BLACK_IS_CLEAR == 0 { "OPAQUE" } else { "MASK" }.into();
        } else if flags & Face::VISIBLE == 0 {
            material["pbrMetallicRoughness"]["baseColorFactor"] = json!([1, 1, 1, 0.08]);
            material["alphaMode"] = "BLEND".into();
        }
        self.material(material)
    }

    pub fn add_parts(&mut self, name: &str, parts: Vec<(usize, Part)>) -> Option<usize> {
        let mut primitives = Vec::new();
        for (material, part) in parts.into_iter().filter(|(_, part)| !part.indices.is_empty()) {
            let [position, normal, colour] = [&part.positions, &part.normals, &part.colours]
                .map(|vectors| self.add_numbers(vectors.iter().map(Vec3::to_array)));
            let uv = self.add_numbers(part.uvs.iter().map(Vec2::to_array));
            let view = self.add_view(
                &part.indices.iter().flat_map(|index| index.to_le_bytes()).collect::<Vec<_>>(),
            );
            let indices = self.push("accessors", json!({ "bufferView": view, "componentType": UNSIGNED, "count": part.indices.len(), "type": "SCALAR" }));
            let attributes = json!({ "POSITION": position, "NORMAL": normal, "TEXCOORD_0": uv, "COLOR_0": colour });
            primitives.push(
                json!({ "attributes": attributes, "indices": indices, "material": material }),
            );
        }
        (!primitives.is_empty())
            .then(|| self.push("meshes", json!({ "name": name, "primitives": primitives })))
    }

    /// Its faces that are seen or hit. `None` when there are none.
    pub fn add_object(
        &mut self,
        name: &str,
        object: &Object,
        brightness: &[u8],
        pages: &std::ops::Range<usize>,
    ) -> Option<usize> {
        let mut parts = BTreeMap::<_, Part>::new();
        for polygon in Polygon::all(object, pages.len())
            .filter(|polygon| polygon.face.has(Face::VISIBLE | Face::ROAD | Face::WALL))
        {
            let flags =
                polygon.face.flags & KEPT_FLAGS | if polygon.is_shiny() { Face::CHROME } else { 0 };
            let page = match polygon.paint() {
                Paint::Page(page) if polygon.face.has(Face::VISIBLE) => Some(pages.start + page),
                _ => None,
            };
            parts.entry((flags, page)).or_default().add_polygon(&polygon, brightness);
        }
        let parts = parts
            .into_iter()
            .map(|((flags, page), part)| (self.face_material(flags, page), part))
            .collect();
        self.add_parts(name, parts)
    }

    pub fn add_marker_mesh(&mut self, name: &str, part: Part) -> Option<usize> {
        let paint = json!({ "baseColorFactor": [1, 0.45, 0.02, 0.35], "metallicFactor": 0 });
        let material = self.material(json!({ "name": names::MARKER, "pbrMetallicRoughness": paint, "alphaMode": "BLEND", "doubleSided": true }));
        self.add_parts(name, vec![(material, part)])
    }

    /// Every node has a mesh, which programs that read our models may rely on. It is a speck if none is given.
    pub fn add_node(
        &mut self,
        parent: Option<usize>,
        name: &str,
        mesh: Option<usize>,
        placement: Affine3A,
    ) -> usize {
        if mesh.is_none() && self.speck.is_none() {
            let mut speck = Part::default();
            speck.add_face(
                &[Vec3::ZERO, Vec3::Z, Vec3::X].map(|corner| (corner * 0.01, Vec2::ZERO)),
            );
            self.speck = self.add_marker_mesh("speck", speck);
        }
        let (scale, rotation, translation) = placement.to_scale_rotation_translation();
        let node = json!({
            "name": name.replace(char::is_control, " "),
            "mesh": mesh.or(self.speck),
            "translation": translation,
            "rotation": rotation.normalize(),
            "scale": scale,
        });
        let node = self.push("nodes", node);
        match parent.and_then(|parent| self.lists.get_mut("nodes")?.get_mut(parent)) {
            Some(parent) => match &mut parent["children"] {
                Value::Array(children) => children.push(node.into()),
                absent => *absent = json!([node]),
            },
            None => self.roots.push(node),
        }
        node
    }

    /// One that only holds others, or says what it has to say by its name.
    pub fn add_label(&mut self, parent: Option<usize>, name: &str) -> usize {
        self.add_node(parent, name, None, Affine3A::IDENTITY)
    }

    /// A marker of some points, which it carries in its faces. Its origin is in their middle.
    pub fn add_outline(&mut self, parent: usize, name: &str, mut part: Part) -> usize {
        let middle = polygon::bounds(part.positions.iter().copied())
            .map_or(Vec3::ZERO, |(low, high)| low.midpoint(high).round());
        for position in &mut part.positions {
            *position -= middle;
        }
        let mesh = self.add_marker_mesh(name, part);
        self.add_node(Some(parent), name, mesh, Affine3A::from_translation(middle))
    }

    pub fn finish(self) -> Result<Exported, ExportError> {
        let mut json = json!(self.lists);
        json["asset"] = json!({ "version": "2.0", "generator": "Podium" });
        json["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        json["scenes"] = json!([{ "nodes": self.roots }]);
        json["scene"] = 0.into();
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let glb = gltf::Glb {
            header,
            json: json.to_string().into_bytes().into(),
            bin: Some(self.buffer.into()),
        };
        Ok(Exported { model: glb.to_vec()?, pages: self.pages })
    }
}
