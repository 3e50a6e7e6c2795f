//! From each player's input to a car's controls.

use bevy::prelude::*;
use podium_driver::Autopilot;
use podium_net::RemoteRace;
use podium_race::{Human, Laps};
use podium_storage::Settings;
use podium_vehicle::{Controls, Motion, RaceStep, StepPhase, Vehicle};

use super::current::{Frame, Session};
use super::loading::restart;
use super::player::Player;
use crate::app::screen::Screen;
use crate::common::mode::Mode;
use crate::input::{Action, Inputs};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        RaceStep,
        (work_controls.in_set(StepPhase::Decide), hand_over_at_finish.after(StepPhase::Judge)),
    )
    .add_systems(Update, (press_buttons, try_again).in_set(Frame::RaceInput));
}

fn work_controls(
    players: Query<(&Player, &Inputs)>,
    settings: Res<Settings>,
    (screen, remote): (Res<State<Screen>>, Option<Res<RemoteRace>>),
    mut cars: Query<(&mut Controls, &Vehicle, &Motion), With<Human>>,
) {
    for (player, inputs) in &players {
        let Ok((mut controls, vehicle, motion)) = cars.get_mut(player.car) else { continue };
        controls.manual_gears = player.manual_gears.unwrap_or(settings.race.manual_gears);
        // A race over a network goes on behind its menu, which has the keys.
        if remote.is_some() && **screen != Screen::Race {
            *controls = Controls { brake: 1.0, manual_gears: controls.manual_gears, ..default() };
            continue;
        }
        let backs_up = controls.press_pedals(
            inputs.value(Action::Throttle),
            inputs.value(Action::Brake),
            vehicle,
            motion,
        );
        controls.brake_by_key = inputs.key(if backs_up { Action::Throttle } else { Action::Brake });
        controls.steer = inputs.axis(Action::SteerLeft, Action::SteerRight);
        // With nothing held, the wheels return as they do for whatever turned them.
        controls.steer_by_key = inputs.key(Action::SteerLeft)
            || inputs.key(Action::SteerRight)
            || (controls.steer == 0.0 && controls.steer_by_key);
    }
}

/// These wait in the controls for the next step, which may be several frames off.
fn press_buttons(players: Query<(&Player, &Inputs)>, mut cars: Query<&mut Controls, With<Human>>) {
    for (player, inputs) in &players {
        if let Ok(mut controls) = cars.get_mut(player.car) {
            controls.shift =
                controls.shift.saturating_add(inputs.step(Action::GearDown, Action::GearUp));
            controls.respawn |= inputs.began(Action::Respawn);
        }
    }
}

fn try_again(session: Res<Session>, players: Query<&Inputs>, mut commands: Commands) {
    if session.mode == Mode::TimeAttack
        && players.iter().any(|inputs| inputs.began(Action::TakeOver))
    {
        commands.queue(restart);
    }
}

fn hand_over_at_finish(
    session: Res<Session>,
    cars: Query<(Entity, &Laps), With<Human>>,
    mut commands: Commands,
) {
    for (car, _) in
        cars.iter().filter(|(_, laps)| laps.finished.is_some() && session.mode.has_player())
    {
        commands
            .entity(car)
            .remove::<Human>()
            .insert((Autopilot, Controls { brake: 1.0, ..default() }));
    }
}
