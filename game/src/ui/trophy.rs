//! The small pictures of a medal and of a cup.

use bevy_egui::egui::{Color32, Pos2, Shape, Stroke, vec2};
use podium_storage::Medal;

use super::timing::medal_colour;
use crate::ui::theme::{Brush, GREY, INK};

fn colour(medal: Option<Medal>) -> Color32 {
    medal.map_or(INK.lerp_to_gamma(GREY, 0.25), medal_colour)
}

/// It is dark if it has not been won.
pub fn medal(brush: &Brush, centre: Pos2, radius: f32, won: Option<Medal>) {
    brush.painter.circle(centre, radius, colour(won), Stroke::new(1.5, INK));
    brush.painter.circle_stroke(centre, 0.6 * radius, Stroke::new(1.0, INK.gamma_multiply(0.5)));
}

/// It is dark if it has not been won.
pub fn cup(brush: &Brush, centre: Pos2, radius: f32, won: Option<Medal>) {
    let at = |&(x, y): &(f32, f32)| centre + vec2(x, y) * radius;
    for side in [-0.68, 0.68] {
        brush.painter.circle_stroke(
            at(&(side, -0.5)),
            0.32 * radius,
            Stroke::new(0.14 * radius, colour(won)),
        );
    }
    let foot = [(0.0, 0.0), (0.5, 1.0), (-0.5, 1.0)];
    let bowl = [(-0.7, -1.0), (0.7, -1.0), (0.55, -0.1), (0.2, 0.3), (-0.2, 0.3), (-0.55, -0.1)];
    for part in [&foot[..], &bowl] {
        brush.painter.add(Shape::convex_polygon(
            part.iter().map(at).collect(),
            colour(won),
            Stroke::new(1.0, INK),
        ));
    }
}
