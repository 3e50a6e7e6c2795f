//! What the game offered while it had one player and one menu, kept for programs that use it.
#![allow(deprecated)]

use std::collections::BTreeMap;
use std::path::PathBuf;

use bevy::prelude::*;
use strum::VariantArray;

use crate::mode::Mode;
use crate::screen::Screen;
use crate::store::{Action, Device, DeviceKind, Ghost, PadBinding, RecordKey};

/// A page of the menu.
#[deprecated(note = "use `Screen`")]
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub enum Page {
    Title,
    Setup(Mode),
    Garage,
    Settings,
    Bindings(Device),
    Folder(PathBuf),
    Found,
    Pause,
    Results,
}

impl From<Page> for Screen {
    fn from(page: Page) -> Self {
        match page {
            Page::Title => Self::Title,
            Page::Setup(mode) => Self::Setup(mode),
            Page::Garage => Self::Garage(None),
            Page::Settings => Self::Settings,
            Page::Bindings(device) => Self::Bindings(device.into()),
            Page::Folder(folder) => Self::Folder(folder),
            Page::Found => Self::Found,
            Page::Pause => Self::Pause,
            Page::Results => Self::Results,
        }
    }
}

impl Page {
    pub(crate) fn nearest(screen: &Screen) -> Self {
        match screen {
            Screen::Setup(mode) => Self::Setup(*mode),
            Screen::Garage(_) => Self::Garage,
            Screen::Settings => Self::Settings,
            Screen::Bindings(DeviceKind::Keyboard) => Self::Bindings(Device::Keyboard),
            Screen::Bindings(_) => Self::Bindings(Device::Pad),
            Screen::Folder(folder) => Self::Folder(folder.clone()),
            Screen::Found => Self::Found,
            Screen::Pause => Self::Pause,
            Screen::Results | Screen::Table => Self::Results,
            _ => Self::Title,
        }
    }
}

/// What the first player asks for in this frame.
#[deprecated(note = "each player has `Inputs`")]
#[derive(Resource, Default)]
pub struct Actions {
    /// For each action its value, whether a key is held, and whether it began.
    pub(crate) states: [(f32, bool, bool); Action::VARIANTS.len()],
}

#[allow(missing_docs)]
impl Actions {
    pub fn value(&self, action: Action) -> f32 {
        self.states[action as usize].0
    }

    pub fn key(&self, action: Action) -> bool {
        self.states[action as usize].1
    }

    pub fn began(&self, action: Action) -> bool {
        self.states[action as usize].2
    }

    pub fn axis(&self, negative: Action, positive: Action) -> f32 {
        self.value(positive) - self.value(negative)
    }
}

/// All pads as one.
#[deprecated(note = "each player has `Inputs`")]
#[derive(Resource, Default)]
#[allow(missing_docs)]
pub struct Pads {
    pub(crate) values: BTreeMap<(usize, String), f32>,
    pub(crate) moves: Vec<(String, Option<f32>, f32)>,
    pub active: Option<usize>,
    pub was_lost: bool,
}

#[allow(missing_docs)]
impl Pads {
    pub fn share(&self, binding: &PadBinding) -> f32 {
        let values = self.values.iter().filter(|((_, control), _)| *control == binding.control);
        values.map(|(_, &value)| binding.share(value)).fold(0.0, f32::max)
    }

    pub fn was_pressed(&self, binding: &PadBinding) -> bool {
        self.moves.iter().any(|(control, before, after)| {
            *control == binding.control
                && binding.is_down(*after)
                && !before.is_some_and(|before| binding.is_down(before))
        })
    }
}

/// How hard the first player's pad shakes.
#[deprecated(note = "each player has `Shaking`")]
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Rumble {
    pub strong: f32,
    pub weak: f32,
}

/// The first player's records.
#[deprecated(note = "each player has a `Stopwatch`")]
#[derive(Resource)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Timekeeper {
    pub key: RecordKey,
    pub ghost: Option<Ghost>,
    pub gap: Option<f32>,
    pub set_lap_record: bool,
    pub set_race_record: bool,
    pub lap_counts: bool,
}
