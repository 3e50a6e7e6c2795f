//! The ways into the track designer, and from it to a race.

use bevy::prelude::*;
use podium_catalog::Location;
use podium_demo::design_file::DesignFile;
use podium_storage::designs::Draft;
use podium_storage::mods::{Kind, Mods};

use super::row::Row;
use super::stack::Menu;
use super::{browse, choices};
use crate::app::screen::Screen;
use crate::common::mode::Mode;
use crate::common::notices::Notices;
use crate::common::text::plain;
use crate::designer::Designer;
use crate::session::{self, Frame};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Designs), session::rescan)
        .add_systems(OnExit(Screen::Designer), save)
        .add_systems(Update, race.before(Frame::Menu).run_if(resource_exists::<Designer>));
}

fn open(world: &mut World, opened: anyhow::Result<(Draft, DesignFile)>) {
    match opened {
        Ok((draft, design)) => {
            world.insert_resource(Designer::new(draft, design));
            world.resource_mut::<Menu>().open(Screen::Designer);
        }
        Err(error) => world.resource_mut::<Notices>().warn(format!("{error:#}")),
    }
}

pub(super) fn new_track() -> Row {
    Row::button("New track", |world| {
        open(world, Ok((Draft::unsaved(), DesignFile::new("My track"))))
    })
    .with_help("Draw one from above with the mouse, and race it.")
}

pub(super) fn rows(world: &World) -> Vec<Row> {
    let own = world.resource::<Mods>().designs.iter().cloned().map(|path| {
        let (name, help) = (plain(Location::from(&path).stem()), plain(path.display()));
        Row::button(name, move |world| open(world, Draft::open(&path))).with_help(help)
    });
    let built_in = podium_demo::DESIGNS.map(|(name, text)| {
        let copy = move || {
            let design = DesignFile::parse(text.as_bytes())?;
            Ok((Draft::unsaved(), DesignFile { name: format!("My {name}"), ..design }))
        };
        Row::button(name, move |world| open(world, copy())).with_value("a copy")
    });
    own.chain(built_in).chain([Row::back("Back")]).collect()
}

/// It is worked with the mouse. This row only keeps what is typed from being taken for steps.
pub(super) fn designer() -> Vec<Row> {
    vec![Row::button("", |_| {}).with_typing(|_, _| {})]
}

/// What was still being typed.
fn save(mut designer: ResMut<Designer>, mods: Res<Mods>, mut notices: ResMut<Notices>) {
    if let Err(error) = designer.finish_change(&mods) {
        notices.warn(format!("{error:#}"));
    }
}

fn race(world: &mut World) {
    if !std::mem::take(&mut world.resource_mut::<Designer>().wants_race) {
        return;
    }
    match world.resource_scope(|world, mut own: Mut<Designer>| own.track(world.resource())) {
        Ok(track) => {
            session::rescan(world);
            browse::choose(world, Kind::Track, &track, None);
            session::submit(world, choices::request(world, Mode::Race));
        }
        Err(error) => world.resource_mut::<Notices>().warn(format!("{error:#}")),
    }
}

/// For the menus of a race on the track that was last drawn.
pub(super) fn way_back(world: &World) -> Option<Row> {
    let track = &world.get_resource::<session::Session>()?.plan.track.location;
    world.get_resource::<Designer>().filter(|designer| designer.raced.as_ref() == Some(track))?;
    Some(Row::button("Back to the design", |world| {
        super::stack::leave_race(world);
        [Screen::Workshop, Screen::Designer]
            .into_iter()
            .for_each(|own| world.resource_mut::<Menu>().open(own));
    }))
}
