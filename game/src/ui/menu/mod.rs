//! The menus, as screens of rows. They need no window: `ui` only draws them.

mod browse;
mod cards;
mod championship;
mod choices;
mod cups;
mod designs;
mod flow;
mod folders;
mod garage;
mod library;
mod model;
mod network;
mod options;
mod outline;
mod owners_report;
mod players;
mod preview;
mod replacing;
mod results;
mod rivals;
mod rounds;
mod row;
mod setup;
mod stack;
mod title;

pub use cards::Cards;
pub(crate) use choices::JoinedPlayers;
pub(crate) use flow::plugin;
pub use model::ModelChoices;
pub(crate) use network::enter_lobby;
pub(crate) use outline::Outline;
pub use row::Row;
pub use stack::Menu;
