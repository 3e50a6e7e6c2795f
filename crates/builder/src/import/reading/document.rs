//! Opening a glTF document, and checking what the glTF reader would panic on.

use gltf::{Document, Gltf};

const COMPRESSIONS: [&str; 4] = [
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "KHR_texture_basisu",
];
/// Besides those of materials, which at worst leave a face plainer.
const SUPPORTED: [&str; 4] = [
    "KHR_texture_transform",
    "KHR_lights_punctual",
    "KHR_mesh_quantization",
    super::instances::EXTENSION,
];

pub(super) fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes)
}

/// With the buffer that a `.glb` holds.
pub(super) fn open(bytes: &[u8]) -> Result<Gltf, String> {
    let invalid = |cause: &dyn std::fmt::Display| format!("it is not a valid glTF model: {cause}");
    let bytes = without_byte_order_mark(bytes);
    if bytes.starts_with(b"glTF")
        && bytes.get(8..12).is_none_or(|length| length != (bytes.len() as u32).to_le_bytes())
    {
        return Err("the model is truncated: its header promises another length".into());
    }
    let Gltf { document, blob } =
        Gltf::from_slice_without_validation(bytes).map_err(|error| invalid(&error))?;
    let mut json = document.into_json();
    std::mem::take(&mut json.extensions_required).iter().try_for_each(|name| require(name))?;
    let parts = json.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let mut attributes = parts.flat_map(|part| part.attributes.values());
    if attributes.any(|accessor| accessor.value() >= json.accessors.len()) {
        return Err(invalid(&"a mesh names data that is not there"));
    }
    Ok(Gltf { document: Document::from_json(json).map_err(|error| invalid(&error))?, blob })
}

fn require(extension: &str) -> Result<(), String> {
    let advice = match extension {
        _ if SUPPORTED.contains(&extension) || extension.starts_with("KHR_materials_") => {
            return Ok(());
        }
        _ if COMPRESSIONS.contains(&extension) => "without compression",
        _ if extension.contains("_texture_") => "with its images as PNG or JPEG",
        _ => "without that extension",
    };
    Err(format!("it needs {extension}, which Podium lacks; export it {advice}"))
}
