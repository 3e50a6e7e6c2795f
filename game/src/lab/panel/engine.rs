//! The torque curve, which is dragged by its points, and the chart of the gears.

use bevy_egui::egui::{DragValue, Ui};
use egui_plot::{Line, Plot, PlotPoint, Points, VLine};
use podium_formats::car::TORQUE_POINTS;
use podium_model::Powers;
use podium_model::car::{ENGINE_LIMIT, Key, RPM_PER_POINT, RPM_PER_RADIAN, Spec};
use podium_sim::CarSample;

use super::cursor;
use super::fields::{Fields, PAD_SHARE};
use super::plots::scaled;
use crate::input::Nav;
use crate::ui::theme::{AMBER, BLUE, GREY, RED, WHITE};

/// The engine never gets past these points.
const POINTS_IN_USE: usize = 42;

pub struct CurveEditor {
    /// How many points on each side follow the dragged one.
    spread: u8,
    dragged: Option<usize>,
    /// It must not change under the pointer during a drag.
    top: f64,
}

impl Default for CurveEditor {
    fn default() -> Self {
        Self { spread: 3, dragged: None, top: 1.0 }
    }
}

fn key(point: usize) -> String {
    format!("torque.{point}")
}

/// Round numbers from 0 to no more than `top`.
fn marks(top: f64) -> Vec<f64> {
    let tens = libm::pow(10.0, libm::log10(top / 2.0).floor());
    let stride = (top / 2.0 / tens).floor() * tens;
    vec![0.0, stride, 2.0 * stride]
}

impl CurveEditor {
    pub fn draw(&mut self, ui: &mut Ui, fields: &mut Fields) {
        ui.horizontal(|ui| {
            ui.heading("Torque, N·m by rpm").on_hover_text("Drag a point up or down.");
            ui.add(
                DragValue::new(&mut self.spread).range(0..=40).prefix("drag ± ").suffix(" points"),
            );
            fields.difference(ui, &(0..TORQUE_POINTS).map(key).collect::<Vec<_>>());
        });
        let [stock, edited] = [fields.stock, &fields.setup].map(|setup| -> Vec<_> {
            (0..POINTS_IN_USE)
                .map(|point| [point as f64 * f64::from(RPM_PER_POINT), setup.physical(&key(point))])
                .collect()
        });
        if self.dragged.is_none() {
            self.top =
                1.35 * stock.iter().chain(&edited).map(|[_, torque]| *torque).fold(1.0, f64::max);
        }
        let plot = scaled(Plot::new("torque"), marks(self.top), 2000.0, "").height(150.0).show(
            ui,
            |plot| {
                plot.set_plot_bounds_y(0.0..=self.top);
                plot.vline(VLine::new("limit", ENGINE_LIMIT * RPM_PER_RADIAN).color(RED));
                plot.line(Line::new("file", stock).color(GREY));
                plot.line(Line::new("edit", edited.clone()).color(AMBER));
                plot.points(Points::new("points", edited.clone()).radius(2.5).color(AMBER));
            },
        );
        scale_by_pad(fields, cursor::stop(&plot.response));
        let held = plot
            .response
            .interact_pointer_pos()
            .filter(|_| plot.response.is_pointer_button_down_on());
        let Some(PlotPoint { x, y }) =
            held.map(|pointer| plot.transform.value_from_position(pointer))
        else {
            return self.dragged = None;
        };
        let dragged = *self.dragged.get_or_insert(
            ((x / f64::from(RPM_PER_POINT)).round() as usize).min(POINTS_IN_USE - 1),
        );
        let (lift, factor) =
            (y.clamp(0.0, self.top) - edited[dragged][1], fields.setup[Key::EngineUnits]);
        for (point, [_, torque]) in edited.into_iter().enumerate() {
            let nearness =
                1.0 - (point.abs_diff(dragged) as f64 / f64::from(self.spread + 1)).squared();
            if nearness > 0.0 {
                fields.setup.set_nearest(
                    &key(point),
                    (torque + lift * nearness * nearness).max(0.0) / factor,
                );
            }
        }
    }
}

/// A pad raises and lowers the whole curve.
fn scale_by_pad(fields: &mut Fields, step: Option<Nav>) {
    let keys: Vec<_> = (0..TORQUE_POINTS).map(key).collect();
    match cursor::sideways(step) {
        0 if step == Some(Nav::Accept) => fields.reset(&keys),
        0 => {}
        way => {
            for key in &keys {
                fields
                    .setup
                    .set_nearest(key, fields.setup[key] * libm::pow(1.0 + PAD_SHARE, way.into()));
            }
        }
    }
}

/// The pull of each gear, in weights of the car, by km/h.
pub fn gear_chart(ui: &mut Ui, spec: &Spec, now: Option<&CarSample>) {
    ui.label("Driving force in each gear, in car weights, by km/h");
    let strongest =
        (0..40).map(|speed| spec.best_pull(speed as f32) / spec.weight()).fold(0.1, f32::max);
    scaled(Plot::new("gears"), marks(strongest.into()), 100.0, "").height(100.0).show(ui, |plot| {
        for &ratio in spec.gears.iter().filter(|&&ratio| ratio > 0.0) {
            let speeds = (0..=40)
                .map(|step| step as f32 / 40.01 * ENGINE_LIMIT / ratio * spec.drive_radius());
            plot.line(
                Line::new(
                    "",
                    speeds
                        .map(|speed| {
                            [speed * 3.6, spec.pull(ratio, speed) / spec.weight()].map(f64::from)
                        })
                        .collect::<Vec<_>>(),
                )
                .color(BLUE),
            );
        }
        if let Some(now) = now {
            plot.vline(VLine::new("now", now.kmh).color(WHITE));
        }
    });
}
