//! A track's design as a TOML file, which anyone can write. `docs/designs.md` describes it.

mod checks;
mod format;
mod placing;
mod reading;

pub use checks::{Fault, Plan, RoadSection};
pub use format::{
    Barrier, Boost, Crest, DesignFile, Jump, Loop, PlaceName, Post, Stairs, Turn, Within,
};
pub use reading::DesignError;
