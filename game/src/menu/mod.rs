//! The menus, as pages of rows. They need no window: `ui` only draws them.

mod cards;
mod folders;
mod options;
mod races;
mod row;

use std::path::PathBuf;

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use podium_race::{Laps, Race};

pub use cards::{Cards, Outline, TrackCard};
pub use row::Row;

use crate::input::{Action, Actions, Device, Nav, Pads};
use crate::session::{self, Data, Frame, Loading, Mode, Notices, Session};
use crate::sound::{Cue, Sounds};

/// From crossing the line to the results, in seconds.
const LAP_OF_HONOUR: f64 = 1.5;

#[derive(Debug, Clone, PartialEq)]
pub enum Page {
    Title,
    Setup(Mode),
    Garage,
    Settings,
    Bindings(Device),
    Folder(PathBuf),
    /// What the folder that was picked holds.
    Found,
    Pause,
    Results,
}

#[derive(Resource, Default)]
pub struct Menu {
    /// Each page with its focused row. Empty while racing.
    stack: Vec<(Page, usize)>,
    /// Of the top page.
    pub rows: Vec<Row>,
    has_shown_results: bool,
    title_race_failed: bool,
}

impl Menu {
    pub fn page(&self) -> Option<&Page> {
        self.stack.last().map(|(page, _)| page)
    }

    pub fn focus(&self) -> usize {
        self.stack.last().map_or(0, |(_, focus)| *focus)
    }

    pub fn set_focus(&mut self, row: usize) {
        self.stack.last_mut().into_iter().for_each(|(_, focus)| *focus = row);
    }

    pub fn open(&mut self, page: Page) {
        self.stack.push((page, 0));
    }

    pub fn close(&mut self) {
        self.stack.clear();
        self.has_shown_results = false;
    }

    pub fn pauses(&self) -> bool {
        self.is_under(&Page::Pause)
    }

    fn is_under(&self, page: &Page) -> bool {
        self.stack.first().is_some_and(|(first, _)| first == page)
    }

    fn back(&mut self) {
        self.stack.pop_if(|(page, _)| !matches!(page, Page::Title | Page::Results));
    }

    pub(crate) fn return_after_failure(&mut self, mode: Mode) {
        self.title_race_failed |= mode == Mode::Attract;
        if self.stack.is_empty() {
            self.open(Page::Title);
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    let systems = (
        navigate,
        open_results.run_if(resource_exists::<Session>),
        cards::prepare,
        list_rows,
        race_behind_title,
    );
    app.init_resource::<Menu>()
        .init_resource::<Cards>()
        .add_systems(Update, systems.chain().in_set(Frame::Menu));
}

fn list_rows(world: &mut World) {
    let rows = match world.resource::<Menu>().page() {
        None => Vec::new(),
        Some(Page::Title) => races::title(),
        Some(Page::Setup(mode)) => races::setup(world, *mode),
        Some(Page::Garage) => races::garage(world),
        Some(Page::Pause) => races::pause(),
        Some(Page::Results) => races::results(),
        Some(Page::Settings) => options::settings(world.resource()),
        Some(Page::Bindings(device)) => options::bindings(world.resource(), *device),
        Some(Page::Folder(folder)) => folders::browse(folder),
        Some(Page::Found) => vec![Row::button("Continue", leave_race)],
    };
    let mut menu = world.resource_mut::<Menu>();
    let focus = menu.focus().min(rows.len().saturating_sub(1));
    menu.set_focus(focus);
    menu.rows = rows;
}

fn navigate(world: &mut World, mut cursor: Local<MessageCursor<Nav>>) {
    let steps: Vec<_> = cursor.read(world.resource()).copied().collect();
    let is_driving =
        world.get_resource::<Session>().is_some_and(|session| session.mode != Mode::Attract);
    if world.resource::<Menu>().page().is_none() {
        let was_lost = world.resource::<Pads>().was_lost;
        if was_lost {
            world.resource_mut::<Notices>().show("The gamepad was disconnected");
        }
        if is_driving && (was_lost || world.resource::<Actions>().began(Action::Pause)) {
            world.resource_mut::<Menu>().open(Page::Pause);
        }
        return;
    }
    for step in steps {
        list_rows(world);
        let mut menu = world.resource_mut::<Menu>();
        let (focus, count) = (menu.focus(), menu.rows.len());
        let Some(row) = menu.rows.get(focus).cloned() else { return };
        match step {
            Nav::Up => menu.set_focus((focus + count - 1) % count),
            Nav::Down => menu.set_focus((focus + 1) % count),
            Nav::Back => menu.back(),
            Nav::Left | Nav::Right | Nav::Accept => row.act(world, step),
        }
        world.resource_mut::<Sounds>().heard.cues.push(if step == Nav::Accept {
            Cue::MenuAccept
        } else {
            Cue::MenuMove
        });
    }
}

fn open_results(
    session: Res<Session>,
    race: Res<Race>,
    laps: Query<&Laps>,
    mut menu: ResMut<Menu>,
) {
    let deciding = if session.mode.has_player() { &session.cars[..1] } else { &session.cars };
    let is_over = laps
        .iter_many(deciding)
        .all(|laps| laps.finished.is_some_and(|time| race.time() > time + LAP_OF_HONOUR));
    if is_over && menu.page().is_none() && !std::mem::replace(&mut menu.has_shown_results, true) {
        menu.open(Page::Results);
    }
}

/// Ends any race, and goes to the title.
fn leave_race(world: &mut World) {
    podium_race::end(world);
    world.remove_resource::<Session>();
    world.remove_resource::<Loading>();
    world.insert_resource(Menu { stack: vec![(Page::Title, 0)], ..default() });
}

fn race_behind_title(world: &mut World) {
    let menu = world.resource::<Menu>();
    if menu.is_under(&Page::Title)
        && !menu.title_race_failed
        && !world.contains_resource::<Session>()
        && !world.contains_resource::<Loading>()
    {
        let plan = races::plan(world.resource::<Data>(), world.resource(), Mode::Attract);
        session::request(world, Mode::Attract, plan);
    }
}
