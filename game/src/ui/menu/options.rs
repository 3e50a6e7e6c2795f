//! The screens of settings and bindings.

use bevy::prelude::*;
use podium_storage::{Lettering, Settings, key_label};
use strum::VariantArray;

use super::players;
use super::row::{Row, turned};
use crate::app::screen::Screen;
use crate::input::{Action, Capture, Device, DeviceKind, Devices};

pub(super) fn settings(world: &World) -> Vec<Row> {
    let now = world.resource::<Settings>();
    let controls = |kind: DeviceKind, help: &str| {
        Row::link(kind.to_string(), Screen::Bindings(kind)).with_help(help)
    };
    vec![
        Row::switch("Display", ["window", "full screen"], now, |settings| &mut settings.fullscreen)
            .with_help("Full screen keeps the desktop's resolution."),
        Row::switch("Vsync", ["off", "on"], now, |settings| &mut settings.vsync)
            .with_help("On stops tearing. Off answers the controls a little sooner."),
        Row::slider("Field of view", 40..=90, 5, now, |settings| &mut settings.field_of_view)
            .with_help("In degrees, from top to bottom. Wider feels faster."),
        Row::slider("Camera motion", 0..=100, 10, now, |settings| &mut settings.camera_motion)
            .with_help("How much the view pulls back, widens and streaks at speed. At 0 there is no flyover."),
        Row::switch("Mirror", ["off", "on"], now, |settings| &mut settings.rear_view)
            .with_help("The rear view in a race. It needs a detail of 2 or 3."),
        Row::one_of("Way arrow", now, |settings| &mut settings.way_arrow)
            .with_help("Points the way before a fork and when you are lost, or all the time."),
        Row::switch("Textures", ["smooth", "sharp"], now, |settings| &mut settings.sharp_textures)
            .with_help("Sharp keeps the pixels square, as POD drew them without a 3D card."),
        Row::slider("Detail", 0..=3, 1, now, |settings| &mut settings.detail).with_help(
            "On a lower one, more scenery is in plain colours. Below 2 there are no reflections, glows or headlights.",
        ),
        smooth_edges(world),
        Row::switch("Sounds", ["POD's", "Podium's"], world.resource::<Settings>(), |settings| {
            &mut settings.synthesized_sounds
        })
        .with_help("POD's come from your copy. Any that it lacks are Podium's."),
        Row::slider("Effects volume", 0..=100, 10, now, |settings| &mut settings.effects_volume)
            .with_help("Engines, tyres and crashes."),
        Row::slider("Music volume", 0..=100, 10, now, |settings| &mut settings.music_volume)
            .with_help("The music comes from your copy of POD."),
        Row::switch("Speed in", ["km/h", "mph"], now, |settings| &mut settings.miles)
            .with_help("On the dial and in the garage."),
        players::name(world, None),
        controls(DeviceKind::Keyboard, "Which key does what."),
        controls(DeviceKind::Pad, "Its buttons, its steering and its rumble."),
        controls(DeviceKind::Wheel, "Set up a wheel and its pedals."),
        Row::back("Back"),
    ]
}

fn smooth_edges(world: &World) -> Row {
    const CHOICES: [(Option<bool>, &str); 3] =
        [(None, "automatic"), (Some(true), "on"), (Some(false), "off")];
    let now = world.resource::<Settings>().multisampling;
    let at = CHOICES.iter().position(|(choice, _)| *choice == now).unwrap_or(0);
    let change = move |settings: &mut Settings, step| {
        settings.multisampling = CHOICES[turned(at, step, CHOICES.len())].0
    };
    Row::choice("Smooth edges", CHOICES[at].1, change)
        .with_help("Four samples a pixel. Automatic is on with a graphics card, and off without.")
}

