//! The one rule for what a command may write over.
//!
//! An output is never one of the command's inputs, a file that an input depends on, or another
//! output. Nor does it replace a file whose name says that it is of another kind.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use podium_catalog::Location;
use podium_formats::{FileKind, PlainKind};
use podium_storage::files;

/// What a file is, by its name.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    #[strum(to_string = "file of POD's")]
    Pod,
    Ghost,
    Model,
    #[strum(to_string = "tune or a file of settings")]
    Toml,
    #[strum(to_string = "JSON file")]
    Json,
    Table,
    Replay,
    #[strum(to_string = "picture")]
    Image,
    Sound,
    /// Nothing that has a name of its own.
    #[strum(to_string = "file of data")]
    Bytes,
}

impl Kind {
    pub fn of(path: &Path) -> Option<Self> {
        match PlainKind::of(path) {
            Some(PlainKind::Ghost) => return Some(Self::Ghost),
            Some(_) => return Some(Self::Pod),
            None if FileKind::of(path).is_ok() => return Some(Self::Pod),
            None => {}
        }
        Some(match path.extension()?.to_str()?.to_lowercase().as_str() {
            "glb" | "gltf" | "blend" => Self::Model,
            "toml" => Self::Toml,
            "json" => Self::Json,
            "csv" => Self::Table,
            "replay" => Self::Replay,
            "png" | "jpg" | "jpeg" | "bmp" | "tga" => Self::Image,
            "wav" | "mp3" => Self::Sound,
            "bin" => Self::Bytes,
            _ => return None,
        })
    }
}

/// Where a path leads, whether or not a file is there.
fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(files::behind_links(path)).unwrap_or(path.into());
    let real = |outer: &Path| Some(outer.canonicalize().ok()?.join(path.strip_prefix(outer).ok()?));
    path.ancestors().find_map(real).unwrap_or(path.clone())
}

pub fn is_same(a: &Path, b: &Path) -> bool {
    same_file::is_same_file(a, b).unwrap_or_else(|_| resolved(a) == resolved(b))
}

/// An input, and what is read with it.
fn with_dependencies(input: &Path) -> Vec<PathBuf> {
    let file = Location::from(&input);
    let mut all = if file.is_model() { podium_builder::files_named_by(input) } else { Vec::new() };
    all.extend(file.companion_path());
    all.push(input.into());
    all
}

/// Call it before anything is written.
pub fn check<'a>(
    inputs: impl IntoIterator<Item = &'a Path>,
    outputs: impl IntoIterator<Item = (&'a Path, Kind)>,
) -> Result<()> {
    let mut taken: Vec<_> = inputs.into_iter().flat_map(with_dependencies).collect();
    // A pipe or a device loses nothing.
    for (output, kind) in outputs.into_iter().filter(|(path, _)| path.is_file() || !path.exists()) {
        let name = output.display();
        ensure!(
            !taken.iter().any(|other| is_same(other, output)),
            "{name}: this command already reads or writes that file; name another"
        );
        let there = Kind::of(&files::behind_links(output)).filter(|_| output.is_file());
        if let Some(other) = there.filter(|other| *other != kind) {
            bail!("{name}: it is a {other}, and would be replaced by a {kind}; name another file");
        }
        taken.push(output.into());
    }
    Ok(())
}

/// An output that may not have been asked for.
pub fn optional(path: &Option<PathBuf>, kind: Kind) -> Option<(&Path, Kind)> {
    Some((path.as_deref()?, kind))
}
