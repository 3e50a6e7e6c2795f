//! The running order, with names and gaps.

use bevy_egui::egui::{Align2, Color32, Pos2, vec2};
use podium_race::{Racer, Standing};

use crate::ui::theme::{Brush, INK, PLATE, WHITE, rect, rival_colour};

/// A car, with its seat's colour if someone at the screen has it.
pub type Line<'a> = (&'a Racer, &'a Standing, Option<Color32>);

/// The gaps are to the car in position `from`. Only so many lines are shown, round that one.
pub fn draw(brush: &Brush, corner: Pos2, mut cars: Vec<Line>, from: usize, most: usize) {
    cars.sort_by_key(|(_, standing, _)| standing.position);
    let own_gap = cars.get(from.saturating_sub(1)).map_or(0.0, |(_, standing, _)| standing.gap);
    let first = from.saturating_sub(1 + most / 2).min(cars.len().saturating_sub(most));
    for (line, &(racer, &Standing { position, gap }, mark)) in
        cars.iter().skip(first).take(most).enumerate()
    {
        let plate = rect(corner + vec2(0.0, 24.0 * line as f32), 196.0, 22.0);
        let (ground, ink) = mark.map_or((PLATE, WHITE), |colour| (colour, INK));
        let at = |along: f32| plate.left_center() + vec2(along, 0.0);
        brush.plate(plate, ground);
        brush.plate(plate.with_max_x(at(26.0).x), mark.unwrap_or(rival_colour(racer.number)));
        brush.text(at(13.0), Align2::CENTER_CENTER, 15.0, INK, position);
        brush.fitted(at(34.0), Align2::LEFT_CENTER, 15.0, 98.0, ink, &racer.driver.to_uppercase());
        if (gap - own_gap).abs() >= 0.005 {
            brush.text(
                at(187.0),
                Align2::RIGHT_CENTER,
                14.0,
                ink,
                format!("{:+.2}", gap - own_gap),
            );
        }
    }
}
