//! Ending in good order when the system asks for it, so that what is to be written is.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use signal_hook::consts::SIGTERM;
use signal_hook::flag;

/// Bevy sees to Ctrl+C.
pub fn plugin(app: &mut App) {
    let is_asked = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    let signals = [SIGTERM, signal_hook::consts::SIGHUP];
    #[cfg(not(unix))]
    let signals = [SIGTERM];
    for signal in signals {
        // A second one ends a program that hangs. Without handlers, the first does.
        let _ = flag::register_conditional_default(signal, is_asked.clone())
            .and_then(|_| flag::register(signal, is_asked.clone()));
    }
    app.add_systems(Update, move |mut exit: MessageWriter<AppExit>| {
        if is_asked.load(Ordering::Relaxed) {
            exit.write(AppExit::Success);
        }
    });
}
