//! The editor's frame: the panel, the mouse and the keys on the track, and the marks over it.

use bevy::gizmos::transform_gizmo::{
    TransformGizmoFocus, TransformGizmoSettings, TransformGizmoState,
};
use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align2, Key, Modifiers, Popup, vec2};

use super::camera::{self, FIELD_OF_VIEW, Lens};
use super::document::Document;
use super::marks::Marks;
use super::panel::{Panel, PanelAction, WIDTH};
use super::state::{Editor, Tool, close};
use super::{picking, test_drive};
use crate::common::notices::Notices;
use crate::common::shortcuts::has_control;
use crate::common::text::file_name;
use crate::session::{self, Data, ScreenCamera};
use crate::ui::theme::{self, AMBER, Brush, WHITE};

const SNAP_DEGREES: f32 = 15.0;
const HINTS: &str = "[Right drag] look   [W A S D Q E] fly   [Shift] faster   [F] go to it   [T] drive from the pointer";

pub(super) fn place_camera(
    editor: Res<Editor>,
    camera: Single<(&mut Transform, &mut Projection), With<ScreenCamera>>,
) {
    let (mut transform, mut projection) = camera.into_inner();
    if let (Some(eye), Projection::Perspective(lens)) = (editor.eye, &mut *projection) {
        *transform = eye;
        lens.fov = FIELD_OF_VIEW;
        lens.far = 20_000.0;
    }
}

/// Draws the box that the mouse drags, and returns it when it is let go.
fn drag_box(brush: &Brush, corner: &mut Option<egui::Pos2>, may_begin: bool) -> Option<egui::Rect> {
    let pointer = brush.painter.ctx().input(|input| input.pointer.clone());
    if pointer.primary_pressed() {
        *corner = pointer.press_origin().filter(|_| may_begin);
    }
    let area = egui::Rect::from_two_pos((*corner)?, pointer.latest_pos()?);
    brush.painter.rect_stroke(area, 0.0, (1.5, AMBER), egui::StrokeKind::Inside);
    corner
        .take_if(|_| !pointer.primary_down())
        .map(|_| area)
        .filter(|own| own.size().min_elem() > 4.0)
}

pub(crate) fn draw(
    mut contexts: EguiContexts,
    (mut editor, mut document): (ResMut<Editor>, ResMut<Document>),
    (mut settings, gizmo): (ResMut<TransformGizmoSettings>, Res<TransformGizmoState>),
    handles: Single<&Transform, With<TransformGizmoFocus>>,
    (keys, data): (Res<ButtonInput<KeyCode>>, Res<Data>),
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) -> Result {
    let context = contexts.ctx_mut()?;
    let brush = Brush::new(context);
    let Some(eye) = editor.eye else { return Ok(()) };
    let lens = Lens { eye, screen: brush.screen };
    let view = brush.screen.with_max_x(brush.screen.right() - WIDTH);
    let marks = Marks { brush: &brush, lens };
    marks.draw(&editor, document.file());
    if editor.selection.is_some() {
        marks.handles(
            handles.translation,
            settings.mode,
            if gizmo.active { gizmo.axis } else { gizmo.hovered_axis },
        );
    }
    brush.banner(view.center_bottom() - vec2(0.0, 20.0), 14.0, view.width() - 60.0, WHITE, HINTS);

    // Before the panel, whose text field and lists close on Esc.
    let has_keys = !context.text_edit_focused() && !Popup::is_any_open(context);
    let is_struck =
        |key| has_keys && context.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    let (goes_back, drives) = (is_struck(Key::Escape), is_struck(Key::T));
    let mut panel = Panel {
        has_control: has_control(&keys),
        editor: &mut editor,
        document: &mut document,
        mode: &mut settings.mode,
        cars: &data.cars,
        action: None,
    };
    let mut results = Vec::new();
    theme::pane(context, "editor", Align2::RIGHT_TOP, vec2(WIDTH, brush.screen.height()), |ui| {
        results.push(panel.draw(ui))
    });
    let action = panel.action;
    settings.snap_translate = editor.snaps.then_some(editor.snap_step);
    settings.snap_rotate = editor.snaps.then_some(SNAP_DEGREES.to_radians());

    let pointer = context.input(|input| input.pointer.latest_pos());
    let pointer =
        pointer.filter(|&pointer| view.contains(pointer) && !egui::Popup::is_any_open(context));
    editor.is_pointer_on_panel = pointer.is_none();
    let (is_click, extends) =
        context.input(|input| (input.pointer.primary_clicked(), input.modifiers.shift));
    let is_on_handle =
        editor.selection.is_some() && (gizmo.hovered_axis.is_some() || editor.dragged.is_some());
    if let Some(pointer) =
        pointer.filter(|_| is_click && (!is_on_handle || extends || editor.adding.is_some()))
    {
        results.push(picking::click(&mut editor, &mut document, &lens, pointer, extends));
    }
    let may_box = pointer.is_some()
        && !is_on_handle
        && editor.adding.is_none()
        && matches!(editor.tool, Tool::Objects | Tool::Faces);
    if let Some(area) = drag_box(&brush, &mut editor.box_corner, may_box).filter(|_| !is_click) {
        picking::select_box(&mut editor, &document, &lens, area, extends);
    }
    if goes_back && editor.adding.take().is_none() && editor.selection.take().is_none() {
        editor.asks_to_close ^= true;
    }
    if let Some(eye) = &mut editor.eye {
        context.input(|input| camera::fly(eye, input, has_keys, pointer.is_some()));
    }

    if drives || action == Some(PanelAction::TestDrive) {
        let from = pointer.filter(|_| drives).unwrap_or(brush.screen.center());
        results.push(picking::road_at(&editor, &lens, from).map(|pose| {
            commands.queue(move |world: &mut World| {
                if let Err(error) = test_drive::test_drive(world, pose) {
                    world.resource_mut::<Notices>().warn(format!("{error:#}"));
                }
            });
        }));
    }
    let mut closes = action == Some(PanelAction::Close);
    if matches!(action, Some(PanelAction::Save | PanelAction::SaveAndClose)) {
        results.push(document.save().map(|()| {
            notices.show(format!("Saved {}", file_name(document.path.trim())));
            commands.queue(session::rescan);
            closes = action == Some(PanelAction::SaveAndClose);
        }));
    }
    if closes {
        commands.queue(close);
    }
    for error in results.into_iter().filter_map(anyhow::Result::err) {
        notices.show(format!("{error:#}"));
    }
    Ok(())
}
