//! Work that takes longer than a frame.

use std::sync::{Arc, OnceLock};

use bevy::tasks::{AsyncComputeTaskPool, TaskPool};

/// A result that will be there later. Unlike a task's, it can be read by many, and many times.
pub struct Background<T>(Arc<OnceLock<T>>);

impl<T> Clone for Background<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Send + Sync + 'static> Background<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let result = Arc::new(OnceLock::new());
        let wanted = Arc::downgrade(&result);
        let task = async move { wanted.upgrade().map(|result| _ = result.set(work())) };
        AsyncComputeTaskPool::get_or_init(TaskPool::default).spawn(task).detach();
        Self(result)
    }

    pub fn get(&self) -> Option<&T> {
        self.0.get()
    }
}
