//! Keys, buttons and axes by the names that are printed on them.

/// What is printed on a device's buttons.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "their names say it")]
pub enum Lettering {
    #[default]
    Xbox,
    PlayStation,
    Numbers,
}

/// Each with its names in the order of [`Lettering`].
const BUTTONS: [(&str, [&str; 3]); 12] = [
    ("South", ["A", "Cross", "Button 1"]),
    ("East", ["B", "Circle", "Button 2"]),
    ("West", ["X", "Square", "Button 3"]),
    ("North", ["Y", "Triangle", "Button 4"]),
    ("LeftTrigger", ["LB", "L1", "Button 5"]),
    ("RightTrigger", ["RB", "R1", "Button 6"]),
    ("LeftTrigger2", ["LT", "L2", "Button 7"]),
    ("RightTrigger2", ["RT", "R2", "Button 8"]),
    ("Select", ["Select", "Share", "Button 9"]),
    ("Start", ["Start", "Options", "Button 10"]),
    ("LeftThumb", ["Left stick click", "L3", "Button 11"]),
    ("RightThumb", ["Right stick click", "R3", "Button 12"]),
];

impl Lettering {
    /// The pad's button that a device's numbered one stands for. The first is 0.
    pub fn numbered_button(number: usize) -> Option<&'static str> {
        BUTTONS.get(number).map(|(control, _)| *control)
    }
}

/// `key` is Bevy's name for it.
pub fn key_label(key: &str) -> String {
    let label = match key {
        "Equal" => "=",
        "Minus" => "-",
        "Period" => ".",
        "Comma" => ",",
        "Slash" => "/",
        "ShiftRight" => "Right Shift",
        _ => ["Key", "Arrow", "Digit"]
            .iter()
            .find_map(|prefix| key.strip_prefix(prefix))
            .unwrap_or(key),
    };
    label.into()
}

/// Of a control that goes from `rest` to `full`.
pub fn control_label(control: &str, rest: f32, full: f32, lettering: Lettering) -> String {
    let is_backwards = full < rest;
    if let Some((_, names)) = BUTTONS.iter().find(|(button, _)| *button == control) {
        return names[lettering as usize].into();
    }
    if let Some(way) = control.strip_prefix("DPad") {
        return format!("D-pad {}", way.to_lowercase());
    }
    let side = if is_backwards { "left" } else { "right" };
    let coded = control
        .rsplit_once(' ')
        .and_then(|(device, code)| Some((device, code.parse::<u32>().ok()?)));
    // Linux gives the kind of control in the upper half of the code, and numbers buttons from 0x120.
    match coded.map(|(device, code)| (device, code >> 16, code & 0xFFFF)) {
        Some((device, 1, number @ 0x120..0x130)) => format!("{device}: button {}", number - 0x11F),
        Some((device, 1, number @ 0x130..0x140)) => format!("{device}: button {}", number - 0x12F),
        Some((device, _, number)) if rest.abs() > 0.5 => format!("{device}: pedal {}", number + 1),
        Some((device, 3, number)) => format!("{device}: axis {} {side}", number + 1),
        Some((device, _, number)) => format!("{device}: control {}", number + 1),
        None if control == "LeftStickX" && lettering == Lettering::Numbers => {
            format!("Wheel {side}")
        }
        None if control == "LeftStickX" => format!("Stick {side}"),
        None => format!("{control}{}", if is_backwards { " -" } else { "" }),
    }
}
