//! Finds POD's data and a player's mods, and reads their files. It needs no Bevy.
//!
//! A [`Catalog`] lists what a folder offers. Each [`Entry`] has a [`Location`], which reads it:
//!
//! ```no_run
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! use podium_catalog::Catalog;
//!
//! let catalog = Catalog::installed().unwrap_or_else(Catalog::built_in);
//! for entry in &catalog.tracks {
//!     println!("{} has {} props", entry.name, entry.location.track()?.props.len());
//! }
//! let car = catalog.car("talon")?.location.car()?;
//! # Ok(())
//! # }
//! ```

mod built_in;
mod catalog;
mod install;
mod lap_cache;
mod listing;
mod location;
mod model;

pub use catalog::{Catalog, CatalogError, Entry};
pub use install::{is_installer, plain_files};
pub use lap_cache::LapCache;
pub use listing::Listing;
pub use location::{COMPANION, Cause, LoadError, Location, parse_car, parse_track};
pub use model::import_options_text;
