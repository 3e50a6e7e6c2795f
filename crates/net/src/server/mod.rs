//! The server: a lobby, and the windowless race of `podium-sim` with a socket.

mod admission;
mod championship;
mod host;
mod inputs;
mod members;
mod options;
mod race;
mod racing;
mod seats;
mod state;
mod venue;

pub use host::Host;
pub use options::{GameSettings, ServerError, ServerOptions, StartRule};
pub use race::FinishedRace;
pub use state::{Server, ServerEvent};
