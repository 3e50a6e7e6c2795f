//! Every track, car and tune in one list that can be searched, and the files that are dropped on the window.

use bevy::prelude::*;
use bevy::window::{FileDragAndDrop, WindowFocused};
use podium_catalog::{Entry, Location};
use podium_storage::mods::{Kind, Mods};
use podium_storage::{RaceChoices, Settings, Store, key_of};

use super::choices::chosen;
use super::row::Row;
use super::stack::Menu;
use crate::app::screen::{Backdrop, Screen};
use crate::common::notices::Notices;
use crate::common::text::plain;
use crate::editor::{self, Document};
use crate::session::{self, Data, Frame};

const MAX_SEARCH: usize = 30;

/// What has been typed.
#[derive(Resource, Default)]
struct Search(String);

pub(super) fn plugin(app: &mut App) {
    let begin = |world: &mut World| {
        world.insert_resource(Search::default());
        session::rescan(world);
    };
    app.init_resource::<Search>()
        .add_systems(OnEnter(Screen::Browse(None)), begin)
        .add_systems(OnEnter(Screen::Editable), begin)
        .add_systems(Update, follow_files.before(Frame::Menu));
    for seat in 0..session::Request::MAX_PLAYERS {
        app.add_systems(OnEnter(Screen::Browse(Some(seat))), begin);
    }
}

/// The player may have put a file into the folder while another window had the focus.
fn follow_files(
    mut drops: MessageReader<FileDragAndDrop>,
    mut focus: MessageReader<WindowFocused>,
    mut commands: Commands,
) {
    if focus.read().any(|change| change.focused) {
        commands.queue(session::rescan);
    }
    for dropped in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = dropped.clone() {
            commands.queue(move |world: &mut World| {
                match world.resource::<Mods>().add(&path_buf) {
                    Ok((kind, file)) => {
                        session::rescan(world);
                        choose(world, kind, &file, None);
                        world.resource_mut::<Notices>().show(format!(
                            "The {kind} {} is among your mods, and chosen",
                            file.stem()
                        ));
                        // A race or the editor is not interrupted.
                        if file.is_model() && world.resource::<Menu>().backdrop() == Backdrop::Title
                        {
                            super::model::open(world, file);
                        }
                    }
                    Err(error) => world.resource_mut::<Notices>().warn(format!("{error:#}")),
                }
            });
        }
    }
}

fn entries(world: &World, kind: Kind) -> &[Entry] {
    match kind {
        Kind::Track => &world.resource::<Data>().tracks,
        Kind::Car => &world.resource::<Data>().cars,
        Kind::Tune => &world.resource::<Mods>().tunes,
    }
}

/// Makes a file the one for the next race: a lone player's, or a seat's.
pub(super) fn choose(world: &mut World, kind: Kind, file: &Location, seat: Option<usize>) {
    let all = entries(world, kind);
    let Some(key) =
        all.iter().find(|entry| entry.location == *file).map(|entry| key_of(all, entry))
    else {
        return;
    };
    match (kind, seat) {
        (Kind::Track, _) => {
            let (listing, race) =
                (&world.resource::<Data>().listing, &world.resource::<Settings>().race);
            // A number of laps that the player has set stays.
            let usual =
                |track: &Location| listing.laps(track).unwrap_or(RaceChoices::default().laps);
            let laps = if race.laps == usual(&all[chosen(all, &race.track)].location) {
                usual(file)
            } else {
                race.laps
            };
            let race = &mut world.resource_mut::<Settings>().into_inner().race;
            (race.track, race.laps) = (key, laps);
        }
        (Kind::Car, None) => world.resource_mut::<Settings>().race.car = key,
        (Kind::Car, Some(seat)) => world.resource_mut::<Settings>().players[seat].car = key,
        (Kind::Tune, _) => world.resource_mut::<Settings>().tune = key,
    }
}

/// Where an entry comes from, for the line of help.
pub(super) fn origin(world: &World, entry: &Entry) -> String {
    let source = world.resource::<Mods>().source(&entry.location);
    entry
        .location
        .on_disk()
        .map_or("Built in".into(), |path| plain(format_args!("From {source}: {}", path.display())))
}

