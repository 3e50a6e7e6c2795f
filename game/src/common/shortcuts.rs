//! The keys that the editor and the designer share.

use bevy::prelude::{ButtonInput, KeyCode};
use bevy_egui::egui::{Button, Key, Ui};

/// Whether Ctrl has been down in this frame. egui knows only whether it still is.
pub fn has_control(keys: &ButtonInput<KeyCode>) -> bool {
    let controls =
        [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];
    keys.any_pressed(controls) || keys.any_just_released(controls)
}

/// A key that no text field has.
pub fn is_struck(ui: &Ui, key: Key) -> bool {
    !ui.ctx().text_edit_focused() && ui.input(|input| input.key_pressed(key))
}

/// Returns −1 for an undo, 1 for a redo, and else 0.
pub fn undo_buttons(ui: &mut Ui, has_control: bool, can_go: impl Fn(isize) -> bool) -> isize {
    let mut step = 0;
    for (label, key, way) in [("Undo", Key::Z, -1), ("Redo", Key::Y, 1)] {
        let button = ui
            .add_enabled(can_go(way), Button::new(label))
            .on_hover_text(format!("Ctrl+{}", key.name()));
        if button.clicked() || (has_control && is_struck(ui, key)) {
            step = way;
        }
    }
    step
}
