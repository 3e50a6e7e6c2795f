//! Follows the copy of POD that is in use: its chrome.

use std::path::PathBuf;

use bevy::prelude::*;
use podium_assets::Chrome;

use super::current::{Data, Frame};
use crate::common::notices::Notices;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, follow.before(Frame::Menu));
}

fn follow(
    data: Res<Data>,
    mut images: ResMut<Assets<Image>>,
    mut notices: ResMut<Notices>,
    mut folder: Local<Option<PathBuf>>,
    mut commands: Commands,
) {
    if *folder != data.folder {
        folder.clone_from(&data.folder);
        let picture = data.chrome().and_then(|read| {
            read.inspect_err(|error| {
                notices.warn(format!("{error}; chrome reflects the sky instead"))
            })
            .ok()
        });
        commands.insert_resource(
            picture.map(|picture| Chrome::new(&picture, &mut images)).unwrap_or_default(),
        );
    }
}
