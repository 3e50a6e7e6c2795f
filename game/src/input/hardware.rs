//! gilrs, used directly because Bevy's wrapper drops the axes of wheels and pedals.

use std::time::{Duration, Instant};

use bevy::input::InputSystems;
use bevy::prelude::*;
use gilrs::ev::Code;
use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{
    Axis, Button, EventType, Filter, Gamepad, GamepadId, Gilrs, GilrsBuilder, MappingSource,
};
use podium_storage::{DeviceKind, Lettering, Settings};

use super::claims::PlayerDevices;
use super::devices::Devices;
use super::events::{DeviceFound, PadEvent};
use super::kinds::{Platform, Traits, kind_of};
use super::motors::{Motors, Shaking};
use crate::common::text::warn;

const SONY: u16 = 0x54C;
/// Linux's code for a joystick's first button.
const FIRST_NUMBERED_BUTTON: u32 = 0x1_0120;
/// On Linux gilrs misses the second of two pluggings in a frame, so the devices are listed anew
/// this long after any.
const SECOND_LOOK: Duration = Duration::from_millis(400);

/// A device that has been seen. Its place in the list is its number.
struct Known {
    uuid: [u8; 16],
    /// While it is plugged in: what tells it from its twins, and gilrs's number for it.
    link: Option<(String, GamepadId)>,
    /// As it was sorted, which the settings may overrule.
    kind: DeviceKind,
    model: Option<String>,
    motors: Option<Motors>,
}

struct Hardware {
    known: Vec<Known>,
    gilrs: Gilrs,
    second_look: Option<Instant>,
    has_listed: bool,
}

/// One that can rumble never ends its thread. Any other ends it at the next plugging.
fn open(can_rumble: bool) -> Result<Gilrs, Box<gilrs::Error>> {
    Ok(GilrsBuilder::new()
        .with_default_filters(false)
        .set_update_state(false)
        .with_force_feedback(can_rumble)
        .build()?)
}

pub(crate) fn plugin(app: &mut App) {
    match open(true) {
        Ok(gilrs) => {
            app.insert_non_send(Hardware {
                gilrs,
                known: Vec::new(),
                second_look: None,
                has_listed: false,
            })
            .add_systems(PreUpdate, poll.before(InputSystems))
            .add_systems(Last, shake);
        }
        Err(error) => warn(format_args!("gamepads are unavailable: {error}")),
    }
}

fn address(device: &Gamepad) -> String {
    #[cfg(target_os = "linux")]
    return gilrs::LinuxGamepadExt::devpath(device).display().to_string();
    #[cfg(not(target_os = "linux"))]
    device.id().to_string()
}

fn has_right_stick(device: &Gamepad) -> bool {
    device.axis_code(Axis::RightStickX).is_some() && device.axis_code(Axis::RightStickY).is_some()
}

fn describe(pad: usize, device: &Gamepad) -> DeviceFound {
    let has_sdl_mapping = device.mapping_source() == MappingSource::SdlMappings;
    let traits = Traits {
        platform: Platform::THIS,
        name: device.name(),
        usb: device.vendor_id().zip(device.product_id()),
        has_sdl_mapping,
        has_nil_uuid: device.uuid() == [0; 16],
        has_right_stick: has_right_stick(device),
        has_hat: device.axis_code(Axis::DPadX).is_some()
            || device.button_code(Button::DPadUp).is_some(),
    };
    let kind = kind_of(traits);
    let lettering = match device.button_code(Button::South) {
        Some(_) if device.vendor_id() == Some(SONY) => Lettering::PlayStation,
        Some(_) if kind == DeviceKind::Pad || Platform::THIS == Platform::Linux => Lettering::Xbox,
        _ => Lettering::Numbers,
    };
    DeviceFound {
        pad,
        name: device.name().into(),
        kind,
        lettering,
        model: traits.model_if_guessed(),
    }
}

/// A control's reports, under each name that it goes by. The one to bind it by is first.
fn reports(pad: usize, kind: DeviceKind, device: &Gamepad, event: EventType) -> Vec<PadEvent> {
    let button = |control: &str, value| PadEvent::Button { pad, control: control.into(), value };
    let axis = |control: &str, value| PadEvent::Axis { pad, control: control.into(), value };
    let coded = |code: Code| format!("{} {}", device.name(), code.into_u32());
    match event {
        EventType::ButtonChanged(Button::Unknown, value, code) => {
            let alias = Lettering::numbered_button(
                code.into_u32().wrapping_sub(FIRST_NUMBERED_BUTTON) as usize,
            );
            let alias = alias.filter(|_| device.button_code(Button::South).is_none());
            [button(&coded(code), value)]
                .into_iter()
                .chain(alias.map(|alias| button(alias, value)))
                .collect()
        }
        EventType::ButtonChanged(name, value, _) if kind == DeviceKind::Pad || name.is_dpad() => {
            vec![button(&format!("{name:?}"), value)]
        }
        // These are pedals, which may rest at either end.
        EventType::ButtonChanged(
            name @ (Button::LeftTrigger2 | Button::RightTrigger2),
            value,
            code,
        ) if Platform::THIS != Platform::Linux => {
            vec![axis(&coded(code), 2.0 * value - 1.0), axis(&format!("{name:?}"), value)]
        }
        EventType::ButtonChanged(name, value, code) => {
            vec![button(&coded(code), value), button(&format!("{name:?}"), value)]
        }
        EventType::AxisChanged(Axis::Unknown, value, code) => vec![axis(&coded(code), value)],
        // A pad that the database lacks has its triggers here.
        EventType::AxisChanged(name @ (Axis::LeftZ | Axis::RightZ), value, _)
            if kind == DeviceKind::Pad && has_right_stick(device) =>
        {
            let trigger = if name == Axis::LeftZ { "LeftTrigger2" } else { "RightTrigger2" };
            vec![button(trigger, (value + 1.0) / 2.0), axis(&format!("{name:?}"), value)]
        }
        EventType::AxisChanged(name, value, _) if kind == DeviceKind::Pad => {
            vec![axis(&format!("{name:?}"), value)]
        }
        EventType::AxisChanged(name, value, code) => {
            vec![axis(&coded(code), value), axis(&format!("{name:?}"), value)]
        }
        _ => Vec::new(),
    }
}

