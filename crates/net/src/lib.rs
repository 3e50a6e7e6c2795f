//! Racing over a network: the protocol, the server and the predicting client. It needs no window.
//!
//! The [`Server`] alone runs the race. A [`Client`] sends its controls, runs the cars' movement ahead
//! of the server so that its own answer at once, and goes back to each snapshot that comes.
//!
//! ```
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! use bevy::prelude::World;
//! use podium_catalog::Catalog;
//! use podium_net::protocol::{Name, Seat};
//! use podium_net::{Client, ClientOptions, GameSettings, Server, ServerOptions};
//!
//! let catalog = Catalog::built_in();
//! let options = ServerOptions { address: "127.0.0.1:0".parse()?, ..Default::default() };
//! let mut server = Server::bind(options, GameSettings::new(&catalog), catalog.clone())?;
//!
//! let options = ClientOptions {
//!     address: server.address().to_string(),
//!     password: String::new(),
//!     seats: vec![Seat { name: Name::new("Ace"), ..Default::default() }],
//!     cache: std::env::temp_dir().join("received"),
//! };
//! let (mut client, mut world) = (Client::connect(options, catalog)?, World::new());
//! for _ in 0..1200 {
//!     server.tick(|_| {});
//!     client.poll(&mut world);
//!     if client.lobby.is_some() {
//!         break;
//!     }
//! }
//! assert_eq!(client.lobby.take().ok_or("no answer")?.players[0].name.as_str(), "Ace");
//! # Ok(())
//! # }
//! ```
//!
//! After [`Client::set_ready`] comes a [`ClientEvent::Race`], whose [`Grid`] says how to enter it.

mod client;
pub mod discovery;
mod files;
pub mod limits;
pub mod protocol;
mod server;
mod transport;

pub use client::{Client, ClientEvent, ClientOptions, Grid, Prediction, RemoteRace, plugin};
pub use files::FileError;
pub use server::{
    FinishedRace, GameSettings, Host, Server, ServerError, ServerEvent, ServerOptions, StartRule,
};

pub use transport::random_password;

/// The UDP port that a server listens on unless it is given another.
pub const DEFAULT_PORT: u16 = 21997;
