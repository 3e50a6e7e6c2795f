//! QUIC on one UDP port: an encrypted stream for messages, one for each file, and datagrams for
//! the race.

mod config;
mod guards;
mod handshake;
mod io_thread;
mod link;
mod listener;
mod socket;
pub(crate) mod stream;
#[cfg(test)]
mod test;

pub use config::random_password;
pub(crate) use guards::RateLimit;
pub(crate) use link::{Link, LinkEvent};
pub(crate) use listener::{Listener, Peer, PeerEvent, PeerId, SharedFiles};
