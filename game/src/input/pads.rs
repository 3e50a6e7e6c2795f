//! The state of every pad, wheel and set of pedals, whatever reports it.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{Nav, PadBinding};
use crate::menu::Menu;

/// A held direction repeats after this long, and then this often, in seconds.
const REPEAT_DELAY: f32 = 0.4;
const REPEAT_INTERVAL: f32 = 0.1;
const PRESSED: f32 = 0.6;

const NAVIGATION: [(&str, f32, Nav); 11] = [
    ("DPadUp", 1.0, Nav::Up),
    ("DPadDown", 1.0, Nav::Down),
    ("DPadLeft", 1.0, Nav::Left),
    ("DPadRight", 1.0, Nav::Right),
    ("LeftStickY", 1.0, Nav::Up),
    ("LeftStickY", -1.0, Nav::Down),
    ("LeftStickX", -1.0, Nav::Left),
    ("LeftStickX", 1.0, Nav::Right),
    ("South", 1.0, Nav::Accept),
    ("Start", 1.0, Nav::Accept),
    ("East", 1.0, Nav::Back),
];

/// Controls go by gilrs's names on a pad, and by device and code on anything else.
#[derive(Message, Debug, Clone, PartialEq)]
pub enum PadEvent {
    Connected {
        pad: usize,
        name: String,
    },
    Disconnected {
        pad: usize,
    },
    /// From 0 to 1.
    Button {
        pad: usize,
        control: String,
        value: f32,
    },
    /// From −1 to 1.
    Axis {
        pad: usize,
        control: String,
        value: f32,
    },
}

#[derive(Resource, Default)]
pub struct Pads {
    /// By pad and control. One that has not reported yet is at rest.
    values: BTreeMap<(usize, String), f32>,
    /// This frame's changes: the control, and its value before and after.
    moves: Vec<(String, Option<f32>, f32)>,
    /// The pad that was last used.
    pub active: Option<usize>,
    /// Whether it was unplugged in this frame.
    pub was_lost: bool,
    until_repeat: f32,
}

impl Pads {
    /// The furthest that any pad presses it.
    pub fn share(&self, binding: &PadBinding) -> f32 {
        self.values
            .iter()
            .filter(|((_, control), _)| *control == binding.control)
            .map(|(_, &value)| binding.share(value))
            .fold(0.0, f32::max)
    }

    pub fn was_pressed(&self, binding: &PadBinding) -> bool {
        let is_down = |value: f32| binding.share(value) > PRESSED;
        self.moves.iter().any(|(control, before, after)| {
            *control == binding.control && is_down(*after) && !before.is_some_and(is_down)
        })
    }

    pub(super) fn moves(&self) -> &[(String, Option<f32>, f32)] {
        &self.moves
    }

    fn set(&mut self, pad: usize, control: &str, value: f32, usual: Option<f32>) {
        let before = self.values.insert((pad, control.into()), value).or(usual);
        if value.abs() > 0.5 {
            self.active = Some(pad);
        }
        self.moves.push((control.into(), before, value));
    }
}

pub(super) fn follow(
    mut events: MessageReader<PadEvent>,
    mut pads: ResMut<Pads>,
    time: Res<Time<Real>>,
    menu: Res<Menu>,
    mut steps: MessageWriter<Nav>,
    mut notices: ResMut<crate::session::Notices>,
) {
    pads.moves.clear();
    pads.was_lost = false;
    for event in events.read() {
        match event {
            PadEvent::Connected { name, .. } => notices.show(format!("{name} is connected")),
            PadEvent::Disconnected { pad } => {
                pads.values.retain(|(owner, _), _| owner != pad);
                pads.was_lost |= pads.active.take_if(|active| active == pad).is_some();
            }
            PadEvent::Button { pad, control, value } => pads.set(*pad, control, *value, Some(0.0)),
            PadEvent::Axis { pad, control, value } => {
                pads.set(*pad, control, *value, control.contains("Stick").then_some(0.0))
            }
        }
    }
    // A stick that is still held from the race does not repeat.
    pads.until_repeat =
        if menu.page().is_some() { pads.until_repeat - time.delta_secs() } else { f32::INFINITY };
    for (control, full, step) in NAVIGATION {
        let binding = PadBinding { control: control.into(), rest: 0.0, full };
        let repeats = !matches!(step, Nav::Accept | Nav::Back);
        if pads.was_pressed(&binding) {
            pads.until_repeat = if repeats { REPEAT_DELAY } else { f32::INFINITY };
            steps.write(step);
        } else if repeats && pads.until_repeat < 0.0 && pads.share(&binding) > PRESSED {
            pads.until_repeat = REPEAT_INTERVAL;
            steps.write(step);
        }
    }
}
