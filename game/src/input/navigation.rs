//! Steps through a menu. These keys and buttons are fixed, so that no binding can lock a player out.

use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use podium_storage::{Action, DeviceKind, PadBinding, Settings};

use super::claims::{Claim, KeySet};
use super::devices::{Devices, Plugged};
use crate::app::screen::Screen;

/// A held direction repeats after this long, and then this often, in seconds.
const REPEAT_DELAY: f32 = 0.4;
const REPEAT_INTERVAL: f32 = 0.1;

const BUTTONS: [(&str, Nav); 7] = [
    ("DPadUp", Nav::Up),
    ("DPadDown", Nav::Down),
    ("DPadLeft", Nav::Left),
    ("DPadRight", Nav::Right),
    ("South", Nav::Accept),
    ("Start", Nav::Accept),
    ("East", Nav::Back),
];
const STICK: [(&str, f32, Nav); 4] = [
    ("LeftStickY", 1.0, Nav::Up),
    ("LeftStickY", -1.0, Nav::Down),
    ("LeftStickX", -1.0, Nav::Left),
    ("LeftStickX", 1.0, Nav::Right),
];

/// A step through a menu.
#[derive(Message, Debug, Clone, Copy, PartialEq, Eq)]
pub enum Nav {
    /// To the row above.
    Up,
    /// To the row below.
    Down,
    /// To a row's value before.
    Left,
    /// To its next value.
    Right,
    /// Into a row.
    Accept,
    /// Out of a screen.
    Back,
}

/// A step by a pad's buttons during a race, which is for the lab's panel.
#[derive(Message, Debug, Clone, Copy)]
pub struct PadStep(pub Nav);

/// A letter, or `None` to erase one.
#[derive(Message, Debug, Clone, Copy)]
pub struct Typed(pub Option<char>);

/// A press by someone who has not joined the split screen yet.
#[derive(Message, Debug, Clone, Copy)]
pub struct Joining(pub Claim);

/// What the menu is waiting for, besides steps.
#[derive(Resource, Default)]
pub struct Listening {
    pub for_text: bool,
    /// Those who have joined, while more may.
    pub for_players: Option<Vec<Claim>>,
}

impl Listening {
    fn is_newcomer(&self, claim: Claim) -> bool {
        self.for_players.as_ref().is_some_and(|joined| !joined.contains(&claim))
    }
}

/// A control that is held, with the seconds until it repeats.
pub(super) struct Held {
    pad: usize,
    binding: PadBinding,
    step: Nav,
    is_in_race: bool,
    seconds: f32,
}

fn steps_of(device: &Plugged, screen: &Screen, settings: &Settings) -> Vec<(PadBinding, Nav)> {
    let binding = |control: &str, full| PadBinding { control: control.into(), rest: 0.0, full };
    let mut steps: Vec<_> =
        BUTTONS.iter().map(|&(control, step)| (binding(control, 1.0), step)).collect();
    match (device.kind, screen) {
        (DeviceKind::Pedals, _) => steps.clear(),
        (_, Screen::Race) => steps.retain(|(binding, _)| binding.control != "Start"),
        (DeviceKind::Pad, _) => {
            steps.extend(STICK.map(|(control, full, step)| (binding(control, full), step)))
        }
        // A wheel's axes are left out, as one of them may be a pedal at rest. Not all wheels have a D-pad.
        _ => {
            for (action, step) in [
                (Action::GearDown, Nav::Up),
                (Action::GearUp, Nav::Down),
                (Action::Pause, Nav::Accept),
            ] {
                steps.extend(
                    settings
                        .bindings_of(device.kind, action)
                        .into_iter()
                        .map(|binding| (binding, step)),
                );
            }
        }
    }
    steps
}

pub(super) fn by_devices(
    devices: Res<Devices>,
    screen: Res<State<Screen>>,
    listening: Res<Listening>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut menu_steps: MessageWriter<Nav>,
    mut race_steps: MessageWriter<PadStep>,
    mut joining: MessageWriter<Joining>,
    mut held: Local<Option<Held>>,
) {
    let (is_in_race, mut steps) = (**screen == Screen::Race, Vec::new());
    for device in &devices.plugged {
        let offered = steps_of(device, &screen, &settings);
        let mut last_code_stepped = false;
        for moved in devices.moves.iter().filter(|moved| moved.pad == device.pad) {
            // A wheel's button reports under its code and then under its name, and is one press.
            let is_echo = std::mem::take(&mut last_code_stepped) && !moved.control.contains(' ');
            let Some((binding, step)) =
                offered.iter().find(|(binding, _)| moved.presses(binding)).filter(|_| !is_echo)
            else {
                continue;
            };
            last_code_stepped = binding.names_its_device();
            if *step == Nav::Accept && listening.is_newcomer(Claim::Device(device.pad)) {
                joining.write(Joining(Claim::Device(device.pad)));
                continue;
            }
            steps.push(*step);
            let repeats = !matches!(step, Nav::Accept | Nav::Back) && moved.before.is_some();
            *held = repeats.then(|| Held {
                pad: device.pad,
                binding: binding.clone(),
                step: *step,
                is_in_race,
                seconds: REPEAT_DELAY,
            });
        }
    }
    // A stick that is still held from the race does not repeat.
    held.take_if(|held| {
        let value =
            devices.get(held.pad).and_then(|device| device.values.get(&held.binding.control));
        held.is_in_race != is_in_race || !value.is_some_and(|&value| held.binding.is_down(value))
    });
    if let Some(held) = held.as_mut().filter(|_| steps.is_empty()) {
        held.seconds -= time.delta_secs().min(REPEAT_INTERVAL);
        if held.seconds <= 0.0 {
            held.seconds = REPEAT_INTERVAL;
            steps.push(held.step);
        }
    }
    if is_in_race {
        race_steps.write_batch(steps.into_iter().map(PadStep));
    } else {
        menu_steps.write_batch(steps);
    }
}

pub(super) fn by_keys(
    mut keys: MessageReader<KeyboardInput>,
    screen: Res<State<Screen>>,
    listening: Res<Listening>,
    mut steps: MessageWriter<Nav>,
    mut typed: MessageWriter<Typed>,
    mut joining: MessageWriter<Joining>,
    mut may_repeat: Local<bool>,
) {
    for key in keys.read().filter(|key| key.state.is_pressed()) {
        // The throttle, held over the finish line, must not run through the results' rows.
        *may_repeat = **screen != Screen::Race && (*may_repeat || !key.repeat);
        let letter = key
            .text
            .as_ref()
            .and_then(|text| text.chars().next())
            .filter(|letter| !letter.is_control());
        let set = match key.key_code {
            KeyCode::Enter | KeyCode::NumpadEnter => Some(KeySet::Arrows),
            KeyCode::KeyW => Some(KeySet::Letters),
            _ => None,
        };
        if !*may_repeat {
            continue;
        }
        if let Some(claim) =
            set.map(Claim::Keys).filter(|&claim| !key.repeat && listening.is_newcomer(claim))
        {
            joining.write(Joining(claim));
        } else if listening.for_text && (letter.is_some() || key.key_code == KeyCode::Backspace) {
            typed.write(Typed(letter));
        } else {
            steps.write(match key.key_code {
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
}
