//! The settings of the track, and of the selected turn.

use bevy_egui::egui::{DragValue, Slider, SliderClamping, TextEdit, Ui};
use podium_demo::design_file::{DesignFile, PlaceName, Turn, Within};
use strum::VariantArray;

use super::state::Designer;

fn slider<const MIN: i32, const MAX: i32>(ui: &mut Ui, label: &str, value: &mut Within<MIN, MAX>) {
    let slider = Slider::new(&mut value.0, Within::<MIN, MAX>::RANGE).text(label);
    ui.add(
        slider
            .logarithmic(MIN > 0 && MAX >= 10 * MIN)
            .clamping(SliderClamping::Edits)
            .max_decimals(if MAX > 1 { 0 } else { 2 }),
    );
}

fn number<const MIN: i32, const MAX: i32>(ui: &mut Ui, label: &str, value: &mut Within<MIN, MAX>) {
    ui.add(
        DragValue::new(&mut value.0).range(Within::<MIN, MAX>::RANGE).prefix(format!("{label} ")),
    );
}

/// A box that adds something, with its settings below.
fn optional<T>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<T>,
    new: T,
    settings: impl FnOnce(&mut Ui, &mut T),
) {
    let mut has_it = value.is_some();
    if ui.checkbox(&mut has_it, label).changed() {
        *value = has_it.then_some(new);
    }
    if let Some(own) = value {
        ui.indent(label, |ui| settings(ui, own));
    }
}

/// A button that adds one more, and a line for each.
fn several<T: Default>(
    ui: &mut Ui,
    label: &str,
    all: &mut Vec<T>,
    settings: impl Fn(&mut Ui, &mut T),
) {
    all.retain_mut(|own| {
        let line = |ui: &mut Ui| {
            let is_removed = ui.checkbox(&mut true, label).clicked();
            settings(ui, own);
            !is_removed
        };
        ui.horizontal_wrapped(line).inner
    });
    if ui.checkbox(&mut false, label).clicked() {
        all.push(T::default());
    }
}

pub(super) fn track(ui: &mut Ui, design: &mut DesignFile) {
    ui.add(
        TextEdit::singleline(&mut design.name)
            .char_limit(DesignFile::MAX_NAME)
            .desired_width(f32::INFINITY),
    );
    ui.horizontal_wrapped(|ui| {
        for &place in PlaceName::VARIANTS {
            ui.selectable_value(&mut design.place, place, place.to_string());
        }
    });
    slider(ui, "Width", &mut design.width);
    for (label, shares, from) in
        [("Tunnel", &mut design.tunnel, 0.3), ("Ice", &mut design.ice, 0.6)]
    {
        optional(ui, label, shares, [Within(from), Within(from + 0.05)], |ui, [from, to]| {
            slider(ui, "From", from);
            slider(ui, "To", to);
        });
    }
}

pub(super) fn turn(ui: &mut Ui, designer: &mut Designer) {
    let selected = designer.selected;
    let (width, turns) = (designer.design.width, &mut designer.design.turns);
    let mut has_pits = turns.iter().position(|turn| turn.pits).unwrap_or(0) == selected;
    let Some(turn) = turns.get_mut(selected) else { return };
    let heading = |ui: &mut Ui| {
        ui.strong(format!("Turn {}", selected + 1));
        number(ui, "x", &mut turn.x);
        number(ui, "y", &mut turn.y);
    };
    ui.horizontal(heading);
    slider(ui, "Height", &mut turn.height);
    slider(ui, "Radius", &mut turn.radius);
    optional(ui, "Its own width", &mut turn.width, width, |ui, own| slider(ui, "Width", own));
    optional(ui, "Its own banking", &mut turn.banking, Within(15.0), |ui, own| {
        slider(ui, "Degrees", own)
    });
    optional(ui, "Wall ride", &mut turn.wall_ride, Within(70.0), |ui, own| {
        slider(ui, "Degrees", own)
    });
    ui.checkbox(&mut turn.shortcut, "Shortcut");
    ui.strong("The straight after it");
    let moves_pits = ui.checkbox(&mut has_pits, "Pit lane").changed();
    straight(ui, turn);
    for (number, turn) in turns.iter_mut().enumerate().filter(|_| moves_pits) {
        turn.pits = has_pits && number == selected;
    }
    if selected > 0 && ui.button("Put the start here").clicked() {
        designer.design.turns.rotate_left(selected);
        designer.selected = 0;
    }
}

fn straight(ui: &mut Ui, turn: &mut Turn) {
    ui.checkbox(&mut turn.fork, "Fork");
    optional(ui, "Boost strip", &mut turn.boost, Default::default(), |ui, own| {
        slider(ui, "Length", &mut own.length);
        number(ui, "offset", &mut own.offset);
    });
    optional(ui, "Jump", &mut turn.jump, Default::default(), |ui, own| {
        slider(ui, "Gap", &mut own.gap);
        slider(ui, "Height", &mut own.height);
    });
    optional(ui, "Loop", &mut turn.r#loop, Default::default(), |ui, own| {
        slider(ui, "Radius", &mut own.radius);
        number(ui, "offset", &mut own.offset);
    });
    optional(ui, "Stairs", &mut turn.stairs, Default::default(), |ui, own| {
        slider(ui, "Steps", &mut own.steps);
        slider(ui, "Length", &mut own.length);
        number(ui, "offset", &mut own.offset);
    });
    several(ui, "Crest", &mut turn.crests, |ui, own| {
        number(ui, "offset", &mut own.offset);
        number(ui, "height", &mut own.height);
        number(ui, "length", &mut own.length);
    });
    several(ui, "Post", &mut turn.posts, |ui, own| {
        number(ui, "offset", &mut own.offset);
        number(ui, "right", &mut own.right);
    });
    several(ui, "Barrier", &mut turn.barriers, |ui, own| {
        number(ui, "offset", &mut own.offset);
        number(ui, "right", &mut own.right);
    });
}
