//! The limits that are counted over time.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use crate::limits::MAX_WRONG_PASSWORDS;
use crate::protocol::Reason;

/// With this many wrong passwords in a minute from all addresses, none is judged.
const MAX_REMEMBERED: usize = 200;

/// A token bucket that holds two seconds, for the burst after a stall.
pub(crate) struct RateLimit {
    per_second: f32,
    left: f32,
    counted: Instant,
}

impl RateLimit {
    pub fn new(per_second: f32) -> Self {
        Self { per_second, left: 2.0 * per_second, counted: Instant::now() }
    }

    pub fn allows(&mut self, now: Instant) -> bool {
        let seconds = (now - std::mem::replace(&mut self.counted, now)).as_secs_f32();
        self.left = (self.left + seconds * self.per_second).min(2.0 * self.per_second);
        let is_allowed = self.left >= 1.0;
        self.left -= f32::from(is_allowed);
        is_allowed
    }
}

/// Those of the last minute.
#[derive(Default)]
pub(super) struct WrongPasswords(VecDeque<(IpAddr, Instant)>);

impl WrongPasswords {
    /// Past the limit, a right password gets the same answer as a wrong one.
    pub fn judge(&mut self, address: IpAddr, is_right: bool, now: Instant) -> Result<(), Reason> {
        self.0.retain(|(_, at)| now - *at < Duration::from_secs(60));
        let own = self.0.iter().filter(|(from, _)| *from == address).count();
        if own >= MAX_WRONG_PASSWORDS || self.0.len() >= MAX_REMEMBERED {
            Err(Reason::TooManyTries)
        } else if is_right {
            Ok(())
        } else {
            self.0.push_back((address, now));
            Err(Reason::WrongPassword)
        }
    }
}

#[cfg(test)]
mod test {
    use super::*;

    #[test]
    fn five_wrong_passwords_shut_one_address_out_for_a_minute() {
        let (mut wrong, start) = (WrongPasswords::default(), Instant::now());
        let [guesser, friend] = [1, 2].map(|last| IpAddr::from([127, 0, 0, last]));
        for _ in 0..5 {
            assert_eq!(wrong.judge(guesser, false, start), Err(Reason::WrongPassword));
        }
        assert_eq!(wrong.judge(guesser, true, start), Err(Reason::TooManyTries));
        assert_eq!(wrong.judge(friend, true, start), Ok(()));
        assert_eq!(wrong.judge(guesser, true, start + Duration::from_secs(61)), Ok(()));
    }

    #[test]
    fn a_steady_rate_passes_and_twice_the_limit_does_not() {
        let passes = |rate: u32| {
            let (mut limit, start) = (RateLimit::new(200.0), Instant::now());
            (0..10 * rate)
                .all(|packet| limit.allows(start + Duration::from_secs(1) * packet / rate))
        };
        assert!(passes(190) && !passes(400));
    }
}
