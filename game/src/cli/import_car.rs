//! `podium import`, for a car.

use anyhow::{Context, Result, ensure};
use podium_builder::CarOptions;
use podium_catalog::{Catalog, Location};
use podium_storage::files;

use super::overwriting::{self, Kind, optional};
use super::syntax::ImportArgs;
use crate::common::text::{as_json, plain, rounded, warn};

#[derive(serde::Serialize)]
struct Summary {
    scale: f32,
    front: String,
    wheels_found: usize,
    warnings: Vec<String>,
}

pub fn run(catalog: &Catalog, arguments: ImportArgs) -> Result<String> {
    let ImportArgs { model, out, scale, like, name, node, front, json, .. } = arguments;
    let has_track_flags = arguments.start.is_some() || arguments.flip || !arguments.road.is_empty();
    ensure!(!has_track_flags, "{}: --start, --flip and --road are for tracks", out.display());
    ensure!(arguments.sky.is_none(), "{}: --sky is for tracks", out.display());
    let options = CarOptions { name, node, front, scale, ignores_own_physics: like.is_some() };
    let like =
        like.map_or_else(|| Ok(Catalog::built_in().cars.remove(0)), |like| catalog.car(&like))?;
    let companion = Location::from(&out).companion_path();
    let outputs = [(&*out, Kind::Pod)].into_iter().chain(optional(&companion, Kind::Toml));
    overwriting::check([&*model].into_iter().chain(like.location.on_disk()), outputs)?;
    let car = podium_builder::import_car(&model, &options, &like.location.car()?, None)
        .with_context(|| model.display().to_string())?;
    files::write_car(&out, &car.bytes)?;
    car.notes.iter().for_each(|note| warn(format_args!("{}: {note}", model.display())));
    if json {
        let summary = Summary {
            scale: car.scale,
            front: car.front.to_string(),
            wheels_found: car.wheels_found,
            warnings: car.notes,
        };
        return Ok(as_json(&summary)?);
    }
    let lines = [
        format!("{}: a car, with {} wheels of its own", out.display(), car.wheels_found),
        format!("  scale: {} (--scale FACTOR changes it)", rounded(car.scale.into())),
        format!("  front: {} (--front AXIS changes it)", car.front),
    ];
    Ok(lines.map(|line| plain(line) + "\n").concat())
}
