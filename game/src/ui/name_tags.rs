//! The other players' names over their cars, in a race over a network.

use bevy::prelude::{Camera, GlobalTransform, Query, Res, Result, Transform, Vec3};
use bevy_egui::EguiContexts;
use bevy_egui::egui::vec2;
use podium_net::RemoteRace;
use podium_race::{Race, Racer};

use super::hud::part;
use crate::input::PlayerDevices;
use crate::session::{self, Player, Session};
use crate::ui::theme::{AMBER, Brush, WHITE};

/// In track units.
const TAGGED_WITHIN: f32 = 300.0;

pub fn draw(
    mut contexts: EguiContexts,
    (session, race, remote): (Res<Session>, Res<Race>, Res<RemoteRace>),
    players: Query<(&Player, &PlayerDevices)>,
    cameras: Query<(&Camera, &Transform)>,
    cars: Query<(&Racer, &Transform)>,
) -> Result {
    let (brush, Some(grid)) = (Brush::new(contexts.ctx_mut()?), &session.grid) else {
        return Ok(());
    };
    for (player, devices) in &players {
        let (camera, eye) = cameras.get(player.camera)?;
        let (place, scale) = part(brush.screen, devices.seat, players.count());
        let tagged = session
            .cars
            .iter()
            .zip(&grid.entrants)
            .filter(|(car, own)| own.is_player && **car != player.car);
        for (&car, entrant) in tagged {
            let (racer, above) =
                cars.get(car).map(|(racer, own)| (racer, *own * (Vec3::Y * 2.4)))?;
            let (way, distance) = (above - eye.translation).normalize_and_length();
            let ground = &race.track.ground;
            let is_in_sight = distance < TAGGED_WITHIN
                && ground.cast_floor(eye.translation, way, distance).is_none();
            let seen = camera.world_to_ndc(&GlobalTransform::from(*eye), above);
            if let Some(seen) =
                seen.filter(|own| is_in_sight && own.z > 0.0 && own.x.abs().max(own.y.abs()) < 1.0)
            {
                let at =
                    place.center() + vec2(seen.x, -seen.y) * place.size() / 2.0 - vec2(0.0, 12.0);
                let text =
                    format!("{}{}", racer.driver, if entrant.is_tuned { " (tuned)" } else { "" });
                brush.banner(at, 16.0 * scale.max(0.8), 260.0, WHITE, &text);
            }
        }
    }
    if let Some(trouble) = session::trouble(&remote) {
        brush.banner(brush.screen.center() + vec2(0.0, 60.0), 26.0, 600.0, AMBER, trouble);
    }
    Ok(())
}