impl Hardware {
    /// Brings the known devices in line with those that gilrs has.
    fn list(
        &mut self,
        found: &mut MessageWriter<DeviceFound>,
        events: &mut MessageWriter<PadEvent>,
    ) {
        let present: Vec<_> =
            self.gilrs.gamepads().map(|(id, device)| (address(&device), id)).collect();
        for (pad, known) in self.known.iter_mut().enumerate() {
            let Some((address, _)) = known.link.take() else { continue };
            known.link = present.iter().find(|(other, _)| *other == address).cloned();
            if known.link.is_none() {
                known.motors = None;
                events.write(PadEvent::Disconnected { pad });
            }
        }
        for link in present {
            if self.known.iter().any(|known| known.link.as_ref() == Some(&link)) {
                continue;
            }
            let device = self.gilrs.gamepad(link.1);
            let returning = self
                .known
                .iter()
                .position(|known| known.link.is_none() && known.uuid == device.uuid());
            let description = describe(returning.unwrap_or(self.known.len()), &device);
            let known = Known {
                uuid: device.uuid(),
                link: Some(link),
                kind: description.kind,
                model: description.model.clone(),
                motors: None,
            };
            match returning {
                Some(pad) => self.known[pad] = known,
                None => self.known.push(known),
            }
            if self.has_listed {
                events.write(PadEvent::Connected {
                    pad: description.pad,
                    name: description.name.clone(),
                });
            }
            found.write(description);
        }
        for known in self.known.iter_mut().filter(|known| known.motors.is_none()) {
            known.motors =
                known.link.as_ref().and_then(|(_, id)| Motors::start(&mut self.gilrs, *id));
        }
        self.has_listed = true;
    }

    /// Takes a fresh gilrs, if that has other devices. Returns whether it did.
    fn look_again(&mut self) -> bool {
        let addresses = |gilrs: &Gilrs| -> std::collections::BTreeSet<_> {
            gilrs.gamepads().map(|(_, device)| address(&device)).collect()
        };
        let has_missed = open(false).is_ok_and(|probe| addresses(&probe) != addresses(&self.gilrs));
        let Some(Ok(fresh)) = has_missed.then(|| open(true)) else { return false };
        for known in &mut self.known {
            known.motors = None;
        }
        self.gilrs = fresh;
        true
    }
}

fn poll(
    mut hardware: NonSendMut<Hardware>,
    settings: Res<Settings>,
    mut found: MessageWriter<DeviceFound>,
    mut events: MessageWriter<PadEvent>,
) {
    let hardware = &mut *hardware;
    let is_due = hardware.second_look.take_if(|when| *when < Instant::now()).is_some();
    if !hardware.has_listed || (is_due && hardware.look_again()) {
        hardware.list(&mut found, &mut events);
    }
    while let Some(event) =
        hardware.gilrs.next_event().filter_ev(&axis_dpad_to_button, &mut hardware.gilrs)
    {
        hardware.gilrs.update(&event);
        if matches!(event.event, EventType::Connected | EventType::Disconnected) {
            hardware.list(&mut found, &mut events);
            hardware.second_look =
                (Platform::THIS == Platform::Linux).then(|| Instant::now() + SECOND_LOOK);
        } else if let Some(pad) = hardware
            .known
            .iter()
            .position(|known| known.link.as_ref().is_some_and(|(_, id)| *id == event.id))
        {
            let Known { kind, model, .. } = &hardware.known[pad];
            events.write_batch(reports(
                pad,
                settings.wheel.kind_of(model.as_deref(), *kind),
                &hardware.gilrs.gamepad(event.id),
                event.event,
            ));
        }
    }
}

fn shake(
    hardware: NonSend<Hardware>,
    devices: Res<Devices>,
    players: Query<(&PlayerDevices, &Shaking)>,
) {
    for (pad, known) in hardware.known.iter().enumerate() {
        let holder = players.iter().find(|(player_devices, _)| {
            player_devices.in_hand(&devices).is_some_and(|device| device.pad == pad)
        });
        if let Some(motors) = &known.motors {
            motors.run(holder.map_or_else(Shaking::default, |(_, shaking)| *shaking));
        }
    }
}
