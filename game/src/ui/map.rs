//! A course from above.

use bevy::math::Vec2;
use bevy_egui::egui::{Color32, Rect, Stroke, vec2};

use crate::ui::menu::Outline;
use crate::ui::theme::{Brush, GREEN, INK, WHITE};

/// In track units: wide enough for the lines that share a road to merge.
const ROAD_WIDTH: f32 = 22.0;

/// `cars` are positions with their colours and radii, and the last is on top.
pub fn draw(
    brush: &Brush,
    place: Rect,
    outline: &Outline,
    thickness: f32,
    cars: &[(Vec2, Color32, f32)],
) {
    if outline.lines.is_empty() {
        return;
    }
    let scale = (Vec2::new(place.width(), place.height()) / outline.bounds.size().max(Vec2::ONE))
        .min_element();
    let on_map = |point: Vec2| {
        place.center()
            + vec2(point.x - outline.bounds.center().x, point.y - outline.bounds.center().y) * scale
    };
    let width = thickness.max(ROAD_WIDTH * scale);
    for stroke in [Stroke::new(width + 4.0, INK), Stroke::new(width, WHITE)] {
        for line in &outline.lines {
            brush.painter.line(line.iter().copied().map(on_map).collect(), stroke);
        }
    }
    brush.painter.rect_filled(
        Rect::from_center_size(on_map(outline.start), vec2(2.4, 2.4) * thickness),
        0.0,
        GREEN,
    );
    for &(position, colour, radius) in cars {
        brush.painter.circle(
            place.expand(8.0).clamp(on_map(position)),
            radius,
            colour,
            Stroke::new(1.5, INK),
        );
    }
}
