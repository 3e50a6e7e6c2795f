//! What the player has kept: records, replays and ghosts. Each is read when its screen opens.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use bevy::prelude::*;
use podium_storage::{ListedRecord, Records, SavedGhost, Settings, Store, pod_ghosts, replays};

use super::cards::Cards;
use super::choices::chosen;
use super::row::Row;
use crate::common::notices::Notices;
use crate::common::text::{clock, plain};
use crate::session::outcome::Outcome;
use crate::session::{self, Data, Request};

#[derive(Resource, Default)]
pub(super) struct Library {
    records: Vec<ListedRecord>,
    replays: Vec<PathBuf>,
    ghosts: Vec<Arc<SavedGhost>>,
    /// Those to race in time attack.
    pub picked_ghosts: Vec<Arc<SavedGhost>>,
}

pub(super) fn read_records(records: Res<Records>, data: Res<Data>, mut library: ResMut<Library>) {
    library.records = records.list(&data);
}

pub(super) fn read_replays(store: Res<Store>, mut library: ResMut<Library>) {
    library.replays = store.list(replays::FOLDER, replays::EXTENSION);
    library.replays.reverse();
}

pub(super) fn read_ghosts(
    store: Res<Store>,
    data: Res<Data>,
    settings: Res<Settings>,
    mut library: ResMut<Library>,
    mut notices: ResMut<Notices>,
) {
    let Library { ghosts, picked_ghosts, .. } = &mut *library;
    let (from_pod, mut warnings) = pod_ghosts::all(&data, &store);
    let entry = &data.tracks[chosen(&data.tracks, &settings.race.track)];
    let track = data.read_track(&entry.location).ok();
    let mut found: Vec<_> = from_pod
        .iter()
        .filter_map(|ghost| pod_ghosts::to_race(ghost, track.as_ref()?, &entry.name))
        .collect();
    for path in store.list(SavedGhost::FOLDER, "json") {
        match SavedGhost::read(&path) {
            Ok(mut ghost) => {
                track.iter().for_each(|track| ghost.recognize(track));
                found.push(ghost);
            }
            Err(error) => warnings.push(format!("{error:#}")),
        }
    }
    for warning in warnings {
        notices.warn(warning);
    }
    let picked_or_new = |ghost: SavedGhost| {
        picked_ghosts.iter().find(|picked| ***picked == ghost).cloned().unwrap_or(ghost.into())
    };
    *ghosts = found.into_iter().map(picked_or_new).collect();
    picked_ghosts.retain(|picked| ghosts.iter().any(|ghost| Arc::ptr_eq(ghost, picked)));
}

fn with_back(mut rows: Vec<Row>, if_empty: String) -> Vec<Row> {
    rows.push(Row::back("Back").with_help(if rows.is_empty() { if_empty } else { String::new() }));
    rows
}

pub(super) fn records(world: &World) -> Vec<Row> {
    let shown = |text: &Option<String>| text.as_deref().map_or("-".into(), plain);
    let row = |record: &ListedRecord| {
        let track = format!(
            "{}{}",
            record.track.as_deref().map_or("Unknown track".into(), plain),
            if record.reverse { ", reverse" } else { "" }
        );
        let races: Vec<_> = record
            .best_races
            .iter()
            .map(|(laps, &time)| format!("{laps}-lap race: {}", clock(time)))
            .collect();
        let cells = vec![
            shown(&record.car),
            shown(&record.driver),
            shown(&record.date),
            shown(&record.best_lap.map(clock)),
        ];
        Row::button(track, |_| {}).with_cells(cells).with_help(races.join("      "))
    };
    with_back(
        world.resource::<Library>().records.iter().map(row).collect(),
        "There are no records yet. Any lap that you drive can set one.".into(),
    )
}

fn show(world: &mut World, path: &Path) -> Result<()> {
    let replay = Arc::new(replays::read(path)?);
    let request =
        Request::to_show(replay.clone(), Some(path), world.resource::<Data>(), world.resource())
            .with_context(|| path.display().to_string())?;
    world.insert_resource(Outcome::of_replay(request.clone(), replay));
    session::submit(world, request);
    Ok(())
}

pub(super) fn replays(world: &World) -> Vec<Row> {
    let row = |path: &PathBuf| {
        let (name, help, path) = (
            plain(path.file_stem().unwrap_or_default().display()),
            plain(path.display()),
            path.clone(),
        );
        let open = move |world: &mut World| {
            if let Err(error) = show(world, &path) {
                world.resource_mut::<Notices>().warn(format!("{error:#}"));
            }
        };
        Row::button(name, open).with_help(help)
    };
    let folder = world.resource::<Store>().path(replays::FOLDER);
    with_back(
        world.resource::<Library>().replays.iter().map(row).collect(),
        format!("Save one from a race's results, or put a friend's in {}", folder.display()),
    )
}

pub(super) fn ghosts(world: &World) -> Vec<Row> {
    let (library, cards) = (world.resource::<Library>(), world.resource::<Cards>());
    let fits = |ghost: &&Arc<SavedGhost>| match (&cards.plan, cards.track()) {
        (Some(plan), Some(Ok(track))) => ghost.is_for(&track.fingerprint, plan.rules.reverse),
        _ => false,
    };
    let row = |ghost: &Arc<SavedGhost>| {
        let (is_picked, own) =
            (library.picked_ghosts.iter().any(|picked| Arc::ptr_eq(picked, ghost)), ghost.clone());
        let toggle = move |library: &mut Library, _| match is_picked {
            true => library.picked_ghosts.retain(|picked| !Arc::ptr_eq(picked, &own)),
            false => library.picked_ghosts.push(own.clone()),
        };
        Row::choice(&ghost.label(), if is_picked { "on" } else { "off" }, toggle).with_help(plain(
            format_args!(
                "In {}{}",
                ghost.car,
                ghost.date.as_ref().map_or(String::new(), |date| format!(", on {date}"))
            ),
        ))
    };
    let folder = world.resource::<Store>().path(SavedGhost::FOLDER);
    let medals =
        Row::one_of("Medal ghost", world.resource::<Settings>(), |own| &mut own.medal_ghosts)
            .with_help("The computer's laps that the medal times come from.");
    let mut rows = with_back(
        library.ghosts.iter().filter(fits).map(row).collect(),
        format!(
            "None is saved for this track. Save one from the results, or put a friend's in {}",
            folder.display()
        ),
    );
    rows.insert(rows.len() - 1, medals);
    rows
}
