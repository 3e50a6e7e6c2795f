//! The player's hands on a car, and the choice of the car to watch.

use bevy::prelude::*;
use podium_driver::Autopilot;
use podium_race::{Laps, Standing};
use podium_vehicle::{Controls, Motion, RaceStep, StepPhase, Vehicle};

use super::{Frame, Mode, Session};
use crate::input::{Action, Actions};
use crate::store::Settings;

/// Slower than this, in track units a second, the brake key becomes reverse.
const STANDSTILL: f32 = 1.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        RaceStep,
        (work_controls.in_set(StepPhase::Decide), hand_over_at_finish.after(StepPhase::Judge)),
    )
    .add_systems(Update, (press_buttons, spectate).in_set(Frame::RaceInput));
}

fn work_controls(
    actions: Res<Actions>,
    settings: Res<Settings>,
    mut cars: Query<(&mut Controls, &Vehicle, &Motion), Without<Autopilot>>,
) {
    for (mut controls, vehicle, motion) in &mut cars {
        let (ahead, back, speed) =
            (actions.value(Action::Throttle), actions.value(Action::Brake), motion.forward_speed());
        let manual_gears = settings.race.manual_gears;
        let backs_up = back > ahead && speed < STANDSTILL;
        let reverse = !manual_gears
            && !vehicle.held
            && (backs_up || (vehicle.engine.gear < 0 && speed < -STANDSTILL));
        let (throttle, brake, braking) =
            if reverse { (back, ahead, Action::Throttle) } else { (ahead, back, Action::Brake) };
        let steer = actions.axis(Action::SteerLeft, Action::SteerRight);
        // With nothing held, the wheels return as they do for whatever turned them.
        let steer_by_key = actions.key(Action::SteerLeft)
            || actions.key(Action::SteerRight)
            || (steer == 0.0 && controls.steer_by_key);
        *controls = Controls {
            throttle,
            brake,
            steer,
            steer_by_key,
            brake_by_key: actions.key(braking),
            reverse,
            manual_gears,
            ..*controls
        };
    }
}

/// These wait in the controls for the next step, which may be several frames off.
fn press_buttons(actions: Res<Actions>, mut cars: Query<&mut Controls, Without<Autopilot>>) {
    for mut controls in &mut cars {
        controls.shift = controls.shift.saturating_add(
            i8::from(actions.began(Action::GearUp)) - i8::from(actions.began(Action::GearDown)),
        );
        controls.respawn |= actions.began(Action::Respawn);
    }
}

fn hand_over_at_finish(
    session: Res<Session>,
    cars: Query<(Entity, &Laps), Without<Autopilot>>,
    mut commands: Commands,
) {
    for (car, _) in
        cars.iter().filter(|(_, laps)| laps.finished.is_some() && session.mode.has_player())
    {
        commands.entity(car).insert((Autopilot, Controls { brake: 1.0, ..default() }));
    }
}

fn spectate(
    actions: Res<Actions>,
    mut session: ResMut<Session>,
    cars: Query<(&Standing, Has<Autopilot>)>,
    mut commands: Commands,
) {
    let watched = session.watched();
    let Some((standing, is_computer)) =
        cars.get(watched).ok().filter(|_| matches!(session.mode, Mode::Watch | Mode::Lab))
    else {
        return;
    };
    if actions.began(Action::TakeOver) {
        commands.entity(watched).remove::<Autopilot>().insert_if(Autopilot, || !is_computer);
    }
    let step = isize::from(actions.began(Action::NextCar))
        - isize::from(actions.began(Action::PreviousCar));
    if step != 0 && session.mode == Mode::Watch {
        let wanted = 1
            + (standing.position as isize - 1 + step).rem_euclid(session.cars.len() as isize)
                as usize;
        let next = session
            .cars
            .iter()
            .position(|&car| cars.get(car).is_ok_and(|(standing, _)| standing.position == wanted));
        session.focus = next.unwrap_or((session.focus + 1) % session.cars.len());
        commands.entity(watched).insert(Autopilot);
    }
}
