//! The button that writes the owner's report.

use std::path::PathBuf;

use anyhow::Result;
use bevy::prelude::*;
use podium_catalog::Catalog;
use podium_inspect::{Inspector, owners_report};
use podium_storage::{Store, files};

use super::row::Row;
use crate::common::background::Background;
use crate::common::notices::Notices;
use crate::common::text::file_name;
use crate::session::Data;

const FILE: &str = "owners-report.json";

/// Present while it is being made.
#[derive(Resource)]
struct Making(Background<Result<PathBuf>>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        tell.run_if(|making: Option<Res<Making>>| {
            making.is_some_and(|making| making.0.get().is_some())
        }),
    );
}

/// `None` without a copy of POD.
pub(super) fn row(world: &World) -> Option<Row> {
    world.resource::<Data>().folder.as_ref()?;
    let start = |world: &mut World| {
        if !world.contains_resource::<Making>() {
            let (catalog, path) =
                (world.resource::<Data>().0.clone(), world.resource::<Store>().path(FILE));
            world.insert_resource(Making(Background::start(move || write(catalog, path))));
        }
    };
    let row = Row::button("Owner's report", start)
        .with_value(if world.contains_resource::<Making>() { "measuring" } else { "" });
    Some(row.with_help(
        "Measures your copy into one small file, with no game data, that would help Podium most.",
    ))
}

fn write(catalog: Catalog, path: PathBuf) -> Result<PathBuf> {
    let plain = catalog.plain_files().into_iter().map(|(_, file)| file);
    let (all, mut inspector): (Vec<_>, _) =
        (catalog.files.iter().cloned().chain(plain).collect(), Inspector::new(catalog));
    let verdicts: Vec<_> = all.iter().map(|file| inspector.judge(file)).collect();
    let report = owners_report(
        all.iter().zip(&verdicts).map(|(file, verdict)| (file, verdict, inspector.catalog())),
    );
    files::write(&path, crate::common::text::as_json(&report)?.as_bytes()).map(|()| path)
}

fn tell(world: &mut World) {
    let making = world.remove_resource::<Making>();
    let mut notices = world.resource_mut::<Notices>();
    match making.as_ref().and_then(|making| making.0.get()) {
        Some(Ok(path)) => notices.show(format!(
            "The report is {}, beside your mods folder. Nothing has been sent.",
            file_name(path)
        )),
        Some(Err(error)) => notices.warn(format!("{error:#}")),
        None => {}
    }
}
