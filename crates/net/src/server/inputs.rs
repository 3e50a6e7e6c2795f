//! One player's controls, from when they arrive to the tick that they are for.

use std::collections::BTreeMap;

use crate::protocol::{Input, InputCounts, REPEATED_TICKS};

/// In ticks: for so long a silent player's controls are held. Then the car brakes.
const HOLD: u32 = 30;
/// After five seconds the computer takes over.
const PATIENCE: u32 = 300;
/// No client needs to be further ahead.
const MAX_LEAD: u32 = 240;

#[derive(Default)]
pub(super) struct InputBuffer {
    waiting: BTreeMap<u32, Input>,
    /// The newest that has been used, and its tick.
    last: (Option<u32>, Input),
    /// The tick at which that was.
    used_at: u32,
    pub counts: InputCounts,
}

impl InputBuffer {
    /// `inputs` run backwards from `newest`.
    pub fn receive(&mut self, newest: u32, inputs: &[Input], now: u32) {
        for (tick, &input) in (0..=newest).rev().zip(inputs) {
            if Some(tick) > self.last.0 && tick <= now + MAX_LEAD {
                self.waiting.entry(tick).or_insert(input);
            }
        }
    }

    /// A late input is better than none, and its presses still count. `None` once the player has
    /// been silent for too long.
    pub fn take(&mut self, now: u32, is_counted: bool) -> Option<Input> {
        self.last.1 = self.last.1.held();
        while let Some(entry) = self.waiting.first_entry().filter(|entry| *entry.key() <= now) {
            let (tick, input) = entry.remove_entry();
            (self.last, self.used_at) = ((Some(tick), input.with_presses_of(self.last.1)), now);
        }
        let silence = now - self.used_at;
        if silence > HOLD {
            self.last.1 = self.last.1.braking();
        }
        if is_counted && silence <= PATIENCE {
            self.counts.inputs += 1;
            self.counts.late_inputs += u32::from(self.last.0 != Some(now));
        }
        (silence <= PATIENCE).then_some(self.last.1)
    }

    /// What it expects to use from a tick on, as far as it knows. Never empty.
    pub fn upcoming(&self, from: u32) -> Vec<Input> {
        let known = self.waiting.last_key_value().map_or(from, |(&tick, _)| tick.max(from));
        let next = |last: &mut Input, tick| {
            *last = self.waiting.get(&tick).copied().unwrap_or(last.held());
            Some(*last)
        };
        (from..=known).take(REPEATED_TICKS).scan(self.last.1, next).collect()
    }
}

#[cfg(test)]
mod test {
    use podium_vehicle::Controls;

    use super::*;

    fn input(throttle: f32, shift: i8) -> Input {
        Controls { throttle, shift, ..Controls::default() }.into()
    }

    #[test]
    fn repeated_and_late_inputs_act_once() {
        let mut buffer = InputBuffer::default();
        let sent = [input(1.0, 0), input(0.5, 1), input(0.2, 0)];
        buffer.receive(0, &sent[2..], 0);
        assert_eq!([0, 1].map(|tick| buffer.take(tick, true)), [Some(sent[2]); 2]);
        buffer.receive(2, &sent, 2);
        assert_eq!(buffer.take(2, true), Some(input(1.0, 1)));
        buffer.receive(2, &sent, 3);
        assert_eq!(buffer.take(3, true), Some(input(1.0, 0)));
        assert_eq!(buffer.counts, InputCounts { inputs: 4, late_inputs: 2 });
    }

    #[test]
    fn a_silent_player_brakes_then_loses_the_car_and_then_gets_it_back() {
        let mut buffer = InputBuffer::default();
        buffer.receive(0, &[input(1.0, 0)], 0);
        buffer.receive(u32::MAX, &[input(1.0, 0)], 0);
        let used: Vec<_> = (0..=301).map(|tick| buffer.take(tick, true)).collect();
        let braking = Some(Input::default().braking());
        assert_eq!(
            [30, 31, 300, 301].map(|tick| used[tick]),
            [Some(input(1.0, 0)), braking, braking, None]
        );
        buffer.receive(302, &[input(0.5, 0)], 302);
        assert_eq!(buffer.take(302, true), Some(input(0.5, 0)));
    }
}
