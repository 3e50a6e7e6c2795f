//! The keyboard and pads as actions, and as steps through a menu.

mod bindings;
mod capture;
mod hardware;
mod pads;
mod rumble;

use bevy::input::InputSystems;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use bevy_egui::input::EguiWantsInput;
use strum::VariantArray;

pub use bindings::{Action, Bindings, PadBinding};
pub use capture::{Capture, Device};
pub(crate) use hardware::plugin as hardware_plugin;
pub use pads::{PadEvent, Pads};
pub use rumble::Rumble;

use crate::menu::Menu;
use crate::store::Settings;

const ACTIONS: usize = Action::VARIANTS.len();

/// A step through a menu. These keys and buttons are fixed, so that no binding can lock a player out.
#[derive(Message, Debug, Clone, Copy, PartialEq, Eq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Accept,
    Back,
}

/// What the player asks for in this frame.
#[derive(Resource, Default)]
pub struct Actions {
    keys: [bool; ACTIONS],
    pad: [f32; ACTIONS],
    began: [bool; ACTIONS],
}

impl Actions {
    /// From 0 to 1.
    pub fn value(&self, action: Action) -> f32 {
        self.pad[action as usize].max(self.key(action).into())
    }

    pub fn key(&self, action: Action) -> bool {
        self.keys[action as usize]
    }

    pub fn began(&self, action: Action) -> bool {
        self.began[action as usize]
    }

    /// From −1 to 1.
    pub fn axis(&self, negative: Action, positive: Action) -> f32 {
        self.value(positive) - self.value(negative)
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<PadEvent>()
        .add_message::<Nav>()
        .init_resource::<Pads>()
        .init_resource::<Actions>()
        .add_plugins(rumble::plugin)
        .add_systems(
            PreUpdate,
            (pads::follow, read_actions, navigate_by_keys, capture::capture)
                .chain()
                .after(InputSystems),
        );
}

fn key_name(key: KeyCode) -> String {
    format!("{key:?}")
}

fn read_actions(
    keys: Res<ButtonInput<KeyCode>>,
    pads: Res<Pads>,
    settings: Res<Settings>,
    egui: Option<Res<EguiWantsInput>>,
    mut actions: ResMut<Actions>,
) {
    let is_typing = egui.is_some_and(|egui| egui.wants_keyboard_input());
    let names = |keys: &mut dyn Iterator<Item = &KeyCode>| -> Vec<_> {
        keys.filter(|_| !is_typing).copied().map(key_name).collect()
    };
    let (held, struck) = (names(&mut keys.get_pressed()), names(&mut keys.get_just_pressed()));
    let dead_zone = f32::from(settings.dead_zone.min(90)) / 100.0;
    for (index, &action) in Action::VARIANTS.iter().enumerate() {
        let (bound, binding) = (settings.bindings.keys(action), settings.bindings.pad(action));
        let among = |names: &[String]| names.iter().any(|name| bound.contains(&name.as_str()));
        let pressed = binding.as_ref().map_or(0.0, |binding| pads.share(binding));
        let is_steering = matches!(action, Action::SteerLeft | Action::SteerRight);
        let exponent = if is_steering { f32::from(settings.response.max(50)) / 100.0 } else { 1.0 };
        // A pedal needs less, and half of its travel should be about half throttle.
        let dead_zone = if is_steering { dead_zone } else { dead_zone / 3.0 };
        actions.pad[index] = ((pressed - dead_zone) / (1.0 - dead_zone)).max(0.0).powf(exponent);
        // A tap that is over within one frame still counts for that frame.
        actions.keys[index] = among(&held) || among(&struck);
        actions.began[index] =
            among(&struck) || binding.is_some_and(|binding| pads.was_pressed(&binding));
    }
}

fn navigate_by_keys(
    mut keys: MessageReader<KeyboardInput>,
    mut steps: MessageWriter<Nav>,
    menu: Res<Menu>,
    mut may_repeat: Local<bool>,
) {
    for key in keys.read().filter(|key| key.state.is_pressed()) {
        // The throttle, held over the finish line, must not run through the results' rows.
        *may_repeat = menu.page().is_some() && (*may_repeat || !key.repeat);
        steps.write(match key.key_code {
            _ if key.repeat && !*may_repeat => continue,
            KeyCode::ArrowUp => Nav::Up,
            KeyCode::ArrowDown => Nav::Down,
            KeyCode::ArrowLeft => Nav::Left,
            KeyCode::ArrowRight => Nav::Right,
            _ if key.repeat => continue,
            KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space => Nav::Accept,
            KeyCode::Escape | KeyCode::Backspace => Nav::Back,
            _ => continue,
        });
    }
}
