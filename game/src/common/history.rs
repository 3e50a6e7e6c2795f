//! Undo and redo, for the lab and the editor.

/// Steps in the order in which they were made, of which the first so many are done.
pub struct History<T> {
    steps: Vec<T>,
    done: usize,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { steps: Vec::new(), done: 0 }
    }
}

impl<T> History<T> {
    pub fn done(&self) -> &[T] {
        &self.steps[..self.done]
    }

    /// What was undone can no longer be redone.
    pub fn push(&mut self, step: T) {
        self.steps.truncate(self.done);
        self.steps.push(step);
        self.done += 1;
    }

    /// Those that would be done after an undo (−1) or a redo (1), if there is one to make.
    pub fn after(&self, step: isize) -> Option<&[T]> {
        self.steps.get(..self.done.checked_add_signed(step)?)
    }

    /// Returns whether there was a step to undo (−1) or to redo (1).
    pub fn go(&mut self, step: isize) -> bool {
        self.after(step).map(<[T]>::len).inspect(|&done| self.done = done).is_some()
    }
}
