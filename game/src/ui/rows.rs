//! A menu's heading and rows, and the mouse on them.

use bevy::prelude::{Local, MessageWriter, Res, ResMut, Result};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align2, Color32, Mesh, Pos2, Rect, Shape, Stroke, pos2, vec2};
use podium_storage::{Championship, Settings};

use super::trophy;
use crate::app::screen::Screen;
use crate::input::{Capture, DeviceKind, Devices, Nav, PadBinding};
use crate::session::Data;
use crate::ui::menu::{Menu, Row};
use crate::ui::theme::{AMBER, Brush, GREY, INK, PLATE, RED, WHITE, rect};

const LEFT: f32 = 56.0;
const ROW: egui::Vec2 = vec2(420.0, 38.0);
/// Beside a table, which needs the room.
const NARROW_ROW: f32 = 310.0;
const GAP: f32 = 6.0;
/// The rows end this far above the bottom of the screen.
const FOOT: f32 = 62.0;
/// Where each column of a table's row begins, in shares of its width.
const COLUMNS: [f32; 5] = [0.025, 0.3, 0.48, 0.68, 0.85];
/// The middles of a row's two medals, from its right end.
const MEDALS: [f32; 2] = [-130.0, -46.0];
/// The part of a row that holds its value.
const VALUE_WIDTH: f32 = 200.0;

fn row_size(screen: &Screen, room: Rect) -> egui::Vec2 {
    match screen {
        Screen::Settings => vec2(ROW.x, 21.8),
        Screen::Setup(_) | Screen::Championship => vec2(ROW.x, 29.0),
        Screen::Model | Screen::Medals | Screen::Cups => vec2(ROW.x, 32.0),
        Screen::Browse(_) | Screen::Editable => vec2(470.0, 32.0),
        Screen::Results | Screen::Table => vec2(NARROW_ROW, ROW.y),
        Screen::Records | Screen::Replays => vec2((room.width() - 2.0 * LEFT).min(900.0), ROW.y),
        _ => ROW,
    }
}

/// The title's rows are in two columns and in groups, with the ways to play first and largest.
fn title_places(menu: &Menu, top: f32) -> Vec<Rect> {
    let (mut corner, mut size) = (pos2(LEFT, top), vec2(350.0, 44.0));
    let place = |(number, row): (usize, &Row)| {
        if number == menu.second_column() {
            (corner, size.x) = (pos2(LEFT + 384.0, top - 24.0), 270.0);
        }
        if row.group.is_some() {
            corner.y += 24.0;
            size.y = if number < menu.second_column() { 34.0 } else { 28.0 };
        }
        let place = Rect::from_min_size(corner, size);
        corner.y += size.y + GAP;
        place
    };
    menu.rows.iter().enumerate().map(place).collect()
}

/// Where the rows leave room for a panel.
pub fn beside_rows(screen: &Screen, room: Rect) -> Rect {
    Rect::from_min_max(
        pos2(LEFT + row_size(screen, room).x + 50.0, 60.0),
        room.max - vec2(50.0, 74.0),
    )
}

