//! Beside a menu's rows: who has joined, what a device is doing, and what is being bound.

use bevy::prelude::{Res, Result, State};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align2, Rect, pos2, vec2};
use podium_storage::Settings;

use super::rows::beside_rows;
use crate::app::screen::Screen;
use crate::input::{self, Action, Capture, Claim, Device, DeviceKind, Devices, KeySet};
use crate::session::Request;
use crate::ui::menu::JoinedPlayers;
use crate::ui::theme::{AMBER, Brush, GREEN, GREY, INK, PLATE, RED, SEAT_COLOURS, WHITE, rect};

pub fn draw(
    mut contexts: EguiContexts,
    screen: Res<State<Screen>>,
    (devices, party, capture): (Res<Devices>, Res<JoinedPlayers>, Option<Res<Capture>>),
    settings: Res<Settings>,
) -> Result {
    let brush = Brush::new(contexts.ctx_mut()?);
    let room = beside_rows(&screen, brush.screen).with_min_y(156.0);
    let room = room.with_max_x(room.right().min(room.left() + 560.0));
    match **screen {
        Screen::Players => seats(&brush, room, &party, &devices, &settings),
        Screen::Bindings(kind) if kind != DeviceKind::Keyboard => {
            let is_shown =
                |other: DeviceKind| (other == DeviceKind::Pad) == (kind == DeviceKind::Pad);
            let plugged: Vec<_> =
                devices.plugged.iter().filter(|device| is_shown(device.kind)).collect();
            let value = |action: Action| {
                let bound = plugged.iter().flat_map(|device| {
                    let bindings = settings.bindings_of(device.kind, action).into_iter();
                    bindings.map(|binding| {
                        input::response(device.share(&binding), action, device.kind, &settings)
                    })
                });
                bound.fold(0.0, f32::max)
            };
            let names: Vec<_> = plugged.iter().map(|device| device.name.as_str()).collect();
            bars(&brush, room, &names, value);
        }
        _ => {}
    }
    if let Some(capture) = capture {
        brush.paragraph(
            room.center() + vec2(0.0, 60.0),
            Align2::CENTER_CENTER,
            380.0,
            AMBER,
            &request(&capture),
        );
    }
    Ok(())
}

fn request(capture: &Capture) -> String {
    let what = match (capture.device, capture.action) {
        (Device::Keyboard, _) => "Press a key",
        (_, Action::SteerLeft) => "Turn to the left, and back to the middle",
        (_, Action::SteerRight) => "Turn to the right, and back to the middle",
        (_, Action::Throttle | Action::Brake) => "Press it all the way, and let it go",
        _ => "Press a button",
    };
    let (action, left) = (capture.action.to_string().to_uppercase(), capture.seconds_left().ceil());
    let end = if capture.rest.is_empty() {
        "Escape cancels, and so does waiting"
    } else {
        "Escape stops. Enter skips this one, and so does waiting"
    };
    format!("{action}\n\n{what}.\n\n{end} ({left} s).")
}

fn bars(brush: &Brush, room: Rect, names: &[&str], value: impl Fn(Action) -> f32) {
    brush.painter.rect_filled(room.with_max_y(room.top() + 160.0), 4.0, PLATE);
    let (inside, heading) = (
        room.shrink(20.0),
        if names.is_empty() { "None is plugged in".into() } else { names.join(",  ") },
    );
    brush.fitted(inside.min, Align2::LEFT_TOP, 16.0, inside.width(), WHITE, &heading);
    let line = |line: usize, name: &str| {
        let at = inside.min + vec2(0.0, 42.0 + 30.0 * line as f32);
        brush.text(at + vec2(0.0, 7.0), Align2::LEFT_CENTER, 14.0, GREY, name);
        rect(at + vec2(96.0, 0.0), inside.width() - 96.0, 14.0)
    };
    let (steering, steer) =
        (line(0, "STEERING"), value(Action::SteerRight) - value(Action::SteerLeft));
    let end = steering.center().x + steer * steering.width() / 2.0;
    brush.bar(steering, 0.0, AMBER);
    brush.plate(
        Rect::from_two_pos(steering.center_top(), pos2(end, steering.bottom()))
            .expand2(vec2(1.5, 0.0)),
        AMBER,
    );
    brush.bar(line(1, "THROTTLE"), value(Action::Throttle), GREEN);
    brush.bar(line(2, "BRAKE"), value(Action::Brake), RED);
}

fn seats(brush: &Brush, room: Rect, party: &JoinedPlayers, devices: &Devices, settings: &Settings) {
    let keys = [(KeySet::Arrows, "Enter for the arrow keys"), (KeySet::Letters, "W for W A S D")];
    let free = keys
        .into_iter()
        .filter(|(set, _)| !party.0.contains(&Claim::Keys(*set)))
        .map(|(_, words)| words);
    let invitation = format!(
        "Press {}",
        ["A on a pad"].into_iter().chain(free).collect::<Vec<_>>().join(", or ")
    );
    for (seat, colour) in SEAT_COLOURS.into_iter().enumerate().take(Request::MAX_PLAYERS) {
        let plate = rect(room.min + vec2(0.0, 88.0 * seat as f32), room.width(), 78.0);
        let (name, device) = match party.0.get(seat) {
            Some(Claim::Device(pad)) => (
                settings.name_of(Some(seat)),
                devices.get(*pad).map_or("", |device| &device.name).into(),
            ),
            Some(Claim::Keys(set)) => (settings.name_of(Some(seat)), format!("Keyboard: {set}")),
            _ if seat == party.0.len() => ("Join".into(), invitation.clone()),
            _ => ("Free".into(), String::new()),
        };
        let (ground, ink) = if seat < party.0.len() {
            (colour, INK)
        } else {
            (PLATE, if device.is_empty() { GREY } else { WHITE })
        };
        brush.plate(plate, ground);
        brush.text(
            plate.left_center() + vec2(40.0, 0.0),
            Align2::CENTER_CENTER,
            48.0,
            ink,
            seat + 1,
        );
        brush.fitted(
            plate.left_center() + vec2(80.0, -13.0),
            Align2::LEFT_CENTER,
            24.0,
            plate.width() - 100.0,
            ink,
            &name.to_uppercase(),
        );
        brush.fitted(
            plate.left_center() + vec2(80.0, 17.0),
            Align2::LEFT_CENTER,
            16.0,
            plate.width() - 100.0,
            ink,
            &device,
        );
    }
}
