//! The race that the game is running: loading it, stepping it, and who drives and watches.

pub(crate) mod banks;
mod cameras;
mod ceremony;
mod current;
mod director;
mod driving;
mod ghosts;
mod install;
mod keeping;
mod loading;
mod medals;
mod network;
pub(crate) mod outcome;
pub(crate) mod outputs;
mod pace;
mod player;
mod rear_view;
mod request;
mod rumble;
pub(crate) mod sound;
mod spectating;
mod starting;
mod stopwatch;

use bevy::prelude::*;
use podium_view::Stage;

pub(crate) use cameras::{ScreenCamera, viewport};
pub(crate) use ceremony::FLYOVER_ENDS;
pub use current::{Data, Session};
pub(crate) use current::{Frame, rescan};
pub(crate) use ghosts::{GhostName, RacedGhost};
pub(crate) use loading::{LoadNews, leave};
pub use loading::{Loading, request, restart, submit};
pub(crate) use medals::Medals;
pub use network::Network;
pub(crate) use network::{Hosting, NetworkNews, calendar, trouble};
pub use pace::{Pace, step};
pub(crate) use player::LabCar;
pub use player::Player;
pub(crate) use rear_view::RearPicture;
pub use request::Request;
pub(crate) use request::Seat;
pub use stopwatch::Stopwatch;

use crate::app::screen::Screen;
pub use crate::common::mode::Mode;
pub use crate::common::notices::Notices;

pub(crate) fn plugin(app: &mut App) {
    let parts = (
        Frame::RaceInput.run_if(resource_exists::<Session>.and_then(in_state(Screen::Race))),
        Frame::Menu,
        Frame::Load,
        Frame::Show.run_if(resource_exists::<Session>),
    );
    app.configure_sets(Update, parts.chain().before(Stage::Spawn)).add_plugins((
        install::plugin,
        loading::plugin,
        pace::plugin,
        network::plugin,
        driving::plugin,
        spectating::plugin,
        director::plugin,
        cameras::plugin,
        rumble::plugin,
        stopwatch::plugin,
        keeping::plugin,
        (ghosts::plugin, medals::plugin, ceremony::plugin, rear_view::plugin),
        outputs::plugin,
        outcome::plugin,
    ));
}
