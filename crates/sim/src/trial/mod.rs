//! Laps that measure a car and not its driver's luck, their comparison, and the search for a faster car.

mod comparison;
mod laps;
mod search;

pub use comparison::{LapComparison, LapPoint, Section};
pub use laps::{LapTimes, TimeTrial};
pub use search::{Search, SearchProgress, Varied};
