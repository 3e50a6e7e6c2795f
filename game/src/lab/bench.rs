//! The car under edit, with undo and redo.

use std::sync::Arc;

use anyhow::Result;
use podium_model::car::{Car, Group, Setup};
use podium_sim::{LinedUpCar, Participant};

const MOST_STEPS: usize = 200;

/// A car in the lab, with the history of its edits.
pub struct Bench {
    /// As its file has it.
    pub car: Arc<Car>,
    /// What edits are measured from.
    pub stock: Setup,
    history: Vec<Setup>,
    at: usize,
    /// Whether the present step is a drag that is still going on.
    pub(super) is_dragging: bool,
    pub(super) is_applied: bool,
}

impl Bench {
    /// With the edits that the car has in the race.
    pub fn new(car: &LinedUpCar) -> Self {
        let mut bench = Self {
            car: car.model.clone(),
            stock: car.stock.clone(),
            history: vec![car.stock.clone()],
            at: 0,
            is_dragging: false,
            is_applied: true,
        };
        bench.edit(car.edited.clone(), false);
        bench
    }

    /// With all edits so far.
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
        self.at = self.history.len() - 1;
        self.is_dragging = is_dragging;
        self.is_applied = false;
        true
    }

    /// Whether there is a step to undo (−1) or to redo (1).
    pub fn can_go(&self, step: isize) -> bool {
        self.at.checked_add_signed(step).is_some_and(|at| at < self.history.len())
    }

    /// Undoes (−1) or redoes (1) a step, if there is one.
    pub fn go(&mut self, step: isize) {
        if self.can_go(step) {
            self.at = self.at.saturating_add_signed(step);
            self.is_dragging = false;
            self.is_applied = false;
        }
    }

    /// Takes the car's file and its tune as they are now, as one step. A failure changes nothing.
    pub fn reload(&mut self, own: &Participant) -> Result<bool> {
        let car = own.car.location.car()?;
        let mut stock = own.stock(&car);
        // The unit rule must not undo an edit by reading the new numbers in another unit.
        let has_companion = own.car.location.companion_path().is_some_and(|path| path.exists());
        if car.file.tune.is_none() && !has_companion {
            for (parameter, factor) in
                self.stock.iter().filter(|(parameter, _)| parameter.group == Group::Units)
            {
                stock.set_nearest(&parameter.key, factor);
            }
        }
        let setup = own.edits.apply(&car, &stock)?;
        self.car = Arc::new(car);
        self.stock = stock;
        Ok(self.edit(setup, false))
    }
}
