//! What shows speed: the flames of the exhaust, and streaks in the air.

use std::f32::consts::TAU;

use bevy::prelude::*;
use podium_model::car::ENGINE_LIMIT;
use podium_race::Race;
use podium_vehicle::{Controls, Motion, Vehicle};

use crate::rig::{CameraRig, RearView};
use crate::roots::{CarRoot, Scenery};
use crate::sprites::{Blend, Sprites};
use crate::stage::Stage;

const STREAKS: u64 = 46;
/// Each passes the eye so many times a second, from this far ahead.
const STREAK_RATE: f64 = 2.6;
const STREAK_RUN: f32 = 46.0;
/// The camera's rush at which they begin.
const STREAKS_FROM: f32 = 0.22;

pub(crate) fn plugin(app: &mut App) {
    let systems = (draw_exhausts, draw_streaks);
    app.add_systems(Update, systems.in_set(Stage::Air).run_if(resource_exists::<Scenery>));
}

fn draw_exhausts(
    race: Res<Race>,
    cars: Query<(Entity, &Transform, &Vehicle, &Controls), With<CarRoot>>,
    mut cameras: Query<(&CameraRig, &mut Sprites)>,
) {
    let mut flicker = fastrand::Rng::with_seed(race.steps);
    for (car, transform, vehicle, controls) in cars.iter().filter(|own| own.3.throttle > 0.05) {
        let hull = vehicle.spec.hull;
        let power = controls.throttle * (0.35 + 0.65 * vehicle.engine.speed / ENGINE_LIMIT);
        for side in [-0.2, 0.2] {
            let pipe = *transform
                * Vec3::new(hull.centre.x - hull.half_extents.x, 0.1, side * hull.half_extents.z);
            let flame = transform.rotation * Vec3::NEG_X * power * (1.8 + 1.2 * flicker.f32());
            for (_, mut sprites) in cameras.iter_mut().filter(|(rig, _)| !rig.is_inside(car)) {
                sprites.streak(
                    pipe - flame * 0.4,
                    pipe + flame,
                    0.3,
                    Blend::Glow(Vec3::new(1.3, 0.45, 0.08) * power),
                );
                sprites.puff(
                    pipe + flame * 0.2,
                    0.62 * power,
                    Blend::Glow(Vec3::new(0.12, 0.3, 1.1) * power),
                );
                sprites.puff(pipe + flame * 0.1, 0.24 * power, Blend::Glow(Vec3::splat(1.5)));
            }
        }
    }
}

/// They keep away from the middle of the view, where the road is.
fn draw_streaks(
    race: Res<Race>,
    cars: Query<&Motion>,
    mut cameras: Query<(&CameraRig, &mut Sprites), Without<RearView>>,
) {
    for (rig, mut sprites) in &mut cameras {
        let strength = ((rig.rush() - STREAKS_FROM) / 0.5).min(1.0);
        let way = cars.get(rig.car).ok().and_then(|car| car.velocity.try_normalize());
        let Some(way) = way.filter(|_| strength > 0.0) else { continue };
        let (eye, (right, up)) = (sprites.eye().translation, way.any_orthonormal_pair());
        for streak in 0..STREAKS {
            let passes = race.time() * STREAK_RATE + streak as f64 / STREAKS as f64;
            let mut random = fastrand::Rng::with_seed(passes as u64 * STREAKS + streak);
            let out = Vec2::from_angle(TAU * random.f32()) * (7.0 + 7.0 * random.f32());
            let come = passes.fract() as f32;
            let near = eye + right * out.x + up * out.y + way * STREAK_RUN * (0.85 - come);
            let glow = Blend::Glow(Vec3::splat(0.55 * strength * come));
            sprites.streak(near, near + way * (3.0 + 9.0 * strength), 0.05, glow);
        }
    }
}
