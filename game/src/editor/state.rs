//! What the editor is doing, and the track that it shows.

use std::sync::Arc;

use anyhow::Result;
use bevy::math::Affine3A;
use bevy::prelude::*;
use bevy_egui::egui::Pos2;
use podium_assets::{Mounts, TrackAsset, load_failure};
use podium_builder::editing::{Edit, FaceNumber, TrackItem};
use podium_formats::scenery::PropType;
use podium_model::track::Track;
use podium_race::Rules;
use podium_view::TrackRoot;

use super::document::Document;
use crate::common::notices::Notices;
use crate::session::{self, Frame};

/// What a click picks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub(super) enum Tool {
    #[default]
    Objects,
    Vertices,
    Trails,
    Faces,
    /// Its sky, its fog and its opponents.
    Track,
}

/// What the next click on the road adds.
#[derive(Clone, PartialEq)]
pub(super) enum Addition {
    Prop(Box<PropType>),
    Slot,
    Split,
    Finish,
    /// With its corners so far, and the face that each was clicked on.
    Face(Vec<(FaceNumber, Vec3)>),
}

/// Present from when a track is opened until it is closed.
#[derive(Resource, Default)]
pub struct Editor {
    /// Whether a test drive has the screen.
    pub(crate) is_driving: bool,
    pub(super) tool: Tool,
    pub(super) reverse: bool,
    pub(super) selection: Option<TrackItem>,
    pub(super) adding: Option<Addition>,
    /// How far from a moved vertex, or point of a trail, the rest follows it.
    pub(super) reach: f32,
    /// Whether a click can pick a face that is not drawn.
    pub(super) picks_hidden: bool,
    pub(super) snaps: bool,
    /// In track units.
    pub(super) snap_step: f32,
    /// The difficulty whose opponents are shown.
    pub(super) level: usize,
    /// The path that is being typed.
    pub(super) panorama: String,
    /// Where the drag of a box began.
    pub(super) box_corner: Option<Pos2>,
    /// The move so far, during a drag.
    pub(super) dragged: Option<Affine3A>,
    /// `None` until the track has loaded.
    pub(super) eye: Option<Transform>,
    /// As it was last loaded.
    pub(super) track: Option<Arc<Track>>,
    pub(super) asks_to_close: bool,
    pub(super) is_pointer_on_panel: bool,
    /// The change and the direction that were last asked for, and the file while it loads.
    requested: Option<(u64, bool)>,
    loading: Option<Handle<TrackAsset>>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_track.in_set(Frame::Load).run_if(is_editing));
}

pub(crate) fn is_editing(editor: Option<Res<Editor>>) -> bool {
    editor.is_some_and(|editor| !editor.is_driving)
}

/// Ends any race, and shows the editor.
pub fn open(world: &mut World, document: Document) {
    session::leave(world);
    world.insert_resource(document);
    world.insert_resource(Editor { reach: 60.0, snap_step: 5.0, level: 1, ..default() });
}

/// Comes back from a test drive.
pub(crate) fn resume(world: &mut World) {
    session::leave(world);
    if let Some(mut editor) = world.get_resource_mut::<Editor>() {
        editor.is_driving = false;
        editor.requested = None;
    }
}

pub(super) fn close(world: &mut World) {
    if let Some(document) = world.remove_resource::<Document>() {
        document.discard();
    }
    world.remove_resource::<Editor>();
    session::leave(world);
}

impl Editor {
    /// How far from the selection the rest follows a move.
    pub(super) fn reach(&self) -> f32 {
        if matches!(self.tool, Tool::Vertices | Tool::Trails) { self.reach } else { 0.0 }
    }

    /// Does an edit, and selects what it has made or changed.
    pub(super) fn edit(&mut self, document: &mut Document, edit: Edit) -> Result<()> {
        self.selection = document.edit(edit)?;
        Ok(())
    }
}

/// The track before a change stays on show until the one after it has loaded.
fn show_track(
    mut editor: ResMut<Editor>,
    document: Res<Document>,
    (server, mounts, tracks): (Res<AssetServer>, Res<Mounts>, Res<Assets<TrackAsset>>),
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let wanted = Some((document.shown.1, editor.reverse));
    if editor.requested != wanted {
        editor.requested = wanted;
        editor.loading = Some(server.load(mounts.path(&document.shown.0)));
    }
    let Some(handle) = editor.loading.clone() else { return };
    if let Some(failure) = load_failure(&server, &handle) {
        notices.warn(format!("The track no longer loads, so undo that: {failure}"));
        editor.loading = None;
    } else if let Some(asset) = tracks.get(&handle).filter(|_| server.is_loaded(&handle)) {
        let pole = asset.track.forward().grid[0];
        let behind = pole.position - pole.forward() * 110.0 + Vec3::Y * 45.0;
        editor
            .eye
            .get_or_insert(Transform::from_translation(behind).looking_at(pole.position, Vec3::Y));
        editor.track = Some(asset.track.clone());
        editor.loading = None;
        let reverse = editor.reverse && asset.track.course(true).is_ok();
        commands.spawn((TrackRoot(handle), Rules { reverse, ..default() }));
    }
}
