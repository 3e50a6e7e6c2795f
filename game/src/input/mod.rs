//! The keyboard, pads and wheels: as each player's actions, and as steps through a menu.

mod capture;
mod claims;
mod devices;
mod events;
mod hardware;
mod inputs;
mod kinds;
mod motors;
mod navigation;
mod travel;

use bevy::input::InputSystems;
use bevy::prelude::*;

pub(crate) use capture::Capture;
pub(crate) use claims::{Claim, KeySet, PlayerDevices};
pub(crate) use devices::Devices;
pub use events::DeviceFound;
pub use events::PadEvent;
pub(crate) use hardware::plugin as hardware_plugin;
pub(crate) use inputs::Inputs;
pub(crate) use inputs::{label, response};
pub use motors::Shaking;
pub(crate) use navigation::Nav;
pub(crate) use navigation::{Joining, Listening, PadStep, Typed};

pub use podium_storage::{Action, Bindings, Device};
pub(crate) use podium_storage::{DeviceKind, PadBinding};

pub(crate) fn plugin(app: &mut App) {
    let systems = (
        devices::follow,
        claims::hand_out_devices,
        inputs::read,
        navigation::by_devices,
        navigation::by_keys,
        capture::capture,
    );
    app.add_message::<PadEvent>()
        .add_message::<DeviceFound>()
        .add_message::<Nav>()
        .add_message::<PadStep>()
        .add_message::<Typed>()
        .add_message::<Joining>()
        .init_resource::<Devices>()
        .init_resource::<Listening>()
        .add_systems(PreUpdate, systems.chain().after(InputSystems));
}
