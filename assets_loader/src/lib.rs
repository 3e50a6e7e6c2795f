//! Finds POD's data, and loads it as Bevy assets.
//!
//! A [`Catalog`] says what there is. [`Mounts`] gives any [`Location`] a `pod://` path, from which the
//! asset server loads a [`TrackAsset`] or a [`CarAsset`] with the sub-assets that [`Label`] names.

mod animations;
mod car;
mod catalog;
mod environment;
pub mod geometry;
mod label;
mod location;
mod looks;
mod material;
mod scene;
mod source;
mod track;

use bevy::prelude::*;

pub use animations::{Flipbook, Machine};
pub use car::{BodyPiece, CarAsset, WheelLook};
pub use catalog::{Catalog, CatalogError, Entry};
pub use environment::{Environment, SkyPictures};
pub use label::Label;
pub use location::{Cause, LoadError, Location};
pub use material::{Atmosphere, PodMaterial, light_tag};
pub use scene::spawn;
pub use source::{Mounts, source_plugin};
pub use track::{SectorLook, TrackAsset};

/// Add it after `AssetPlugin`, and [`source_plugin`] before.
pub fn plugin(app: &mut App) {
    app.add_plugins((material::plugin, scene::plugin, animations::plugin))
        .init_asset::<TrackAsset>()
        .init_asset::<CarAsset>()
        .register_asset_loader(track::TrackLoader)
        .register_asset_loader(car::CarLoader);
}
