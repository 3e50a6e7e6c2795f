//! The live plots.

use bevy_egui::egui::{Color32, Sense, Stroke, Ui, vec2};
use egui_plot::{Line, Plot};

use crate::lab::traces::{Sample, Traces};
use crate::theme::{AMBER, BLUE, FAINT, GREEN, GREY, RED};

/// In the order of the wheels: front right, rear right, front left, rear left.
const WHEEL_COLOURS: [Color32; 4] = [AMBER, RED, GREEN, BLUE];
const TRAIL_SAMPLES: usize = 20;

/// A plot that the mouse neither pans nor zooms.
pub fn still(plot: Plot) -> Plot {
    plot.allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
        .grid_color(FAINT)
}

pub fn draw(ui: &mut Ui, traces: &Traces) {
    let Some(now) = traces.back() else { return };
    let chart = |ui: &mut Ui,
                 title: String,
                 top: f32,
                 colours: &[Color32],
                 value: fn(&Sample, usize) -> f32| {
        ui.label(title);
        still(Plot::new(ui.next_auto_id()))
            .show_axes(false)
            .include_x(-Traces::SECONDS)
            .include_y(0.0)
            .include_y(top)
            .height(ui.available_height())
            .show(ui, |plot| {
                for (line, &colour) in colours.iter().enumerate() {
                    plot.line(
                        Line::new(
                            "",
                            traces
                                .iter()
                                .map(|sample| [sample.time - now.time, value(sample, line).into()])
                                .collect::<Vec<_>>(),
                        )
                        .color(colour),
                    );
                }
            });
    };
    ui.columns(5, |columns| {
        chart(&mut columns[0], format!("{:.0} km/h", now.kmh), 350.0, &[AMBER], |sample, _| {
            sample.kmh
        });
        chart(&mut columns[1], format!("{:.0} rpm", now.rpm), 10_000.0, &[BLUE], |sample, _| {
            sample.rpm
        });
        chart(&mut columns[2], "Throttle, brake".into(), 1.0, &[GREEN, RED], |sample, pedal| {
            [sample.throttle, sample.brake][pedal]
        });
        chart(&mut columns[3], "Suspension".into(), 1.0, &WHEEL_COLOURS, |sample, wheel| {
            sample.travel[wheel]
        });
        grip_circles(&mut columns[4], traces);
    });
}

/// Laid out like the car from above. The rim is each tyre's limit.
fn grip_circles(ui: &mut Ui, traces: &Traces) {
    ui.label("Grip in use");
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
    let radius = response.rect.size().min_elem() / 4.0 - 3.0;
    for (wheel, colour) in WHEEL_COLOURS.into_iter().enumerate() {
        let centre = response.rect.center()
            + vec2([1.0, -1.0][wheel / 2], [-1.0, 1.0][wheel % 2]) * (radius + 3.0);
        let trail: Vec<_> = traces
            .iter()
            .rev()
            .take(TRAIL_SAMPLES)
            .map(|sample| {
                centre + vec2(sample.grip_used[wheel].x, -sample.grip_used[wheel].y) * radius
            })
            .collect();
        painter.circle_stroke(centre, radius, Stroke::new(1.0, GREY));
        painter.circle_filled(trail[0], 3.0, colour);
        painter.line(trail, Stroke::new(1.0, colour));
    }
}
