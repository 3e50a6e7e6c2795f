//! A championship's points, and its podium.

use bevy::prelude::{Res, ResMut, Result, Vec2};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align2, Rect, pos2, vec2};
use podium_storage::{Championship, Medal};

use super::rows::beside_rows;
use super::sheet::{Sheet, WIDEST};
use super::showroom::Showroom;
use super::timing::medal_colour;
use super::trophy;
use crate::app::screen::Screen;
use crate::common::text::plain;
use crate::ui::theme::{Brush, INK, SEAT_COLOURS, WHITE};

/// The points of the last so many races are listed.
const MAX_ROUNDS: usize = 8;
const PODIUM_HEIGHT: f32 = 240.0;

pub fn draw(
    mut contexts: EguiContexts,
    championship: Res<Championship>,
    mut showroom: ResMut<Showroom>,
) -> Result {
    let brush = Brush::new(contexts.ctx_mut()?);
    let (raced, standings) = (championship.results.len(), championship.standings());
    let note = format!("{raced} of {} raced", championship.tracks.len());
    let mut room = beside_rows(&Screen::Table, brush.screen);
    if championship.is_over() {
        let stage = room.with_min_y(20.0).with_max_y(room.top() + PODIUM_HEIGHT);
        showroom.places = podium(
            &brush,
            stage.with_max_x(room.right().min(room.left() + WIDEST)),
            &championship,
            &standings,
        );
        room.min.y = stage.bottom();
    }
    let name = championship.cup.as_deref().unwrap_or("Championship");
    let mut sheet = Sheet::new(&brush, room, name, &note, &[0.025, 0.09, 0.33, 0.52, 0.88]);
    sheet.pitch = if championship.is_over() { 29.0 } else { sheet.pitch };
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
    sheet.take(12.0);
    if !championship.is_over() {
        let to_come = championship.tracks[raced..].iter().take(MAX_ROUNDS).cloned();
        sheet.remark(WHITE, &format!("To come: {}", Vec::from_iter(to_come).join(", ")));
    }
    Ok(())
}

/// Gives the place of each step's car.
fn podium(
    brush: &Brush,
    room: Rect,
    championship: &Championship,
    standings: &[usize],
) -> Vec<(Vec2, f32)> {
    let width = (room.width() / 3.1).min(240.0);
    let steps = Medal::ALL.into_iter().zip([(0.0, 130.0), (-1.0, 96.0), (1.0, 70.0)]);
    let mut places = Vec::new();
    for (&number, (medal, (aside, height))) in standings.iter().zip(steps) {
        let foot = pos2(room.center().x + aside * (width + 4.0), room.bottom());
        let step = Align2::CENTER_BOTTOM.anchor_size(foot, vec2(width, height));
        brush.painter.rect_filled(step, 3.0, INK.lerp_to_gamma(WHITE, 0.14));
        brush.painter.rect_filled(step.with_min_y(foot.y - 36.0), 3.0, medal_colour(medal));
        let name =
            format!("{}  {}", places.len() + 1, plain(&championship.contenders[number].name));
        brush.fitted(
            foot - vec2(0.0, 18.0),
            Align2::CENTER_CENTER,
            24.0,
            width - 16.0,
            INK,
            &name.to_uppercase(),
        );
        if championship.cup.is_some() {
            trophy::cup(
                brush,
                step.center() - vec2(0.0, 18.0),
                0.36 * (height - 36.0),
                Some(medal),
            );
        }
        let half = brush.screen.size() / 2.0;
        let car = (step.center_top() - vec2(0.0, 0.07 * width) - brush.screen.center()) / half;
        places.push((Vec2::new(car.x, -car.y), 0.85 * width / half.y));
    }
    places
}
