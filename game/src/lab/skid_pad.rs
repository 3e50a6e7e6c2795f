//! Taking the lab's car to the skid pad, and back.

use bevy::prelude::*;
use podium_sim::ENDLESS_LAPS;

use super::state::Lab;
use crate::common::mode::Mode;
use crate::common::notices::Notices;
use crate::session::{self, Data, Session};

/// Its edits follow as a draft.
pub(super) fn go_or_return(world: &mut World) {
    if let Some(earlier) = world.resource_mut::<Lab>().before_pad.take() {
        return session::submit(world, earlier);
    }
    let mut request = world.resource::<Session>().request.clone();
    match world.resource::<Data>().track("skidpad") {
        Ok(pad) => {
            world.resource_mut::<Lab>().before_pad = Some(request.clone());
            (request.plan.track, request.plan.opponents, request.plan.rules.laps) =
                (pad, 0, ENDLESS_LAPS);
            request.mode = if request.mode.has_player() { Mode::Lab } else { request.mode };
            session::submit(world, request);
        }
        Err(error) => world.resource_mut::<Notices>().warn(error.to_string()),
    }
}
