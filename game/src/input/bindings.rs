//! Which key, button or axis does what.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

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
    Throttle,
    Brake,
    SteerLeft,
    SteerRight,
    GearUp,
    GearDown,
    Camera,
    LookBack,
    Respawn,
    Pause,
    Lab,
    NextCar,
    PreviousCar,
    TakeOver,
    Overlays,
    Faster,
    Slower,
    Freeze,
    SingleStep,
    Statistics,
}

/// A button or an axis. It reads 0 at `rest` and 1 at `full`, whichever is the greater.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PadBinding {
    pub control: String,
    pub rest: f32,
    pub full: f32,
}

impl PadBinding {
    pub fn share(&self, value: f32) -> f32 {
        let share = (value - self.rest) / (self.full - self.rest);
        if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) }
    }

    /// The two halves of a stick do not clash.
    fn clashes_with(&self, other: &Self) -> bool {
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
    pub keys: BTreeMap<Action, String>,
    pub pad: BTreeMap<Action, PadBinding>,
}

impl Action {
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
        }
    }
}

impl Bindings {
    pub fn keys(&self, action: Action) -> Vec<&str> {
        self.keys.get(&action).map_or(action.usual().0.into(), |key| vec![key])
    }

    pub fn pad(&self, action: Action) -> Option<PadBinding> {
        self.pad.get(&action).cloned().or(action.usual().1.map(|(control, full)| PadBinding {
            control: control.into(),
            rest: 0.0,
            full,
        }))
    }

    /// As it is written on the key.
    pub fn key_label(&self, action: Action) -> String {
        let label = |key: &str| match key {
            "Equal" => "=".into(),
            "Minus" => "-".into(),
            "Period" => ".".into(),
            _ => ["Key", "Arrow", "Digit"]
                .iter()
                .find_map(|prefix| key.strip_prefix(prefix))
                .unwrap_or(key)
                .to_owned(),
        };
        self.keys(action).into_iter().map(label).collect::<Vec<_>>().join(" / ")
    }

    pub fn pad_label(&self, action: Action) -> String {
        let Some(PadBinding { control, rest, full }) = self.pad(action) else { return "-".into() };
        let name = match control.as_str() {
            "LeftStickX" => return format!("Stick {}", if full < rest { "left" } else { "right" }),
            "LeftThumb" => "Left stick click",
            "RightThumb" => "Right stick click",
            "South" => "A",
            "East" => "B",
            "West" => "X",
            "North" => "Y",
            "LeftTrigger" => "LB",
            "RightTrigger" => "RB",
            "LeftTrigger2" => "LT",
            "RightTrigger2" => "RT",
            other => other,
        };
        format!("{name}{}", if full < rest { " -" } else { "" })
    }

    /// Another action on the same key.
    pub fn key_conflict(&self, action: Action) -> Option<Action> {
        Action::VARIANTS.iter().copied().find(|&other| {
            other != action && self.keys(other).iter().any(|key| self.keys(action).contains(key))
        })
    }

    pub fn pad_conflict(&self, action: Action) -> Option<Action> {
        let own = self.pad(action)?;
        Action::VARIANTS.iter().copied().find(|&other| {
            other != action && self.pad(other).is_some_and(|binding| binding.clashes_with(&own))
        })
    }
}
