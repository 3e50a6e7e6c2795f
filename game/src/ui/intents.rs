//! What each computer driver is doing, over its car.

use bevy::prelude::{
    Camera, GlobalTransform, Query, Res, Result, Single, Transform, Vec3, With, Without,
};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align2, Rect, Stroke, vec2};
use podium_driver::{Autopilot, Driver, Intent};
use podium_race::{Race, Racer};
use podium_view::{CameraRig, Overlay, RearView};

use crate::ui::theme::{BANNER_PADDING, Brush, GREY, WHITE};

const LABELLED_WITHIN: f32 = 260.0;
const LABEL_LETTERS: f32 = 14.0;

/// The nearest car's label sits just over it, and the others move up until they are clear.
pub fn draw(
    mut contexts: EguiContexts,
    overlay: Res<Overlay>,
    race: Res<Race>,
    camera: Single<(&Camera, &Transform), (With<CameraRig>, Without<RearView>)>,
    cars: Query<(&Racer, &Driver, &Transform), With<Autopilot>>,
) -> Result {
    if !overlay.shows(Overlay::Drivers) {
        return Ok(());
    }
    let (brush, (camera, eye)) = (Brush::new(contexts.ctx_mut()?), *camera);
    // In a replay, a driver that still waits after the start is one whose car a player drove.
    let driving =
        cars.iter().filter(|(_, driver, _)| driver.intent != Intent::Waiting || race.time() < 0.0);
    let in_sight = driving.filter_map(|(racer, driver, place)| {
        let above = *place * (Vec3::Y * 2.2);
        let seen = camera.world_to_ndc(&GlobalTransform::from(*eye), above)?;
        let is_near = seen.z > 0.0 && above.distance(eye.translation) < LABELLED_WITHIN;
        let at = brush.screen.center() + vec2(seen.x, -seen.y) * brush.screen.size() / 2.0;
        is_near.then(|| (at, format!("{}: {}", racer.driver, driver.intent)))
    });
    let mut labels: Vec<_> = in_sight.collect();
    labels.sort_by(|a, b| b.0.y.total_cmp(&a.0.y));
    let mut taken: Vec<Rect> = Vec::new();
    for (at, text) in &labels {
        let size = vec2(0.55 * text.chars().count() as f32 + BANNER_PADDING, 1.6) * LABEL_LETTERS;
        let mut place = Align2::CENTER_BOTTOM.anchor_size(*at - vec2(0.0, 8.0), size);
        while let Some(other) = taken.iter().find(|other| other.intersects(place)) {
            place = place.translate(vec2(0.0, other.top() - place.bottom() - 1.0));
        }
        brush.painter.line_segment([*at, place.center()], Stroke::new(1.0, GREY));
        taken.push(place);
    }
    for ((_, text), place) in labels.iter().zip(taken) {
        brush.banner(place.center(), LABEL_LETTERS, place.width(), WHITE, text);
    }
    Ok(())
}
