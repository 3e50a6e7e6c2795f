//! The free stretches across a road.

/// No road has more that are worth knowing.
const MAX_OPENINGS: usize = 5;
/// A narrower one is forgotten.
const NARROWEST: f32 = 2.0;

/// Each from its left end to its right, in order.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Openings {
    spans: [(f32, f32); MAX_OPENINGS],
    count: usize,
}

impl Openings {
    pub fn between(left: f32, right: f32) -> Self {
        let mut openings = Self::default();
        openings.push(left, right);
        openings
    }

    pub fn spans(&self) -> &[(f32, f32)] {
        &self.spans[..self.count]
    }

    fn push(&mut self, left: f32, right: f32) {
        if right - left >= NARROWEST && self.count < MAX_OPENINGS {
            self.spans[self.count] = (left, right);
            self.count += 1;
        }
    }

    /// Takes out what lies from `left` to `right`.
    pub fn close(&mut self, left: f32, right: f32) {
        for &(from, to) in std::mem::take(self).spans() {
            if right <= from || left >= to {
                self.push(from, to);
            } else {
                self.push(from, left);
                self.push(right, to);
            }
        }
    }
}
