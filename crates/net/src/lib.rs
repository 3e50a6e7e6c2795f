//! Racing over a network. It needs no window.

mod client;
mod files;
pub mod limits;
pub mod protocol;
mod server;
mod transport;

/// The UDP port that a server listens on unless it is given another.
pub const DEFAULT_PORT: u16 = 21997;
