//! `podium export`. glTF's axes are Bevy's.

use std::f32::consts::PI;
use std::io::Cursor;
use std::path::Path;

use anyhow::Result;
use bevy::color::{ColorToComponents, Srgba};
use bevy::math::{Mat4, Vec3};
use podium_assets::Location;
use podium_assets::geometry::{Batch, Geometry};
use podium_formats::FileKind;
use podium_formats::texture::TextureBlock;
use podium_model::picture::Picture;
use podium_model::polygon::{self, Polygon};
use serde_json::{Value, json};

use crate::files;

const FLOAT: u32 = 5126;
const UNSIGNED: u32 = 5125;

/// A glTF document, with its buffer.
#[derive(Default)]
struct Document {
    json: Value,
    buffer: Vec<u8>,
    /// Each page as PNG.
    pages: Vec<Vec<u8>>,
}

pub fn run(file: &Location, folder: &Path) -> Result<String> {
    let document =
        if matches!(file.kind(), Ok(FileKind::Car(_))) { car(file)? } else { track(file)? };
    let stem = sanitize_filename::sanitize(file.stem());
    let pages = document
        .pages
        .iter()
        .enumerate()
        .map(|(number, png)| (format!("{stem}.page{number}.png"), png.clone()));
    let mut written = String::new();
    for (name, bytes) in pages.chain([(format!("{stem}.glb"), document.glb()?)]) {
        files::write(&folder.join(&name), &bytes)?;
        written += &format!("{}\n", folder.join(name).display());
    }
    Ok(written)
}

fn track(file: &Location) -> Result<Document> {
    let (track, mut document) = (file.track()?, Document::default());
    let world = &track.file.world;
    document.add_pages(&world.textures.block)?;
    for (number, sector) in world.sectors.iter().enumerate() {
        let mesh = document.add_mesh(
            Geometry::of_faces(
                Polygon::all(&sector.object, document.pages.len()),
                &sector.brightness,
            ),
            0,
        );
        document.add_node(format!("sector {number}"), mesh, Mat4::IDENTITY);
    }
    for (number, kind) in world.props.types.iter().enumerate() {
        let first_page = document.add_pages(&kind.textures.block)?;
        let mesh = document
            .add_mesh(Geometry::of(&kind.body.object, kind.textures.block.pages.len()), first_page);
        for prop in track.props.iter().filter(|prop| prop.kind == number) {
            document.add_node(kind.file_name.to_string(), mesh, prop.placement.into());
        }
    }
    Ok(document)
}

fn car(file: &Location) -> Result<Document> {
    let (car, mut document) = (file.car()?, Document::default());
    let (stored, spec) = (&car.file.car, car.spec(&car.setup));
    document.add_pages(&stored.textures)?;
    let hubs = spec.wheels.map(|wheel| wheel.mount + Vec3::Y * (wheel.radius - spec.ride_height()));
    let parts = (stored.pieces[0].iter().map(|piece| ("body", piece, Vec3::ZERO)))
        .chain(stored.wheels.iter().zip(hubs).map(|(wheel, hub)| ("wheel", wheel, hub)));
    for (name, part, position) in parts {
        let mesh = document.add_mesh(Geometry::of(&part.object, document.pages.len()), 0);
        document.add_node(
            name.into(),
            mesh,
            Mat4::from_translation(position)
                * Mat4::from_rotation_x(if car.upside_down { PI } else { 0.0 }),
        );
    }
    Ok(document)
}

impl Document {
    /// Appends to one of the document's lists, and returns the index.
    fn push(&mut self, list: &str, item: Value) -> usize {
        let mut items = self.json[list].as_array_mut().map(std::mem::take).unwrap_or_default();
        items.push(item);
        let index = items.len() - 1;
        self.json[list] = items.into();
        index
    }

    fn add_view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    fn add_accessor<const N: usize>(
        &mut self,
        component: u32,
        items: impl Iterator<Item = [[u8; 4]; N]>,
    ) -> usize {
        let items: Vec<_> = items.collect();
        let view = self.add_view(items.as_flattened().as_flattened());
        self.push("accessors", json!({ "bufferView": view, "componentType": component, "count": items.len(), "type": (["SCALAR", "VEC2", "VEC3"][N - 1]) }))
    }

