//! Makes glTF models for the tests and the benchmark.

use std::f32::consts::{PI, TAU};
use std::path::{Path, PathBuf};

use bevy::math::{Vec2, Vec3};
use serde_json::{Value, json};

pub type Faces = Vec<[Vec3; 3]>;

pub const GREY: [f32; 3] = [0.1; 3];
pub const GREEN: [f32; 3] = [0.1, 0.4, 0.1];
pub const BROWN: [f32; 3] = [0.4, 0.2, 0.1];

pub struct Model {
    pub json: Value,
    bytes: Vec<u8>,
}

impl Model {
    pub fn new() -> Self {
        let json = json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [] }],
            "nodes": [], "meshes": [], "materials": [], "accessors": [],
        });
        Self { json, bytes: Vec::new() }
    }

    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let mut items = self.json[list].as_array_mut().map(std::mem::take).unwrap_or_default();
        items.push(item);
        let last = items.len() - 1;
        self.json[list] = items.into();
        last
    }

    /// Adds an accessor of floats.
    pub fn numbers(
        &mut self,
        shape: &str,
        count: usize,
        numbers: impl IntoIterator<Item = f32>,
    ) -> usize {
        let mut accessor = json!({ "bufferView": 0, "byteOffset": self.bytes.len(), "componentType": 5126, "count": count, "type": shape });
        if shape == "VEC3" {
            (accessor["min"], accessor["max"]) = (json!([0, 0, 0]), json!([0, 0, 0]));
        }
        self.bytes.extend(numbers.into_iter().flat_map(f32::to_le_bytes));
        self.push("accessors", accessor)
    }

    pub fn material(&mut self, name: &str, [red, green, blue]: [f32; 3]) -> Option<usize> {
        let colour = json!({ "baseColorFactor": [red, green, blue, 1.0] });
        Some(self.push(
            "materials",
            json!({ "name": name, "doubleSided": true, "pbrMetallicRoughness": colour }),
        ))
    }

    pub fn node(&mut self, node: Value) -> usize {
        let number = self.push("nodes", node);
        self.json["scenes"][0]["nodes"].as_array_mut().unwrap().push(number.into());
        number
    }

    pub fn empty(&mut self, name: &str, place: Vec3) -> usize {
        self.node(json!({ "name": name, "translation": place.to_array() }))
    }

    /// Returns the number of its node. Its mesh is the last.
    pub fn object(&mut self, name: &str, material: Option<usize>, faces: &[[Vec3; 3]]) -> usize {
        let corners = faces.iter().flatten().flat_map(|corner| corner.to_array());
        let mut primitive =
            json!({ "attributes": { "POSITION": self.numbers("VEC3", 3 * faces.len(), corners) } });
        if let Some(material) = material {
            primitive["material"] = material.into();
        }
        let mesh = self.push("meshes", json!({ "primitives": [primitive] }));
        self.node(json!({ "name": name, "mesh": mesh }))
    }

    /// Gives the last mesh one more attribute.
    pub fn attribute(&mut self, name: &str, accessor: usize) {
        let mesh = self.json["meshes"].as_array_mut().unwrap().last_mut().unwrap();
        mesh["primitives"][0]["attributes"][name] = accessor.into();
    }

    /// As a `.gltf`, with its buffer beside it.
    pub fn write(&self, path: &Path) -> PathBuf {
        let (mut json, buffer) = (self.json.clone(), path.with_extension("bin"));
        json["bufferViews"] = json!([{ "buffer": 0, "byteLength": self.bytes.len() }]);
        json["buffers"] = json!([{ "uri": buffer.file_name().unwrap().to_str(), "byteLength": self.bytes.len() }]);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(buffer, &self.bytes).unwrap();
        std::fs::write(path, json.to_string()).unwrap();
        path.into()
    }
}

pub fn length(line: &[Vec3]) -> f32 {
    line.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// A closed line, whose last point is its first.
pub fn closed(points: usize, place: impl Fn(f32) -> Vec2) -> Vec<Vec3> {
    let point = |at: usize| place((at % points) as f32 / points as f32 * TAU);
    (0..=points).map(point).map(|point| Vec3::new(point.x, 0.0, point.y)).collect()
}

/// For a road 1 wide: two straights along X at Z = ±4, which are 20 long, and two half circles.
/// It begins at the middle of the first.
pub fn stadium(points: usize) -> Vec<Vec3> {
    let half = 20.0 + 4.0 * PI;
    closed(points, |angle| {
        let (along, side) = ((angle % PI) / PI * half, if angle < PI { 1.0 } else { -1.0 });
        side * match (along - 10.0) / 4.0 {
            ..0.0 => Vec2::new(along, 4.0),
            turn @ ..PI => Vec2::new(10.0 + 4.0 * turn.sin(), 4.0 * turn.cos()),
            _ => Vec2::new(half - along, -4.0),
        }
    })
}

/// Between two lines beside a line, each given as rightwards and upwards.
pub fn strip(line: &[Vec3], left: [f32; 2], right: [f32; 2]) -> Faces {
    let (last, is_closed) = (line.len() - 1, line[0] == line[line.len() - 1]);
    let edge = |at: usize, [side, up]: [f32; 2]| {
        let [before, after] = match is_closed && (at == 0 || at == last) {
            true => [last - 1, 1],
            false => [at.saturating_sub(1), (at + 1).min(last)],
        };
        line[at] + (line[after] - line[before]).cross(Vec3::Y).normalize() * side + Vec3::Y * up
    };
    (0..last)
        .flat_map(|at| {
            quad([edge(at, left), edge(at, right), edge(at + 1, right), edge(at + 1, left)])
        })
        .collect()
}

pub fn road(line: &[Vec3]) -> Faces {
    strip(line, [-0.5, 0.0], [0.5, 0.0])
}

pub fn walls(line: &[Vec3]) -> Faces {
    [strip(line, [-0.5, 0.12], [-0.5, 0.0]), strip(line, [0.5, 0.0], [0.5, 0.12])].concat()
}

pub fn quad([a, b, c, d]: [Vec3; 4]) -> Faces {
    vec![[a, b, c], [a, c, d]]
}

pub fn plane(reach: f32, height: f32) -> Faces {
    quad(
        [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]
            .map(|(x, z)| Vec3::new(x * reach, height, z * reach)),
    )
}

pub fn cuboid(centre: Vec3, size: Vec3) -> Faces {
    let side = |(axis, sign): (usize, f32)| {
        let [out, across, up] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3]);
        let corner =
            |(a, b): (f32, f32)| centre + (out * sign + across * a * sign + up * b) * size / 2.0;
        quad([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(corner))
    };
    (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]).flat_map(side).collect()
}

/// A short walled circuit on grass, with no start.
pub fn oval() -> Model {
    let (mut model, line) = (Model::new(), stadium(120));
    let [paving, lawn, wood] = [("a", GREY), ("b", GREEN), ("c", BROWN)]
        .map(|(name, colour)| model.material(name, colour));
    model.object("Curve", paving, &road(&line));
    model.object("Rails", wood, &walls(&line));
    model.object("Plane", lawn, &plane(40.0, 0.0));
    model
}
