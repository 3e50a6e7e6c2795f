//! A glTF model as plain objects and triangles, checked and within the limits.

use std::path::Path;

use glam::{Affine3A, Quat, Vec2, Vec3, Vec4};
use gltf::accessor::{DataType, Dimensions};
use gltf::mesh::Mode;
use gltf::{Accessor, Document, Semantic};

use super::ImportError;
use super::materials::{self, Material};
use super::motion::{self, Channel};

const MOST_MEBIBYTES: u64 = 128;
const MOST_OBJECTS: usize = 100_000;
const DEEPEST_NESTING: usize = 64;
pub(super) const MOST_TRIANGLES: usize = 200_000;

#[derive(Clone, Copy, Default)]
pub(super) struct Vertex {
    pub position: Vec3,
    /// Zero where the model has none.
    pub normal: Vec3,
    pub uv: Vec2,
    /// Linear.
    pub colour: Vec3,
}

#[derive(Clone, Copy)]
pub(super) struct Triangle {
    pub corners: [Vertex; 3],
    pub material: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Placing {
    pub scale: Vec3,
    pub rotation: Quat,
    pub translation: Vec3,
}

impl Placing {
    pub fn affine(self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(
            self.scale,
            self.rotation.normalize(),
            self.translation,
        )
    }
}

pub(super) struct Object {
    pub name: String,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub local: Placing,
    pub world: Affine3A,
    pub mesh: Option<usize>,
    pub channels: Vec<Channel>,
}

/// Lengths are already scaled.
pub(super) struct Scene {
    /// Each after its parent.
    pub objects: Vec<Object>,
    pub meshes: Vec<Vec<Triangle>>,
    /// The last is for faces that name none.
    pub materials: Vec<Material>,
}

/// The model's buffers, and the folder that its other files are in.
pub(super) struct Sources<'a> {
    pub folder: &'a Path,
    pub buffers: Vec<gltf::buffer::Data>,
}

impl Sources<'_> {
    pub fn buffer(&self, buffer: gltf::Buffer) -> Option<&[u8]> {
        self.buffers.get(buffer.index()).map(|data| &data[..])
    }

    /// A file beside the model, or the bytes that the address itself holds.
    pub fn fetch(&self, uri: &str) -> Result<gltf::buffer::Data, String> {
        let path = self.folder.join(uri);
        if path.metadata().is_ok_and(|file| !file.is_file() || file.len() > MOST_MEBIBYTES << 20) {
            return Err(format!("{uri} is not a file of up to {MOST_MEBIBYTES} MiB"));
        }
        let shown: String = uri.chars().take(60).collect();
        gltf::buffer::Data::from_source(gltf::buffer::Source::Uri(uri), Some(self.folder))
            .map_err(|error| format!("{shown}: {error}"))
    }
}

/// Whether the glTF reader can take an accessor for one of these shapes. It panics on others.
pub(super) fn is_sound(accessor: &Accessor, shapes: &[Dimensions], types: &[DataType]) -> bool {
    let fits = |view: gltf::buffer::View| {
        let stride = view.stride().unwrap_or(accessor.size());
        stride >= accessor.size()
            && view.offset().max(view.length()).max(accessor.offset()) as u64
                <= MOST_MEBIBYTES << 20
    };
    shapes.contains(&accessor.dimensions())
        && types.contains(&accessor.data_type())
        && (1..=3 * MOST_TRIANGLES).contains(&accessor.count())
        && accessor.view().is_none_or(fits)
        && accessor.sparse().is_none_or(|sparse| (1..=accessor.count()).contains(&sparse.count()))
}

