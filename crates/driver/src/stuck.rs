//! Noticing that a car gets nowhere, and what to do about it.

use podium_vehicle::STEP;

use crate::tuning::RECOVERY;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Remedy {
    None,
    /// In the step in which it finds itself stuck.
    BeginReversing,
    Reverse,
    /// In the step after it has backed out.
    StartAfresh,
    Respawn,
}

#[derive(Default, Clone)]
pub(crate) struct StuckWatch {
    /// The furthest that it has come along its line.
    travelled: f32,
    waited: f32,
    at_rest: f32,
    reversing: f32,
    tries: u32,
    /// The furthest that it has come round the course, and how long ago that was.
    furthest: f64,
    since_furthest: f32,
}

impl StuckWatch {
    /// Starts afresh, after the car has been put somewhere else.
    pub fn from(progress: f64) -> Self {
        Self { furthest: progress, ..Self::default() }
    }

    /// Measures along a new line from now on.
    pub fn take_new_line(&mut self) {
        self.travelled = 0.0;
    }

    /// Backs out no further.
    pub fn stop_reversing(&mut self) {
        self.reversing = self.reversing.min(STEP / 2.0);
    }

    /// `travelled` is along the line, so a car that circles or spins its wheels is stuck too.
    /// `progress` is round the course.
    pub fn watch(&mut self, travelled: f32, progress: f64, speed: f32) -> Remedy {
        self.since_furthest += STEP;
        if progress > self.furthest + f64::from(RECOVERY.free) {
            *self = Self { travelled: self.travelled, waited: self.waited, ..Self::from(progress) };
        }
        if self.reversing > 0.0 {
            self.reversing -= STEP;
            return if self.reversing > 0.0 { Remedy::Reverse } else { Remedy::StartAfresh };
        }
        self.waited += STEP;
        self.at_rest = if speed < RECOVERY.standstill { self.at_rest + STEP } else { 0.0 };
        if travelled > self.travelled + RECOVERY.headway {
            self.travelled = travelled;
            self.waited = 0.0;
        }
        if travelled > RECOVERY.free {
            self.tries = 0;
        }
        if self.since_furthest > RECOVERY.longest_detour {
            return Remedy::Respawn;
        }
        if self.waited < RECOVERY.patience[0] && self.at_rest < RECOVERY.patience[1] {
            return Remedy::None;
        }
        self.waited = 0.0;
        self.at_rest = 0.0;
        self.reversing = RECOVERY.reversing[0];
        self.tries += 1;
        if self.tries > RECOVERY.most_tries { Remedy::Respawn } else { Remedy::BeginReversing }
    }
}
