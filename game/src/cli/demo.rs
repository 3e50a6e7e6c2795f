//! `podium demo`.

use std::path::Path;

use anyhow::{Result, ensure};
use podium_storage::files;

use crate::common::text::plain;

pub fn run(folder: &Path, random: Option<u64>, rough: Option<u64>) -> Result<String> {
    let random = random.map(podium_demo::random_track);
    let rough = rough.map(podium_demo::rough_track);
    let all: Vec<_> = podium_demo::install()
        .iter()
        .chain(&random)
        .chain(&rough)
        .map(|file| (folder.join(&file.path), file.bytes()))
        .chain(podium_demo::DESIGNS.map(|(name, text)| {
            (folder.join(format!("designs/{}.toml", name.to_uppercase())), text.as_bytes())
        }))
        .collect();
    // The lists have the same names as a real game's.
    for (path, bytes) in &all {
        ensure!(
            !files::holds_other_than(path, bytes),
            "{}: another file of this name is there; pick an empty folder",
            path.display()
        );
    }
    all.iter()
        .map(|(path, bytes)| files::write(path, bytes).map(|()| plain(path.display()) + "\n"))
        .collect()
}
