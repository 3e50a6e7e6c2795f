//! A model's own file and those that it names, within one limit for them all.

use std::cell::Cell;
use std::io::Read;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

pub(super) const MAX_MEBIBYTES: u64 = 128;

pub(super) struct Files<'a> {
    model: &'a Path,
    /// Nothing outside this folder is read.
    root: Option<&'a Path>,
    bytes_left: Cell<u64>,
}

impl<'a> Files<'a> {
    pub fn new(model: &'a Path, root: Option<&'a Path>) -> Self {
        Self { model, root, bytes_left: Cell::new(MAX_MEBIBYTES << 20) }
    }

    pub fn model(&self) -> Result<Vec<u8>, String> {
        self.read(self.model)
    }

    /// A file that the model names, or the bytes that the address itself holds.
    pub fn fetch(&self, uri: &str) -> Result<Vec<u8>, String> {
        let bytes = match uri.strip_prefix("data:") {
            Some(data) => base64::decode(data.rsplit(',').next().unwrap_or_default())
                .map_err(|error| error.to_string()),
            None => self.resolve(uri).and_then(|path| self.read(&path)),
        };
        bytes.map_err(|cause| format!("{}: {cause}", uri.chars().take(60).collect::<String>()))
    }

    pub fn resolve(&self, uri: &str) -> Result<PathBuf, String> {
        let folder = Path::new(".").join(self.model.parent().unwrap_or(Path::new("")));
        // Exporters escape a name as the specification says, or leave it as it is.
        let names = [&*percent_decode_str(uri).decode_utf8_lossy(), uri]
            .map(|name| name.replace('\\', "/"));
        if names.iter().any(|name| name.starts_with('/') || name.contains(':')) {
            return Err("a model may name its files only by paths relative to itself".into());
        }
        let [decoded, literal] = names;
        let name = if folder.join(&literal).exists() && !folder.join(&decoded).exists() {
            literal
        } else {
            decoded
        };
        let path = folder.join(&name);
        match self.root {
            Some(root) if !stays_within(root, &folder, Path::new(&name)) => {
                Err("it lies outside the mods folder; copy it beside the model".into())
            }
            _ => Ok(path),
        }
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>, String> {
        let metadata = path.metadata().map_err(|error| error.to_string())?;
        if !metadata.is_file() {
            return Err("it is not a file".into());
        }
        self.bytes_left.set(self.bytes_left.get().checked_sub(metadata.len()).ok_or(format!(
            "the model and its files are larger than the limit of {MAX_MEBIBYTES} MiB"
        ))?);
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(metadata.len()).read_to_end(&mut bytes))
            .map_err(|error| error.to_string())?;
        Ok(bytes)
    }
}

/// Also where links lead. A folder that the player has linked into the root counts as inside it.
fn stays_within(root: &Path, folder: &Path, name: &Path) -> bool {
    let path = folder.join(name);
    let file = path.ancestors().find_map(|own| own.canonicalize().ok()).unwrap_or_default();
    [root, folder].iter().flat_map(|own| own.canonicalize()).any(|own| file.starts_with(own))
}
