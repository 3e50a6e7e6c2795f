//! What each player's car feels.

use bevy::prelude::*;
use podium_race::{Human, RaceEvent, RaceNews};
use podium_storage::Settings;
use podium_vehicle::{Impacts, Vehicle};

use super::current::Frame;
use super::player::Player;
use crate::input::Shaking;

/// In m/s: the hit, and the slide of all four tyres together, that run a motor flat out.
const FULL_HIT: f32 = 12.0;
const FULL_SLIDE: f32 = 30.0;
const SCRAPE: f32 = 0.5;
/// Anything weaker would only be a buzz.
const FAINTEST: f32 = 0.08;
/// A jolt dies away at this rate, in 1/s.
const FADE: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, feel.in_set(Frame::Show));
}

fn feel(
    mut news: MessageReader<RaceNews>,
    settings: Res<Settings>,
    time: Res<Time<Virtual>>,
    cars: Query<(&Vehicle, &Impacts), With<Human>>,
    mut players: Query<(&Player, &mut Shaking)>,
) {
    let (news, strength) =
        (Vec::from_iter(news.read()), f32::from(settings.rumble.min(100)) / 100.0);
    let felt = |level: f32, before: f32| {
        let level = if level > FAINTEST { level.min(1.0) * strength } else { 0.0 };
        level.max(before - FADE * time.delta_secs())
    };
    for (player, mut shaking) in &mut players {
        let Some((vehicle, impacts)) = cars.get(player.car).ok().filter(|_| !time.is_paused())
        else {
            *shaking = Shaking::default();
            continue;
        };
        let hits = news.iter().filter(|news| news.car == player.car).map(|news| match news.what {
            RaceEvent::Hit { speed, .. } => speed / FULL_HIT,
            _ => 0.0,
        });
        let slide = vehicle.wheels.iter().map(|wheel| wheel.slide).sum::<f32>() / FULL_SLIDE;
        shaking.strong = felt(hits.fold(0.0, f32::max), shaking.strong);
        shaking.weak = felt(slide + SCRAPE * f32::from(impacts.touch.is_some()), shaking.weak);
    }
}
