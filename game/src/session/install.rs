//! Follows the copy of POD that is in use: its list of tracks and its chrome.

use std::path::PathBuf;

use bevy::prelude::*;
use podium_assets::{Chrome, Listing};

use super::current::{Data, Frame};
use crate::notices::Notices;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Listing>().add_systems(Update, follow.before(Frame::Menu));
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
        commands.insert_resource(Listing::of(&data));
    }
}