pub fn draw(
    mut contexts: EguiContexts,
    mut menu: ResMut<Menu>,
    (data, devices, settings): (Res<Data>, Res<Devices>, Res<Settings>),
    (capture, championship): (Option<Res<Capture>>, Option<Res<Championship>>),
    mut steps: MessageWriter<Nav>,
    mut first: Local<usize>,
) -> Result {
    let (screen, context) = (menu.screen().clone(), contexts.ctx_mut()?);
    let brush = Brush::new(context);
    shade(&brush);
    let top = heading(
        &brush,
        &screen,
        &data,
        &settings,
        championship.is_some_and(|championship| championship.is_over()),
    );
    let size = row_size(&screen, brush.screen);
    let pitch = size.y + GAP;
    let fitting = ((brush.screen.bottom().min(720.0) - FOOT - top) / pitch).max(1.0) as usize;
    let places = match screen {
        Screen::Title => title_places(&menu, top),
        _ => (0..fitting)
            .map(|line| Rect::from_min_size(pos2(LEFT, top + pitch * line as f32), size))
            .collect(),
    };
    let most_rows = places.len().max(1);
    let focus = menu.focus();
    *first = (*first)
        .clamp((focus + 1).saturating_sub(most_rows), focus)
        .min(menu.rows.len().saturating_sub(most_rows));

    let (pointer, has_moved, is_click, is_back) = context.input(|input| {
        (
            input.pointer.latest_pos(),
            input.pointer.delta() != egui::Vec2::ZERO,
            input.pointer.primary_clicked(),
            input.pointer.secondary_clicked(),
        )
    });
    let mut pointed = None;
    for ((index, row), place) in menu.rows.iter().enumerate().skip(*first).zip(places) {
        draw_row(
            &brush,
            place,
            row,
            index == focus,
            matches!(screen, Screen::Folder(_)) && row.label.ends_with(['/', '\\']),
        );
        if let Some(group) = row.group {
            brush.tag(place.min + vec2(6.0, -19.0), 13.0, AMBER, &group.to_uppercase());
        }
        for (column, &medal) in row.medals.iter().enumerate() {
            match screen {
                Screen::Cups => {
                    trophy::cup(&brush, place.right_center() - vec2(26.0, 0.0), 12.0, medal)
                }
                _ => trophy::medal(
                    &brush,
                    place.right_center() + vec2(MEDALS[column], 0.0),
                    12.0,
                    medal,
                ),
            }
        }
        if let Some(pointer) = pointer.filter(|pointer| place.expand(3.0).contains(*pointer)) {
            let is_left_half = row.adjusts
                && (place.right() - VALUE_WIDTH - 20.0..place.right() - VALUE_WIDTH / 2.0)
                    .contains(&pointer.x);
            pointed = Some((index, if is_left_half { Nav::Left } else { Nav::Accept }));
        }
    }
    if menu.rows.len() > most_rows {
        let (count, height) = (menu.rows.len() as f32, pitch * most_rows as f32);
        brush.painter.rect_filled(
            rect(
                pos2(LEFT - 22.0, top + height * *first as f32 / count),
                4.0,
                (height * most_rows as f32 / count).max(12.0),
            ),
            2.0,
            AMBER,
        );
    }
    if capture.is_some() {
        return Ok(());
    }
    if let Some((index, step)) = pointed.filter(|_| has_moved || is_click) {
        menu.set_focus(index);
        steps.write_batch(is_click.then_some(step));
    }
    steps.write_batch(is_back.then_some(Nav::Back));
    context.input(|input| {
        for event in &input.events {
            if let egui::Event::MouseWheel { delta, .. } = event {
                steps.write(if delta.y > 0.0 { Nav::Up } else { Nav::Down });
            }
        }
    });
    let line = |up: f32, size, colour, text: &str| {
        brush.fitted(
            pos2(LEFT, brush.screen.bottom() - up),
            Align2::LEFT_CENTER,
            size,
            brush.screen.width() - 2.0 * LEFT,
            colour,
            text,
        );
    };
    line(44.0, 17.0, WHITE, menu.rows.get(focus).map_or("", |row| &row.help));
    line(18.0, 14.0, GREY, &hints(&devices));
    Ok(())
}

fn hints(devices: &Devices) -> String {
    let [choose, accept, back] = match devices.in_hand() {
        None => ["Arrows", "Enter", "Esc"].map(String::from),
        Some(device) => {
            let button = |control: &str| {
                PadBinding { control: control.into(), rest: 0.0, full: 1.0 }.label(device.lettering)
            };
            [
                if device.kind == DeviceKind::Pad { "D-pad" } else { "D-pad or paddles" }.into(),
                button("South"),
                button("East"),
            ]
        }
    };
    format!("[{choose}] choose      [{accept}] accept      [{back}] back")
}

/// Darkens the race behind the rows.
fn shade(brush: &Brush) {
    let mut mesh = Mesh::default();
    for (x, opacity) in [(0.0, 0.9), (LEFT + ROW.x, 0.62), (2.0 * ROW.x, 0.0)] {
        for y in [0.0, brush.screen.bottom()] {
            mesh.colored_vertex(pos2(x, y), INK.gamma_multiply(opacity));
        }
    }
    for corner in 0..4 {
        mesh.add_triangle(corner, corner + 1, corner + 2);
    }
    brush.painter.add(mesh);
}

