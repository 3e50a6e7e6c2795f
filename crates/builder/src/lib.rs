//! Makes POD files from meshes and markers. It needs no Bevy.
//!
//! ```no_run
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let imported = podium_builder::import("hill.glb".as_ref(), &Default::default(), None)?;
//! std::fs::write("HILL.BL4", imported.file.write()?)?;
//! # Ok(())
//! # }
//! ```
//!
//! Positions are in Bevy's axes, which are glTF's too. Messages give them in a file's, which are
//! Blender's.

pub mod beacons;
mod bytes_as_text;
pub mod canvas;
pub mod car;
pub mod editing;
mod export;
pub mod graph;
mod import;
mod lap;
pub mod light;
mod names;
pub mod noise;
pub mod pages;
mod pits;
pub mod roster;
pub mod sectors;
pub mod shape;
pub mod sky;
mod solids;
pub mod wear;

pub use export::{ExportError, Exported, export_car, export_track};
pub use import::{
    CarOptions, Front, ImportError, ImportOptions, Imported, ImportedCar, MAX_CAR_NAME,
    files_named_by, import, import_car, is_model, self_contained,
};
pub use lap::{FoundLaps, NoLap};
