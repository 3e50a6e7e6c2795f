//! The fixed step, and how fast the race's time runs.

use std::time::Instant;

use bevy::prelude::*;
use podium_vehicle::{RaceStep, STEP_RATE};

use super::{Frame, Mode, Session};
use crate::input::{Action, Actions};
use crate::lab::Lab;
use crate::menu::Menu;

#[derive(Resource)]
pub struct Pace {
    /// Of the race's time against the clock.
    pub speed: f32,
    pub is_frozen: bool,
    /// Steps to take in this frame, frozen or not.
    pub extra_steps: u32,
    /// How long a step has lately taken, in seconds.
    pub step_cost: f32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { speed: 1.0, is_frozen: false, extra_steps: 0, step_cost: 0.0 }
    }
}

impl Pace {
    pub const SPEEDS: std::ops::RangeInclusive<f32> = 0.25..=8.0;
}

/// Virtual time drops whatever a frame takes beyond a quarter of a second, so a stall is never caught up.
pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pace>()
        .insert_resource(Time::<Fixed>::from_hz(STEP_RATE))
        .add_systems(FixedUpdate, step.run_if(resource_exists::<Session>))
        .add_systems(
            Update,
            (read_keys.in_set(Frame::RaceInput), take_extra_steps.in_set(Frame::Load)),
        )
        .add_systems(Last, set_clock);
}

/// Advances the race by one step.
pub fn step(world: &mut World) {
    let start = Instant::now();
    world.run_schedule(RaceStep);
    let mut pace = world.resource_mut::<Pace>();
    pace.step_cost = pace.step_cost.lerp(start.elapsed().as_secs_f32(), 0.02);
}

fn read_keys(actions: Res<Actions>, session: Res<Session>, lab: Res<Lab>, mut pace: ResMut<Pace>) {
    if session.mode != Mode::Watch && !lab.is_open {
        (pace.speed, pace.is_frozen) = (1.0, false);
        return;
    }
    let doublings =
        i32::from(actions.began(Action::Faster)) - i32::from(actions.began(Action::Slower));
    pace.speed =
        (pace.speed * 2.0_f32.powi(doublings)).clamp(*Pace::SPEEDS.start(), *Pace::SPEEDS.end());
    pace.is_frozen ^= actions.began(Action::Freeze);
    if actions.began(Action::SingleStep) {
        (pace.is_frozen, pace.extra_steps) = (true, 1);
    }
}

fn take_extra_steps(world: &mut World) {
    if world.contains_resource::<Session>() {
        (0..std::mem::take(&mut world.resource_mut::<Pace>().extra_steps))
            .for_each(|_| step(world));
    }
}

fn set_clock(menu: Res<Menu>, pace: Res<Pace>, mut time: ResMut<Time<Virtual>>) {
    time.set_relative_speed(pace.speed);
    if pace.is_frozen || menu.pauses() { time.pause() } else { time.unpause() }
}
