//! Tells pads, wheels and pedals apart.

use podium_storage::DeviceKind;

const WHEEL_WORDS: [&str; 7] =
    ["wheel", "racing", "driving force", "fanatec", "simucube", "moza", "momo"];
const PAD_WORDS: [&str; 4] = ["pad", "controller", "joy-con", "joystick"];

/// The USB products that are wheels, by vendor. The numbers are those that SDL has gathered.
const WHEELS: [(u16, &[u16]); 9] = [
    (0x0079, &[0x1864]),
    (
        0x044F,
        &[
            0xB65D, 0xB65E, 0xB664, 0xB669, 0xB66D, 0xB66E, 0xB66F, 0xB677, 0xB67F, 0xB691, 0xB692,
            0xB696,
        ],
    ),
    (
        0x046D,
        &[
            0xC24F, 0xC260, 0xC261, 0xC262, 0xC266, 0xC267, 0xC268, 0xC269, 0xC26D, 0xC26E, 0xC272,
            0xC294, 0xC295, 0xC298, 0xC299, 0xC29A, 0xC29B, 0xCA03,
        ],
    ),
    (0x0483, &[0x0522, 0xA355]),
    (0x0EB7, &[0x0001, 0x0004, 0x0005, 0x0006, 0x0007, 0x0011, 0x0020, 0x0197, 0x038E, 0x0E03]),
    (0x16D0, &[0x0D5A, 0x0D5F, 0x0D60, 0x0D61]),
    (0x2433, &[0xF300, 0xF301, 0xF303, 0xF306]),
    (0x3416, &[0x0301, 0x0302]),
    (0x346E, &[0x0000, 0x0002, 0x0004, 0x0005, 0x0006]),
];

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
    /// Its vendor and its product.
    pub usb: Option<(u16, u16)>,
    pub has_sdl_mapping: bool,
    pub has_nil_uuid: bool,
    /// Only Linux says truly what a device lacks. Elsewhere a wheel has all of a pad's controls.
    pub has_right_stick: bool,
    pub has_hat: bool,
}

impl Traits<'_> {
    /// Windows gives no identity to what it presents as an Xbox pad, whose triggers rest at 0.
    fn is_presented_as_pad(self) -> bool {
        self.platform == Platform::Windows && self.has_nil_uuid
    }

    /// What the player's choice of its kind is stored under. `None` where its kind is certain.
    pub fn model_if_guessed(self) -> Option<String> {
        let is_certain =
            self.is_presented_as_pad() || self.is_known_wheel() || self.has_sdl_mapping;
        (!is_certain).then(|| {
            self.usb.map_or_else(
                || self.name.into(),
                |(vendor, product)| format!("{vendor:04x}:{product:04x}"),
            )
        })
    }

    fn is_known_wheel(self) -> bool {
        self.usb.is_some_and(|(vendor, product)| {
            WHEELS.iter().any(|(known, products)| *known == vendor && products.contains(&product))
        })
    }
}

pub fn kind_of(traits: Traits) -> DeviceKind {
    let name = traits.name.to_lowercase();
    let is_called = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let is_linux = traits.platform == Platform::Linux;
    if traits.is_presented_as_pad() {
        DeviceKind::Pad
    } else if traits.is_known_wheel() {
        DeviceKind::Wheel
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
    use podium_storage::DeviceKind::{Pad, Pedals, Wheel};

    /// `has` is any of: SDL mapping, nil UUID, right stick and hat, by their first letters.
    fn kind(platform: Platform, name: &str, has: &str) -> DeviceKind {
        let [has_sdl_mapping, has_nil_uuid, has_right_stick, has_hat] =
            ['s', 'n', 'r', 'h'].map(|letter| has.contains(letter));
        kind_of(Traits {
            platform,
            name,
            usb: None,
            has_sdl_mapping,
            has_nil_uuid,
            has_right_stick,
            has_hat,
        })
    }

    #[test]
    fn a_wheel_with_no_name_of_its_own_is_known_by_its_numbers() {
        let named_by_windows = |vendor, product| {
            kind_of(Traits {
                platform: Windows,
                name: "HID-compliant game controller",
                usb: Some((vendor, product)),
                has_sdl_mapping: false,
                has_nil_uuid: false,
                has_right_stick: true,
                has_hat: true,
            })
        };
        assert_eq!(named_by_windows(0x046D, 0xC24F), Wheel);
        assert_eq!(named_by_windows(0x044F, 0xB66E), Wheel);
        assert_eq!(named_by_windows(0x046D, 0xC216), Pad);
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
