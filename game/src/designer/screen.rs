//! The designer's frame: the canvas, the panel and the faults.

use bevy::prelude::{ButtonInput, KeyCode, Local, MessageWriter, Res, ResMut, Result};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align2, Area, Button, RichText, ScrollArea, Sense, Ui, pos2, vec2};
use podium_demo::design_file::Plan;
use podium_storage::mods::Mods;

use super::canvas::{self, View};
use super::panel;
use super::state::Designer;
use crate::common::notices::Notices;
use crate::common::shortcuts;
use crate::common::text::plain;
use crate::input::Nav;
use crate::ui::theme::{self, AMBER, Brush, GREEN, RED, WHITE};

const WIDTH: f32 = 300.0;
const HINTS: &str = "[Drag] move a turn   [Click] add one   [Right click] remove it   [Esc] back";
const SHOWN_FAULTS: usize = 4;

/// What lasts for a drag.
#[derive(Default)]
pub(crate) struct Drag {
    turn: Option<usize>,
    /// It stands still, so that the turn stays under the pointer.
    view: Option<View>,
}

/// Returns the step to undo or redo, and whether to leave.
fn buttons(
    ui: &mut Ui,
    designer: &mut Designer,
    can_race: bool,
    has_control: bool,
) -> (isize, bool) {
    designer.wants_race |= ui.add_enabled(can_race, Button::new("Race it")).clicked();
    let step = shortcuts::undo_buttons(ui, has_control, |way| designer.can_go(way));
    (step, ui.button("Back").clicked())
}

fn draw_status(brush: &Brush, plan: &Plan, file: Option<String>) {
    let saved = file.map_or(String::new(), |name| format!("   Saved among your mods as {name}"));
    let mut corner = pos2(16.0, 12.0);
    let mut line = |colour, text: String| {
        corner.y = brush.tag(corner, 15.0, colour, &plain(text)).bottom() + 3.0
    };
    if plan.faults.is_empty() {
        line(GREEN, format!("A lap of {:.0} units.{saved}", plan.length));
    }
    plan.faults.iter().take(SHOWN_FAULTS).for_each(|fault| line(RED, fault.to_string()));
}

pub(crate) fn draw(
    mut contexts: EguiContexts,
    mut designer: ResMut<Designer>,
    (mods, keys): (Res<Mods>, Res<ButtonInput<KeyCode>>),
    mut notices: ResMut<Notices>,
    mut steps: MessageWriter<Nav>,
    mut drag: Local<Drag>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let brush = Brush::new(context);
    let area = brush.screen.with_max_x(brush.screen.right() - WIDTH);
    let view = drag.view.unwrap_or_else(|| View::fitting(&designer.design, area));
    let mouse = Area::new("canvas".into()).fixed_pos(area.min).movable(false);
    let mouse = mouse.show(context, |ui| ui.allocate_rect(area, Sense::click_and_drag())).inner;
    canvas::follow_mouse(&mut designer, view, &mouse, &mut drag.turn);
    drag.view = drag.turn.map(|_| view);

    let plan = designer.plan().clone();
    canvas::draw(&brush, view, &designer, &plan);
    draw_status(&brush, &plan, designer.file_name());
    brush.banner(area.center_bottom() - vec2(0.0, 20.0), 14.0, area.width() - 60.0, WHITE, HINTS);

    let has_control = shortcuts::has_control(&keys);
    let (mut step, mut leaves) = (0, false);
    theme::pane(context, "designer", Align2::RIGHT_TOP, vec2(WIDTH, brush.screen.height()), |ui| {
        ui.label(RichText::new("TRACK DESIGN").heading().color(AMBER));
        (step, leaves) = ui
            .horizontal(|ui| buttons(ui, &mut designer, plan.faults.is_empty(), has_control))
            .inner;
        ScrollArea::vertical().show(ui, |ui| {
            panel::track(ui, &mut designer.design);
            ui.separator();
            panel::turn(ui, &mut designer);
        });
    });
    let is_changing =
        context.text_edit_focused() || context.input(|input| input.pointer.any_down());
    let result = match step {
        0 if is_changing => Ok(()),
        0 => designer.finish_change(&mods),
        step => designer.go(step, &mods),
    };
    if let Err(error) = result {
        notices.warn(format!("{error:#}"));
    }
    if leaves {
        steps.write(Nav::Back);
    }
    Ok(())
}
