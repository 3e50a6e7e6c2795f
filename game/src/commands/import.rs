//! `podium import`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use podium_formats::{Depth, FileKind};
use podium_model::track::Track;

use crate::files;
use crate::text::{plain, warn};

pub fn run(model: &Path, out: &Path, scale: f32) -> Result<String> {
    files::keep_apart([model], [out])?;
    let is_misnamed =
        FileKind::of(out).is_ok_and(|kind| kind != FileKind::Track(Depth::HighColour));
    ensure!(!is_misnamed, "{}: an imported track's name must end in .BL4", out.display());
    let named = || model.display().to_string();
    let imported = podium_builder::import(model, scale).with_context(named)?;
    files::write(out, &imported.file.write().with_context(named)?)?;
    for note in &imported.notes {
        warn(format_args!("{}: {note}", model.display()));
    }
    let track = Track::new(imported.file).with_context(named)?;
    let world = &track.file.world;
    let faces: usize = world.sectors.iter().map(|sector| sector.object.faces.len()).sum();
    let lap = track
        .forward()
        .route
        .as_ref()
        .map_or("no lap".into(), |route| format!("a lap of {:.0} units", route.length));
    let ways = if track.course(true).is_ok() { "both ways" } else { "forwards only" };
    let (sectors, pages) = (world.sectors.len(), world.textures.block.pages.len());
    Ok(plain(format_args!(
        "{}: {lap}, {ways}; faces: {faces}, sectors: {sectors}, pages: {pages}",
        out.display()
    )) + "\n")
}
