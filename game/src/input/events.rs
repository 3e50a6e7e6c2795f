//! What devices report, whatever reads them.

use bevy::prelude::*;
use podium_storage::{DeviceKind, Lettering};

/// A control goes by gilrs's name for it on a pad, and on anything else by its device and code too.
#[derive(Message, Debug, Clone, PartialEq)]
pub enum PadEvent {
    /// A device was plugged in.
    Connected {
        /// Its number, which it keeps when it comes back.
        pad: usize,
        /// As it calls itself.
        name: String,
    },
    /// A device was unplugged.
    Disconnected {
        /// Its number.
        pad: usize,
    },
    /// A button or a trigger moved.
    Button {
        /// The device's number.
        pad: usize,
        /// Which.
        control: String,
        /// From 0 to 1.
        value: f32,
    },
    /// A stick, a wheel or a pedal moved.
    Axis {
        /// The device's number.
        pad: usize,
        /// Which.
        control: String,
        /// From −1 to 1.
        value: f32,
    },
}

/// Says what a device is. One that reports without this is taken for a pad.
#[derive(Message, Debug, Clone, PartialEq)]
pub struct DeviceFound {
    pub(super) pad: usize,
    pub(super) name: String,
    pub(super) kind: DeviceKind,
    pub(super) lettering: Lettering,
    /// Only where `kind` is a guess.
    pub(super) model: Option<String>,
}

impl DeviceFound {
    /// Of the device with this number.
    pub fn new(pad: usize, name: &str, kind: DeviceKind) -> Self {
        let lettering = if kind == DeviceKind::Pad { Lettering::Xbox } else { Lettering::Numbers };
        Self { pad, name: name.into(), kind, lettering, model: None }
    }

    /// The same, where its kind is only a guess, which Set up may overrule for all of its `model`.
    pub fn guessed(self, model: &str) -> Self {
        Self { model: Some(model.into()), ..self }
    }
}
