//! The HUD's place, lap and times.

use bevy_egui::egui::{Align2, Color32, Pos2, Stroke, pos2, vec2};
use podium_race::{Laps, Race, Standing};
use podium_storage::Medal;

use crate::common::text::clock;
use crate::session::FLYOVER_ENDS;
use crate::ui::theme::{AMBER, Brush, FAINT, GREEN, GREY, INK, PLATE, RED, WHITE, rect};

/// A race of more laps has no end worth showing.
pub const MANY_LAPS: u32 = 999;

pub fn medal_colour(medal: Medal) -> Color32 {
    match medal {
        Medal::Gold => Color32::from_rgb(255, 208, 64),
        Medal::Silver => Color32::from_rgb(206, 214, 228),
        Medal::Bronze => Color32::from_rgb(222, 140, 84),
    }
}

/// A gap's colour and its figure.
pub fn gap(seconds: f32) -> (Color32, String) {
    (if seconds > 0.0 { RED } else { GREEN }, format!("{seconds:+.2}"))
}

pub fn place_and_lap(
    brush: &Brush,
    corner: Pos2,
    race: &Race,
    laps: &Laps,
    standing: &Standing,
    field: usize,
) {
    let mut corner = corner + vec2(8.0, 0.0);
    if field > 1 {
        brush.plate(rect(corner, 112.0, 70.0), AMBER);
        let figure = brush.text(
            corner + vec2(20.0, 35.0),
            Align2::LEFT_CENTER,
            66.0,
            INK,
            standing.position,
        );
        brush.text(
            pos2(figure.right() + 3.0, corner.y + 48.0),
            Align2::LEFT_CENTER,
            26.0,
            INK,
            format!("/{field}"),
        );
        corner.x += 118.0;
    }
    if race.course().has_laps() {
        let count = if race.rules.laps > MANY_LAPS {
            laps.current().to_string()
        } else {
            format!("{}/{}", laps.current(), race.rules.laps)
        };
        brush.plate(rect(corner, 112.0, 70.0), PLATE);
        brush.text(corner + vec2(58.0, 17.0), Align2::CENTER_CENTER, 14.0, GREY, "LAP");
        brush.fitted(corner + vec2(54.0, 45.0), Align2::CENTER_CENTER, 36.0, 90.0, WHITE, &count);
    }
}

pub fn times(brush: &Brush, corner: Pos2, race: &Race, laps: &Laps, record: Option<f64>) {
    let now = laps.finished.unwrap_or(race.time());
    let plate = rect(corner - vec2(214.0, 0.0), 208.0, 44.0);
    brush.plate(plate, PLATE);
    brush.text(
        plate.left_center() + vec2(24.0, 0.0),
        Align2::LEFT_CENTER,
        34.0,
        WHITE,
        clock(if laps.finished.is_some() { now } else { now - laps.started }),
    );
    let lines = [
        (
            "RACE",
            Some(now).filter(|_| !laps.times.is_empty() && race.rules.laps <= MANY_LAPS),
            WHITE,
        ),
        ("LAST", laps.times.last().copied(), WHITE),
        ("BEST", laps.best(), AMBER),
        ("RECORD", record, WHITE),
    ];
    let lines = lines
        .into_iter()
        .filter_map(|(name, time, colour)| Some((name.into(), clock(time?), colour)));
    list(brush, plate.left_bottom() + vec2(10.0, 3.0), lines);
}

/// Names and values, one under the other.
pub fn list(brush: &Brush, corner: Pos2, lines: impl Iterator<Item = (String, String, Color32)>) {
    for (line, (name, value, colour)) in lines.enumerate() {
        let plate = rect(corner + vec2(0.0, 25.0 * line as f32), 188.0, 22.0);
        brush.plate(plate, PLATE);
        brush.fitted(
            plate.left_center() + vec2(12.0, 0.0),
            Align2::LEFT_CENTER,
            13.0,
            74.0,
            GREY,
            &name.to_uppercase(),
        );
        brush.text(plate.left_center() + vec2(92.0, 0.0), Align2::LEFT_CENTER, 17.0, colour, value);
    }
}

pub fn countdown(brush: &Brush, centre: Pos2, time: f64) {
    if !(f64::from(FLYOVER_ENDS)..0.9).contains(&time) {
        return;
    }
    brush.plate(rect(centre - vec2(165.0, 33.0), 330.0, 66.0), PLATE);
    for light in 0..3 {
        let colour = if time >= 0.0 {
            GREEN
        } else if time >= f64::from(light - 3) {
            RED
        } else {
            FAINT
        };
        brush.painter.circle(
            centre + vec2(60.0 * light as f32 - 116.0, 0.0),
            22.0,
            colour,
            Stroke::new(3.0, INK),
        );
    }
    let count = if time >= 0.0 { "GO".into() } else { (-time).ceil().to_string() };
    brush.text(centre + vec2(96.0, 0.0), Align2::CENTER_CENTER, 60.0, WHITE, count);
}
