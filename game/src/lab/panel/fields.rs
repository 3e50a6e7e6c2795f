//! A row for each parameter: its value, its unit, its difference from the file, and a reset.

use bevy_egui::egui::{Align2, Button, DragValue, FontId, Grid, RichText, Sense, Slider, Ui, vec2};
use podium_model::car::{
    Assignment, CORNERS, GARAGE, GARAGE_BUDGET, Group, Key, PARAMETERS, Parameter, Setup,
    UnitReading,
};
use strum::VariantArray;

use super::cursor;
use super::labels::label;
use crate::common::text::rounded;
use crate::input::Nav;
use crate::ui::theme::{AMBER, GREY};

/// A step of the pad changes a value by this share of the file's, and a garage setting by this much.
pub const PAD_SHARE: f64 = 0.02;
const PAD_POINTS: f64 = 5.0;
const DRIVES: [&str; 3] = ["all", "front", "rear"];

/// Which wheels are edited together.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, VariantArray)]
pub enum Link {
    #[default]
    #[strum(to_string = "All four linked")]
    All,
    #[strum(to_string = "Front and rear")]
    Axles,
    #[strum(to_string = "Each wheel")]
    Each,
}

pub struct Fields<'a> {
    pub setup: Setup,
    pub stock: &'a Setup,
}

fn of_group(group: Group) -> impl Iterator<Item = &'static Parameter> {
    PARAMETERS.iter().filter(move |parameter| parameter.group == group)
}

fn is_count(key: &str) -> bool {
    PARAMETERS.iter().any(|parameter| parameter.key == key && parameter.whole)
}

