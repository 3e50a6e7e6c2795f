use bevy::prelude::*;
use podium_catalog::Location;

use super::row::Row;
use crate::app::screen::{Backdrop, Screen};
use crate::session;

struct Level {
    screen: Screen,
    focus: usize,
}

/// The screens that are open, one over the other. The top one is the [`Screen`] state.
#[derive(Resource, Default)]
pub struct Menu {
    /// Empty while racing.
    stack: Vec<Level>,
    /// Of the top screen.
    pub rows: Vec<Row>,
    pub(super) has_shown_results: bool,
    /// The track on which a race behind the menus was last asked for.
    pub(super) previewed: Option<Location>,
}

impl Menu {
    /// The top one.
    pub fn screen(&self) -> &Screen {
        self.stack.last().map_or(&Screen::Race, |level| &level.screen)
    }

    /// The number of the row that a press goes to.
    pub fn focus(&self) -> usize {
        self.stack.last().map_or(0, |level| level.focus)
    }

    /// The row that has it.
    pub(crate) fn focused(&self) -> Option<&Row> {
        self.rows.get(self.focus())
    }

    /// The number of the row at the top of the title's second column, which opens its second named group.
    pub(crate) fn second_column(&self) -> usize {
        let mut openers = (0..self.rows.len()).filter(|&row| self.rows[row].group.is_some());
        openers.nth(1).unwrap_or(self.rows.len())
    }

    /// Moves the focus.
    pub fn set_focus(&mut self, row: usize) {
        if let Some(level) = self.stack.last_mut() {
            level.focus = row;
        }
    }

    /// Opens a screen over the others.
    pub fn open(&mut self, screen: Screen) {
        match screen {
            Screen::Race => self.close(),
            screen => self.stack.push(Level { screen, focus: 0 }),
        }
    }

    /// Closes them all.
    pub fn close(&mut self) {
        self.stack.clear();
        self.has_shown_results = false;
        self.previewed = None;
    }

    /// Whether the race stands still behind it.
    pub fn pauses(&self) -> bool {
        self.backdrop() == Backdrop::PausedRace
    }

    pub(super) fn backdrop(&self) -> Backdrop {
        match self.stack.first().map(|level| &level.screen) {
            Some(Screen::Pause) => Backdrop::PausedRace,
            Some(Screen::Title) => Backdrop::Title,
            _ => Backdrop::Race,
        }
    }

    /// From the top down.
    pub(super) fn screens(&self) -> impl Iterator<Item = &Screen> {
        self.stack.iter().rev().map(|level| &level.screen)
    }

    pub(super) fn back(&mut self) {
        let is_alone = self.stack.len() == 1;
        self.stack.pop_if(|level| match level.screen {
            Screen::Title | Screen::Results => !is_alone,
            // A stray press must not close a game for everyone.
            Screen::Lobby => false,
            _ => true,
        });
    }
}

/// Ends any race, and goes to the title.
pub(super) fn leave_race(world: &mut World) {
    session::leave(world);
    world.insert_resource(Menu::default());
    world.resource_mut::<Menu>().open(Screen::Title);
}
