//! A model with the files that it names inside it.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::document;
use super::files::Files;
use crate::import::ImportError;

/// The bytes of a model that can be moved without its buffers and images.
pub fn self_contained(path: &Path) -> Result<Vec<u8>, ImportError> {
    pack(&Files::new(path, None)).map_err(ImportError::of_model)
}

/// The buffers and images of a model. One that cannot be read has none.
pub fn files_named_by(path: &Path) -> Vec<PathBuf> {
    let files = Files::new(path, None);
    let Ok(model) = files.model().and_then(|bytes| document::open(&bytes)) else {
        return Vec::new();
    };
    let json = model.as_json();
    let uris =
        json.buffers.iter().map(|own| &own.uri).chain(json.images.iter().map(|own| &own.uri));
    uris.flatten().filter_map(|uri| files.resolve(uri).ok()).collect()
}

fn pack(files: &Files) -> Result<Vec<u8>, String> {
    let bytes = files.model()?;
    document::open(&bytes)?;
    let text = document::without_byte_order_mark(&bytes);
    let binary = gltf::Glb::from_slice(text).ok();
    let mut json: Value = serde_json::from_slice(binary.as_ref().map_or(text, |own| &own.json))
        .map_err(|error| error.to_string())?;
    let mut is_changed = false;
    for list in ["buffers", "images"] {
        for item in json.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten() {
            if let Some(uri) = item["uri"].as_str().filter(|uri| !uri.starts_with("data:")) {
                let data = base64::encode(files.fetch(uri)?);
                item["uri"] = format!("data:application/octet-stream;base64,{data}").into();
                is_changed = true;
            }
        }
    }
    let json = json.to_string().into_bytes();
    match binary {
        _ if !is_changed => Ok(bytes),
        Some(own) => {
            gltf::Glb { json: json.into(), ..own }.to_vec().map_err(|error| error.to_string())
        }
        None => Ok(json),
    }
}
