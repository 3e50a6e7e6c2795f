//! The names over the other cars and over ghosts.

use bevy::prelude::{
    Camera, Entity, GlobalTransform, Query, Res, Result, Transform, Vec3, Visibility,
};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Rect, vec2};
use podium_net::RemoteRace;
use podium_race::Racer;
use podium_view::{GhostCar, Overlay, Scenery};

use super::hud::part;
use crate::input::PlayerDevices;
use crate::session::{self, GhostName, Player, Session};
use crate::ui::theme::{AMBER, BANNER_PADDING, Brush, SEAT_COLOURS, rival_colour, screen_colour};

/// In track units: for a player or a ghost, and for the computer.
const TAGGED_WITHIN: [f32; 2] = [300.0, 110.0];

pub fn draw(
    mut contexts: EguiContexts,
    (session, scenery, overlay): (Res<Session>, Res<Scenery>, Res<Overlay>),
    remote: Option<Res<RemoteRace>>,
    players: Query<(&Player, &PlayerDevices)>,
    cameras: Query<(&Camera, &Transform)>,
    cars: Query<(Entity, &Racer, &Transform)>,
    ghosts: Query<(&GhostName, &GhostCar, &Transform, &Visibility)>,
) -> Result {
    let brush = Brush::new(contexts.ctx_mut()?);
    // The drivers' overlay has labels of its own.
    for (player, devices) in players.iter().filter(|_| !overlay.shows(Overlay::Drivers)) {
        let (camera, eye) = cameras.get(player.camera)?;
        let (place, scale) = part(&brush, devices.seat, players.count());
        let others =
            cars.iter().filter(|(car, ..)| *car != player.car).map(|(car, racer, pose)| {
                let seat =
                    players.iter().find(|own| own.0.car == car).map(|own| SEAT_COLOURS[own.1.seat]);
                let entrant =
                    session.grid.as_ref().and_then(|grid| grid.entrants.get(racer.number));
                let tuned = if entrant.is_some_and(|own| own.is_tuned) { " (tuned)" } else { "" };
                let is_computer = seat.is_none() && !entrant.is_some_and(|own| own.is_player);
                let colour = seat.unwrap_or(rival_colour(racer.number));
                (
                    format!("{}{tuned}", racer.driver),
                    colour,
                    pose,
                    TAGGED_WITHIN[usize::from(is_computer)],
                )
            });
        let shown = ghosts.iter().filter(|own| *own.3 != Visibility::Hidden);
        let shown = shown.map(|(name, ghost, pose, _)| {
            (name.0.clone(), screen_colour(ghost.colour()), pose, TAGGED_WITHIN[0])
        });
        let mut tags = Vec::from_iter(others.chain(shown));
        tags.sort_by_key(|own| own.2.translation.distance(eye.translation) as u32);
        let (size, mut taken) = (13.0 * scale.max(0.8), Vec::new());
        for (name, colour, pose, reach) in tags {
            let above = *pose * (Vec3::Y * 2.4);
            let (way, distance) = (above - eye.translation).normalize_and_length();
            let is_in_sight = distance < reach
                && scenery.environment.sight(eye.translation, way, distance) >= distance;
            let seen = camera.world_to_ndc(&GlobalTransform::from(*eye), above);
            let Some(seen) = seen
                .filter(|own| is_in_sight && own.z > 0.0 && own.x.abs().max(own.y.abs()) < 0.95)
            else {
                continue;
            };
            let at = place.center() + vec2(seen.x, -seen.y) * place.size() / 2.0 - vec2(0.0, 12.0);
            let plate = Rect::from_center_size(
                at,
                vec2(0.6 * name.chars().count() as f32 + BANNER_PADDING, 1.5) * size,
            );
            // The nearer car's name hides the further one's.
            if !taken.iter().any(|other: &Rect| other.intersects(plate)) {
                brush.banner(at, size, 260.0, colour, &name.to_uppercase());
                taken.push(plate);
            }
        }
    }
    if let Some(trouble) = remote.as_deref().and_then(session::trouble) {
        brush.banner(brush.screen.center() + vec2(0.0, 60.0), 26.0, 600.0, AMBER, trouble);
    }
    Ok(())
}
