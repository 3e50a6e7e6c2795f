//! A championship's points, and its podium.

use bevy::prelude::{Res, Result};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align2, Rect, pos2, vec2};
use podium_storage::Championship;

use super::rows::beside_rows;
use super::sheet::Sheet;
use super::timing::medal_colour;
use crate::app::screen::Screen;
use crate::common::text::plain;
use crate::ui::theme::{Brush, INK, SEAT_COLOURS, WHITE};

/// The points of the last so many races are listed.
const MAX_ROUNDS: usize = 8;

pub fn draw(mut contexts: EguiContexts, championship: Res<Championship>) -> Result {
    let brush = Brush::new(contexts.ctx_mut()?);
    let (raced, standings) = (championship.results.len(), championship.standings());
    let note = format!("{raced} of {} raced", championship.tracks.len());
    let room = beside_rows(&Screen::Table, brush.screen);
    let mut sheet =
        Sheet::new(&brush, room, "Championship", &note, &[0.025, 0.09, 0.33, 0.52, 0.88]);
    if championship.is_over() {
        podium(&brush, sheet.take(180.0), &championship, &standings);
    }
    sheet.header(&["", "driver", "car", "race by race", "points"]);
    for (place, &number) in standings.iter().enumerate() {
        let contender = &championship.contenders[number];
        let rounds: Vec<_> = (raced.saturating_sub(MAX_ROUNDS)..raced)
            .map(|round| championship.points_in(round, number).to_string())
            .collect();
        let cells = [
            (place + 1).to_string(),
            contender.name.clone(),
            contender.car.clone(),
            rounds.join("  "),
            championship.points(number).to_string(),
        ];
        sheet.line(contender.is_human.then(|| SEAT_COLOURS[number % SEAT_COLOURS.len()]), &cells);
    }
    Ok(())
}

fn podium(brush: &Brush, room: Rect, championship: &Championship, standings: &[usize]) {
    let width = (room.width() / 3.2).min(190.0);
    let steps = [("gold", 0.0, 124.0), ("silver", -1.0, 88.0), ("bronze", 1.0, 60.0)];
    for (place, (&number, (metal, aside, height))) in standings.iter().zip(steps).enumerate() {
        let foot = pos2(room.center().x + aside * (width + 4.0), room.bottom() - 10.0);
        let step = Align2::CENTER_BOTTOM.anchor_size(foot, vec2(width, height));
        brush.painter.rect_filled(step, 3.0, medal_colour(metal));
        brush.text(step.center(), Align2::CENTER_CENTER, 0.6 * height, INK, place + 1);
        let name = plain(&championship.contenders[number].name).to_uppercase();
        brush.fitted(
            step.center_top() - vec2(0.0, 6.0),
            Align2::CENTER_BOTTOM,
            26.0,
            width,
            WHITE,
            &name,
        );
    }
}
