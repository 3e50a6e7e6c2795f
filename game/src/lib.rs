//! The `podium` program: its commands, and the game with its screens, input, sound and lab.
//!
//! Imports run one way: [`input`], then [`session`], then the screens, which are
//! [`lab`], [`editor`], [`designer`] and [`ui`]. What is public is so for the tests and the benchmarks.

mod app;
mod cli;
mod common;
pub mod designer;
pub mod editor;
pub mod input;
pub mod lab;
pub mod session;
pub mod ui;

pub use app::launch::Launch;
pub use app::screen::Screen;
pub use cli::run;
pub use common::mode::Mode;
pub use podium_view::View;