fn type_letter(world: &mut World, letter: Option<char>) {
    let search = &mut world.resource_mut::<Search>().into_inner().0;
    match letter {
        Some(letter) => search.extend((search.chars().count() < MAX_SEARCH).then_some(letter)),
        None => _ = search.pop(),
    }
    world.resource_mut::<Menu>().set_focus(1);
}

/// The search, and the entries that hold all its words in their name, kind or source.
fn list(
    world: &World,
    kinds: &[Kind],
    pick: impl Fn(&mut World, Kind, &Entry) + Copy + Send + Sync + 'static,
) -> Vec<Row> {
    let (search, mods) = (&world.resource::<Search>().0, world.resource::<Mods>());
    let (words, mut rows) = (search.to_lowercase(), Vec::new());
    for &kind in kinds {
        for entry in entries(world, kind) {
            let hidden = if world.resource::<Data>().listing.hides(&entry.location) {
                "hidden "
            } else {
                ""
            };
            let tag = format!("{hidden}{kind}, {}", mods.source(&entry.location));
            let text = format!("{} {} {tag}", entry.name, entry.location.stem()).to_lowercase();
            if words.split_whitespace().all(|word| text.contains(word)) {
                let own = entry.clone();
                let row = Row::button(plain(&entry.name), move |world| pick(world, kind, &own));
                let shown = (kind == Kind::Track).then(|| entry.clone());
                rows.push(row.with_value(tag).with_help(origin(world, entry)).showing(shown));
            }
        }
    }
    let heading = Row::button(format!("Search: {search}_"), |world| {
        world.resource_mut::<Menu>().set_focus(1)
    })
    .with_value(format!("{} found", rows.len()))
    .with_help("Type any part of a name, a kind or a source. Left and right turn the pages.");
    [heading]
        .into_iter()
        .chain(rows)
        .chain([Row::back("Back")])
        .map(|row| row.with_typing(type_letter))
        .collect()
}

/// For a seat, only the cars.
pub(super) fn rows(world: &World, seat: Option<usize>) -> Vec<Row> {
    let kinds = match (seat, super::choices::seats(world).len()) {
        (Some(_), _) => &[Kind::Car][..],
        (None, 1) => &[Kind::Track, Kind::Car, Kind::Tune],
        (None, _) => &[Kind::Track],
    };
    list(world, kinds, move |world, kind, entry| {
        choose(world, kind, &entry.location, seat);
        world.resource_mut::<Menu>().back();
    })
}

pub(super) fn editable(world: &World) -> Vec<Row> {
    list(world, &[Kind::Track], |world, _, entry| {
        match Document::open(entry, false, world.resource::<Store>()) {
            Ok(document) => editor::open(world, document),
            Err(error) => world.resource_mut::<Notices>().warn(format!("{error:#}")),
        }
    })
}

pub(super) fn workshop(world: &World) -> Vec<Row> {
    let open_folder = |world: &mut World| {
        let folder = world.resource::<Mods>().folder.clone();
        match std::fs::create_dir_all(&folder).and_then(|()| open::that_detached(&folder)) {
            Ok(()) => world.resource_mut::<Notices>().show("The mods folder is open"),
            Err(error) => world
                .resource_mut::<Notices>()
                .warn(format!("{}: it cannot be shown: {error}", folder.display())),
        }
    };
    let folder = plain(world.resource::<Mods>().folder.display());
    vec![
        super::designs::new_track(),
        Row::link("Designs", Screen::Designs)
            .with_help("Go on with a track that you drew, or start from a built-in one."),
        Row::link("Track editor", Screen::Editable)
            .with_help("Move props, beacons, the grid, the road and the racing lines."),
        Row::button("Open the mods folder", open_folder).with_help(format!(
            "Put tracks, cars, tunes and .glb models in {folder}, or drop them on this window."
        )),
        Row::back("Back"),
    ]
}
