//! The timing tower, the drivers' intents, and the keys that a spectator has.

use bevy::prelude::{Camera, GlobalTransform, Has, Query, Res, Result, Single, Time, Vec3};
use bevy::time::Fixed;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align2, pos2, vec2};
use podium_driver::{Autopilot, Driver};
use podium_race::{Race, Racer, Standing};
use podium_vehicle::Motion;

use super::theme::{AMBER, Brush, GREY, INK, PLATE, WHITE, rect};
use crate::input::Action;
use crate::lab::Lab;
use crate::session::{Mode, Pace, Session};
use crate::store::Settings;
use crate::view::{Overlay, Rig, interpolate};

const LABELLED_WITHIN: f32 = 260.0;
/// A player sees the keys for this long after the green light, in seconds.
const HINT_SECONDS: f64 = 2.0;

pub fn draw(
    mut contexts: EguiContexts,
    (session, race, settings, lab): (Res<Session>, Res<Race>, Res<Settings>, Res<Lab>),
    (pace, rig, overlay, time): (Res<Pace>, Res<Rig>, Res<Overlay>, Res<Time<Fixed>>),
    camera: Single<&Camera>,
    cars: Query<(&Racer, &Standing, &Driver, &Motion, Has<Autopilot>)>,
) -> Result {
    let brush = Brush::new(contexts.ctx_mut()?);
    for (racer, standing, driver, motion, is_computer) in &cars {
        if session.mode == Mode::Watch {
            let plate = rect(pos2(32.0, 84.0 + 27.0 * standing.position as f32), 212.0, 24.0);
            let (ground, ink) =
                if racer.number == session.focus { (AMBER, INK) } else { (PLATE, WHITE) };
            brush.plate(plate, ground);
            brush.text(
                plate.left_center() + vec2(16.0, 0.0),
                Align2::CENTER_CENTER,
                16.0,
                ink,
                standing.position,
            );
            brush.fitted(
                plate.left_center() + vec2(32.0, 0.0),
                Align2::LEFT_CENTER,
                16.0,
                110.0,
                ink,
                &racer.driver.to_uppercase(),
            );
            let gap = match (standing.position, standing.gap) {
                (1, _) => "LEADER".into(),
                // It has passed no timing mark yet.
                (_, 0.0) => String::new(),
                (_, gap) => format!("+{gap:.2}"),
            };
            brush.text(
                plate.right_center() - vec2(10.0, 0.0),
                Align2::RIGHT_CENTER,
                14.0,
                ink,
                gap,
            );
        }
        let above = interpolate(motion, &time).translation + Vec3::Y * 2.2;
        let is_labelled = is_computer
            && overlay.shows(Overlay::Drivers)
            && above.distance(rig.eye.translation) < LABELLED_WITHIN;
        if let Some(seen) = camera
            .world_to_ndc(&GlobalTransform::from(rig.eye), above)
            .filter(|seen| is_labelled && seen.z > 0.0)
        {
            let at = brush.screen.center() + vec2(seen.x, -seen.y) * brush.screen.size() / 2.0;
            brush.text(
                at,
                Align2::CENTER_BOTTOM,
                15.0,
                WHITE,
                format!("{}: {}", racer.driver, driver.intent),
            );
        }
    }

    let key = |action| settings.bindings.key_label(action);
    let is_computer = cars.get(session.watched())?.4;
    let hints = match session.mode {
        _ if lab.is_open => return Ok(()),
        Mode::Watch => vec![
            format!("{} {}: car", key(Action::PreviousCar), key(Action::NextCar)),
            format!("{}: {} camera", key(Action::Camera), rig.view),
            format!(
                "{} {} {}: {}",
                key(Action::Slower),
                key(Action::Faster),
                key(Action::Freeze),
                if pace.is_frozen { "paused".into() } else { format!("{}×", pace.speed) }
            ),
            format!("{}: overlay {}", key(Action::Overlays), *overlay),
            format!(
                "{}: {}",
                key(Action::TakeOver),
                if is_computer { "take over" } else { "hand back" }
            ),
        ],
        _ if race.time() < HINT_SECONDS => {
            [Action::Throttle, Action::Brake, Action::Camera, Action::Respawn, Action::Lab]
                .map(|action| format!("{}: {}", key(action), action.to_string().to_lowercase()))
                .into()
        }
        _ => return Ok(()),
    };
    brush.banner(
        brush.screen.center_bottom() - vec2(20.0, 16.0),
        14.0,
        brush.screen.width() - 500.0,
        GREY.lerp_to_gamma(WHITE, 0.6),
        &hints.join("     "),
    );
    Ok(())
}
