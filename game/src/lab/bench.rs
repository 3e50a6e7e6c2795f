//! The car under edit, with undo and redo.

use std::sync::Arc;

use anyhow::Result;
use podium_model::car::{Car, Group, Setup};

use crate::plan::{Lineup, RacePlan};

const MOST_STEPS: usize = 200;

pub struct Bench {
    pub car: Arc<Car>,
    /// What edits are measured from.
    pub stock: Setup,
    history: Vec<Setup>,
    at: usize,
    /// Whether the present step is a drag that is still going on.
    is_dragging: bool,
    pub(super) is_applied: bool,
}

impl Bench {
    pub fn new(lineup: &Lineup) -> Self {
        let mut bench = Self {
            car: lineup.car.clone(),
            stock: lineup.stock.clone(),
            history: vec![lineup.stock.clone()],
            at: 0,
            is_dragging: false,
            is_applied: true,
        };
        bench.edit(lineup.edited.clone(), false);
        bench
    }

    pub fn setup(&self) -> &Setup {
        &self.history[self.at]
    }

    /// All the edits of one drag are one step. Returns whether anything changed.
    pub fn edit(&mut self, setup: Setup, is_dragging: bool) -> bool {
        if setup == *self.setup() {
            self.is_dragging &= is_dragging;
            return false;
        }
        self.history.truncate(self.at + usize::from(!self.is_dragging));
        self.history.push(setup);
        self.history.drain(..self.history.len().saturating_sub(MOST_STEPS));
        (self.at, self.is_dragging, self.is_applied) = (self.history.len() - 1, is_dragging, false);
        true
    }

    /// Whether there is a step to undo (−1) or to redo (1).
    pub fn can_go(&self, step: isize) -> bool {
        self.at.checked_add_signed(step).is_some_and(|at| at < self.history.len())
    }

    pub fn go(&mut self, step: isize) {
        if self.can_go(step) {
            (self.at, self.is_dragging, self.is_applied) =
                (self.at.saturating_add_signed(step), false, false);
        }
    }

    /// Takes the car's file and its tune as they are now, as one step. A failure changes nothing.
    pub fn reload(&mut self, plan: &RacePlan) -> Result<bool> {
        let car = plan.car.location.car()?;
        let mut stock = plan.stock(&car);
        // The unit rule must not undo an edit by reading the new numbers in another unit.
        if !plan.car.location.companion_path().is_some_and(|path| path.exists()) {
            self.stock
                .iter()
                .filter(|(parameter, _)| parameter.group == Group::Units)
                .for_each(|(parameter, factor)| stock.set_nearest(&parameter.key, factor));
        }
        let setup = plan.edits.apply(&car, &stock)?;
        (self.car, self.stock) = (Arc::new(car), stock);
        Ok(self.edit(setup, false))
    }
}