fn open(path: &Path) -> Result<(Document, Sources<'_>), String> {
    if path.metadata().map_err(|error| error.to_string())?.len() > MOST_MEBIBYTES << 20 {
        return Err(format!("the model is larger than the limit of {MOST_MEBIBYTES} MiB"));
    }
    let bytes = std::fs::read(path).map_err(|error| error.to_string())?;
    let not_gltf = |error: gltf::Error| format!("it is not a sound glTF model: {error}");
    let text = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
    if text.starts_with(b"glTF")
        && text.get(8..12).is_none_or(|length| length != (text.len() as u32).to_le_bytes())
    {
        return Err("the model is truncated: its header promises another length".into());
    }
    let gltf::Gltf { document, mut blob } =
        gltf::Gltf::from_slice_without_validation(text).map_err(not_gltf)?;
    let json = document.into_json();
    if let Some(extension) =
        json.extensions_required.iter().find(|name| *name != "KHR_texture_transform")
    {
        return Err(format!(
            "it needs {extension}, which Podium lacks; export it without compression"
        ));
    }
    // The glTF reader's own check panics on this.
    let mut attributes = json
        .meshes
        .iter()
        .flat_map(|mesh| &mesh.primitives)
        .flat_map(|part| part.attributes.values());
    if attributes.any(|accessor| accessor.value() >= json.accessors.len()) {
        return Err("it is not a sound glTF model: a mesh names data that is not there".into());
    }
    let document = Document::from_json(json).map_err(not_gltf)?;
    let mut sources =
        Sources { folder: path.parent().unwrap_or(Path::new(".")), buffers: Vec::new() };
    for buffer in document.buffers() {
        let data = match buffer.source() {
            gltf::buffer::Source::Uri(uri) => sources.fetch(uri)?,
            gltf::buffer::Source::Bin => gltf::buffer::Data(blob.take().unwrap_or_default()),
        };
        sources.buffers.push(data);
    }
    Ok((document, sources))
}

impl Scene {
    pub fn read(path: &Path, scale: f32) -> Result<Self, ImportError> {
        let (document, sources) = open(path).map_err(ImportError::of_model)?;
        let mut scene = Self {
            objects: Vec::new(),
            meshes: vec![Vec::new(); document.meshes().len()],
            materials: materials::read(&document, &sources)?,
        };
        let mut channels = motion::read(&document, &sources, scale)?;
        let roots = document
            .default_scene()
            .or(document.scenes().next())
            .into_iter()
            .flat_map(|scene| scene.nodes());
        let mut waiting: Vec<_> = roots.map(|node| (node, None::<usize>, 0)).collect();
        waiting.reverse();
        let mut triangles = 0;
        while let Some((node, parent, depth)) = waiting.pop() {
            let number = scene.objects.len();
            let (translation, rotation, size) = node.transform().decomposed();
            let local = Placing {
                scale: size.into(),
                rotation: Quat::from_array(rotation),
                translation: Vec3::from(translation) * scale,
            };
            let object = Object {
                name: node.name().map_or(format!("node {}", node.index()), str::to_owned),
                parent,
                children: Vec::new(),
                local,
                world: parent.map_or(Affine3A::IDENTITY, |parent| scene.objects[parent].world)
                    * local.affine(),
                mesh: node.mesh().map(|mesh| mesh.index()),
                channels: channels.remove(&node.index()).unwrap_or_default(),
            };
            if number >= MOST_OBJECTS || depth > DEEPEST_NESTING {
                return Err(object.fault(format!(
                    "it is past the limit of {MOST_OBJECTS} objects, nested {DEEPEST_NESTING} deep"
                )));
            } else if !object.world.is_finite() {
                return Err(ImportError::of_model(format!(
                    "object {:?}: its transform is not a number",
                    object.name
                )));
            }
            if let Some(mesh) = node.mesh() {
                if scene.meshes[mesh.index()].is_empty() {
                    scene.meshes[mesh.index()] =
                        read_mesh(&mesh, &sources, &scene.materials, scale)
                            .map_err(|problem| object.fault(problem))?;
                }
                triangles += scene.meshes[mesh.index()].len();
                if triangles > MOST_TRIANGLES {
                    return Err(object.fault(too_many_triangles()));
                }
            }
            if let Some(parent) = parent {
                scene.objects[parent].children.push(number);
            }
            scene.objects.push(object);
            let children: Vec<_> =
                node.children().map(|child| (child, Some(number), depth + 1)).collect();
            waiting.extend(children.into_iter().rev());
        }
        Ok(scene)
    }

    /// An object, and then those that it is inside.
    pub fn lineage(&self, object: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(object), |&object| self.objects[object].parent)
    }

    pub fn triangles(&self, object: &Object) -> &[Triangle] {
        object.mesh.map_or(&[], |mesh| &self.meshes[mesh])
    }
}

impl Object {
    pub fn fault(&self, problem: impl Into<String>) -> ImportError {
        self.fault_at(self.world.translation.into(), problem)
    }

