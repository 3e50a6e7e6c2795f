//! How far ahead of the server a client runs: just enough for its controls to arrive in time.
//!
//! Each input says when it was due on this clock, and the server answers with the lead that it
//! would have needed. That answer does not depend on the present lead, so the steering cannot swing.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use podium_vehicle::STEP_RATE;

/// About four seconds of answers.
const WINDOW: usize = 120;
/// This share of them is covered, so that one stall does not cost a long lead for seconds.
const COVERED: f64 = 0.85;
/// In steps. It lets the next datagram stand in for one that is lost.
const MARGIN: f64 = 2.5;
/// How much slower and faster than real time the race may run, as shares.
const RATES: [f64; 2] = [0.015, 0.06];
/// A greater error is mended at once, in steps.
const JUMP: f64 = 24.0;
/// In steps past the newest snapshot, whatever the server answers.
const MAX_AHEAD: f64 = 180.0;

pub(super) struct Clock {
    origin: Instant,
    /// The step that is due at the origin.
    lead: f64,
    answers: VecDeque<f64>,
    steered: Instant,
}

impl Clock {
    /// From the first snapshot.
    pub fn new(step: u32, now: Instant, round_trip: Duration) -> Self {
        let lead =
            f64::from(step) + (round_trip.as_secs_f64() * STEP_RATE).min(MAX_AHEAD) + 2.0 * MARGIN;
        Self { origin: now, lead, answers: VecDeque::new(), steered: now }
    }

    fn elapsed(&self, now: Instant) -> f64 {
        (now - self.origin).as_secs_f64() * STEP_RATE
    }

    /// The step that should be being taken.
    pub fn target(&self, now: Instant) -> f64 {
        self.elapsed(now) + self.lead
    }

    /// When a step is due, on the clock without its lead.
    pub fn due(&self, step: u32) -> i32 {
        (f64::from(step) - self.lead).round() as i32
    }

    /// From a snapshot. While the cars stand on the grid, no change of pace shows.
    pub fn steer(&mut self, step: u32, needed_lead: Option<i32>, now: Instant, is_on_grid: bool) {
        self.answers.extend(needed_lead.map(f64::from));
        self.answers.drain(..self.answers.len().saturating_sub(WINDOW));
        let since = (now - std::mem::replace(&mut self.steered, now)).as_secs_f64() * STEP_RATE;
        let mut answers = Vec::from(self.answers.clone());
        if !answers.is_empty() {
            let rank = (answers.len() as f64 * COVERED) as usize;
            let error =
                *answers.select_nth_unstable_by(rank, f64::total_cmp).1 + MARGIN - self.lead;
            let is_at_once = is_on_grid || error.abs() > JUMP;
            self.lead +=
                if is_at_once { error } else { error.clamp(-RATES[0] * since, RATES[1] * since) };
        }
        let level = f64::from(step) - self.elapsed(now);
        self.lead = self.lead.clamp(level, level + MAX_AHEAD);
    }
}

#[cfg(test)]
mod test {
    use super::*;

    /// How many steps past the snapshot it ends, with a server that gives these answers.
    fn ahead(answer: impl Fn(u32) -> i32) -> f64 {
        let start = Instant::now();
        let at = |snapshot: u32| start + Duration::from_secs(1) * snapshot / 30;
        let mut clock = Clock::new(0, start, Duration::from_millis(50));
        (1..=900).for_each(|own| clock.steer(4 * own, Some(answer(own)), at(own), false));
        clock.target(at(900)) - 3600.0
    }

    #[test]
    fn it_settles_just_ahead_of_what_is_needed_whatever_the_stalls() {
        assert!((ahead(|_| 20) - 20.0 - MARGIN).abs() < 0.01);
        assert!((ahead(|own| if own % 20 == 0 { 90 } else { 20 }) - 20.0 - MARGIN).abs() < 0.01);
        assert!((ahead(|own| if own < 300 { 30 } else { 10 }) - 10.0 - MARGIN).abs() < 0.01);
    }

    #[test]
    fn no_answer_takes_it_far_from_the_race() {
        assert!((ahead(|_| i32::MAX) - MAX_AHEAD).abs() < 0.01 && ahead(|_| i32::MIN).abs() < 0.01);
    }
}