/// Returns where the rows begin.
fn heading(
    brush: &Brush,
    screen: &Screen,
    data: &Data,
    settings: &Settings,
    has_champion: bool,
) -> f32 {
    let title = match screen {
        Screen::Title => {
            for (step, height) in [30.0, 54.0, 18.0].into_iter().enumerate() {
                brush.plate(
                    rect(
                        pos2(LEFT + 6.0 + 34.0 * step as f32 + 0.12 * height, 82.0 - height),
                        30.0,
                        height,
                    ),
                    if step == 1 { AMBER } else { WHITE },
                );
            }
            brush.text(pos2(LEFT - 4.0, 142.0), Align2::LEFT_CENTER, 110.0, WHITE, "PODIUM");
            let source = if data.folder.is_some() { ",  WITH YOUR COPY OF POD" } else { "" };
            brush.text(
                pos2(LEFT + 2.0, 206.0),
                Align2::LEFT_CENTER,
                16.0,
                AMBER,
                format!("{} TRACKS,  {} CARS{source}", data.tracks.len(), data.cars.len()),
            );
            return 244.0;
        }
        Screen::Folder(folder) => {
            brush.fitted(
                pos2(LEFT, 132.0),
                Align2::LEFT_CENTER,
                17.0,
                brush.screen.width() - 2.0 * LEFT,
                AMBER,
                &folder.display().to_string(),
            );
            "Your copy of POD".into()
        }
        Screen::Records => {
            let width = row_size(screen, brush.screen).x;
            brush.plate(rect(pos2(LEFT, 131.0), width, 21.0), PLATE);
            for (name, share) in
                ["TRACK", "CAR", "DRIVER", "DATE", "BEST LAP"].into_iter().zip(COLUMNS)
            {
                brush.text(
                    pos2(LEFT + share * width, 142.0),
                    Align2::LEFT_CENTER,
                    14.0,
                    GREY,
                    name,
                );
            }
            "Records".into()
        }
        Screen::Medals => {
            for (name, aside) in ["FORWARD", "REVERSE"].into_iter().zip(MEDALS) {
                brush.banner(pos2(LEFT + ROW.x + aside, 142.0), 12.0, 80.0, GREY, name);
            }
            "Medals".into()
        }
        Screen::Rivals => "Rivals' cars".into(),
        Screen::Setup(mode) => mode.to_string(),
        Screen::Bindings(kind) => kind.to_string(),
        Screen::Seat(seat) => settings.name_of(Some(*seat)),
        Screen::Garage(_) => "Garage".into(),
        Screen::Browse(_) => "Browse".into(),
        Screen::Editable => "Track editor".into(),
        Screen::Players => "Split screen".into(),
        Screen::TrackList => "My list".into(),
        Screen::Table if has_champion => "Podium".into(),
        Screen::Table => "Standings".into(),
        Screen::Pause => "Paused".into(),
        Screen::NextRace => "Next race".into(),
        Screen::RaceMenu => "Menu".into(),
        Screen::Keyboard(field) => field.to_string(),
        _ => format!("{screen:?}"),
    };
    brush.text(pos2(LEFT, 82.0), Align2::LEFT_CENTER, 52.0, WHITE, title.to_uppercase());
    brush.plate(rect(pos2(LEFT, 112.0), 90.0, 5.0), AMBER);
    156.0
}

fn draw_row(brush: &Brush, place: Rect, row: &Row, is_focused: bool, keeps_case: bool) {
    let (ground, ink, accent) = if is_focused { (AMBER, INK, INK) } else { (PLATE, WHITE, AMBER) };
    brush.plate(place, ground);
    if !row.cells.is_empty() {
        for (cell, share) in [&row.label].into_iter().chain(&row.cells).zip(COLUMNS) {
            let room = place.width() * if share == COLUMNS[0] { 0.26 } else { 0.14 };
            brush.fitted(
                place.lerp_inside(vec2(share, 0.5)),
                Align2::LEFT_CENTER,
                19.0,
                room,
                ink,
                &cell.to_uppercase(),
            );
        }
        return;
    }
    let value_width = VALUE_WIDTH.min(0.48 * place.width());
    let room = place.width()
        - if row.value.is_empty() {
            40.0
        } else {
            value_width + if row.adjusts { 34.0 } else { 12.0 }
        };
    brush.fitted(
        place.left_center() + vec2(20.0, 0.0),
        Align2::LEFT_CENTER,
        (0.6 * place.height()).clamp(18.0, 21.0) + if place.height() > ROW.y { 5.0 } else { 0.0 },
        room,
        ink,
        &if keeps_case { row.label.clone() } else { row.label.to_uppercase() },
    );
    let middle = place.right_center() - vec2(value_width / 2.0 + 8.0, 0.0);
    match row.share {
        Some(share) => {
            brush.bar(rect(middle - vec2(72.0, 6.0), 96.0, 12.0), share, accent);
            brush.text(middle + vec2(72.0, 0.0), Align2::RIGHT_CENTER, 19.0, ink, &row.value);
        }
        None => {
            brush.fitted(
                middle,
                Align2::CENTER_CENTER,
                19.0,
                value_width - 46.0,
                accent,
                &if row.keeps_case { row.value.clone() } else { row.value.to_uppercase() },
            );
        }
    }
    if row.adjusts {
        for side in [-1.0, 1.0] {
            arrow(
                brush,
                middle + vec2(side * 88.0, 0.0),
                side,
                if is_focused { INK } else { GREY },
            );
        }
    }
    if let Some(warning) = &row.warning {
        brush.paragraph(
            place.right_center() + vec2(12.0, 0.0),
            Align2::LEFT_CENTER,
            300.0,
            RED,
            warning,
        );
    }
}

fn arrow(brush: &Brush, at: Pos2, side: f32, colour: Color32) {
    brush.painter.add(Shape::convex_polygon(
        [(4.0, 0.0), (-4.0, 7.0), (-4.0, -7.0)].map(|(x, y)| at + vec2(x, y) * side).into(),
        colour,
        Stroke::NONE,
    ));
}
