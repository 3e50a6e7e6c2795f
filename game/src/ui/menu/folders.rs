//! Picking the folder of the player's own copy of POD. It is a screen, so that a pad can work it.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use podium_catalog::Catalog;
use podium_storage::Settings;

use super::row::Row;
use super::stack::Menu;
use crate::app::screen::Screen;
use crate::common::notices::Notices;
use crate::session::{self, Data};

const MAX_FOLDERS: usize = 500;

/// The rows for the folders round the one that was last shown.
#[derive(Resource, Default)]
pub(super) struct Subfolders {
    of: Option<PathBuf>,
    rows: Vec<Row>,
}

/// Starts at the copy in use, at an installed one, or at home.
pub(super) fn open(world: &mut World) {
    let known = world.resource::<Data>().folder.clone().or_else(|| Catalog::installed()?.folder);
    let folder = known
        .or(directories::BaseDirs::new().map(|folders| folders.home_dir().into()))
        .unwrap_or(".".into());
    world.insert_resource(Subfolders::default());
    world
        .resource_mut::<Menu>()
        .open(Screen::Folder(std::path::absolute(&folder).unwrap_or(folder)));
}

fn go_to(label: String, folder: PathBuf) -> Row {
    Row::button(label, move |world| {
        let mut menu = world.resource_mut::<Menu>();
        menu.back();
        menu.open(Screen::Folder(folder.clone()));
    })
}

fn take(world: &mut World, catalog: Catalog) {
    world.resource_mut::<Settings>().data = Some(catalog.folder.clone().unwrap_or("demo".into()));
    for warning in &catalog.warnings {
        world.resource_mut::<Notices>().warn(warning);
    }
    let lap_cache = world.resource::<Data>().lap_cache.clone();
    world.insert_resource(Data(Catalog { lap_cache, ..catalog }));
    session::rescan(world);
    world.resource_mut::<Menu>().open(Screen::Found);
}

pub(super) fn browse(world: &mut World, folder: &Path) -> Vec<Row> {
    let mut known = world.resource_mut::<Subfolders>();
    if known.of.as_deref() != Some(folder) {
        *known = Subfolders { of: Some(folder.into()), rows: list(folder) };
    }
    known.rows.clone()
}

fn list(folder: &Path) -> Vec<Row> {
    let picked = folder.to_owned();
    let mut rows = vec![
        Row::button("Use this folder", move |world| match Catalog::open(&picked) {
            Ok(catalog) => take(world, catalog),
            Err(error) => world.resource_mut::<Notices>().warn(error.to_string()),
        }),
        Row::button("Use no copy of POD", |world| take(world, Catalog::built_in())),
        Row::back("Back"),
    ];
    match folder.parent() {
        Some(parent) => rows.push(go_to("../".into(), parent.into())),
        None => rows.extend(
            ('C'..='Z')
                .map(|letter| format!("{letter}:\\"))
                .filter(|drive| Path::new(drive).is_dir())
                .map(|drive| go_to(drive.clone(), drive.into())),
        ),
    }
    let inside = folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| entry.path().is_dir())
        .take(MAX_FOLDERS);
    let mut inside: Vec<_> = inside
        .map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path()))
        .collect();
    // Hidden folders come last, but must be there: Wine's is one.
    inside.sort_by_cached_key(|(name, _)| (name.starts_with('.'), name.to_lowercase()));
    rows.extend(inside.into_iter().map(|(name, path)| go_to(name + "/", path)));
    rows
}
