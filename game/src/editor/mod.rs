//! The track editor. The edits themselves are in `podium_builder::editing`.

mod camera;
mod document;
mod handles;
mod marks;
mod model;
mod panel;
mod picking;
mod recovery;
mod screen;
mod state;
mod test_drive;

use bevy::prelude::*;
use podium_view::Stage;

pub use document::Document;
pub(crate) use screen::draw;
pub use state::open;
pub(crate) use state::{Editor, is_editing, resume};
pub use test_drive::test_drive;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((state::plugin, test_drive::plugin, handles::plugin))
        .add_systems(Update, screen::place_camera.in_set(Stage::Camera).run_if(is_editing));
}
