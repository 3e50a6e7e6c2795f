//! The race that the game is running: loading it, stepping it, and who drives and watches.

mod keeping;
mod loading;
mod notices;
mod pace;
mod player;
mod reload;

use std::sync::Arc;

use bevy::prelude::*;
use podium_assets::{CarAsset, Catalog, Environment, TrackAsset};

pub use keeping::Timekeeper;
pub use loading::{Loading, request, restart};
pub use notices::Notices;
pub use pace::{Pace, step};

use crate::plan::{Lineup, RacePlan};

/// The tracks and cars on offer.
#[derive(Resource, Deref)]
pub struct Data(pub Catalog);

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "title_case")]
pub enum Mode {
    #[strum(to_string = "Single Race")]
    Race,
    TimeAttack,
    Watch,
    Lab,
    /// The computer's race behind the title.
    Attract,
}

impl Mode {
    pub fn has_player(self) -> bool {
        !matches!(self, Self::Watch | Self::Attract)
    }
}

/// Present while a race is on, and put in anew for each one.
#[derive(Resource)]
pub struct Session {
    pub mode: Mode,
    pub plan: RacePlan,
    pub lineup: Lineup,
    /// In order of car number, like their looks.
    pub cars: Vec<Entity>,
    pub looks: Vec<Handle<CarAsset>>,
    /// The number of the car that the camera and the HUD follow.
    pub focus: usize,
    pub track: Handle<TrackAsset>,
    pub environment: Arc<Environment>,
    /// Whether it is the last race over again.
    pub is_restart: bool,
}

impl Session {
    pub fn watched(&self) -> Entity {
        self.cars[self.focus]
    }
}

/// The parts of a frame's `Update`, in order.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Frame {
    /// Runs only while a race is on and no menu covers it, so that a press is never taken twice.
    RaceInput,
    Menu,
    Load,
    /// Cameras, looks and sound, which only read the race.
    Show,
}

pub(crate) fn plugin(app: &mut App) {
    let is_racing = |session: Option<Res<Session>>, menu: Res<crate::menu::Menu>| {
        session.is_some() && menu.page().is_none()
    };
    app.configure_sets(
        Update,
        (
            Frame::RaceInput.run_if(is_racing),
            Frame::Menu,
            Frame::Load,
            Frame::Show.run_if(resource_exists::<Session>),
        )
            .chain(),
    )
    .add_plugins((
        notices::plugin,
        loading::plugin,
        pace::plugin,
        player::plugin,
        keeping::plugin,
        reload::plugin,
    ));
}
