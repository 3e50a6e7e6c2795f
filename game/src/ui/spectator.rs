//! The timing tower, the drivers' intents, and the keys that a spectator has.

use bevy::prelude::{Camera, GlobalTransform, Has, Query, Res, Result, Single, Time, Vec3, With};
use bevy::time::Fixed;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align2, Rect, Stroke, pos2, vec2};
use podium_driver::{Autopilot, Driver};
use podium_race::{Race, Racer, Standing};
use podium_vehicle::Motion;

use super::theme::{AMBER, BANNER_PADDING, Brush, GREY, INK, PLATE, WHITE, rect};
use crate::input::Action;
use crate::lab::Lab;
use crate::session::{Mode, Pace, Session};
use crate::store::Settings;
use crate::view::{Overlay, Rig, interpolate};

const LABELLED_WITHIN: f32 = 260.0;
const LABEL_LETTERS: f32 = 14.0;
/// A player sees the keys for this long after the green light, in seconds.
const HINT_SECONDS: f64 = 2.0;

pub fn draw_tower(
    mut contexts: EguiContexts,
    (session, lab): (Res<Session>, Res<Lab>),
    cars: Query<(&Racer, &Standing)>,
) -> Result {
    if session.mode != Mode::Watch || lab.is_open {
        return Ok(());
    }
    let brush = Brush::new(contexts.ctx_mut()?);
    let is_timed = cars.iter().any(|(_, standing)| standing.gap > 0.0);
    for (racer, &Standing { position, gap }) in &cars {
        let plate = rect(pos2(32.0, 84.0 + 27.0 * position as f32), 212.0, 24.0);
        let (ground, ink) =
            if racer.number == session.focus { (AMBER, INK) } else { (PLATE, WHITE) };
        let at = |along: f32| plate.left_center() + vec2(along, 0.0);
        brush.plate(plate, ground);
        brush.text(at(16.0), Align2::CENTER_CENTER, 16.0, ink, position);
        brush.fitted(at(32.0), Align2::LEFT_CENTER, 16.0, 110.0, ink, &racer.driver.to_uppercase());
        if is_timed {
            let gap = if position == 1 { "LEADER".into() } else { format!("+{gap:.2}") };
            brush.text(at(202.0), Align2::RIGHT_CENTER, 14.0, ink, gap);
        }
    }
    Ok(())
}

/// The nearest car's label sits just over it, and the others move up until they are clear.
pub fn draw_intents(
    mut contexts: EguiContexts,
    (rig, overlay, time): (Res<Rig>, Res<Overlay>, Res<Time<Fixed>>),
    camera: Single<&Camera>,
    cars: Query<(&Racer, &Driver, &Motion), With<Autopilot>>,
) -> Result {
    if !overlay.shows(Overlay::Drivers) {
        return Ok(());
    }
    let brush = Brush::new(contexts.ctx_mut()?);
    let in_sight = cars.iter().filter_map(|(racer, driver, motion)| {
        let above = interpolate(motion, &time).translation + Vec3::Y * 2.2;
        let seen = camera.world_to_ndc(&GlobalTransform::from(rig.eye), above)?;
        let is_near = seen.z > 0.0 && above.distance(rig.eye.translation) < LABELLED_WITHIN;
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

pub fn draw_hints(
    mut contexts: EguiContexts,
    (session, race, settings, lab): (Res<Session>, Res<Race>, Res<Settings>, Res<Lab>),
    (pace, rig, overlay): (Res<Pace>, Res<Rig>, Res<Overlay>),
    cars: Query<Has<Autopilot>>,
) -> Result {
    let key = |action| settings.bindings.key_label(action);
    let hints = match session.mode {
        _ if lab.is_open => return Ok(()),
        Mode::Watch => {
            let speed = if pace.is_frozen { "paused".into() } else { format!("{}×", pace.speed) };
            let seat = if cars.get(session.watched())? { "take over" } else { "hand back" };
            let pace_keys = [Action::Slower, Action::Faster, Action::Freeze].map(key).join(" ");
            vec![
                format!("{} {}: car", key(Action::PreviousCar), key(Action::NextCar)),
                format!("{}: {} camera", key(Action::Camera), rig.view),
                format!("{pace_keys}: {speed}"),
                format!("{}: overlay {}", key(Action::Overlays), *overlay),
                format!("{}: {seat}", key(Action::TakeOver)),
            ]
        }
        _ if race.time() < HINT_SECONDS => {
            [Action::Throttle, Action::Brake, Action::Camera, Action::Respawn, Action::Lab]
                .map(|action| format!("{}: {}", key(action), action.to_string().to_lowercase()))
                .into()
        }
        _ => return Ok(()),
    };
    let brush = Brush::new(contexts.ctx_mut()?);
    let (centre, width) =
        (brush.screen.center_bottom() - vec2(20.0, 16.0), brush.screen.width() - 500.0);
    brush.banner(centre, 14.0, width, GREY.lerp_to_gamma(WHITE, 0.6), &hints.join("     "));
    Ok(())
}
