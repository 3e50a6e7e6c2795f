//! POD's records as the game works with them: a track's surfaces and course, and a car's spec.
//!
//! Everything here is in Bevy's axes and in floating point, and has been checked: what is faulty is
//! left out and noted as a [`Finding`].
//!
//! Make a [`track::Track`] of a file's records, and ask it about the road:
//!
//! ```no_run
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! use podium_formats::{Depth, track::TrackFile};
//! use podium_model::track::Track;
//!
//! let track = Track::new(TrackFile::read(&std::fs::read("BELTANE.BL4")?, Depth::HighColour)?)?;
//! let pole = track.forward().grid[0];
//! if let Some(road) = track.ground.floor_at(pole.position, 1.0, 5.0) {
//!     println!("the road under the pole position faces {}", road.normal);
//! }
//! # Ok(())
//! # }
//! ```
//!
//! A [`car::Car`] has a [`car::Setup`] of values that can be edited, and gives the physics of any:
//!
//! ```
//! use podium_model::car::{Car, Spec, TuneError};
//!
//! fn heavier(car: &Car) -> Result<Spec, TuneError> {
//!     let mut setup = car.setup.clone();
//!     setup.set("body_mass", 900.0)?;
//!     Ok(car.spec(&setup))
//! }
//! ```

pub mod axes;
pub mod car;
mod findings;
pub mod ghost;
pub mod guesses;
mod lamp;
mod parallel;
pub mod picture;
pub mod polygon;
mod powers;
pub mod sound;
pub mod text;
pub mod track;

pub use findings::{Finding, Findings, Severity};
pub use lamp::Lamp;
pub use powers::Powers;

/// A stable hash of what decides lap times.
pub type Fingerprint = String;

fn fingerprint(numbers: impl Iterator<Item = i64>) -> Fingerprint {
    let bytes: Vec<u8> = numbers.flat_map(i64::to_le_bytes).collect();
    blake3::hash(&bytes).to_hex()[..16].to_owned()
}