    pub fn fault_at(&self, place: Vec3, problem: impl Into<String>) -> ImportError {
        ImportError::of_object(&self.name, place, problem.into())
    }
}

pub(super) fn too_many_triangles() -> String {
    format!("it takes the model past the limit of {MOST_TRIANGLES} triangles")
}

fn read_mesh(
    mesh: &gltf::Mesh,
    sources: &Sources,
    materials: &[Material],
    scale: f32,
) -> Result<Vec<Triangle>, String> {
    const NUMBERS: &[DataType] = &[DataType::F32, DataType::U8, DataType::U16];
    let damaged = || "its mesh is damaged: its data is of the wrong kind, or cut short".to_owned();
    let mut triangles = Vec::new();
    for part in mesh.primitives() {
        let counts = part.get(&Semantic::Positions).into_iter().chain(part.indices());
        if triangles.len() > MOST_TRIANGLES
            || counts.into_iter().any(|accessor| accessor.count() > 3 * MOST_TRIANGLES)
        {
            return Err(too_many_triangles());
        }
        let is_readable = part.attributes().all(|(semantic, accessor)| match semantic {
            Semantic::Positions | Semantic::Normals => {
                is_sound(&accessor, &[Dimensions::Vec3], &[DataType::F32])
            }
            Semantic::TexCoords(_) => is_sound(&accessor, &[Dimensions::Vec2], NUMBERS),
            Semantic::Colors(_) => {
                is_sound(&accessor, &[Dimensions::Vec3, Dimensions::Vec4], NUMBERS)
            }
            _ => true,
        });
        let whole = [DataType::U8, DataType::U16, DataType::U32];
        if !is_readable
            || part
                .indices()
                .is_some_and(|indices| !is_sound(&indices, &[Dimensions::Scalar], &whole))
        {
            return Err(damaged());
        }
        let material = part.material().index().unwrap_or(materials.len() - 1);
        let reader = part.reader(|buffer| sources.buffer(buffer));
        let vertex = |position: [f32; 3]| Vertex {
            position: Vec3::from(position) * scale,
            colour: Vec3::ONE,
            ..Vertex::default()
        };
        let mut vertices: Vec<_> =
            reader.read_positions().ok_or_else(damaged)?.map(vertex).collect();
        for (vertex, normal) in vertices.iter_mut().zip(reader.read_normals().into_iter().flatten())
        {
            vertex.normal = Vec3::from(normal).normalize_or_zero();
        }
        let coordinates = reader
            .read_tex_coords(materials[material].uv_set)
            .into_iter()
            .flat_map(|uv| uv.into_f32());
        for (vertex, uv) in vertices.iter_mut().zip(coordinates) {
            vertex.uv = materials[material].uv_transform.transform_point2(uv.into());
        }
        for (vertex, colour) in vertices
            .iter_mut()
            .zip(reader.read_colors(0).into_iter().flat_map(|colours| colours.into_rgba_f32()))
        {
            vertex.colour = Vec4::from(colour).truncate();
        }
        if vertices.iter().any(|vertex| !vertex.position.is_finite() || !vertex.uv.is_finite()) {
            return Err("one of its vertices is not a number".into());
        }
        let indices: Vec<_> = match part.indices() {
            Some(_) => reader
                .read_indices()
                .ok_or_else(damaged)?
                .into_u32()
                .map(|index| index as usize)
                .collect(),
            None => (0..vertices.len()).collect(),
        };
        if let Some(index) = indices.iter().find(|&&index| index >= vertices.len()) {
            return Err(format!("a face uses vertex {index}, but there are {}", vertices.len()));
        }
        let runs = 0..indices.len().saturating_sub(2);
        let faces: Vec<_> = match part.mode() {
            Mode::Triangles => runs.step_by(3).map(|at| [at, at + 1, at + 2]).collect(),
            Mode::TriangleStrip => runs.map(|at| [at, at + 1 + at % 2, at + 2 - at % 2]).collect(),
            Mode::TriangleFan => runs.map(|at| [0, at + 1, at + 2]).collect(),
            _ => Vec::new(),
        };
        triangles.extend(
            faces
                .into_iter()
                .map(|face| Triangle { corners: face.map(|at| vertices[indices[at]]), material }),
        );
    }
    Ok(triangles)
}
