//! The client: a place in a lobby, and a race that is predicted and eased.

mod clock;
mod downloads;
mod grid;
mod prediction;
mod remote;
mod scoring;
mod smoothing;
mod state;

pub use grid::Grid;
pub use prediction::Prediction;
pub use remote::{RemoteRace, plugin};
pub use state::{Client, ClientEvent, ClientOptions};
