//! The menus, as screens of rows. They need no window: `ui` only draws them.

mod browse;
mod cards;
mod championship;
mod choices;
mod designs;
mod flow;
mod folders;
mod garage;
mod library;
mod model;
mod network;
mod options;
mod owners_report;
mod players;
mod replacing;
mod results;
mod rounds;
mod row;
mod setup;
mod stack;
mod title;

pub use cards::Cards;
pub(crate) use cards::Outline;
pub(crate) use choices::JoinedPlayers;
pub(crate) use flow::plugin;
pub use model::ModelChoices;
pub(crate) use network::enter_lobby;
pub use row::Row;
pub use stack::Menu;
