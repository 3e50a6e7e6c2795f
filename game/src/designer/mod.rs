//! Drawing a track from above. The design and its checks are in `podium_demo::design_file`.

mod canvas;
mod panel;
mod screen;
mod state;

pub(crate) use screen::draw;
pub use state::Designer;