impl Fields<'_> {
    /// The difference and the reset of some parameters that are edited as one.
    pub fn difference(&mut self, ui: &mut Ui, keys: &[String]) {
        let changed = keys.iter().find(|key| self.setup[key] != self.stock[key]);
        let text = changed.map_or(String::new(), |key| match (self.setup[key], self.stock[key]) {
            (_, stock) if key == Key::Drive.as_ref() => {
                format!("was {}", DRIVES[stock as usize - 1])
            }
            (_, stock) if stock == 0.0 || is_count(key) => format!("was {}", rounded(stock)),
            (value, stock) => format!("{:+.1}%", 100.0 * (value - stock) / stock.abs()),
        });
        ui.colored_label(AMBER, text);
        if ui
            .add_enabled(changed.is_some(), Button::new("⟲").small())
            .on_hover_text("Back to the file's value")
            .clicked()
        {
            self.reset(keys);
        }
        ui.end_row();
    }

    pub fn reset(&mut self, keys: &[String]) {
        for key in keys {
            self.setup.set_nearest(key, self.stock[key]);
        }
    }

    /// Forces show in their documented unit, whatever the file stores. `key` may stand for all `members`.
    fn row(
        &mut self,
        ui: &mut Ui,
        parameter: &Parameter,
        field: &str,
        key: &str,
        members: &[String],
    ) {
        let factor = parameter.factor.map_or(1.0, |factor| self.setup[factor]);
        let (mut shown, limits) = (self.setup[&parameter.key] * factor, &parameter.limits);
        let idle = self.setup.why_idle(&parameter.key);
        ui.label(label(field)).on_hover_text(format!(
            "{}\n\nKey: {key}\nIn the file: {}",
            parameter.help,
            rounded(self.stock[&parameter.key])
        ));
        if key == Key::Drive.as_ref() {
            return self.drive(ui);
        }
        let size = (self.stock[&parameter.key] * factor)
            .abs()
            .max(if parameter.group == Group::Units { 1e-6 } else { 0.2 });
        let speed = if parameter.whole { 0.03 } else { size / 250.0 };
        let is_overridden = field.ends_with("grip") && self.setup[Key::GarageSetsGrip] != 0.0;
        if is_overridden {
            ui.label(RichText::new(format!("{:.2}", self.setup.garage_grip())).italics())
                .on_hover_text("The garage sets this grip, as in POD.");
        } else {
            let before = shown;
            let field = DragValue::new(&mut shown)
                .speed(speed)
                .custom_formatter(|value, _| rounded(value))
                .update_while_editing(false);
            let field = ui.add(field).on_hover_text(parameter.help);
            let step = cursor::stop(&field);
            shown += f64::from(cursor::sideways(step))
                * if parameter.whole { 1.0 } else { PAD_SHARE * size };
            if step == Some(Nav::Accept) {
                self.reset(members);
            } else if field.changed() || (step.is_some() && shown != before) {
                let value = (shown / factor).clamp(*limits.start(), *limits.end());
                // Only what is not a number can be refused here, and that changes nothing.
                let _ = Assignment { key: key.into(), value, scales: false }.apply(&mut self.setup);
            }
        }
        match parameter.group {
            Group::Units => ui.label(UnitReading(shown).to_string()),
            _ if is_overridden => ui.colored_label(AMBER, "by the garage"),
            _ => ui.label(parameter.unit),
        };
        self.difference(ui, members);
        if let Some(reason) = idle.filter(|_| !is_overridden) {
            Self::remark(ui, reason);
        }
    }

    /// A row of its own, which the columns do not make room for.
    fn remark(ui: &mut Ui, reason: &str) {
        let (place, _) = ui.allocate_exact_size(vec2(1.0, 12.0), Sense::hover());
        let font = FontId::proportional(11.0);
        ui.painter().text(
            place.left_center() + vec2(12.0, 0.0),
            Align2::LEFT_CENTER,
            reason,
            font,
            GREY,
        );
        ui.end_row();
    }

    fn drive(&mut self, ui: &mut Ui) {
        let mut drive = self.setup[Key::Drive] as usize - 1;
        cursor::choose(ui, &mut drive, &[0, 1, 2], |drive| DRIVES[drive].into());
        self.setup.set_nearest(Key::Drive.as_ref(), drive as f64 + 1.0);
        ui.label("");
        self.difference(ui, &[Key::Drive.as_ref().into()]);
    }

    /// A car has none of its own, so this scales every ratio. It shows the top gear's change.
    fn final_drive(&mut self, ui: &mut Ui) {
        let keys: Vec<_> = of_group(Group::Gears)
            .filter(|parameter| !parameter.whole)
            .map(|parameter| parameter.key.clone())
            .collect();
        let top = &keys[self.stock[Key::GearCount].clamp(1.0, 6.0) as usize - 1];
        let before = Some(self.setup[top] / self.stock[top])
            .filter(|factor| factor.is_normal())
            .unwrap_or(1.0);
        ui.label("Final drive").on_hover_text(
            "Scales every gear. More pulls harder and runs out sooner.\n\nKey: gears*=FACTOR",
        );
        let mut factor = before;
        let field = ui.add(
            DragValue::new(&mut factor)
                .speed(0.004)
                .custom_formatter(|value, _| rounded(value))
                .update_while_editing(false),
        );
        let step = cursor::stop(&field);
        factor += PAD_SHARE * f64::from(cursor::sideways(step));
        if step == Some(Nav::Accept) {
            self.reset(&keys);
        } else if field.changed() || (step.is_some() && factor != before) {
            for key in &keys {
                self.setup.set_nearest(key, self.setup[key] * factor.clamp(0.2, 5.0) / before);
            }
        }
        ui.label("× the file's");
        self.difference(ui, &keys);
    }

    fn table(ui: &mut Ui, heading: &str, rows: impl FnOnce(&mut Ui)) {
        ui.add_space(4.0);
        ui.heading(label(heading));
        Grid::new(heading).num_columns(5).min_col_width(58.0).striped(true).show(ui, rows);
    }

    pub fn groups(&mut self, ui: &mut Ui, groups: &[Group]) {
        for &group in groups {
            Self::table(ui, &group.to_string(), |ui| {
                if group == Group::Gears {
                    self.final_drive(ui);
                }
                for parameter in of_group(group) {
                    self.row(
                        ui,
                        parameter,
                        &parameter.key,
                        &parameter.key,
                        std::slice::from_ref(&parameter.key),
                    );
                }
            });
        }
    }

    fn grip_lock(&mut self, ui: &mut Ui) {
        let is_unlocked = self.setup[Key::GarageSetsGrip] == 0.0;
        let choice = ui.checkbox(&mut is_unlocked.clone(), "Unlock each wheel's own grip");
        if cursor::is_pressed(
            &choice.on_hover_text("POD's garage overrides both grips of all four wheels."),
        ) {
            self.setup.set_nearest(Key::GarageSetsGrip.as_ref(), f64::from(is_unlocked));
        }
    }

    pub fn wheels(&mut self, ui: &mut Ui, link: &mut Link) {
        cursor::choose(ui, link, Link::VARIANTS, |link| link.to_string());
        self.grip_lock(ui);
        let prefixes: &[&str] = match link {
            Link::All => &["wheels"],
            Link::Axles => &["front", "rear"],
            Link::Each => &CORNERS,
        };
        for prefix in prefixes {
            let corners: Vec<_> = CORNERS
                .into_iter()
                .filter(|corner| *prefix == "wheels" || corner.starts_with(prefix))
                .collect();
            Self::table(ui, prefix, |ui| {
                for (parameter, field) in of_group(Group::Wheels).filter_map(|parameter| {
                    Some((parameter, parameter.key.strip_prefix(corners[0])?))
                }) {
                    let members: Vec<_> =
                        corners.iter().map(|corner| format!("{corner}{field}")).collect();
                    self.row(ui, parameter, &field[1..], &format!("{prefix}{field}"), &members);
                }
            });
        }
    }

    pub fn garage(&mut self, ui: &mut Ui) {
        Self::table(
            ui,
            &format!("Garage: {} of {GARAGE_BUDGET} spent", self.setup.garage_total()),
            |ui| {
                for parameter in of_group(Group::Garage)
                    .filter(|parameter| GARAGE.contains(&parameter.key.as_str()))
                {
                    let (key, before) = (&parameter.key, self.setup[&parameter.key]);
                    let (mut setting, spare) =
                        (before, (GARAGE_BUDGET - self.setup.garage_total()).max(0.0));
                    ui.label(label(key)).on_hover_text(parameter.help);
                    let step =
                        cursor::stop(&ui.add(Slider::new(&mut setting, 0.0..=100.0).integer()));
                    if step == Some(Nav::Accept) {
                        setting = self.stock[key];
                    }
                    setting += PAD_POINTS * f64::from(cursor::sideways(step));
                    if setting != before {
                        self.setup.set_nearest(key, setting.clamp(0.0, 100.0).min(before + spare));
                    }
                    self.difference(ui, std::slice::from_ref(key));
                    self.setup
                        .why_idle(key)
                        .into_iter()
                        .for_each(|reason| Self::remark(ui, reason));
                }
            },
        );
        self.grip_lock(ui);
    }
}