fn feel(world: &World, kind: DeviceKind) -> Vec<Row> {
    let now = world.resource::<Settings>();
    match kind {
        DeviceKind::Keyboard => Vec::new(),
        DeviceKind::Pad => vec![
            Row::slider("Dead zone", 0..=40, 2, now, |settings| &mut settings.dead_zone).with_help(
                "The percent of the stick's travel that does nothing. Raise it if the car drifts.",
            ),
            Row::slider("Steering curve", 50..=250, 10, now, |settings| &mut settings.response)
                .with_help("Above 100, the stick is gentler near its middle."),
            Row::slider("Rumble", 0..=100, 10, now, |settings| &mut settings.rumble)
                .with_help("How hard hits and slides shake the pad."),
        ],
        _ => vec![
            Row::button("Set up", |world| world.insert_resource(Capture::wheel()))
                .with_help("Binds the wheel, the pedals and the paddles, one after the other."),
            Row::slider("Dead zone", 0..=10, 1, now, |settings| &mut settings.wheel.dead_zone)
                .with_help("The percent of the wheel's travel that does nothing."),
            Row::slider("Lock", 15..=100, 5, now, |settings| &mut settings.wheel.lock).with_help(
                "The percent of the wheel's travel that steers all the way. Lower is quicker.",
            ),
        ],
    }
}

/// What works an action, and another action that it works too.
fn binding(world: &World, kind: DeviceKind, action: Action) -> (String, Option<Action>) {
    let shared = &world.resource::<Settings>().bindings;
    let chief = |action| match kind {
        DeviceKind::Pad => shared.pad(action),
        _ => world.resource::<Settings>().bindings_of(kind, action).into_iter().next(),
    };
    let Some(own) = chief(action) else { return ("-".into(), None) };
    let plugged = world.resource::<Devices>().plugged.iter().find(|device| device.kind == kind);
    let usual = if kind == DeviceKind::Pad { Lettering::Xbox } else { Lettering::Numbers };
    let label = own.label(plugged.map_or(usual, |device| device.lettering));
    let clashes = |&other: &Action| {
        other != action && chief(other).is_some_and(|binding| binding.clashes_with(&own))
    };
    (label, Action::VARIANTS.iter().copied().find(clashes))
}

/// One for each key that an action can have.
fn keys(world: &World, action: Action) -> impl Iterator<Item = Row> {
    let bindings = &world.resource::<Settings>().bindings;
    (0..action.key_slots()).map(move |slot| {
        let label = format!("{action}{}", if slot == 0 { "" } else { ", or" });
        let key = bindings.keys(action).get(slot).copied();
        let shares_it = |other: &&Action| {
            **other != action && key.is_some_and(|key| bindings.keys(**other).contains(&key))
        };
        Row::button(label, move |world| world.insert_resource(Capture::key(action, slot)))
            .with_value(key.map_or("-".into(), key_label))
            .with_warning(
                Action::VARIANTS.iter().find(shares_it).map(|other| format!("also {other}")),
            )
    })
}

pub(super) fn bindings(world: &World, kind: DeviceKind) -> Vec<Row> {
    let mut rows = feel(world, kind);
    for &action in Action::VARIANTS {
        if kind == DeviceKind::Keyboard {
            rows.extend(keys(world, action));
            continue;
        }
        let (label, conflict) = binding(world, kind, action);
        let (owner, control) = label.rsplit_once(": ").unwrap_or(("", &label));
        let row = Row::button(action.to_string(), move |world| {
            world.insert_resource(Capture::new(action, Device::Pad))
        });
        rows.push(
            row.with_value(control)
                .with_help(owner)
                .with_warning(conflict.map(|other| format!("also {other}"))),
        );
    }
    let reset = Row::button("Reset bindings", move |world| match kind {
        DeviceKind::Keyboard => {
            let bindings = &mut world.resource_mut::<Settings>().bindings;
            bindings.keys.clear();
            bindings.second_keys.clear();
        }
        DeviceKind::Pad => world.resource_mut::<Settings>().bindings.pad.clear(),
        _ => {
            let wheel = &mut world.resource_mut::<Settings>().wheel;
            wheel.bindings.clear();
            wheel.devices.clear();
        }
    });
    rows.extend([reset, Row::back("Back")]);
    rows
}
