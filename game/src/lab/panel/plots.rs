//! The live plots.

use bevy_egui::egui::{Color32, FontId, Sense, Stroke, TextStyle, Ui, vec2};
use egui_plot::{GridInput, GridMark, Line, Plot};
use podium_sim::Ghost;

use crate::common::text::rounded;
use crate::lab::laps::LapLog;
use crate::lab::traces::Traces;
use crate::ui::theme::{AMBER, BLUE, FAINT, GREEN, GREY, RED, WHITE};

/// In the order of the wheels: front right, rear right, front left, rear left.
const WHEEL_COLOURS: [Color32; 4] = [AMBER, RED, GREEN, BLUE];
const TRAIL_SAMPLES: usize = 20;
/// What is faster is a respawn.
const MAX_KMH: f64 = 1500.0;
const LAP_HEIGHT: f32 = 75.0;

/// A plot that the mouse neither pans nor zooms.
fn still(plot: Plot) -> Plot {
    plot.allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
        .grid_color(FAINT)
}

/// With marks on its y axis at these values, and on its x axis at a stride.
pub fn scaled<'a>(plot: Plot<'a>, marks: Vec<f64>, stride: f64, unit: &'static str) -> Plot<'a> {
    // egui_plot fades out the label of a mark whose step it takes to be small on the screen.
    let mark = |value: f64| GridMark { value, step_size: 1e9 };
    let along = move |input: GridInput| {
        ((input.bounds.0 / stride).ceil() as i32..=(input.bounds.1 / stride) as i32)
            .map(|step| mark(f64::from(step) * stride))
            .collect()
    };
    let (least, most) = (marks[0], marks[marks.len() - 1]);
    let marks: Vec<_> = marks.into_iter().map(mark).collect();
    still(plot)
        .include_y(least)
        .include_y(most)
        .set_margin_fraction(vec2(0.02, 0.15))
        .x_grid_spacer(along)
        .y_grid_spacer(move |_| marks.clone())
        .x_axis_formatter(move |mark, _| format!("{}{unit}", rounded(mark.value)))
        .y_axis_formatter(|mark, _| rounded(mark.value))
}

/// The last seconds of some values, each a line of its own colour.
fn chart(
    ui: &mut Ui,
    traces: &Traces,
    title: String,
    marks: &[f64],
    colours: &[Color32],
    value: impl Fn(usize, usize) -> f32,
) {
    let now = traces.back().map_or(0.0, |sample| sample.time);
    ui.label(title);
    let plot = scaled(Plot::new(ui.next_auto_id()), marks.into(), Traces::SECONDS * 0.625, " s");
    plot.include_x(-Traces::SECONDS).include_x(0.0).height(ui.available_height()).show(
        ui,
        |plot| {
            for (line, &colour) in colours.iter().enumerate() {
                let points = traces
                    .iter()
                    .enumerate()
                    .map(|(at, sample)| [sample.time - now, value(at, line).into()]);
                plot.line(Line::new("", points.collect::<Vec<_>>()).color(colour));
            }
        },
    );
}

/// `kmh` is for a speed of one track unit a second.
fn lap(ui: &mut Ui, laps: &LapLog, kmh: f32) {
    let speeds = |lap: &Ghost| {
        let distances =
            lap.frames.iter().step_by(3).map(|frame| frame.distance).filter(|&own| own >= 0.0);
        Vec::from_iter(distances.filter_map(|own| {
            Some([own, kmh * lap.speed_at(own)?].map(f64::from)).filter(|own| own[1] < MAX_KMH)
        }))
    };
    ui.horizontal(|ui| {
        ui.label("km/h by track units round the lap:");
        ui.colored_label(AMBER, "this lap,");
        ui.colored_label(
            WHITE,
            laps.stock().map_or(
                "and the stock car, once you have driven such a lap with no edit".into(),
                |(_, driver)| format!("and the stock car with {driver} driving"),
            ),
        );
    });
    scaled(Plot::new("lap"), vec![0.0, 150.0, 300.0], 1000.0, "")
        .include_x(0.0)
        .height(LAP_HEIGHT)
        .show(ui, |plot| {
            plot.line(
                Line::new("", laps.stock().map(|(lap, _)| speeds(lap)).unwrap_or_default())
                    .color(WHITE),
            );
            plot.line(Line::new("", speeds(&laps.recorder.lap)).color(AMBER).width(2.0));
        });
}

pub fn draw(ui: &mut Ui, traces: &Traces, laps: &LapLog, kmh: f32) {
    let Some(now) = traces.back() else { return };
    ui.style_mut().text_styles.insert(TextStyle::Body, FontId::proportional(11.0));
    lap(ui, laps, kmh);
    ui.columns(6, |columns| {
        chart(
            &mut columns[0],
            traces,
            format!("{:.0} km/h", now.kmh),
            &[0.0, 150.0, 300.0],
            &[AMBER],
            |at, _| traces[at].kmh,
        );
        chart(
            &mut columns[1],
            traces,
            format!("{:.1} thousand rpm", now.rpm / 1000.0),
            &[0.0, 5.0, 10.0],
            &[BLUE],
            |at, _| traces[at].rpm / 1000.0,
        );
        chart(
            &mut columns[2],
            traces,
            "Throttle, brake, %".into(),
            &[0.0, 100.0],
            &[GREEN, RED],
            |at, pedal| 100.0 * [traces[at].controls.throttle, traces[at].controls.brake][pedal],
        );
        chart(
            &mut columns[3],
            traces,
            "Suspension, %".into(),
            &[0.0, 50.0, 100.0],
            &WHEEL_COLOURS,
            |at, wheel| 100.0 * traces[at].travel[wheel],
        );
        chart(
            &mut columns[4],
            traces,
            format!("Slip angle {:.0}°", now.slip_degrees().abs()),
            &[-15.0, 0.0, 15.0],
            &[WHITE],
            |at, _| traces[at].slip_degrees(),
        );
        grip_circles(&mut columns[5], traces);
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
