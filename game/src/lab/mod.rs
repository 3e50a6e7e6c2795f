//! The physics lab: the edited car, its history, its traces and its trials, and the panel for them.

mod bench;
mod drafts;
mod ghost;
mod laps;
pub(crate) mod panel;
mod reload;
mod rewind;
mod saving;
mod search;
mod skid_pad;
mod state;
mod traces;
mod trial;

use bevy::prelude::*;

pub use bench::Bench;
pub use rewind::{Rewinds, rewind};
pub(crate) use saving::RaceThisCar;
pub use saving::{SaveAs, save, save_as_mod};
pub use search::Searching;
pub use state::Lab;
pub use trial::{Figures, Trial};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        state::plugin,
        traces::plugin,
        laps::plugin,
        drafts::plugin,
        reload::plugin,
        rewind::plugin,
        ghost::plugin,
    ));
}
