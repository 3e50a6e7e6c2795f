//! Loads POD's files as Bevy assets.
//!
//! A track loads as a [`TrackAsset`] and a car as a [`CarAsset`], with the parts that [`Label`] names.
//! A sound bank loads as a [`BankAsset`].
//!
//! ```no_run
//! use bevy::prelude::*;
//!
//! fn show_track(server: Res<AssetServer>, mut commands: Commands) {
//!     commands.spawn(WorldAssetRoot(server.load("CIRCUITS/BELTANE.BL4#Scene")));
//! }
//!
//! App::new().add_plugins((DefaultPlugins, podium_assets::plugin)).add_systems(Startup, show_track).run();
//! ```
//!
//! To race on it, see `podium_view`. For files outside Bevy's asset folder, a [`Catalog`] says what
//! an install holds, and [`Mounts`] gives any [`Location`] a `pod://` path.

mod animations;
mod bank;
mod car;
mod environment;
mod failure;
mod frame;
pub mod geometry;
mod label;
mod loader;
mod looks;
mod material;
mod scene;
mod source;
mod track;

use bevy::prelude::*;

pub use animations::{AnimatedObject, Flipbook};
pub use bank::BankAsset;
pub use car::{BodyPiece, CarAsset, WheelLook};
pub use environment::{Environment, SkyPictures, SkyShape};
pub use failure::load_failure;
pub use frame::{FrameLight, Reflection};
pub use label::Label;
use loader::Loader;
pub use loader::LoaderCache;
pub use material::{Atmosphere, Chrome, Mist, PodMaterial, light_tag, repainted};
pub use podium_catalog::{Catalog, Cause, Entry, Location};
pub use scene::spawn;
pub use source::{Mounts, source_plugin};
pub use track::{SectorLook, TrackAsset, TrackObject};

/// Add it after Bevy's own plugins. Of those it needs only `AssetPlugin`.
pub fn plugin(app: &mut App) {
    app.add_plugins((material::plugin, scene::plugin, animations::plugin, BevyAssets))
        .init_asset::<TrackAsset>()
        .init_asset::<CarAsset>()
        .init_asset::<BankAsset>()
        .init_resource::<LoaderCache>()
        .init_asset_loader::<Loader<BankAsset>>()
        .init_asset_loader::<Loader<TrackAsset>>()
        .init_asset_loader::<Loader<CarAsset>>();
}

/// Bevy's kinds of asset that the loaders make, for an `App` that draws nothing and so lacks them.
struct BevyAssets;

impl Plugin for BevyAssets {
    fn build(&self, _: &mut App) {}

    fn finish(&self, app: &mut App) {
        fn ensure<A: Asset>(app: &mut App) {
            if !app.world().contains_resource::<Assets<A>>() {
                app.init_asset::<A>();
            }
        }
        ensure::<Mesh>(app);
        ensure::<Image>(app);
        ensure::<WorldAsset>(app);
        ensure::<AnimationClip>(app);
        ensure::<AnimationGraph>(app);
    }
}
