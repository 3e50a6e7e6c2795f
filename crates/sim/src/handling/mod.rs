//! How a car moved in a ghost, the same for Podium's car, and the edit that makes them agree.

mod fit;
mod measure;

pub use fit::Comparison;
pub use measure::Handling;
