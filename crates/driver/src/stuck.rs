//! Noticing that a car gets nowhere, and what to do about it.

use podium_vehicle::STEP;

/// A car that gains this much of its line is getting somewhere, and with this much it is free again.
const HEADWAY: f32 = 6.0;
const FREE: f32 = 60.0;
/// In seconds. Pushing against something is noticed sooner than driving about without headway.
const PATIENCE: f32 = 3.5;
const PATIENCE_AT_REST: f32 = 0.7;
const REVERSING_SECONDS: f32 = 1.1;
const MOST_TRIES: u32 = 3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Remedy {
    None,
    Reverse,
    Respawn,
}

#[derive(Default)]
pub(crate) struct StuckWatch {
    furthest: f32,
    stuck_at: f32,
    waited: f32,
    at_rest: f32,
    reversing: f32,
    tries: u32,
}

impl StuckWatch {
    /// `progress` is along the route, so a car that circles or spins its wheels is stuck too.
    pub fn watch(&mut self, progress: f32, speed: f32) -> Remedy {
        if self.reversing > 0.0 {
            self.reversing -= STEP;
            return Remedy::Reverse;
        }
        self.waited += STEP;
        self.at_rest = if speed < 1.5 { self.at_rest + STEP } else { 0.0 };
        if progress > self.furthest + HEADWAY {
            (self.furthest, self.waited) = (progress, 0.0);
        }
        if progress > self.stuck_at + FREE {
            self.tries = 0;
        }
        if self.waited < PATIENCE && self.at_rest < PATIENCE_AT_REST * (1 + self.tries) as f32 {
            return Remedy::None;
        }
        let tries = self.tries + 1;
        *self = Self {
            furthest: progress,
            stuck_at: progress,
            reversing: REVERSING_SECONDS,
            tries,
            ..Self::default()
        };
        if tries > MOST_TRIES { Remedy::Respawn } else { Remedy::Reverse }
    }

    /// Starts afresh, after the car has been put somewhere else.
    pub fn from(progress: f32) -> Self {
        Self { furthest: progress, stuck_at: progress, ..Self::default() }
    }
}
