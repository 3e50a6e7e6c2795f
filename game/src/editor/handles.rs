//! Bevy's transform gizmo, which drags the selection. It is drawn with the editor's other marks.

use bevy::gizmos::transform_gizmo::{
    TransformGizmoFocus, TransformGizmoPlugin, TransformGizmoSettings, TransformGizmoState,
    TransformGizmoSystems,
};
use bevy::prelude::*;
use podium_builder::editing::{Edit, TrackItem};
use podium_race::{Prop, Race};

use super::document::Document;
use super::state::{Editor, is_editing};
use crate::app::screen::Screen;
use crate::common::notices::Notices;

/// Their length, as a share of their distance from the eye.
pub(super) const SIZE: f32 = 0.14;

pub(super) fn plugin(app: &mut App) {
    let is_in_reach = |editor: Option<Res<Editor>>, state: Res<TransformGizmoState>| {
        state.active
            || editor.is_some_and(|editor| {
                !editor.is_driving && !editor.is_pointer_on_panel && editor.selection.is_some()
            })
    };
    app.add_plugins(TransformGizmoPlugin)
        .configure_sets(PostUpdate, TransformGizmoSystems.run_if(is_in_reach))
        .add_systems(PostStartup, set_up)
        .add_systems(OnEnter(Screen::Editor), spawn)
        .add_systems(
            Update,
            (follow, carry_prop.run_if(resource_exists::<Race>)).chain().run_if(is_editing),
        );
    // With its settings there at start-up, Bevy would draw it, through a second camera in every race.
    app.world_mut().remove_resource::<TransformGizmoSettings>();
}

fn set_up(mut commands: Commands) {
    commands.insert_resource(TransformGizmoSettings {
        axis_hit_distance: 12.0,
        screen_scale_factor: SIZE,
        confine_cursor: false,
        ..default()
    });
}

fn spawn(mut commands: Commands) {
    commands.spawn((
        Name::new("Handles"),
        TransformGizmoFocus,
        Transform::default(),
        DespawnOnExit(Screen::Editor),
    ));
}

/// A whole drag is one edit, which is made when it ends.
fn follow(
    mut editor: ResMut<Editor>,
    mut document: ResMut<Document>,
    state: Res<TransformGizmoState>,
    mut handles: Single<&mut Transform, With<TransformGizmoFocus>>,
    mut notices: ResMut<Notices>,
) {
    let by = handles.compute_affine() * state.start_transform.compute_affine().inverse();
    if state.active {
        editor.dragged = Some(by);
        return;
    }
    let has_moved =
        editor.dragged.take().is_some() && **handles != state.start_transform && by.is_finite();
    if let Some(thing) = editor.selection.clone().filter(|_| has_moved) {
        let reach = editor.reach();
        if let Err(error) = editor.edit(&mut document, Edit::Move(thing, by, reach)) {
            notices.warn(format!("{error:#}"));
        }
    }
    if let Some(place) = editor.selection.as_ref().and_then(|thing| thing.place(document.file())) {
        **handles = Transform::from_translation(place);
    }
}

fn carry_prop(
    editor: Res<Editor>,
    race: Res<Race>,
    state: Res<TransformGizmoState>,
    mut props: Query<(&Prop, &mut Transform)>,
) {
    let (Some(by), Some(TrackItem::Prop(_))) = (editor.dragged, &editor.selection) else { return };
    for (prop, mut transform) in &mut props {
        let placement = race.track.props[prop.number].placement;
        if state.start_transform.translation == placement.translation.into() {
            *transform = Transform::from_matrix((by * placement).into());
        }
    }
}
