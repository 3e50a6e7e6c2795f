//! Fills the deprecated resources from the first player.
#![allow(deprecated)]

use bevy::prelude::*;
use strum::VariantArray;

use super::claims::Hands;
use super::devices::Devices;
use super::inputs::Inputs;
use super::motors::Shaking;
use crate::compat::{Actions, Pads, Rumble};
use crate::store::Action;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Actions>()
        .init_resource::<Pads>()
        .init_resource::<Rumble>()
        .add_systems(Last, copy_shaking);
}

pub(super) fn copy_inputs(
    players: Query<(&Hands, &Inputs)>,
    devices: Res<Devices>,
    mut actions: ResMut<Actions>,
    mut pads: ResMut<Pads>,
) {
    let first = players.iter().find(|(hands, _)| hands.seat == 0);
    for (state, &action) in actions.states.iter_mut().zip(Action::VARIANTS) {
        *state = first.map_or(default(), |(_, inputs)| {
            (inputs.value(action), inputs.key(action), inputs.began(action))
        });
    }
    *pads = Pads {
        values: devices
            .plugged
            .iter()
            .flat_map(|device| {
                device.values.iter().map(|(control, &value)| ((device.pad, control.clone()), value))
            })
            .collect(),
        moves: devices
            .moves
            .iter()
            .map(|moved| (moved.control.clone(), moved.before, moved.after))
            .collect(),
        active: devices.in_use,
        was_lost: devices.was_lost,
    };
}

fn copy_shaking(players: Query<(&Hands, &Shaking)>, mut rumble: ResMut<Rumble>) {
    let first = players.iter().find(|(hands, _)| hands.seat == 0);
    *rumble = first
        .map_or(default(), |(_, shaking)| Rumble { strong: shaking.strong, weak: shaking.weak });
}
