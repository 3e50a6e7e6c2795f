//! The `podium` program: its commands, and the game with its screens, input, sound and lab.
//!
//! Imports run one way: [`store`], then [`input`], then [`session`], then [`lab`] and [`editor`], then [`menu`].

mod background;
mod banks;
mod cli;
mod commands;
pub mod editor;
mod files;
mod history;
pub mod input;
pub mod lab;
mod launch;
pub mod menu;
mod mode;
mod mods;
mod notices;
mod platform;
mod pod_ghosts;
mod replays;
mod screen;
mod screenshot;
pub mod session;
mod showroom;
mod sound;
pub mod store;
mod text;
mod theme;
mod ui;

pub use commands::run;
pub use launch::Launch;
pub use mode::Mode;
pub use podium_view::View;
pub use screen::Screen;
