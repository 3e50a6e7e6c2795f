//! POD's files as plain typed records, and back.
//!
//! Each layout is described once and serves both the reader and the writer. Numbers stay in fixed
//! point and leftover bytes are kept, so a file that is read and written comes back byte for byte.
//! Records are not judged here: a face may name a vertex that does not exist.
//!
//! To make a car heavier, read its file, change the record and write it:
//!
//! ```no_run
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! use podium_formats::{Depth, Fx, car::CarFile};
//!
//! let mut file = CarFile::read(&std::fs::read("GAMMA.BV4")?, Depth::HighColour)?;
//! file.car.parameters.body_mass = Fx::nearest(900.0);
//! std::fs::write("HEAVY.BV4", file.write()?)?;
//! # Ok(())
//! # }
//! ```
//!
//! [`track::TrackFile`] works in the same way. `podium-model` says what the records mean.

pub mod animation;
pub mod bank;
pub mod car;
pub mod container;
pub mod course;
mod described;
mod edition;
mod entries;
mod error;
pub mod ghost;
mod kind;
pub mod list;
pub mod mesh;
pub mod parameters;
mod primitives;
pub mod scenery;
pub mod texture;
pub mod track;
mod world;

pub use edition::Edition;
pub use entries::Envelope;
pub use error::Error;
pub use kind::{Depth, FileKind, PlainKind};
pub use primitives::{Fx, Layout, Leftover, List, Matrix, Offset, Section, Text, Vector};
