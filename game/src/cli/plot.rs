//! A comparison of two laps as a picture: the map, the time gained, and both speeds.

use std::io::Cursor;

use anyhow::{Context, Result, anyhow};
use bevy::math::{Rect, Vec2};
use image::{ImageFormat, RgbImage};
use plotters::coord::Shift;
use plotters::prelude::*;
use podium_sim::trial::LapComparison;

use crate::ui::theme;

const SIZE: (u32, u32) = (1400, 620);
const MAP_WIDTH: u32 = 520;
const FONT: &str = "sans-serif";

type Area<'a> = DrawingArea<BitMapBackend<'a>, Shift>;

fn rgb(colour: bevy_egui::egui::Color32) -> RGBColor {
    RGBColor(colour.r(), colour.g(), colour.b())
}

fn lettering(size: u32, colour: RGBColor) -> TextStyle<'static> {
    (FONT, size).into_font().color(&colour)
}

pub fn png(comparison: &LapComparison, title: &str, names: [&str; 2]) -> Result<Vec<u8>> {
    plotters::style::register_font(FONT, FontStyle::Normal, podium_demo::FONT)
        .map_err(|_| anyhow!("the font is damaged"))?;
    let mut image = RgbImage::new(SIZE.0, SIZE.1);
    draw(
        &BitMapBackend::with_buffer(&mut image, SIZE).into_drawing_area(),
        comparison,
        title,
        names,
    )?;
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).context("the plot")?;
    Ok(bytes.into_inner())
}

fn draw(whole: &Area, comparison: &LapComparison, title: &str, names: [&str; 2]) -> Result<()> {
    whole.fill(&rgb(theme::INK))?;
    let (left, right) = whole
        .margin(10, 0, 0, 0)
        .titled(title, lettering(26, rgb(theme::WHITE)))?
        .split_horizontally(MAP_WIDTH);
    map(&left, comparison)?;
    let (upper, lower) = right.split_vertically(SIZE.1 * 2 / 5);
    let trace = |value: &dyn Fn(usize) -> f32| {
        Vec::from_iter(
            comparison.points.iter().enumerate().map(|(at, own)| (own.distance, value(at))),
        )
    };
    let gain = [(trace(&|at| comparison.points[at].gain), rgb(theme::GREEN))];
    chart(&upper, &format!("Seconds that {} is ahead by", names[1]), &gain, comparison)?;
    let speeds = [(0, theme::WHITE), (1, theme::AMBER)]
        .map(|(car, colour)| (trace(&|at| comparison.points[at].kmh[car]), rgb(colour)));
    chart(
        &lower,
        &format!("km/h: {} in white, {} in amber", names[0], names[1]),
        &speeds,
        comparison,
    )?;
    Ok(whole.present()?)
}

fn map(area: &Area, comparison: &LapComparison) -> Result<()> {
    let area = area
        .margin(10, 0, 0, 0)
        .titled("Green gains, and red loses", lettering(18, rgb(theme::GREY)))?;
    let size = Vec2::new(area.dim_in_pixel().0 as f32, area.dim_in_pixel().1 as f32);
    let from_middle = comparison.map(size - 70.0);
    let pixel = |place| <(i32, i32)>::from((size / 2.0 + from_middle(place)).as_ivec2());
    for (pair, rate) in comparison.points.windows(2).zip(comparison.gain_rates()) {
        for share in [0.0, 0.33, 0.67] {
            let centre = pixel(pair[0].position.lerp(pair[1].position, share));
            area.draw(&Circle::new(centre, 5, rgb(theme::gain_colour(rate)).filled()))?;
        }
    }
    for (number, section) in (1..).zip(&comparison.sections) {
        let (x, y) = pixel(section.apex);
        area.draw_text(&number.to_string(), &lettering(20, rgb(theme::WHITE)), (x + 9, y + 5))?;
    }
    Ok(area.draw(&Circle::new(
        pixel(comparison.points[0].position),
        8,
        rgb(theme::WHITE).filled(),
    ))?)
}

fn chart(
    area: &Area,
    title: &str,
    lines: &[(Vec<(f32, f32)>, RGBColor)],
    comparison: &LapComparison,
) -> Result<()> {
    let points = lines.iter().flat_map(|own| &own.0);
    let bounds = points.fold(Rect::EMPTY, |all, &own| all.union_point(own.into()));
    let margin = (0.1 * bounds.height()).max(0.05);
    let (grey, top) = (rgb(theme::GREY), bounds.max.y + margin);
    let mut chart = ChartBuilder::on(area)
        .caption(title, lettering(18, grey))
        .margin(10)
        .x_label_area_size(22)
        .y_label_area_size(50)
        .build_cartesian_2d(bounds.min.x..bounds.max.x.max(1.0), bounds.min.y - margin..top)?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .max_light_lines(0)
        .y_labels(6)
        .bold_line_style(grey.mix(0.2))
        .axis_style(grey)
        .x_label_formatter(&|own| format!("{own:.0}"))
        .label_style(lettering(15, grey))
        .draw()?;
    for (number, section) in (1..).zip(&comparison.sections) {
        chart.draw_series(LineSeries::new(
            [(section.from, bounds.min.y - margin), (section.from, top)],
            grey.mix(0.3),
        ))?;
        chart.draw_series([Text::new(
            format!(" {number}"),
            (section.from, top),
            lettering(15, grey),
        )])?;
    }
    for (points, colour) in lines {
        chart.draw_series(LineSeries::new(points.iter().copied(), colour.stroke_width(2)))?;
    }
    Ok(())
}
