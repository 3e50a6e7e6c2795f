//! Tells pads, wheels and pedals apart.

use crate::storage::DeviceKind;

const WHEEL_WORDS: [&str; 7] =
    ["wheel", "racing", "driving force", "fanatec", "simucube", "moza", "momo"];
const PAD_WORDS: [&str; 4] = ["pad", "controller", "joy-con", "joystick"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Platform {
    Linux,
    Windows,
    Mac,
}

impl Platform {
    pub const THIS: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::Mac
    } else {
        Self::Linux
    };
}

/// What gilrs tells of a device.
#[derive(Debug, Clone, Copy)]
pub struct Traits<'a> {
    pub platform: Platform,
    pub name: &'a str,
    pub has_sdl_mapping: bool,
    pub has_nil_uuid: bool,
    /// Only Linux says truly what a device lacks. Elsewhere a wheel has all of a pad's controls.
    pub has_right_stick: bool,
    pub has_hat: bool,
}

pub fn kind_of(traits: Traits) -> DeviceKind {
    let name = traits.name.to_lowercase();
    let is_called = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let is_linux = traits.platform == Platform::Linux;
    // Windows gives no identity to what it presents as an Xbox pad, whose triggers rest at 0.
    if traits.platform == Platform::Windows && traits.has_nil_uuid {
        DeviceKind::Pad
    } else if is_called(&["pedal"]) && !is_called(&["wheel"]) {
        DeviceKind::Pedals
    } else if is_called(&WHEEL_WORDS) {
        DeviceKind::Wheel
    } else if traits.has_sdl_mapping
        || (is_linux && traits.has_right_stick)
        || is_called(&PAD_WORDS)
    {
        DeviceKind::Pad
    } else if is_linux && !traits.has_hat {
        DeviceKind::Pedals
    } else {
        DeviceKind::Wheel
    }
}

#[cfg(test)]
mod test {
    use super::Platform::{Linux, Mac, Windows};
    use super::*;
    use crate::storage::DeviceKind::{Pad, Pedals, Wheel};

    /// `has` is any of: SDL mapping, nil UUID, right stick and hat, by their first letters.
    fn kind(platform: Platform, name: &str, has: &str) -> DeviceKind {
        let [has_sdl_mapping, has_nil_uuid, has_right_stick, has_hat] =
            ['s', 'n', 'r', 'h'].map(|letter| has.contains(letter));
        kind_of(Traits { platform, name, has_sdl_mapping, has_nil_uuid, has_right_stick, has_hat })
    }

    #[test]
    fn linux_goes_by_the_axes() {
        assert_eq!(kind(Linux, "Microsoft X-Box 360 pad", "srh"), Pad);
        assert_eq!(kind(Linux, "8BitDo Ultimate", "rh"), Pad);
        assert_eq!(kind(Linux, "DragonRise Inc. Generic USB Joystick", "h"), Pad);
        assert_eq!(kind(Linux, "Logitech G29 Driving Force Racing Wheel", "h"), Wheel);
        assert_eq!(kind(Linux, "Thrustmaster T300RS", "h"), Wheel);
        assert_eq!(kind(Linux, "Fanatec ClubSport Pedals", ""), Pedals);
        assert_eq!(kind(Linux, "Heusinkveld Sprint", ""), Pedals);
    }

    #[test]
    fn windows_and_macos_give_a_wheel_a_pads_controls() {
        for platform in [Windows, Mac] {
            assert_eq!(kind(platform, "PS4 Controller", "srh"), Pad);
            assert_eq!(kind(platform, "G920 Driving Force Racing Wheel for Xbox One", "rh"), Wheel);
            assert_eq!(kind(platform, "Thrustmaster T300RS", "rh"), Wheel);
            assert_eq!(kind(platform, "Sim Pedals", "rh"), Pedals);
        }
        assert_eq!(kind(Windows, "Xbox 360 Wireless Racing Wheel", "nrh"), Pad);
        assert_eq!(kind(Mac, "Thrustmaster T300RS", "nrh"), Wheel);
    }
}
