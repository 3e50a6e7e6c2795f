//! The rev counter and the damage diagram.

use bevy_egui::egui::{Align2, Pos2, Shape, Stroke, Vec2, vec2};
use podium_model::car::ENGINE_LIMIT;
use podium_vehicle::{Damage, Vehicle};

use crate::ui::theme::{AMBER, Brush, FAINT, GREEN, GREY, INK, PLATE, RED, WHITE};

const RADIUS: f32 = 92.0;
const SEGMENTS: usize = 30;
const RED_LINE: f32 = 0.86;
const MILES_PER_KILOMETRE: f32 = 0.621_371;

/// The number, and its unit.
pub fn shown_speed(kmh: f32, miles: bool) -> (String, &'static str) {
    (
        format!("{:.0}", kmh * if miles { MILES_PER_KILOMETRE } else { 1.0 }),
        if miles { "MPH" } else { "KM/H" },
    )
}

pub fn rev_counter(brush: &Brush, centre: Pos2, vehicle: &Vehicle, kmh: f32, miles: bool) {
    let at = |share: f32, radius: f32| {
        centre + Vec2::angled((135.0 + 270.0 * share).to_radians()) * radius
    };
    brush.painter.circle_filled(centre, RADIUS + 7.0, PLATE);
    for segment in 0..SEGMENTS {
        let (from, to) =
            (segment as f32 / SEGMENTS as f32, (segment as f32 + 0.76) / SEGMENTS as f32);
        let lit = if from > RED_LINE { RED } else { AMBER };
        let colour = if from < vehicle.engine.speed / ENGINE_LIMIT {
            lit
        } else if from > RED_LINE {
            RED.gamma_multiply(0.3)
        } else {
            FAINT
        };
        let inner = RADIUS - 8.0 - 13.0 * from;
        brush.painter.add(Shape::convex_polygon(
            vec![at(from, RADIUS), at(to, RADIUS), at(to, inner), at(from, inner)],
            colour,
            Stroke::NONE,
        ));
    }
    let (speed, unit) = shown_speed(kmh, miles);
    brush.text(centre - vec2(0.0, 8.0), Align2::CENTER_CENTER, 56.0, WHITE, speed);
    brush.text(centre + vec2(0.0, 28.0), Align2::CENTER_CENTER, 14.0, GREY, unit);
    let gear = match vehicle.engine.gear {
        ..0 => "R".into(),
        0 => "N".into(),
        gear => gear.to_string(),
    };
    brush.plate(
        bevy_egui::egui::Rect::from_center_size(centre + vec2(0.0, 66.0), vec2(46.0, 38.0)),
        AMBER,
    );
    brush.text(centre + vec2(0.0, 66.0), Align2::CENTER_CENTER, 32.0, INK, gear);
}

/// The car from above, nose up.
pub fn damage(brush: &Brush, centre: Pos2, damage: &Damage) {
    const ROWS: [[(f32, f32); 2]; 3] = [
        [(36.0, 17.0), (14.0, 19.0)],
        [(11.0, 19.0), (-11.0, 16.0)],
        [(-14.0, 16.0), (-38.0, 7.0)],
    ];
    for (zone, &wear) in damage.0.iter().enumerate() {
        let ([(rear, rear_width), (front, front_width)], side) =
            (ROWS[zone / 2], if zone % 2 == 0 { 1.0 } else { -1.0 });
        let mut corners = [(1.5, rear), (1.5, front), (front_width, front), (rear_width, rear)]
            .map(|(x, y)| centre + vec2(x * side, y));
        if side < 0.0 {
            corners.reverse();
        }
        let colour = if wear < 0.4 {
            GREEN.lerp_to_gamma(AMBER, wear / 0.4)
        } else {
            AMBER.lerp_to_gamma(RED, (wear - 0.4) / 0.6)
        };
        brush.painter.add(Shape::convex_polygon(corners.into(), colour, Stroke::new(2.0, INK)));
    }
}
