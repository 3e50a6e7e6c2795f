//! The card of a track, and that of a calendar of them.

use bevy_egui::egui::{Align2, Color32, Rect, vec2};
use podium_model::car::Key;
use podium_storage::Records;

use super::cards::{heading, unreadable};
use super::map;
use super::timing::medal_colour;
use crate::common::text::{clock, plain};
use crate::ui::menu::Cards;
use crate::ui::theme::{AMBER, Brush, GREY, PLATE, RED, WHITE};

/// So many lines fit beside the map.
const MAX_LINES: usize = 8;

/// With a plate behind it, through which the track shows.
fn frame(brush: &Brush, room: Rect, title: &str, cards: &Cards) {
    brush.painter.rect_filled(room.expand(14.0), 4.0, PLATE.gamma_multiply(0.9));
    heading(brush, room, title);
    if let Some(Ok(card)) = cards.track() {
        let place = Rect::from_min_max(room.min + vec2(215.0, 44.0), room.max - vec2(6.0, 30.0));
        map::draw(brush, place, &card.outline, 4.0, &[]);
    }
}

fn lines(brush: &Brush, room: Rect, lines: impl IntoIterator<Item = (String, String, Color32)>) {
    for (line, (name, value, colour)) in lines.into_iter().enumerate() {
        let at = room.min + vec2(0.0, 58.0 + 23.0 * line as f32);
        let name = brush.text(at, Align2::LEFT_CENTER, 13.0, GREY, name.to_uppercase());
        let left = if name.width() > 30.0 { 100.0 } else { 30.0 };
        brush.fitted(at + vec2(left, 0.0), Align2::LEFT_CENTER, 19.0, 205.0 - left, colour, &value);
    }
}

pub fn draw(brush: &Brush, room: Rect, cards: &Cards, records: &Records) {
    let (Some(plan), Some(card)) = (&cards.plan, cards.track()) else { return };
    frame(brush, room, &plan.track.name, cards);
    let card = match card {
        Ok(card) => card,
        Err(error) => return unreadable(brush, room, error),
    };
    let car = cards.car().and_then(|car| car.as_ref().ok());
    let kilometres = card
        .length
        .zip(car)
        .map(|(length, car)| f64::from(length) / car.setup[Key::StepScale] / 1000.0);
    let key = cards
        .record_key()
        .zip(cards.participant())
        .map(|(key, own)| records.stored_key(key, &plan.track.name, &own.car.name));
    let record = key.and_then(|key| records.records.get(&key));
    let time = |time: Option<f64>| time.map_or("-".into(), clock);
    let mut figures = vec![
        (
            "Length".into(),
            kilometres.map_or("no laps".into(), |length| format!("{length:.2} km")),
            WHITE,
        ),
        ("Lap record".into(), time(record.and_then(|own| own.best_lap)), WHITE),
    ];
    match cards.medals() {
        Some(medals) => figures.extend(
            medals.all().map(|(medal, lap)| (medal.to_string(), clock(lap), medal_colour(medal))),
        ),
        None => {
            let race = record.and_then(|own| own.best_races.get(&plan.rules.laps).copied());
            figures.push(("Race record".into(), time(race), WHITE));
        }
    }
    lines(brush, room, figures);
    let (colour, words) = match card.no_reverse.is_some() && plan.rules.reverse {
        true => (RED, "This track cannot be raced in reverse".into()),
        false => (WHITE, card.features.join("  ·  ")),
    };
    brush.fitted(
        room.left_bottom(),
        Align2::LEFT_BOTTOM,
        15.0,
        room.width(),
        colour,
        &words.to_uppercase(),
    );
}

/// With the map of its first track.
pub fn draw_calendar(brush: &Brush, room: Rect, cards: &Cards, is_drawn: bool) {
    frame(brush, room, if is_drawn { "A random draw of" } else { "Calendar" }, cards);
    let tracks = cards.calendar.iter().take(MAX_LINES).enumerate().map(|(round, track)| {
        let number = if is_drawn { String::new() } else { (round + 1).to_string() };
        (
            number,
            plain(&track.name).to_uppercase(),
            if round == 0 && !is_drawn { AMBER } else { WHITE },
        )
    });
    lines(brush, room, tracks);
    let later =
        Vec::from_iter(cards.calendar.iter().skip(MAX_LINES).map(|track| plain(&track.name)));
    if !later.is_empty() {
        let words = format!("and {}", later.join(", ")).to_uppercase();
        brush.fitted(
            room.left_bottom(),
            Align2::LEFT_BOTTOM,
            15.0,
            room.width(),
            WHITE,
            &format!("{words:.110}"),
        );
    }
}
