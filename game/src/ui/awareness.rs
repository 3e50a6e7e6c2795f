//! What a driver cannot see ahead: who is behind, who is alongside, and which way the course goes.

use bevy::prelude::{Query, Res, Result, Vec3, Vec3Swizzles, With};
use bevy_egui::egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, emath::Rot2, pos2, vec2};
use bevy_egui::{EguiContexts, EguiTextureHandle};
use podium_model::track::Route;
use podium_race::{Human, Laps, Progress, Race, Racer};
use podium_storage::{Settings, WayArrow};
use podium_vehicle::Motion;

use super::hud::part;
use crate::input::PlayerDevices;
use crate::session::{Player, RearPicture};
use crate::ui::theme::{Brush, GREEN, INK, rival_colour};

/// How far ahead or behind, above or below, and aside a car may be that is alongside.
const ALONGSIDE: Vec3 = Vec3::new(9.0, 5.0, 16.0);
/// The arrow points this far along the course, which is followed in so many steps.
const LOOK_AHEAD: (f32, u8) = (120.0, 6);
/// Ways that are further apart than this are a fork's, and a car that is so far from any is lost.
const APART: f32 = 30.0;

/// Where the way goes that a car is nearest to, and whether there is a choice on it.
fn way_ahead(route: &Route, along: f32, position: Vec3) -> (Vec3, bool) {
    let (mut point, mut has_choice) = (position, false);
    for step in 1..=LOOK_AHEAD.1 {
        let ahead = along + LOOK_AHEAD.0 * f32::from(step) / f32::from(LOOK_AHEAD.1);
        let lanes =
            Vec::from_iter(route.lanes_at(ahead.rem_euclid(route.length)).map(|fix| fix.point));
        point =
            lanes.iter().copied().min_by_key(|lane| lane.distance(point) as u32).unwrap_or(point);
        has_choice |= lanes.iter().any(|lane| lane.distance(point) > APART);
    }
    (point, has_choice)
}

/// It points up at an angle of 0, and to the right at a positive one.
fn arrow(brush: &Brush, centre: Pos2, angle: f32, size: f32, colour: Color32) {
    let at = |(x, y): (f32, f32)| centre + Rot2::from_angle(angle) * vec2(x, y) * size;
    let outline = [(0.0, -1.0), (0.8, 0.8), (0.0, 0.35), (-0.8, 0.8)].map(at);
    for wing in [1, 3] {
        brush.painter.add(Shape::convex_polygon(
            vec![outline[0], outline[wing], outline[2]],
            colour,
            Stroke::new(1.0, colour),
        ));
    }
    brush.painter.add(Shape::closed_line(outline.into(), Stroke::new(2.0, INK)));
}

pub fn draw(
    mut contexts: EguiContexts,
    (race, settings): (Res<Race>, Res<Settings>),
    players: Query<(&Player, &PlayerDevices, Option<&RearPicture>)>,
    drivers: Query<(&Motion, &Progress, &Laps), With<Human>>,
    cars: Query<(&Racer, &Motion)>,
) -> Result {
    for (player, devices, rear) in &players {
        let racing = drivers
            .get(player.car)
            .ok()
            .filter(|own| race.time() > 0.0 && own.2.finished.is_none());
        let Some((own, progress, _)) = racing.filter(|_| !player.is_tuning) else { continue };
        let mirror =
            rear.map(|rear| contexts.add_image(EguiTextureHandle::Weak(rear.picture.id())));
        let whole = Brush::new(contexts.ctx_mut()?);
        let (place, scale) = part(&whole, devices.seat, players.count());
        whole.within(place, scale, |brush| {
            let top = brush.screen.center_top();
            if let Some(picture) = mirror {
                let glass = Rect::from_center_size(top + vec2(0.0, 54.0), vec2(288.0, 72.0));
                brush.painter.image(
                    picture,
                    glass,
                    Rect::from_min_max(pos2(1.0, 0.0), pos2(0.0, 1.0)),
                    Color32::WHITE,
                );
                brush.painter.rect_stroke(glass, 4.0, Stroke::new(4.0, INK), StrokeKind::Middle);
            }
            for (racer, other) in &cars {
                let apart = own.rotation.inverse() * (other.position - own.position);
                if apart.abs().cmplt(ALONGSIDE).all() && apart.z.abs() > 2.0 {
                    let at = brush.screen.lerp_inside(vec2(0.5, 0.76))
                        + vec2(apart.z.signum() * 215.0, -5.0 * apart.x);
                    let angle = apart.z.signum() * std::f32::consts::FRAC_PI_2;
                    arrow(
                        &brush,
                        at,
                        angle,
                        26.0 - 0.8 * apart.z.abs(),
                        rival_colour(racer.number),
                    );
                }
            }
            if let Some((route, fix)) = race.course().route.as_ref().zip(progress.fix) {
                let (point, has_choice) = way_ahead(route, fix.along, own.position);
                let is_needed = has_choice || fix.distance > APART || progress.wrong_way;
                if settings.way_arrow == WayArrow::Always
                    || (settings.way_arrow == WayArrow::AtForks && is_needed)
                {
                    let angle = own.forward().xz().angle_to((point - own.position).xz());
                    arrow(&brush, top + vec2(0.0, 200.0), angle, 26.0, GREEN);
                }
            }
        });
    }
    Ok(())
}
