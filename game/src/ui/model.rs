//! A model's road and lap from above, beside its choices.

use bevy::prelude::{Rect as Bounds, Res, Result, Vec2, Vec3Swizzles};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align2, Mesh, Rect, Stroke, vec2};

use super::rows::beside_rows;
use crate::app::screen::Screen;
use crate::common::text::plain;
use crate::ui::menu::ModelChoices;
use crate::ui::theme::{AMBER, Brush, GREEN, GREY, INK, WHITE};

/// Of the room, for the remarks under the map.
const REMARKS_HEIGHT: f32 = 96.0;

pub fn draw(mut contexts: EguiContexts, model: Res<ModelChoices>) -> Result {
    let brush = Brush::new(contexts.ctx_mut()?);
    let room = beside_rows(&Screen::Model, brush.screen);
    brush.painter.rect_filled(room.expand(16.0), 4.0, INK);
    let name = plain(model.file.stem()).to_uppercase();
    brush.fitted(room.min, Align2::LEFT_TOP, 30.0, room.width() / 2.0, AMBER, &name);
    if !model.remarks.is_empty() {
        let remarks = plain(model.remarks.join(". "));
        brush.paragraph(
            room.left_bottom(),
            Align2::LEFT_BOTTOM,
            room.width() - 24.0,
            AMBER,
            &remarks,
        );
    }
    let Some(preview) = &model.preview else { return Ok(()) };

    let (track, course) = (&preview.track, preview.track.forward());
    let lap = course
        .route
        .as_ref()
        .map_or("NO LAP".into(), |route| format!("A LAP OF {:.0} UNITS", route.length));
    brush.text(room.right_top() + vec2(0.0, 8.0), Align2::RIGHT_TOP, 18.0, WHITE, lap);
    let place =
        Rect::from_min_max(room.min + vec2(0.0, 48.0), room.max - vec2(0.0, REMARKS_HEIGHT));
    let bounds = match preview.outline.lines.is_empty() {
        true => track
            .ground
            .road_triangles()
            .flatten()
            .fold(Bounds::EMPTY, |all, own| all.union_point(own.xz())),
        false => preview.outline.bounds.inflate(0.08 * preview.outline.bounds.size().max_element()),
    };
    let scale =
        (Vec2::new(place.width(), place.height()) / bounds.size().max(Vec2::ONE)).min_element();
    let on_map =
        |point: Vec2| place.center() + <[f32; 2]>::from((point - bounds.center()) * scale).into();
    let (painter, mut road) = (brush.painter.with_clip_rect(place), Mesh::default());
    for (first, corners) in (0..).step_by(3).zip(track.ground.road_triangles()) {
        for corner in corners {
            road.colored_vertex(on_map(corner.xz()), GREY.lerp_to_gamma(INK, 0.4));
        }
        road.add_triangle(first, first + 1, first + 2);
    }
    painter.add(road);
    for line in &preview.outline.lines {
        painter.line(line.iter().copied().map(on_map).collect(), Stroke::new(2.5, AMBER));
    }
    let (pole, way) = (on_map(course.grid[0].position.xz()), course.grid[0].forward().xz());
    painter.circle_filled(pole, 6.0, GREEN);
    painter.arrow(pole, vec2(way.x, way.y) * 44.0, Stroke::new(4.0, GREEN));
    Ok(())
}
