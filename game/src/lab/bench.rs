//! The car under edit, with undo and redo.

use std::sync::Arc;

use anyhow::Result;
use podium_model::car::{Car, Group, Setup};
use podium_sim::{LinedUpCar, Participant};

use crate::common::history::History;

/// A car in the lab, with the history of its edits.
pub struct Bench {
    /// As its file has it.
    pub car: Arc<Car>,
    /// What edits are measured from.
    pub stock: Setup,
    /// What the first undo goes back to.
    first: Setup,
    history: History<Setup>,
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
            first: car.stock.clone(),
            history: History::default(),
            is_dragging: false,
            is_applied: true,
        };
        bench.edit(car.edited.clone(), false);
        bench
    }

    /// With all edits so far.
    pub fn setup(&self) -> &Setup {
        self.history.done().last().unwrap_or(&self.first)
    }

    /// All the edits of one drag are one step. Returns whether anything changed.
    pub fn edit(&mut self, setup: Setup, is_dragging: bool) -> bool {
        if setup == *self.setup() {
            self.is_dragging &= is_dragging;
            return false;
        }
        if self.is_dragging {
            self.history.go(-1);
        }
        self.history.push(setup);
        self.is_dragging = is_dragging;
        self.is_applied = false;
        true
    }

    /// Whether there is a step to undo (−1) or to redo (1).
    pub fn can_go(&self, step: isize) -> bool {
        self.history.after(step).is_some()
    }

    /// Undoes (−1) or redoes (1) a step, if there is one.
    pub fn go(&mut self, step: isize) {
        if self.history.go(step) {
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
