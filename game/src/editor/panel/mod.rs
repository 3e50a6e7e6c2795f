//! The editor's panel.

mod selection;
mod track;

use std::sync::LazyLock;

use anyhow::Result;
use bevy::gizmos::transform_gizmo::TransformGizmoMode;
use bevy_egui::egui::{
    ComboBox, DragValue, Key, Label, RichText, ScrollArea, Sense, Slider, TextEdit, Ui,
};
use podium_builder::FoundLaps;
use podium_builder::editing::{self, Edit};
use podium_catalog::{Catalog, Entry};
use podium_formats::scenery::PropType;
use podium_model::track::Track;
use strum::VariantArray;

use super::document::Document;
use super::marks::colour_of;
use super::state::{Addition, Editor, Tool};
use super::{camera, picking};
use crate::common::shortcuts::{is_struck, undo_buttons};
use crate::common::text::plain;
use crate::ui::theme::AMBER;

pub(super) const WIDTH: f32 = 300.0;

/// Those of the first built-in track, which any track can have.
static STOCK_PROPS: LazyLock<Vec<PropType>> = LazyLock::new(|| {
    Catalog::built_in().tracks[0]
        .location
        .track()
        .map(|track| track.file.world.props.content.types.0)
        .unwrap_or_default()
});

/// What the panel asks for that it cannot do itself.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PanelAction {
    Save,
    SaveAndClose,
    Close,
    TestDrive,
}

pub(super) struct Panel<'a> {
    pub editor: &'a mut Editor,
    pub document: &'a mut Document,
    pub mode: &'a mut TransformGizmoMode,
    pub cars: &'a [Entry],
    pub action: Option<PanelAction>,
    pub has_control: bool,
}

