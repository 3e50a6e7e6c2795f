//! The thread on which a socket is served, whatever the frames or the race are doing.

use std::io;
use std::thread::JoinHandle;

use tokio::runtime::{Builder, Handle};
use tokio::sync::oneshot;

/// It is ready once the [`IoThread`] has been dropped.
pub(super) type Stop = oneshot::Receiver<()>;

/// Dropping it asks its task to stop, and waits for that.
pub(super) struct IoThread {
    pub runtime: Handle,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl IoThread {
    /// `prepare` runs at once, so that it can fail to open its socket.
    pub fn start<Task: Future<Output = ()> + Send + 'static>(
        prepare: impl FnOnce(Stop) -> io::Result<Task>,
    ) -> io::Result<Self> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let (handle, (stop, stopped)) = (runtime.handle().clone(), oneshot::channel());
        let task = {
            let _inside = handle.enter();
            prepare(stopped)?
        };
        let thread = std::thread::Builder::new().name("network".into()).spawn(move || {
            runtime.block_on(task);
            // A name may still be being looked up.
            runtime.shutdown_background();
        })?;
        Ok(Self { runtime: handle, running: Some((stop, thread)) })
    }
}

impl Drop for IoThread {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            // A panic there has been reported already.
            let _ = thread.join();
        }
    }
}
