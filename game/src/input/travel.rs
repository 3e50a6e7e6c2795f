//! Where a control rests and where it is fully pressed, from watching it pressed and let go.

/// A control must move this far, which a drifting stick does not.
const MIN_TRAVEL: f32 = 0.45;
/// One that has come back is at rest when it has been still for this many seconds.
const SETTLED: f32 = 0.3;
/// The same for one that may have been on its way down when it first reported.
const SETTLED_UNSEEN: f32 = 1.5;
/// A rest that is this near an end or the middle is there.
const NEAR: f32 = 0.04;

#[derive(Debug, Clone)]
pub struct Travel {
    /// Where it was before, if it had reported.
    known_start: Option<f32>,
    values: Vec<f32>,
    still_seconds: f32,
}

impl Travel {
    pub fn new(before: Option<f32>) -> Self {
        Self { known_start: before, values: before.into_iter().collect(), still_seconds: 0.0 }
    }

    pub fn report(&mut self, value: f32) {
        // A pedal at rest may flicker between two readings.
        if self.values.last().is_none_or(|last| (value - last).abs() > 0.02) {
            self.values.push(value);
            self.still_seconds = 0.0;
        }
    }

    pub fn wait(&mut self, seconds: f32) {
        self.still_seconds += seconds;
    }

    /// Its rest and its full, once it has come back.
    pub fn ends(&self) -> Option<(f32, f32)> {
        let (&first, &now) = (self.values.first()?, self.values.last()?);
        let furthest = self
            .values
            .iter()
            .copied()
            .max_by(|a, b| (a - now).abs().total_cmp(&(b - now).abs()))?;
        let travel = furthest - now;
        let has_turned = (furthest - first) * travel.signum() > 0.5 * travel.abs();
        let is_home = self.known_start.is_some_and(|start| (now - start).abs() < NEAR)
            || now.abs() > 1.0 - NEAR;
        let is_done = match has_turned {
            true => is_home || self.still_seconds > SETTLED,
            false => {
                self.known_start.is_none()
                    && self.values.len() == 2
                    && self.still_seconds > SETTLED_UNSEEN
            }
        };
        let rest = if (now - now.round()).abs() < NEAR || now.abs() < 0.2 {
            now.round() + 0.0
        } else {
            now
        };
        let full = if furthest.abs() > 0.85 { furthest.signum() } else { furthest };
        (travel.abs() > MIN_TRAVEL && is_done).then_some((rest, full))
    }
}

#[cfg(test)]
mod test {
    use super::*;

    fn ends(before: Option<f32>, values: &[f32], seconds: f32) -> Option<(f32, f32)> {
        let mut travel = Travel::new(before);
        for &value in values {
            assert_eq!(travel.ends(), None, "bound before {value}");
            travel.report(value);
        }
        travel.wait(seconds);
        travel.ends()
    }

    #[test]
    fn a_pedal_is_bound_where_it_comes_to_rest() {
        assert_eq!(ends(None, &[0.97, 0.2, -1.0, 0.1, 1.0], 0.0), Some((1.0, -1.0)));
        assert_eq!(ends(None, &[0.75, 0.0, -1.0, 0.0, 0.8], 0.4), Some((0.8, -1.0)));
        assert_eq!(ends(Some(-0.8), &[0.0, 0.6, 0.0, -0.8], 0.0), Some((-0.8, 0.6)));
        assert_eq!(ends(None, &[-1.0, 1.0], 2.0), Some((1.0, -1.0)));
    }

    #[test]
    fn one_that_is_held_down_or_only_let_go_is_not() {
        assert_eq!(ends(None, &[0.9, 0.0, -1.0], 5.0), None);
        assert_eq!(ends(Some(1.0), &[-1.0], 5.0), None);
        assert_eq!(ends(Some(1.0), &[0.0], 5.0), None);
        assert_eq!(ends(Some(0.0), &[0.2, 0.0], 5.0), None);
    }
}
