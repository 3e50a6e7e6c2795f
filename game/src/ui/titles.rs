//! The large titles that open and close a race.

use bevy_egui::egui::{Align2, Rect, vec2};
use podium_storage::{Championship, Medal};

use super::timing::medal_colour;
use crate::common::text::plain;
use crate::session::Session;
use crate::ui::theme::{AMBER, Brush, PLATE, WHITE};

fn title(brush: &Brush, height: f32, colour: bevy_egui::egui::Color32, words: &str, below: &str) {
    let middle = brush.screen.lerp_inside(vec2(0.5, height));
    brush.plate(Rect::from_center_size(middle, vec2(560.0, 128.0)), PLATE);
    for (down, size, colour, text) in [(-18.0, 72.0, colour, words), (40.0, 20.0, WHITE, below)] {
        brush.fitted(
            middle + vec2(0.0, down),
            Align2::CENTER_CENTER,
            size,
            500.0,
            colour,
            &plain(text).to_uppercase(),
        );
    }
}

/// The track, and the round or the laps.
pub fn opening(brush: &Brush, session: &Session, championship: Option<&Championship>) {
    let rules = session.plan.rules;
    let round = session.round.zip(championship).map(|(round, own)| {
        format!(
            "{}, race {} of {}",
            own.cup.as_deref().unwrap_or("Championship"),
            round + 1,
            own.tracks.len()
        )
    });
    let laps = format!("{} lap{}", rules.laps, if rules.laps == 1 { "" } else { "s" });
    let parts = [round, Some(laps), rules.reverse.then(|| "reverse".into())];
    title(
        brush,
        0.8,
        AMBER,
        &session.plan.track.name,
        &Vec::from_iter(parts.into_iter().flatten()).join("   ·   "),
    );
}

/// The place, of so many cars, and the time.
pub fn finish(brush: &Brush, position: usize, field: usize, time: &str) {
    let place = match position {
        _ if field == 1 => "Finish".into(),
        1 => "Winner".into(),
        2 => "2nd place".into(),
        3 => "3rd place".into(),
        _ => format!("{position}th place"),
    };
    title(brush, 0.2, Medal::for_place(position, field).map_or(WHITE, medal_colour), &place, time);
}
