//! The fixed step, and how fast the race's time runs.

use std::time::Instant;

use bevy::prelude::*;
use podium_race::Race;
use podium_sim::replay::Playing;
use podium_vehicle::{RaceStep, STEP_RATE};

use super::current::{Frame, Session};
use super::player::Player;
use crate::app::screen::Backdrop;
use crate::common::mode::Mode;
use crate::input::{Action, Inputs};

/// How the race's time runs.
#[derive(Resource)]
pub struct Pace {
    /// Of the race's time against the clock.
    pub speed: f32,
    /// Whether it stands still, with no menu over it.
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
    /// What the keys can set [`Self::speed`] to.
    pub const SPEEDS: std::ops::RangeInclusive<f32> = 0.25..=8.0;
}

/// Virtual time drops whatever a frame takes beyond a quarter of a second, so a stall is never caught up.
pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pace>()
        .insert_resource(Time::<Fixed>::from_hz(STEP_RATE))
        .add_systems(FixedUpdate, step.run_if(resource_exists::<Session>))
        .add_systems(
            Update,
            (
                read_keys.in_set(Frame::RaceInput),
                take_extra_steps.after(Frame::Load).before(Frame::Show),
            ),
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

fn read_keys(player: Single<(&Player, &Inputs)>, session: Res<Session>, mut pace: ResMut<Pace>) {
    let (player, inputs) = *player;
    if session.mode != Mode::Watch && !player.is_tuning {
        pace.speed = 1.0;
        pace.is_frozen = false;
        return;
    }
    let began = |action| inputs.began(action) && (inputs.key(action) || !player.is_tuning);
    let doublings = i32::from(began(Action::Faster)) - i32::from(began(Action::Slower));
    pace.speed = (pace.speed * ops::exp2(doublings as f32))
        .clamp(*Pace::SPEEDS.start(), *Pace::SPEEDS.end());
    pace.is_frozen ^= began(Action::Freeze);
    if began(Action::SingleStep) {
        pace.is_frozen = true;
        pace.extra_steps = 1;
    }
}

pub(super) fn take_extra_steps(world: &mut World) {
    if world.contains_resource::<Session>() {
        for _ in 0..std::mem::take(&mut world.resource_mut::<Pace>().extra_steps) {
            step(world);
        }
    }
}

fn set_clock(
    backdrop: Res<State<Backdrop>>,
    pace: Res<Pace>,
    race: Option<Res<Race>>,
    playing: Option<Res<Playing>>,
    mut time: ResMut<Time<Virtual>>,
) {
    let has_ended =
        race.zip(playing).is_some_and(|(race, playing)| race.steps >= playing.replay().last_step());
    time.set_relative_speed(pace.speed);
    if pace.is_frozen || has_ended || **backdrop == Backdrop::PausedRace {
        time.pause()
    } else {
        time.unpause()
    }
}
