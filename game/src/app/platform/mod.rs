//! What differs between Linux, Windows and macOS: the terminal, the icon and advice on drivers.

mod icon;
pub mod termination;
#[cfg(windows)]
mod windows;

use std::fmt::Display;
use std::panic::PanicHookInfo;

pub use icon::plugin as icon_plugin;
#[cfg(windows)]
pub use windows::{join_terminal, show_if_unseen};

use crate::common::text::{plain, tell};

const NO_DISPLAY: &str = "no window can be opened, because there is no display. `podium simulate` runs a race without one";

/// Elsewhere a program has its terminal from the start.
#[cfg(not(windows))]
pub fn join_terminal() {}

#[cfg(not(windows))]
pub fn show_if_unseen(_: &str) {}

/// Tells of an error that ends the program.
pub fn tell_fatal(message: impl Display) {
    tell("error", &message);
    show_if_unseen(&plain(message));
}

/// `os` is as in [`std::env::consts::OS`].
pub fn driver_advice(os: &str) -> &'static str {
    match os {
        "windows" => {
            "Podium needs DirectX 12 or Vulkan. Install the latest driver from your graphics card's maker, or try setting WGPU_BACKEND to vulkan or dx12"
        }
        "macos" => {
            "Podium needs Metal, which every Mac since 2012 has. Update macOS, and do not run it in a virtual machine without graphics"
        }
        _ => {
            "Install your card's Vulkan driver, or for software rendering Mesa's (on Debian and Ubuntu: sudo apt install mesa-vulkan-drivers libvulkan1)"
        }
    }
}

/// What to tell the user of a panic, if the machine is its cause and not a bug. `file` is its source.
fn explain(said: &str, file: &str, os: &str) -> Option<String> {
    let is_graphics = file.contains("wgpu")
        || (file.contains("bevy_render") && file.contains("renderer"))
        || said.contains("wgpu surface");
    let fault = match said {
        _ if said.contains("event loop") => return Some(NO_DISPLAY.into()),
        _ if said.contains("find a GPU") => "no usable GPU was found".into(),
        _ if is_graphics => format!(
            "the graphics device failed ({:.300})",
            said.rsplit("value: ").next().unwrap_or(said)
        ),
        _ => return None,
    };
    Some(format!("{fault}. {}. `podium simulate` needs no GPU", driver_advice(os)))
}

/// kira's own thread, which has no name, can panic when the sound device changes. The device is then
/// found dead and opened again.
fn is_recovered_from(file: &str, thread: Option<&str>) -> bool {
    let is_backend = ["kira-", "cpal-"].iter().any(|name| file.contains(name));
    is_backend && thread.is_none_or(|name| name.starts_with("cpal"))
}

/// Bevy and wgpu report a missing display, and a GPU that is absent or does not start, only by panicking.
pub fn explain_panics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic: &PanicHookInfo| {
        let file = panic.location().map_or("", |place| place.file());
        match explain(panic.payload_as_str().unwrap_or_default(), file, std::env::consts::OS) {
            Some(message) => {
                tell_fatal(message);
                std::process::exit(1);
            }
            None if is_recovered_from(file, std::thread::current().name()) => {}
            None => {
                usual(panic);
                show_if_unseen(&format!("Podium has met a bug: {panic}"));
            }
        }
    }));
}

#[cfg(test)]
mod test {
    use super::*;

    #[test]
    fn only_the_sound_devices_threads_may_panic_unseen() {
        let kira = r"registry\kira-0.12.6\src\backend\cpal\desktop\stream_manager.rs";
        assert!(is_recovered_from(kira, None) && is_recovered_from(kira, Some("cpal_wasapi_out")));
        assert!(!is_recovered_from(kira, Some("main")));
        assert!(!is_recovered_from("game/src/storage/writer.rs", None));
    }

    #[test]
    fn a_device_that_fails_to_start_gets_its_platforms_advice_and_a_bug_gets_none() {
        let said = "called `Result::unwrap()` on an `Err` value: RequestDeviceError";
        for (os, file, advice) in [
            ("windows", r"bevy_render-0.19.1\src\renderer\mod.rs", "DirectX 12"),
            ("macos", "wgpu-29.0.0/src/backend/wgpu_core.rs", "Metal"),
            ("linux", "bevy_render-0.19.1/src/renderer/mod.rs", "apt install"),
        ] {
            let message = explain(said, file, os).unwrap();
            assert!(
                message.contains("(RequestDeviceError)") && message.contains(advice),
                "{message}"
            );
            assert_eq!(message.contains("apt"), os == "linux");
        }
        assert_eq!(explain(said, "game/src/plan.rs", "linux"), None);
    }
}
