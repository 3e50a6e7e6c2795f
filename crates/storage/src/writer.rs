//! A thread that writes files in turn, so that no frame waits for the disk. A pool would not keep
//! them in order.

use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};

use anyhow::Result;

type Job = Box<dyn FnOnce() -> Result<()> + Send>;

#[derive(Default)]
pub(super) struct Writer {
    /// The thread starts with the first job.
    jobs: Option<Sender<Job>>,
    failures: Arc<Mutex<Vec<String>>>,
}

impl Writer {
    pub fn add(&mut self, job: impl FnOnce() -> Result<()> + Send + 'static) {
        let jobs = self.jobs.get_or_insert_with(|| {
            let ((jobs, queue), failures) = (channel::<Job>(), self.failures.clone());
            std::thread::spawn(move || {
                for error in queue.into_iter().filter_map(|job| job().err()) {
                    if let Ok(mut failures) = failures.lock() {
                        failures.push(format!("{error:#}"));
                    }
                }
            });
            jobs
        });
        // The thread ends only when the sender is dropped.
        let _ = jobs.send(Box::new(job));
    }

    /// Waits for the jobs so far.
    pub fn flush(&self) {
        let (done, waiting) = channel::<()>();
        let last: Job = Box::new(move || Ok(done.send(())?));
        if self.jobs.as_ref().is_some_and(|jobs| jobs.send(last).is_ok()) {
            let _ = waiting.recv();
        }
    }

    pub fn take_failures(&self) -> Vec<String> {
        self.failures.lock().map(|mut failures| std::mem::take(&mut *failures)).unwrap_or_default()
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.flush();
    }
}
