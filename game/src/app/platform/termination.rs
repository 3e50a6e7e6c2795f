//! Ending in good order when the system asks for it, so that what is to be written is.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

#[cfg(unix)]
const SIGNALS: [c_int; 2] = [SIGTERM, signal_hook::consts::SIGHUP];
#[cfg(not(unix))]
const SIGNALS: [c_int; 1] = [SIGTERM];

fn flag_for(signals: impl IntoIterator<Item = c_int>) -> Arc<AtomicBool> {
    let is_asked = Arc::new(AtomicBool::new(false));
    for signal in signals {
        // A second one ends a program that hangs. Without handlers, the first does.
        let _ = flag::register_conditional_default(signal, is_asked.clone())
            .and_then(|_| flag::register(signal, is_asked.clone()));
    }
    is_asked
}

/// It is set when a program with no window is to end, also by Ctrl+C.
pub fn flag_with_interrupt() -> Arc<AtomicBool> {
    flag_for(SIGNALS.into_iter().chain([SIGINT]))
}

/// Bevy sees to Ctrl+C.
pub fn plugin(app: &mut App) {
    let is_asked = flag_for(SIGNALS);
    app.add_systems(Update, move |mut exit: MessageWriter<AppExit>| {
        if is_asked.load(Ordering::Relaxed) {
            exit.write(AppExit::Success);
        }
    });
}
