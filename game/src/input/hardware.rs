//! gilrs, used directly because Bevy's wrapper drops the axes of wheels and pedals.

use bevy::input::InputSystems;
use bevy::prelude::*;
use gilrs::ev::Code;
use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{Axis, Button, EventType, Filter, Gilrs, GilrsBuilder};

use super::{PadEvent, Pads, Rumble};

struct Hardware {
    gilrs: Gilrs,
    /// The pad that rumbles, with its strong and its weak motor if it has any.
    motors: Option<(usize, Option<[Effect; 2]>)>,
}

pub(crate) fn plugin(app: &mut App) {
    match GilrsBuilder::new().with_default_filters(false).set_update_state(false).build() {
        Ok(gilrs) => {
            _ = app
                .insert_non_send(Hardware { gilrs, motors: None })
                .add_systems(PreUpdate, poll.before(InputSystems))
                .add_systems(Last, shake)
        }
        Err(error) => crate::warn(format_args!("gamepads are unavailable: {error}")),
    }
}

fn poll(mut hardware: NonSendMut<Hardware>, mut events: MessageWriter<PadEvent>) {
    let gilrs = &mut hardware.gilrs;
    while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
        gilrs.update(&event);
        let (pad, device) = (event.id.into(), gilrs.gamepad(event.id));
        // Pedals often call an axis a stick, and must not steer for that.
        let is_pad = device.button_code(Button::South).is_some();
        let name = |known: Option<String>, code: Code| {
            known
                .filter(|_| is_pad)
                .unwrap_or_else(|| format!("{} {}", device.name(), code.into_u32()))
        };
        events.write_batch(match event.event {
            EventType::Connected => Some(PadEvent::Connected { pad, name: device.name().into() }),
            EventType::Disconnected => Some(PadEvent::Disconnected { pad }),
            EventType::ButtonChanged(button, value, code) => Some(PadEvent::Button {
                pad,
                control: name((button != Button::Unknown).then(|| format!("{button:?}")), code),
                value,
            }),
            EventType::AxisChanged(axis, value, code) => Some(PadEvent::Axis {
                pad,
                control: name((axis != Axis::Unknown).then(|| format!("{axis:?}")), code),
                value,
            }),
            _ => None,
        });
    }
}

fn start_motors(gilrs: &mut Gilrs, pad: usize) -> Option<[Effect; 2]> {
    let (id, _) = gilrs
        .gamepads()
        .find(|(id, device)| usize::from(*id) == pad && device.is_ff_supported())?;
    let mut start = |kind| {
        let effect = EffectBuilder::new()
            .add_effect(BaseEffect { kind, ..default() })
            .gamepads(&[id])
            .gain(0.0)
            .finish(gilrs)
            .ok()?;
        effect.play().ok().map(|()| effect)
    };
    Some([
        start(BaseEffectType::Strong { magnitude: u16::MAX })?,
        start(BaseEffectType::Weak { magnitude: u16::MAX })?,
    ])
}

fn shake(mut hardware: NonSendMut<Hardware>, pads: Res<Pads>, rumble: Res<Rumble>) {
    let Hardware { gilrs, motors } = &mut *hardware;
    if motors.as_ref().map(|(pad, _)| *pad) != pads.active {
        *motors = pads.active.map(|pad| (pad, start_motors(gilrs, pad)));
    }
    for (motor, level) in
        motors.iter().flat_map(|(_, motors)| motors).flatten().zip([rumble.strong, rumble.weak])
    {
        // It fails only for a pad that has just been unplugged.
        let _ = motor.set_gain(level);
    }
}
