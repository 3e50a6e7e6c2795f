//! What the player's car feels.

use bevy::prelude::*;
use podium_driver::Autopilot;
use podium_vehicle::{Impacts, RaceStep, STEP, StepPhase, Vehicle};

use crate::session::Session;
use crate::store::Settings;

/// A jolt dies away at this rate, in 1/s.
const FADE: f32 = 5.0;

/// How hard the pad's two motors should run, from 0 to 1.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq)]
pub struct Rumble {
    /// Hits and landings.
    pub strong: f32,
    /// Sliding tyres and scrapes.
    pub weak: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Rumble>()
        .add_systems(RaceStep, feel.after(StepPhase::Judge))
        .add_systems(Update, rest_while_paused);
}

fn feel(
    session: Res<Session>,
    settings: Res<Settings>,
    cars: Query<(&Vehicle, &Impacts), Without<Autopilot>>,
    mut rumble: ResMut<Rumble>,
) {
    let strength = f32::from(settings.rumble.min(100)) / 100.0;
    let (jolt, slide) = cars.get(session.watched()).map_or((0.0, 0.0), |(vehicle, impacts)| {
        let slide = vehicle.wheels.iter().map(|wheel| wheel.slide).sum::<f32>() / 30.0;
        (
            impacts.hardest().max(vehicle.landing()) / 12.0,
            slide + if impacts.touch.is_some() { 0.5 } else { 0.0 },
        )
    });
    let felt = |level: f32, before: f32| {
        if level > 0.08 { level.min(1.0) * strength } else { 0.0 }.max(before - FADE * STEP)
    };
    *rumble = Rumble { strong: felt(jolt, rumble.strong), weak: felt(slide, rumble.weak) };
}

fn rest_while_paused(time: Res<Time<Virtual>>, mut rumble: ResMut<Rumble>) {
    if time.is_paused() {
        *rumble = Rumble::default();
    }
}
