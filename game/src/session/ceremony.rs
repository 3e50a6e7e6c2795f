//! The flyover that opens a race, and the camera's turn and the confetti that end it.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use podium_race::{COUNTDOWN, Laps, Race, Standing};
use podium_storage::{Medal, Settings};
use podium_view::{Blend, CameraRig, Sprites, Stage, View};

use super::cameras;
use super::current::{Frame, Session};
use super::player::Player;
use crate::common::mode::Mode;

/// On the race's clock, which is before the first light.
pub(crate) const FLYOVER_ENDS: f32 = -3.0;
/// How far ahead of the car it begins, in track units.
const FLYOVER_REACH: f32 = 46.0;
/// The camera swings this far round a car that has finished, in so many seconds.
const FINISH_SWING: (f32, f32) = (0.8 * PI, 2.4);
const CONFETTI: u64 = 600;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, swing.in_set(Frame::Show).after(cameras::aim))
        .add_systems(Update, throw_confetti.in_set(Stage::Air).run_if(resource_exists::<Session>));
}

fn swing(
    (race, session, settings): (Res<Race>, Res<Session>, Res<Settings>),
    players: Query<&Player>,
    laps: Query<&Laps>,
    mut cameras: Query<&mut CameraRig>,
) {
    let ease = |share: f32| EaseFunction::SmoothStep.sample_clamped(share);
    for player in &players {
        let (Ok(mut rig), Ok(laps)) = (cameras.get_mut(player.camera), laps.get(player.car)) else {
            continue;
        };
        (rig.swing, rig.pull_back) = (0.0, 0.0);
        if session.mode != Mode::Race || settings.camera_motion == 0 {
            continue;
        }
        let to_go = ease((FLYOVER_ENDS - race.time() as f32) / (COUNTDOWN + FLYOVER_ENDS));
        if let Some(finished) = laps.finished {
            rig.swing = FINISH_SWING.0 * ease((race.time() - finished) as f32 / FINISH_SWING.1);
            rig.view = View::Chase;
        } else if to_go > 0.0 && !session.is_restart {
            (rig.swing, rig.pull_back) = (0.95 * PI * to_go, FLYOVER_REACH * to_go * to_go);
            rig.view = View::Chase;
        }
    }
}

/// For a place on the podium, unless that is last. It falls round the car, wherever that goes.
fn throw_confetti(
    (race, session): (Res<Race>, Res<Session>),
    players: Query<&Player>,
    cars: Query<(&Laps, &Standing, &Transform)>,
    mut cameras: Query<&mut Sprites>,
) {
    for player in players.iter().filter(|_| session.mode == Mode::Race) {
        let (Ok(mut sprites), Ok((laps, standing, car))) =
            (cameras.get_mut(player.camera), cars.get(player.car))
        else {
            continue;
        };
        let has_won = Medal::for_place(standing.position, session.cars.len()).is_some();
        let Some(finished) = laps.finished.filter(|_| has_won) else { continue };
        let seconds = (race.time() - finished) as f32;
        for scrap in 0..CONFETTI / standing.position as u64 {
            let mut random = fastrand::Rng::with_seed(scrap);
            let height = 1.0 + 20.0 * random.f32() - 3.0 * seconds;
            let out =
                Vec2::from_angle(TAU * random.f32() + 0.4 * seconds) * 11.0 * random.f32().sqrt();
            let middle = car.translation + Vec3::new(out.x, height, out.y);
            let tumble =
                Quat::from_scaled_axis(Vec3::new(random.f32(), 0.4, random.f32()) * 9.0 * seconds);
            let corners =
                [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|own| middle + tumble * own * 0.2);
            let colour = Color::hsl(360.0 * random.f32(), 1.0, 0.6).to_linear().to_vec3();
            if height > -1.0 {
                sprites.flat(corners, Blend::Cover(colour, 1.0));
            }
        }
    }
}
