//! A pad's cursor in the panel. Up and down move it through the controls in the order in which
//! they are drawn, and the other steps go to the one that it is on.

use bevy_egui::egui::{Align, Context, Id, LayerId, Order, Response, Stroke, StrokeKind};

use crate::input::Nav;
use crate::ui::theme::WHITE;

#[derive(Clone, Copy, Default)]
struct Cursor {
    /// `None` until a pad has been used.
    at: Option<usize>,
    /// Of the controls so far in this frame.
    count: usize,
    step: Option<Nav>,
}

fn change<T>(context: &Context, change: impl FnOnce(&mut Cursor) -> T) -> T {
    context.data_mut(|data| change(data.get_temp_mut_or_default(Id::new("pad cursor"))))
}

/// Call it before the controls are drawn.
pub fn begin_frame(context: &Context, step: Option<Nav>) {
    let is_on_mouse = context.input(|input| input.pointer.any_pressed());
    change(context, |cursor| {
        let count = std::mem::take(&mut cursor.count).max(1);
        cursor.step = step.filter(|_| cursor.at.is_some());
        cursor.at = match (cursor.at, step) {
            (None, step) => step.map(|_| 0),
            (Some(at), Some(Nav::Up)) => Some((at + count - 1) % count),
            (Some(at), Some(Nav::Down)) => Some((at + 1) % count),
            (Some(at), _) => (!is_on_mouse).then_some(at.min(count - 1)),
        };
    });
}

pub fn is_in_use(context: &Context) -> bool {
    change(context, |cursor| cursor.at.is_some())
}

/// Makes a control one that the cursor stops on. Returns the step that is meant for it.
pub fn stop(control: &Response) -> Option<Nav> {
    let step = change(&control.ctx, |cursor| {
        cursor.count += 1;
        (cursor.at == Some(cursor.count - 1)).then_some(cursor.step)
    })?;
    let painter = control.ctx.layer_painter(LayerId::new(Order::Foreground, Id::new("pad cursor")));
    painter.rect_stroke(
        control.interact_rect.expand(1.0),
        3.0,
        Stroke::new(2.0, WHITE),
        StrokeKind::Outside,
    );
    if step.is_some() {
        control.scroll_to_me(Some(Align::Center));
    }
    step.filter(|_| control.enabled())
}

/// By the mouse or by the pad.
pub fn is_pressed(control: &Response) -> bool {
    stop(control) == Some(Nav::Accept) || control.clicked()
}

/// −1 for left, 1 for right, and else 0.
pub fn sideways(step: Option<Nav>) -> i32 {
    i32::from(step == Some(Nav::Right)) - i32::from(step == Some(Nav::Left))
}

/// A row of choices, which is one stop.
pub fn choose<T: Copy + PartialEq>(
    ui: &mut bevy_egui::egui::Ui,
    chosen: &mut T,
    all: &[T],
    name: impl Fn(T) -> String,
) {
    let row = ui.horizontal_wrapped(|ui| {
        for &choice in all {
            ui.selectable_value(chosen, choice, name(choice));
        }
    });
    let (at, step) = (
        all.iter().position(|choice| choice == chosen).unwrap_or(0),
        sideways(stop(&row.response)),
    );
    if step != 0 {
        *chosen = all[(at as i32 + step).rem_euclid(all.len() as i32) as usize];
    }
}

/// One of `count` choices between two arrows, which is one stop. Returns the one that is then chosen.
pub fn step_through(
    ui: &mut bevy_egui::egui::Ui,
    chosen: usize,
    count: usize,
    name: &str,
) -> usize {
    let row = ui.horizontal(|ui| {
        let [back, on] = ["⏴", "⏵"].map(|arrow| i32::from(ui.small_button(arrow).clicked()));
        ui.colored_label(WHITE, name);
        on - back
    });
    (chosen as i32 + row.inner + sideways(stop(&row.response))).rem_euclid(count as i32) as usize
}
