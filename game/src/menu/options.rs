//! The pages of settings and bindings.

use strum::VariantArray;

use super::{Page, Row};
use crate::input::{Action, Capture, Device};
use crate::store::Settings;

pub(super) fn settings(settings: &Settings) -> Vec<Row> {
    vec![
        Row::switch("Display", ["window", "full screen"], settings, |settings| {
            &mut settings.fullscreen
        }),
        Row::switch("Vsync", ["off", "on"], settings, |settings| &mut settings.vsync),
        Row::slider("Field of view", 40..=90, 5, settings, |settings| &mut settings.field_of_view),
        Row::switch("Textures", ["smooth", "sharp"], settings, |settings| {
            &mut settings.sharp_textures
        }),
        Row::slider("Detail", 0..=3, 1, settings, |settings| &mut settings.detail),
        Row::slider("Effects volume", 0..=100, 10, settings, |settings| {
            &mut settings.effects_volume
        }),
        Row::slider("Music volume", 0..=100, 10, settings, |settings| &mut settings.music_volume),
        Row::switch("Speed in", ["km/h", "mph"], settings, |settings| &mut settings.miles),
        Row::link("Keyboard", Page::Bindings(Device::Keyboard)),
        Row::link("Gamepad", Page::Bindings(Device::Pad)),
        Row::back(),
    ]
}

pub(super) fn bindings(settings: &Settings, device: Device) -> Vec<Row> {
    let bindings = &settings.bindings;
    let binding = |&action: &Action| {
        let (label, conflict) = match device {
            Device::Keyboard => (bindings.key_label(action), bindings.key_conflict(action)),
            Device::Pad => (bindings.pad_label(action), bindings.pad_conflict(action)),
        };
        Row::button(action.to_string(), move |world| {
            world.insert_resource(Capture::new(action, device))
        })
        .with_value(label, conflict.map(|other| format!("also {other}")))
    };
    let feel = [
        Row::slider("Dead zone", 0..=40, 2, settings, |settings| &mut settings.dead_zone),
        Row::slider("Steering curve", 50..=250, 10, settings, |settings| &mut settings.response),
        Row::slider("Rumble", 0..=100, 10, settings, |settings| &mut settings.rumble),
    ];
    let reset = Row::button("Reset bindings", move |world| {
        let bindings = &mut world.resource_mut::<Settings>().into_inner().bindings;
        if device == Device::Pad { bindings.pad.clear() } else { bindings.keys.clear() }
    });
    feel.into_iter()
        .filter(|_| device == Device::Pad)
        .chain(Action::VARIANTS.iter().map(binding))
        .chain([reset, Row::back()])
        .collect()
}