    /// Returns the number of the block's first page.
    fn add_pages(&mut self, block: &TextureBlock) -> Result<usize> {
        for picture in Picture::pages(block) {
            // A face that is not cut out ignores the transparency.
            let pixels: Vec<_> = picture
                .pixels
                .iter()
                .flat_map(|&[red, green, blue]| {
                    [red, green, blue, if red | green | blue == 0 { 0 } else { 255 }]
                })
                .collect();
            let mut png = Cursor::new(Vec::new());
            image::write_buffer_with_format(
                &mut png,
                &pixels,
                picture.width as u32,
                picture.height as u32,
                image::ColorType::Rgba8,
                image::ImageFormat::Png,
            )?;
            let view = self.add_view(png.get_ref());
            let source =
                self.push("images", json!({ "bufferView": view, "mimeType": "image/png" }));
            self.push("textures", json!({ "source": source }));
            self.pages.push(png.into_inner());
        }
        Ok(self.pages.len() - block.pages.len())
    }

    /// `None` when no face is visible.
    fn add_mesh(&mut self, geometry: Geometry, first_page: usize) -> Option<usize> {
        let mut primitives = Vec::new();
        for (coat, Batch { vertices, indices }) in geometry.0 {
            let mut vectors = |vector: fn(&podium_assets::geometry::Vertex) -> Vec3| {
                self.add_accessor(
                    FLOAT,
                    vertices.iter().map(|vertex| vector(vertex).to_array().map(f32::to_le_bytes)),
                )
            };
            let (position, normal) =
                (vectors(|vertex| vertex.position), vectors(|vertex| vertex.normal));
            let colour = vectors(|vertex| {
                bevy::color::LinearRgba::from(Srgba::from_vec3(vertex.colour.min(Vec3::ONE)))
                    .to_vec3()
            });
            let uv = self.add_accessor(
                FLOAT,
                vertices.iter().map(|vertex| vertex.uv.to_array().map(f32::to_le_bytes)),
            );
            let (low, high) = polygon::bounds(vertices.iter().map(|vertex| vertex.position))?;
            self.json["accessors"][position]["min"] = json!(low.to_array());
            self.json["accessors"][position]["max"] = json!(high.to_array());
            let mut material = json!({ "pbrMetallicRoughness": { "metallicFactor": 0 }, "alphaMode": if coat.black_is_clear { "MASK" } else { "OPAQUE" } });
            if let Some(page) = coat.page {
                material["pbrMetallicRoughness"]["baseColorTexture"] =
                    json!({ "index": first_page + page });
            }
            let known = self.json["materials"]
                .as_array()
                .and_then(|known| known.iter().position(|other| *other == material));
            primitives.push(json!({
                "attributes": { "POSITION": position, "NORMAL": normal, "TEXCOORD_0": uv, "COLOR_0": colour },
                "indices": self.add_accessor(UNSIGNED, indices.iter().map(|index| [index.to_le_bytes()])),
                "material": known.unwrap_or_else(|| self.push("materials", material)),
            }));
        }
        (!primitives.is_empty()).then(|| self.push("meshes", json!({ "primitives": primitives })))
    }

    fn add_node(&mut self, name: String, mesh: Option<usize>, placement: Mat4) {
        if let Some(mesh) = mesh {
            self.push(
                "nodes",
                json!({ "name": name, "mesh": mesh, "matrix": placement.to_cols_array() }),
            );
        }
    }

    fn glb(&self) -> Result<Vec<u8>> {
        let mut json = self.json.clone();
        json["asset"] = json!({ "version": "2.0", "generator": "Podium" });
        json["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        json["scenes"] = json!([{ "nodes": Value::from_iter(0..self.json["nodes"].as_array().map_or(0, Vec::len)) }]);
        json["scene"] = 0.into();
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        Ok(gltf::Glb {
            header,
            json: serde_json::to_vec(&json)?.into(),
            bin: Some(self.buffer.as_slice().into()),
        }
        .to_vec()?)
    }
}
