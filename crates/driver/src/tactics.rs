//! The moves that a track's roster gives a driver, and those that come from its temper.

use bevy::math::ops;
use podium_model::track::{Manoeuvre, Opponent, Side, Tactic, Temper};

use crate::intent::Intent;
use crate::traffic::{Neighbour, Scene};
use crate::tuning::{TACTICS, TRAFFIC};

/// What a move asks of the driver.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Urge {
    pub offset: f32,
    /// Multiplies the planned speed.
    pub pace: f32,
    /// Whether it stops keeping clear of other cars.
    pub shoves: bool,
    pub intent: Intent,
}

impl Urge {
    pub const NONE: Self = Self { offset: 0.0, pace: 1.0, shoves: false, intent: Intent::Racing };
}

#[derive(Default, Clone)]
pub(crate) struct Tactician {
    tactic: Option<Tactic>,
    since_thinking: f32,
}

fn whereabouts(scene: &Scene, other: &Neighbour) -> i32 {
    match other.is_alongside() {
        true if other.right < scene.own_right => Manoeuvre::LEFT,
        true => Manoeuvre::RIGHT,
        false if other.ahead > 0.0 => Manoeuvre::AHEAD,
        false => Manoeuvre::BEHIND,
    }
}

/// What a temper adds to the roster's moves.
fn habits(temper: Temper) -> Vec<Manoeuvre> {
    let habit = |tactic, when| Manoeuvre { tactic, when, chance: TACTICS.habit_chance };
    match temper {
        Temper::Passive => Vec::new(),
        Temper::Defensive => vec![
            habit(Tactic::Block(Side::Right), Manoeuvre::BEHIND),
            habit(Tactic::Block(Side::Left), Manoeuvre::BEHIND),
        ],
        Temper::Aggressive => vec![
            habit(Tactic::Ram(Side::Right), Manoeuvre::RIGHT),
            habit(Tactic::Ram(Side::Left), Manoeuvre::LEFT),
        ],
    }
}

impl Tactician {
    /// `is_safe` says whether the road allows games: straight, whole and open to attacks.
    pub fn think(
        &mut self,
        seconds: f32,
        roster: &Opponent,
        scene: &Scene,
        is_safe: bool,
        random: &mut fastrand::Rng,
    ) -> Urge {
        self.since_thinking += seconds;
        let rivals =
            || scene.neighbours.iter().filter(|other| other.ahead.abs() < TACTICS.rival_range);
        if self.since_thinking > TACTICS.thinking_seconds {
            self.since_thinking = 0.0;
            let around = rivals().fold(0, |mask, other| mask | whereabouts(scene, other));
            let mut moves = [roster.manoeuvres.clone(), habits(roster.temper)].concat();
            random.shuffle(&mut moves);
            let suits = |tried: &Manoeuvre| {
                (tried.when == 0 || tried.when & around != 0) && random.f32() < tried.chance
            };
            self.tactic = moves.into_iter().find(suits).map(|chosen| chosen.tactic);
        }
        let nearest = |place: i32| {
            rivals()
                .filter(|other| whereabouts(scene, other) == place)
                .min_by(|a, b| a.ahead.abs().total_cmp(&b.ahead.abs()))
        };
        let urge = match self
            .tactic
            .filter(|_| is_safe && self.since_thinking < TACTICS.move_seconds)
        {
            None => None,
            Some(Tactic::Pass(side)) => nearest(Manoeuvre::AHEAD).map(|other| pass(other, side)),
            Some(Tactic::Block(side)) => {
                nearest(Manoeuvre::BEHIND).and_then(|other| block(scene, other, side))
            }
            Some(Tactic::Ram(Side::Right)) => {
                nearest(Manoeuvre::RIGHT).map(|other| shove(scene, other))
            }
            Some(Tactic::Ram(Side::Left)) => {
                nearest(Manoeuvre::LEFT).map(|other| shove(scene, other))
            }
            Some(Tactic::RamAhead) => {
                nearest(Manoeuvre::AHEAD).and_then(|other| shunt(scene, other))
            }
            Some(Tactic::Zigzag) => Some(zigzag(self.since_thinking)),
            Some(Tactic::BreakAway | Tactic::SpeedUp) => {
                Some(Urge { pace: TACTICS.paces[0], intent: Intent::Pushing, ..Urge::NONE })
            }
            Some(Tactic::Brake) => {
                Some(Urge { pace: TACTICS.paces[1], intent: Intent::Defending, ..Urge::NONE })
            }
            Some(Tactic::Mistake) => Some(Urge {
                offset: scene.room.1,
                pace: TACTICS.paces[2],
                intent: Intent::Mistake,
                ..Urge::NONE
            }),
        };
        urge.unwrap_or(Urge::NONE)
    }
}

fn pass(other: &Neighbour, side: Side) -> Urge {
    Urge {
        offset: other.right + side.sign() * (TRAFFIC.car_width + TACTICS.passing_room),
        intent: Intent::Overtaking,
        ..Urge::NONE
    }
}

/// Covers the side that the other car is on, unless it is too close to react.
fn block(scene: &Scene, other: &Neighbour, side: Side) -> Option<Urge> {
    let has_time =
        -other.ahead > TACTICS.blocking_room * (TRAFFIC.car_length + other.speed - scene.speed);
    ((other.right - scene.own_right) * side.sign() > 0.0 && has_time).then_some(Urge {
        offset: other.right,
        intent: Intent::Defending,
        ..Urge::NONE
    })
}

fn shove(scene: &Scene, other: &Neighbour) -> Urge {
    let offset = other.right
        - (other.right - scene.own_right).signum() * TACTICS.shove_depth * TRAFFIC.car_width;
    Urge { offset, shoves: true, intent: Intent::Shoving, ..Urge::NONE }
}

/// Only at a speed that is a nudge and not a crash.
fn shunt(scene: &Scene, other: &Neighbour) -> Option<Urge> {
    (scene.speed - other.speed < TACTICS.hardest_shunt).then_some(Urge {
        offset: other.right,
        pace: TACTICS.paces[0],
        shoves: true,
        intent: Intent::Shoving,
    })
}

fn zigzag(seconds: f32) -> Urge {
    Urge {
        offset: TACTICS.zigzag * ops::sin(seconds / TACTICS.move_seconds * std::f32::consts::TAU),
        intent: Intent::Defending,
        ..Urge::NONE
    }
}

#[cfg(test)]
mod test;
