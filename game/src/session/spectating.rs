//! What a spectator can do: change car, take one over, show overlays and seek in a replay.

use bevy::prelude::*;
use podium_driver::Autopilot;
use podium_model::Powers;
use podium_race::{Human, Race, Standing};
use podium_sim::replay::Playing;
use podium_vehicle::STEP_RATE;
use podium_view::{DrivenLine, Overlay, View};
use strum::VariantArray;

use super::current::{Frame, Session};
use super::player::Player;
use crate::common::mode::Mode;
use crate::input::{Action, Inputs};

/// How many seconds of a replay go by in one of seeking: at first, and after `SEEK_RAMP` seconds.
const SEEK_RATES: [f32; 2] = [6.0, 60.0];
const SEEK_RAMP: f32 = 4.0;
/// How far ahead a replay's overlay shows where each car went, in seconds.
const LINE_SECONDS: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    let is_replay = resource_exists::<Playing>;
    app.add_systems(
        Update,
        (
            (take_over.run_if(not(is_replay)), change_car, change_overlay, seek.run_if(is_replay))
                .in_set(Frame::RaceInput),
            (show_driven_lines.run_if(is_replay)).in_set(Frame::Show),
        ),
    );
}

fn take_over(
    session: Res<Session>,
    mut players: Query<(&mut Player, &Inputs)>,
    humans: Query<(), With<Human>>,
    mut commands: Commands,
) {
    for (mut player, inputs) in &mut players {
        let is_allowed = matches!(session.mode, Mode::Watch | Mode::Lab) && session.grid.is_none();
        if !is_allowed || !inputs.began(Action::TakeOver) {
            continue;
        }
        if humans.contains(player.car) {
            commands.entity(player.car).remove::<Human>().insert(Autopilot);
        } else {
            commands.entity(player.car).remove::<Autopilot>().insert(Human);
        }
        if std::mem::take(&mut player.is_directed) {
            player.view = View::Chase;
        }
    }
}

fn change_car(
    session: Res<Session>,
    mut players: Query<(&mut Player, &Inputs)>,
    cars: Query<(Entity, &Standing)>,
    mut commands: Commands,
) {
    for (mut player, inputs) in &mut players {
        let step = inputs.step(Action::PreviousCar, Action::NextCar);
        let is_for_the_lab =
            player.is_tuning && !inputs.key(Action::PreviousCar) && !inputs.key(Action::NextCar);
        if step == 0 || session.mode != Mode::Watch || is_for_the_lab {
            continue;
        }
        let order: Vec<_> = cars
            .iter()
            .sort_by_key::<&Standing, _>(|standing| standing.position)
            .map(|(car, _)| car)
            .collect();
        let place = order.iter().position(|&car| car == player.car).unwrap_or(0);
        commands.entity(player.car).remove::<Human>().insert(Autopilot);
        player.car = order[(place + order.len()).saturating_add_signed(step.into()) % order.len()];
        player.is_directed = false;
    }
}

/// Lines over the road would be in the other players' way.
fn change_overlay(inputs: Single<&Inputs>, mut overlay: ResMut<Overlay>) {
    if inputs.began(Action::Overlays) {
        *overlay = Overlay::VARIANTS[(*overlay as usize + 1) % Overlay::VARIANTS.len()];
    }
}

fn seek(
    player: Single<(&Player, &Inputs)>,
    race: Res<Race>,
    time: Res<Time<Real>>,
    mut held: Local<f32>,
    mut commands: Commands,
) {
    let ((player, inputs), seconds) = (*player, time.delta_secs().min(0.25));
    let push = inputs.axis(Action::SteerLeft, Action::SteerRight);
    if push == 0.0 || player.view == View::Free {
        *held = 0.0;
        return;
    }
    *held += seconds;
    let rate = SEEK_RATES[0].lerp(SEEK_RATES[1], (*held / SEEK_RAMP).min(1.0).squared());
    let step =
        race.steps.saturating_add_signed((push * rate * seconds * STEP_RATE as f32).round() as i64);
    commands.queue(move |world: &mut World| Playing::seek(world, step));
}

fn show_driven_lines(
    session: Res<Session>,
    race: Res<Race>,
    playing: Res<Playing>,
    overlay: Res<Overlay>,
    mut commands: Commands,
) {
    if overlay.shows(Overlay::Drivers) {
        for (number, &car) in session.cars.iter().enumerate() {
            commands.entity(car).insert(DrivenLine(playing.line_ahead(
                number,
                race.steps,
                LINE_SECONDS,
            )));
        }
    }
}
