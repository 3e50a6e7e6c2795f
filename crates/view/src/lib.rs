//! Tracks and cars as entities, and how a race looks.
//!
//! Add [`PodiumPlugins`]. An entity with a [`TrackRoot`] becomes a race, one with a [`CarRoot`] a car
//! in it, and a [`CameraRig`] follows a car:
//!
//! ```no_run
//! use bevy::prelude::*;
//! use podium_driver::Autopilot;
//! use podium_view::{CameraRig, CarRoot, PodiumPlugins, TrackRoot};
//!
//! fn start(server: Res<AssetServer>, mut commands: Commands) {
//!     commands.spawn(TrackRoot(server.load("CIRCUITS/BELTANE.BL4")));
//!     let car = commands.spawn((CarRoot(server.load("VOITURES/GAMMA.BV4")), Autopilot)).id();
//!     commands.spawn(CameraRig::following(car));
//! }
//!
//! App::new().add_plugins((DefaultPlugins, PodiumPlugins)).add_systems(Startup, start).run();
//! ```

mod boosts;
mod cameras;
mod cars;
mod effects;
mod glows;
mod layers;
mod lighting;
mod machines;
mod marks;
mod mirrors;
mod overlays;
mod rig;
mod roots;
mod scenery;
mod shadows;
mod sky;
mod speed;
mod sprites;
mod stage;

use bevy::app::PluginGroupBuilder;
use bevy::prelude::*;

pub use cars::GhostCar;
pub use overlays::{DrivenLine, Overlay, ShowsForces};
pub use rig::{CameraRig, Flying, RearView, View};
pub use roots::{CarRoot, Scenery, TrackRoot, set_up_loaded};
pub use scenery::Quality;
pub use sprites::{Blend, Sprites};
pub use stage::Stage;

/// The loaders, the race with its fixed step, and its looks. Add it after Bevy's own plugins, with
/// or without `RapierPhysicsPlugin`.
pub struct PodiumPlugins;

impl PluginGroup for PodiumPlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(podium_assets::plugin)
            .add(podium_sim::plugin)
            .add(podium_sim::StepPlugin)
            .add(plugin)
    }
}

/// The part of [`PodiumPlugins`] that is this crate's own.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        stage::plugin,
        roots::plugin,
        cameras::plugin,
        layers::plugin,
        cars::plugin,
        lighting::plugin,
        shadows::plugin,
        (effects::plugin, speed::plugin, glows::plugin, boosts::plugin, mirrors::plugin),
        overlays::plugin,
        scenery::plugin,
        machines::plugin,
        sky::plugin,
        sprites::plugin,
    ));
}
