//! A menu's heading and rows, and the mouse on them.

use bevy::prelude::{Local, MessageWriter, Res, ResMut, Result};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align2, Color32, Mesh, Pos2, Rect, Shape, Stroke, pos2, vec2};

use super::theme::{AMBER, Brush, GREY, INK, PLATE, RED, WHITE, rect};
use crate::input::{Capture, Device, Nav};
use crate::menu::{Menu, Page, Row};
use crate::session::Data;

const LEFT: f32 = 56.0;
const ROW: egui::Vec2 = vec2(420.0, 38.0);
const PITCH: f32 = 44.0;
const MOST_ROWS: usize = 11;
/// The part of a row that holds its value.
const VALUE_WIDTH: f32 = 200.0;

/// Where the rows leave room for a panel.
pub fn beside_rows(screen: Rect) -> Rect {
    Rect::from_min_max(pos2(LEFT + ROW.x + 50.0, 60.0), screen.max - vec2(50.0, 50.0))
}

pub fn draw(
    mut contexts: EguiContexts,
    mut menu: ResMut<Menu>,
    (data, capture): (Res<Data>, Option<Res<Capture>>),
    mut steps: MessageWriter<Nav>,
    mut first: Local<usize>,
) -> Result {
    let Some(page) = menu.page().cloned() else { return Ok(()) };
    let context = contexts.ctx_mut()?;
    let brush = Brush::new(context);
    shade(&brush);
    let top = heading(&brush, &page, &data);
    let focus = menu.focus();
    *first = (*first)
        .clamp((focus + 1).saturating_sub(MOST_ROWS), focus)
        .min(menu.rows.len().saturating_sub(MOST_ROWS));

    let (pointer, has_moved, is_click, is_back) = context.input(|input| {
        (
            input.pointer.latest_pos(),
            input.pointer.delta() != egui::Vec2::ZERO,
            input.pointer.primary_clicked(),
            input.pointer.secondary_clicked(),
        )
    });
    let mut pointed = None;
    for (line, (index, row)) in
        menu.rows.iter().enumerate().skip(*first).take(MOST_ROWS).enumerate()
    {
        let place = Rect::from_min_size(pos2(LEFT, top + PITCH * line as f32), ROW);
        draw_row(
            &brush,
            place,
            row,
            index == focus,
            matches!(page, Page::Folder(_)) && row.label.ends_with(['/', '\\']),
        );
        if let Some(pointer) = pointer.filter(|pointer| place.expand(3.0).contains(*pointer)) {
            let is_left_half = row.adjusts
                && (place.right() - VALUE_WIDTH - 20.0..place.right() - VALUE_WIDTH / 2.0)
                    .contains(&pointer.x);
            pointed = Some((index, if is_left_half { Nav::Left } else { Nav::Accept }));
        }
    }
    if menu.rows.len() > MOST_ROWS {
        let (count, height) = (menu.rows.len() as f32, PITCH * MOST_ROWS as f32);
        brush.painter.rect_filled(
            rect(
                pos2(LEFT - 22.0, top + height * *first as f32 / count),
                4.0,
                height * MOST_ROWS as f32 / count,
            ),
            2.0,
            AMBER,
        );
    }
    if let Some(capture) = capture {
        let request = if capture.device == Device::Pad {
            "Press a button, or move an axis all the way and let it go"
        } else {
            "Press a key"
        };
        brush.paragraph(
            beside_rows(brush.screen).center(),
            Align2::CENTER_CENTER,
            380.0,
            AMBER,
            &format!("{}\n\n{request}.\nEscape or a short wait cancels.", capture.action),
        );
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
    brush.text(
        pos2(LEFT, brush.screen.bottom() - 26.0),
        Align2::LEFT_CENTER,
        14.0,
        GREY,
        "Arrows or D-pad: choose      Enter or A: accept      Esc or B: back",
    );
    Ok(())
}

/// Darkens the race behind the rows.
fn shade(brush: &Brush) {
    let mut mesh = Mesh::default();
    for (x, opacity) in [(0.0, 0.9), (LEFT + ROW.x, 0.62), (2.0 * ROW.x, 0.0)] {
        [0.0, brush.screen.bottom()]
            .into_iter()
            .for_each(|y| mesh.colored_vertex(pos2(x, y), INK.gamma_multiply(opacity)));
    }
    (0..4).for_each(|corner| mesh.add_triangle(corner, corner + 1, corner + 2));
    brush.painter.add(mesh);
}

/// Returns where the rows begin.
fn heading(brush: &Brush, page: &Page, data: &Data) -> f32 {
    let title = match page {
        Page::Title => {
            for (step, height) in [30.0, 54.0, 18.0].into_iter().enumerate() {
                brush.plate(
                    rect(
                        pos2(LEFT + 6.0 + 34.0 * step as f32 + 0.12 * height, 112.0 - height),
                        30.0,
                        height,
                    ),
                    if step == 1 { AMBER } else { WHITE },
                );
            }
            brush.text(pos2(LEFT - 4.0, 174.0), Align2::LEFT_CENTER, 110.0, WHITE, "PODIUM");
            let source =
                if data.folder.is_some() { "YOUR COPY OF POD" } else { "BUILT-IN CONTENT" };
            brush.text(
                pos2(LEFT + 2.0, 238.0),
                Align2::LEFT_CENTER,
                16.0,
                AMBER,
                format!("{source}:  {} TRACKS,  {} CARS", data.tracks.len(), data.cars.len()),
            );
            return 296.0;
        }
        Page::Folder(folder) => {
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
        Page::Setup(mode) => mode.to_string(),
        Page::Bindings(Device::Keyboard) => "Keyboard".into(),
        Page::Bindings(Device::Pad) => "Gamepad".into(),
        Page::Pause => "Paused".into(),
        Page::Garage | Page::Settings | Page::Found | Page::Results => format!("{page:?}"),
    };
    brush.text(pos2(LEFT, 82.0), Align2::LEFT_CENTER, 52.0, WHITE, title.to_uppercase());
    brush.plate(rect(pos2(LEFT, 112.0), 90.0, 5.0), AMBER);
    156.0
}

fn draw_row(brush: &Brush, place: Rect, row: &Row, is_focused: bool, keeps_case: bool) {
    let (ground, ink, accent) = if is_focused { (AMBER, INK, INK) } else { (PLATE, WHITE, AMBER) };
    brush.plate(place, ground);
    let room = if row.value.is_empty() { ROW.x - 40.0 } else { ROW.x - VALUE_WIDTH - 34.0 };
    brush.fitted(
        place.left_center() + vec2(20.0, 0.0),
        Align2::LEFT_CENTER,
        21.0,
        room,
        ink,
        &if keeps_case { row.label.clone() } else { row.label.to_uppercase() },
    );
    let middle = place.right_center() - vec2(VALUE_WIDTH / 2.0 + 8.0, 0.0);
    match row.share {
        Some(share) => {
            brush.bar(rect(middle - vec2(72.0, 6.0), 96.0, 12.0), share, accent);
            brush.text(middle + vec2(72.0, 0.0), Align2::RIGHT_CENTER, 19.0, ink, &row.value);
        }
        None => {
            _ = brush.fitted(
                middle,
                Align2::CENTER_CENTER,
                19.0,
                VALUE_WIDTH - 46.0,
                accent,
                &row.value.to_uppercase(),
            )
        }
    }
    if row.adjusts {
        [-1.0, 1.0].into_iter().for_each(|side| {
            arrow(brush, middle + vec2(side * 88.0, 0.0), side, if is_focused { INK } else { GREY })
        });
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
