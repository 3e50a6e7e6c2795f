//! A race as it happened, to be watched again.
//!
//! It holds where everything was, twenty times a second, and not what was done to get there. So it
//! shows the same on any platform and under any physics, and any moment of it is found at once.

mod file;
mod limits;
mod moment;
mod playing;
mod recording;

pub use file::{Replay, Source};
pub use limits::ReplayError;
pub use playing::Playing;
pub use recording::Recording;

use bevy::prelude::*;
use podium_vehicle::{RaceStep, StepPhase};

use crate::Sampling;

pub(crate) fn plugin(app: &mut App) {
    let is_live = not(resource_exists::<Playing>);
    app.configure_sets(
        RaceStep,
        (StepPhase::Decide, StepPhase::Move, StepPhase::Judge).run_if(is_live),
    )
    .add_systems(
        RaceStep,
        (
            recording::record.after(Sampling).run_if(resource_exists::<Recording>),
            playing::advance
                .after(StepPhase::Judge)
                .before(Sampling)
                .run_if(resource_exists::<Playing>),
        ),
    );
}
