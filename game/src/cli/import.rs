//! `podium import`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use podium_builder::ImportOptions;
use podium_builder::sky::SkyChoice;
use podium_catalog::Location;
use podium_demo::design_file::DesignFile;
use podium_formats::{Depth, FileKind};
use podium_model::axes;
use podium_model::track::Track;
use podium_storage::files;

use super::overwriting::{self, Kind};
use crate::cli::syntax::ImportArgs;
use crate::common::text::as_json;
use crate::common::text::{plain, rounded, warn};

#[derive(serde::Serialize)]
struct Summary {
    scale: f32,
    /// In the model's own units, and Blender's axes.
    start: [f32; 3],
    lap_length: Option<f32>,
    reverse: bool,
    road_materials: Vec<String>,
    warnings: Vec<String>,
}

pub fn run(
    ImportArgs { model, out, scale, start, flip, road, sky, like, name, node, front, json }: ImportArgs,
) -> Result<String> {
    let is_track = FileKind::of(&out).is_ok_and(|kind| kind == FileKind::Track(Depth::HighColour));
    ensure!(
        is_track,
        "{}: the name must end in .BL4 for a track, or in .BV4 for a car",
        out.display()
    );
    let has_car_flags = like.is_some() || name.is_some() || node.is_some() || front.is_some();
    ensure!(!has_car_flags, "{}: --like, --name, --node and --front are for cars", out.display());
    overwriting::check([&*model], [(&*out, Kind::Pod)])?;
    let named = || model.display().to_string();
    let sky = sky.map(|own| own.read()).transpose()?;
    if Kind::of(&model) == Some(Kind::Toml) {
        let has_flags = scale.is_some() || start.is_some() || flip || !road.is_empty();
        ensure!(!has_flags, "{}: --scale, --start, --flip and --road are for models", named());
        return from_design(&model, &out, sky, json);
    }
    let kept = Location::from(&model).import_options().with_context(named)?;
    let options = ImportOptions {
        scale: scale.or(kept.scale),
        start: start.or(kept.start),
        flip: flip != kept.flip,
        road: if road.is_empty() { kept.road } else { road },
        edits: kept.edits,
    };
    let mut imported = podium_builder::import(&model, &options, None).with_context(named)?;
    sky.iter().for_each(|sky| sky.apply(&mut imported.file));
    let bytes = imported.file.write().with_context(named)?;
    let track = Track::new(imported.file).with_context(named)?;
    files::write(&out, &bytes)?;
    for note in &imported.notes {
        warn(format_args!("{}: {note}", model.display()));
    }
    let summary = Summary {
        scale: imported.scale,
        start: axes::to_file(imported.start).into(),
        lap_length: track.forward().route.as_ref().map(|route| route.length),
        reverse: track.course(true).is_ok(),
        road_materials: imported.road_materials,
        warnings: imported.notes,
    };
    if json {
        return Ok(as_json(&summary)?);
    }
    Ok(lines(&out.display().to_string(), &track, &summary).map(|line| plain(line) + "\n").concat())
}

fn from_design(design: &Path, out: &Path, sky: Option<SkyChoice>, json: bool) -> Result<String> {
    let named = || design.display().to_string();
    let mut file =
        DesignFile::import(&Location::from(&design).read_with(Ok)?).with_context(named)?;
    sky.iter().for_each(|sky| sky.apply(&mut file));
    let bytes = file.write().with_context(named)?;
    let track = Track::new(file).with_context(named)?;
    files::write(out, &bytes)?;
    let summary = Summary {
        scale: 1.0,
        start: axes::to_file(track.forward().grid[0].position).into(),
        lap_length: track.forward().route.as_ref().map(|route| route.length),
        reverse: track.course(true).is_ok(),
        road_materials: Vec::new(),
        warnings: Vec::new(),
    };
    let [first, ..] = lines(&out.display().to_string(), &track, &summary);
    Ok(if json { as_json(&summary)? } else { plain(first) + "\n" })
}

fn lines(name: &str, track: &Track, summary: &Summary) -> [String; 4] {
    let world = &track.file.world;
    let faces: usize = world.sectors.iter().map(|sector| sector.object.faces.len()).sum();
    let (sectors, pages) = (world.sectors.len(), world.textures.block.pages.len());
    let lap =
        summary.lap_length.map_or("no lap".into(), |length| format!("a lap of {length:.0} units"));
    let ways = if summary.reverse { "both ways" } else { "forwards only" };
    let road = match &summary.road_materials[..] {
        [] => "faces with no named material".into(),
        few @ ([_] | [_, _] | [_, _, _]) => format!("in {}", few.join(", ")),
        [first, rest @ ..] => format!("in {first} and {} more materials", rest.len()),
    };
    let [x, y, _] = summary.start.map(|own| rounded(own.into()));
    [
        format!("{name}: {lap}, {ways}; faces: {faces}, sectors: {sectors}, pages: {pages}"),
        format!("  road:  {road} (--road MATERIAL names it)"),
        format!("  scale: {} (--scale FACTOR changes it)", summary.scale),
        format!("  start: {x},{y} (--start X,Y moves it, and --flip turns it round)"),
    ]
}
