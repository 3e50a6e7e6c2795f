//! `podium export`.

use std::path::Path;

use anyhow::{Context, Result};
use podium_assets::Location;
use podium_formats::FileKind;

use crate::files;
use crate::text::plain;

pub fn run(file: &Location, folder: &Path) -> Result<String> {
    let exported = match file.kind() {
        Ok(FileKind::Car(_)) => podium_builder::export_car(&file.car()?),
        _ => podium_builder::export_track(&file.track()?),
    };
    let exported = exported.with_context(|| file.to_string())?;
    let pages = (0..).zip(exported.pages).map(|(number, png)| (format!("page{number}.png"), png));
    write_all(file, folder, pages.chain([("glb".into(), exported.model)]).collect())
}

/// Each under the file's name and an ending of its own. Returns their paths, a line each.
fn write_all(file: &Location, folder: &Path, parts: Vec<(String, Vec<u8>)>) -> Result<String> {
    let stem = sanitize_filename::sanitize(file.stem());
    let paths: Vec<_> =
        parts.iter().map(|(ending, _)| folder.join(format!("{stem}.{ending}"))).collect();
    files::keep_apart(file.on_disk(), paths.iter().map(|path| path.as_path()))?;
    let mut written = String::new();
    for (path, (_, bytes)) in paths.iter().zip(parts) {
        files::write(path, &bytes)?;
        written += &(plain(path.display()) + "\n");
    }
    Ok(written)
}
