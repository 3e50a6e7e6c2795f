//! Which key, button or axis does what.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::control_names::{Lettering, control_label};

/// A control counts as pressed beyond this share of its travel.
const PRESSED: f32 = 0.6;

/// Keys, or anything else.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Device {
    /// Keys.
    Keyboard,
    /// A pad, a wheel or pedals.
    Pad,
}

/// Each kind of device has bindings of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DeviceKind {
    /// Keys.
    Keyboard,
    /// Sticks and triggers.
    #[strum(to_string = "Gamepad")]
    Pad,
    /// With any pedals that plug into it.
    Wheel,
    /// Pedals with a plug of their own. They share the wheel's bindings.
    Pedals,
}

impl From<Device> for DeviceKind {
    fn from(device: Device) -> Self {
        if device == Device::Keyboard { Self::Keyboard } else { Self::Pad }
    }
}

/// What a player can ask for.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "title_case")]
pub enum Action {
    /// Go.
    Throttle,
    /// Stop, and then reverse.
    Brake,
    /// Turn left.
    SteerLeft,
    /// Turn right.
    SteerRight,
    /// With the manual gearbox.
    GearUp,
    /// With the manual gearbox.
    GearDown,
    /// The next view.
    Camera,
    /// While it is held.
    LookBack,
    /// Back onto the road.
    Respawn,
    /// Open the menu.
    Pause,
    /// Open or close the lab.
    Lab,
    /// Watch the car behind.
    NextCar,
    /// Watch the car ahead.
    PreviousCar,
    /// Drive the watched car or hand it back, and in time attack start again.
    TakeOver,
    /// The next overlay.
    Overlays,
    /// Double the pace of a watched race.
    Faster,
    /// Halve it.
    Slower,
    /// Stop or start it.
    Freeze,
    /// Advance it by one step.
    SingleStep,
    /// Show what a frame costs.
    Statistics,
    /// Save a picture of the window.
    Screenshot,
}

/// A button or an axis. It reads 0 at `rest` and 1 at `full`, whichever is the greater.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PadBinding {
    /// gilrs's name for it, or a device's name and its code for it.
    pub control: String,
    /// Its value when it is left alone.
    pub rest: f32,
    /// Its value when it is pressed all the way.
    pub full: f32,
}

impl PadBinding {
    /// How far a value presses it, from 0 to 1.
    pub fn share(&self, value: f32) -> f32 {
        let share = (value - self.rest) / (self.full - self.rest);
        if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) }
    }

    /// As it is printed on the device.
    pub fn label(&self, lettering: Lettering) -> String {
        control_label(&self.control, self.rest, self.full, lettering)
    }

    /// Whether a value counts as a press.
    pub fn is_down(&self, value: f32) -> bool {
        self.share(value) > PRESSED
    }

    /// Whether it is one model's control, and no standard pad's.
    pub fn names_its_device(&self) -> bool {
        self.control.contains(' ')
    }

    /// Whether it is an axis of a pad's stick.
    pub fn is_on_stick(&self) -> bool {
        self.control.contains("Stick")
    }

    pub(crate) fn is_foreign_to_pads(&self) -> bool {
        self.names_its_device() || self.rest != 0.0
    }

    /// The two halves of a stick do not clash.
    pub fn clashes_with(&self, other: &Self) -> bool {
        self.control == other.control
            && (self.share(other.full) > 0.0
                || other.share(self.full) > 0.0
                || self.rest != other.rest)
    }
}

/// Only what the player has changed. Keys go by their place on the keyboard, under Bevy's names.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bindings {
    /// One key in place of the usual ones.
    pub keys: BTreeMap<Action, String>,
    /// For an action that has two: the one beside that in `keys`.
    pub second_keys: BTreeMap<Action, String>,
    /// One control in place of the usual one.
    pub pad: BTreeMap<Action, PadBinding>,
}

impl Action {
    /// How many keys it can have.
    pub fn key_slots(self) -> usize {
        self.usual().0.len()
    }

    pub(super) fn usual_on_pad(self) -> Option<PadBinding> {
        self.usual().1.map(|(control, full)| PadBinding {
            control: control.into(),
            rest: 0.0,
            full,
        })
    }

    /// The keys, and the pad's control with its value when it is fully pressed.
    fn usual(self) -> (&'static [&'static str], Option<(&'static str, f32)>) {
        let button = |name| Some((name, 1.0));
        match self {
            Self::Throttle => (&["ArrowUp", "KeyW"], button("RightTrigger2")),
            Self::Brake => (&["ArrowDown", "KeyS"], button("LeftTrigger2")),
            Self::SteerLeft => (&["ArrowLeft", "KeyA"], Some(("LeftStickX", -1.0))),
            Self::SteerRight => (&["ArrowRight", "KeyD"], Some(("LeftStickX", 1.0))),
            Self::GearUp => (&["KeyE"], button("RightTrigger")),
            Self::GearDown => (&["KeyQ"], button("LeftTrigger")),
            Self::Camera => (&["KeyC"], button("North")),
            Self::LookBack => (&["KeyB"], button("West")),
            Self::Respawn => (&["KeyR"], button("Select")),
            Self::Pause => (&["Escape"], button("Start")),
            Self::Lab => (&["KeyL"], None),
            Self::NextCar => (&["KeyN"], button("DPadRight")),
            Self::PreviousCar => (&["KeyV"], button("DPadLeft")),
            Self::TakeOver => (&["KeyT"], button("LeftThumb")),
            Self::Overlays => (&["KeyO"], button("RightThumb")),
            Self::Faster => (&["Equal"], button("DPadUp")),
            Self::Slower => (&["Minus"], button("DPadDown")),
            Self::Freeze => (&["KeyP"], button("East")),
            Self::SingleStep => (&["Period"], None),
            Self::Statistics => (&["F3"], None),
            Self::Screenshot => (&["F12"], None),
        }
    }
}

impl Bindings {
    /// The keys that work an action.
    pub fn keys(&self, action: Action) -> Vec<&str> {
        let own = [&self.keys, &self.second_keys].map(|keys| keys.get(&action).map(String::as_str));
        if own[0].is_some() { own.into_iter().flatten().collect() } else { action.usual().0.into() }
    }

    /// Puts a key in place of an action's first or second one, and keeps the other.
    pub fn bind_key(&mut self, action: Action, slot: usize, key: &str) {
        let mut keys = Vec::from_iter(self.keys(action).into_iter().map(String::from));
        match keys.get_mut(slot) {
            Some(old) => *old = key.into(),
            None => keys.push(key.into()),
        }
        for (stored, key) in [&mut self.keys, &mut self.second_keys].into_iter().zip(keys) {
            stored.insert(action, key);
        }
    }

    /// The control that works it.
    pub fn pad(&self, action: Action) -> Option<PadBinding> {
        self.pad.get(&action).cloned().or(action.usual_on_pad())
    }
}
