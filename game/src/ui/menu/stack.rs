use bevy::prelude::*;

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
    pub(super) title_race_failed: bool,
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