impl Panel<'_> {
    pub fn draw(&mut self, ui: &mut Ui) -> Result<()> {
        let mark = if self.document.is_changed() { " *" } else { "" };
        ui.label(
            RichText::new(format!("EDITOR: {}{mark}", plain(self.document.name.to_uppercase())))
                .heading()
                .color(AMBER),
        );
        let results = [self.files(ui), self.tools(ui), self.properties(ui)];
        self.findings(ui);
        results.into_iter().collect()
    }

    fn files(&mut self, ui: &mut Ui) -> Result<()> {
        let mut step = 0;
        ui.horizontal(|ui| {
            step = undo_buttons(ui, self.has_control, |way| self.document.can_go(way));
            if ui.button("Save").on_hover_text("Ctrl+S").clicked()
                || (self.has_control && ui.input(|input| input.key_pressed(Key::S)))
            {
                self.action = Some(PanelAction::Save);
            }
            if ui
                .button("Test drive")
                .on_hover_text("From the middle of the view. T drives from the pointer.")
                .clicked()
            {
                self.action = Some(PanelAction::TestDrive);
            }
            self.editor.asks_to_close |= ui.button("Close").on_hover_text("Esc").clicked();
        });
        ui.add(
            TextEdit::multiline(&mut self.document.path)
                .desired_rows(1)
                .return_key(None)
                .desired_width(f32::INFINITY),
        )
        .on_hover_text("Where it is saved");
        if self.editor.asks_to_close && !self.document.is_changed() {
            self.action = Some(PanelAction::Close);
        } else if self.editor.asks_to_close {
            ui.colored_label(AMBER, "The track has changes that are not saved.");
            ui.horizontal(|ui| {
                for (label, action) in [
                    ("Save and close", Some(PanelAction::SaveAndClose)),
                    ("Discard them", Some(PanelAction::Close)),
                    ("Stay", None),
                ] {
                    if ui.button(label).clicked() {
                        self.editor.asks_to_close = false;
                        self.action = action;
                    }
                }
            });
        }
        if self.document.offers() > 0 {
            ui.colored_label(
                AMBER,
                format!("Earlier visits that left edits unsaved: {}", self.document.offers()),
            );
            let [restores, discards] = ui
                .horizontal(|ui| {
                    ["Restore the newest", "Delete it"].map(|label| ui.button(label).clicked())
                })
                .inner;
            if restores {
                self.editor.selection = None;
                self.document.restore()?;
            } else if discards {
                self.document.discard_offer();
            }
        }
        if let Some(fault) = &self.document.recovery_fault {
            ui.colored_label(
                AMBER,
                format!("A crash would lose these edits: {}", crate::common::text::plain(fault)),
            );
        }
        if step != 0 {
            self.editor.selection = None;
            self.document.go(step)?;
        }
        Ok(())
    }

    fn tools(&mut self, ui: &mut Ui) -> Result<()> {
        let editor = &mut *self.editor;
        let before = (editor.tool, editor.reverse);
        ui.separator();
        ui.horizontal(|ui| {
            for (&tool, key) in
                Tool::VARIANTS.iter().zip([Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5])
            {
                let button = ui
                    .selectable_label(editor.tool == tool, tool.to_string())
                    .on_hover_text(key.name());
                if button.clicked() || is_struck(ui, key) {
                    editor.tool = tool;
                }
            }
        });
        ui.horizontal(|ui| {
            for (label, key, mode) in [
                ("Move", Key::G, TransformGizmoMode::Translate),
                ("Turn", Key::R, TransformGizmoMode::Rotate),
            ] {
                let button =
                    ui.selectable_label(*self.mode == mode, label).on_hover_text(key.name());
                if (button.clicked() || is_struck(ui, key)) && editor.dragged.is_none() {
                    *self.mode = mode;
                }
            }
            ui.separator();
            ui.selectable_value(&mut editor.reverse, false, "Forward");
            ui.selectable_value(&mut editor.reverse, true, "Reverse");
        });
        ui.horizontal(|ui| {
            ui.checkbox(&mut editor.snaps, "Snap").on_hover_text("Turns snap to 15 degrees");
            ui.add_enabled(
                editor.snaps,
                DragValue::new(&mut editor.snap_step).range(0.1..=100.0).suffix(" units"),
            );
        });
        if before != (editor.tool, editor.reverse) {
            editor.selection = None;
            editor.adding = None;
        }
        match editor.tool {
            Tool::Objects => self.additions(ui),
            Tool::Faces => self.new_face(ui)?,
            Tool::Track => {}
            Tool::Vertices | Tool::Trails => {
                let help = "What lies this near follows the point: the road with its walls, props and trails. At 0 it moves alone.";
                ui.add(Slider::new(&mut editor.reach, 0.0..=300.0).integer().text("reach"))
                    .on_hover_text(help);
            }
        }
        let (file, reverse) = (self.document.file(), self.editor.reverse);
        if self.editor.tool == Tool::Trails && editing::trail_points(file, reverse).next().is_none()
        {
            ui.label("The file has no trails this way. Those that show were found from the road.");
            if ui.button("Write them into the track, to edit them").clicked() {
                let found = FoundLaps::of(&Track::new(file.clone())?);
                anyhow::ensure!(found.any(), "No lap can be found");
                self.editor.edit(self.document, Edit::AddPaths(found))?;
            }
        }
        Ok(())
    }

    fn new_face(&mut self, ui: &mut Ui) -> Result<()> {
        let editor = &mut *self.editor;
        ui.checkbox(&mut editor.picks_hidden, "Pick unseen faces too");
        let Some(Addition::Face(corners)) = editor.adding.clone() else {
            if ui.button("Add a face").clicked() {
                (editor.adding, editor.selection) = (Some(Addition::Face(Vec::new())), None);
            }
            return Ok(());
        };
        ui.colored_label(
            AMBER,
            "Click its four corners in turn. It will look like the face under the first.",
        );
        if corners.len() == 3 && ui.button("Make it a triangle").clicked() {
            picking::add_face(editor, self.document, &corners)?;
        }
        Ok(())
    }

    fn additions(&mut self, ui: &mut Ui) {
        let (adding, own) = (&mut self.editor.adding, &self.document.file().world.props.types);
        ui.horizontal(|ui| {
            ui.label("Add");
            ComboBox::from_id_salt("props").selected_text("prop").width(60.0).show_ui(ui, |ui| {
                let stock = STOCK_PROPS
                    .iter()
                    .filter(|stock| own.iter().all(|kind| kind.file_name != stock.file_name));
                for kind in own.iter().chain(stock) {
                    if ui.button(plain(&kind.file_name)).clicked() {
                        *adding = Some(Addition::Prop(Box::new(kind.clone())));
                    }
                }
            });
            for (label, addition) in [
                ("grid slot", Addition::Slot),
                ("split", Addition::Split),
                ("finish", Addition::Finish),
            ] {
                ui.selectable_value(adding, Some(addition), label);
            }
        });
        if adding.is_some() {
            ui.colored_label(AMBER, "Click on the road to put it there. With Shift, put several.");
        }
    }

    fn properties(&mut self, ui: &mut Ui) -> Result<()> {
        ui.separator();
        let edit = match self.editor.tool {
            Tool::Track => track::draw(ui, self.editor, self.document.file(), self.cars)?,
            _ => selection::draw(ui, self.editor, self.document.file()),
        };
        edit.map_or(Ok(()), |edit| self.editor.edit(self.document, edit))
    }

    fn findings(&mut self, ui: &mut Ui) {
        let (Some(track), Some(eye)) = (&self.editor.track, &mut self.editor.eye) else { return };
        ui.separator();
        ui.heading("Findings");
        if track.findings.all().is_empty() {
            ui.label("None.");
        }
        ScrollArea::vertical().show(ui, |ui| {
            for (number, (finding, place)) in (1..).zip(track.findings.with_places()) {
                let text = RichText::new(format!("{number}. {}", plain(&finding.message)))
                    .color(colour_of(finding.severity));
                let line = ui.add(Label::new(text).selectable(false).sense(Sense::click()));
                if let Some(place) =
                    place.filter(|_| line.clone().on_hover_text("Click to go there").clicked())
                {
                    camera::look_at(eye, place);
                }
            }
        });
    }
}

/// Shows fields for a value, and returns it once it has changed and is no longer dragged or typed.
/// So a whole drag is one edit.
fn committed<T: Clone + PartialEq + Send + Sync + 'static>(
    ui: &mut Ui,
    name: impl std::hash::Hash + std::fmt::Debug,
    present: T,
    fields: impl FnOnce(&mut Ui, &mut T),
) -> Option<T> {
    let id = ui.id().with(name);
    let pending = ui.data(|data| data.get_temp::<[T; 2]>(id));
    let mut value =
        pending.filter(|[base, _]| *base == present).map_or(present.clone(), |[_, own]| own);
    fields(ui, &mut value);
    if ui.ctx().text_edit_focused() || ui.input(|input| input.pointer.any_down()) {
        ui.data_mut(|data| data.insert_temp(id, [present, value]));
        return None;
    }
    ui.data_mut(|data| data.remove::<[T; 2]>(id));
    (value != present).then_some(value)
}
