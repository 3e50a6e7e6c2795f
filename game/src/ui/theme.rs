//! The game's look: its colours, its lettering and its slanted plates.

use std::sync::Arc;

use bevy::prelude::{Commands, Res, Resource, Result, Single, Window};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{
    self, Align2, Color32, FontFamily, FontId, Painter, Pos2, Rect, Shape, Stroke, vec2,
};

pub const AMBER: Color32 = Color32::from_rgb(255, 178, 30);
pub const WHITE: Color32 = Color32::from_rgb(244, 244, 248);
pub const GREY: Color32 = Color32::from_rgb(168, 172, 188);
pub const RED: Color32 = Color32::from_rgb(255, 78, 58);
pub const GREEN: Color32 = Color32::from_rgb(84, 230, 130);
pub const BLUE: Color32 = Color32::from_rgb(90, 190, 255);
pub const INK: Color32 = Color32::from_rgb(14, 15, 24);
pub const PLATE: Color32 = Color32::from_rgba_premultiplied(11, 12, 20, 228);
pub const FAINT: Color32 = Color32::from_rgba_premultiplied(44, 44, 48, 48);

/// Of each seat of the split screen.
pub const SEAT_COLOURS: [Color32; 4] = [AMBER, GREEN, Color32::from_rgb(255, 110, 220), RED];

/// Of the cars that no one at the screen drives, by their numbers.
const RIVAL_COLOURS: [Color32; 8] = [
    Color32::from_rgb(200, 200, 200),
    BLUE,
    Color32::from_rgb(170, 120, 255),
    Color32::from_rgb(40, 235, 225),
    Color32::from_rgb(255, 140, 130),
    Color32::from_rgb(200, 235, 70),
    Color32::from_rgb(70, 110, 255),
    Color32::from_rgb(190, 140, 90),
];

/// The least room that the screens need, in points.
const MIN_SIZE: egui::Vec2 = vec2(1000.0, 720.0);
/// How far a plate leans for each point of its height.
const SLANT: f32 = 0.24;
const PANE_PADDING: f32 = 10.0;
/// How much wider a banner is than its text, in letter heights.
pub const BANNER_PADDING: f32 = 1.6;

/// Fonts take a frame to arrive, and nothing is drawn before.
#[derive(Resource)]
pub struct Applied;

pub fn rival_colour(number: usize) -> Color32 {
    RIVAL_COLOURS[number % RIVAL_COLOURS.len()]
}

/// From a linear one.
pub fn screen_colour(linear: bevy::math::Vec3) -> Color32 {
    egui::Rgba::from_rgb(linear.x, linear.y, linear.z).into()
}

fn display() -> FontFamily {
    FontFamily::Name("display".into())
}

/// The window's own units in a point.
pub fn zoom(window: &Window) -> f32 {
    (vec2(window.width(), window.height()) / MIN_SIZE).min_elem().max(0.1)
}

pub fn apply(
    mut contexts: EguiContexts,
    window: Single<&Window>,
    applied: Option<Res<Applied>>,
    mut commands: Commands,
) -> Result {
    let context = contexts.ctx_mut()?;
    context.set_zoom_factor(zoom(&window));
    if applied.is_some() {
        return Ok(());
    }
    commands.insert_resource(Applied);
    let mut fonts = egui::FontDefinitions::default();
    fonts
        .font_data
        .insert("Oxanium".into(), Arc::new(egui::FontData::from_static(podium_demo::FONT)));
    fonts.families.insert(
        display(),
        [vec!["Oxanium".into()], fonts.families[&FontFamily::Proportional].clone()].concat(),
    );
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        style.text_styles.insert(egui::TextStyle::Heading, FontId::new(17.0, display()));
        let visuals = &mut style.visuals;
        visuals.window_fill = INK;
        visuals.window_shadow = egui::Shadow::NONE;
        visuals.extreme_bg_color = Color32::from_rgb(5, 6, 10);
        visuals.selection.bg_fill = AMBER;
        visuals.selection.stroke.color = INK;
        visuals.slider_trailing_fill = true;
        visuals.widgets.noninteractive.fg_stroke.color = GREY;
        let resting = &mut visuals.widgets.inactive;
        resting.bg_fill = Color32::from_rgb(40, 43, 62);
        resting.weak_bg_fill = resting.bg_fill;
        resting.fg_stroke.color = WHITE;
    });
    Ok(())
}

/// Paints behind egui's windows.
pub struct Brush {
    pub painter: Painter,
    pub screen: Rect,
}

impl Brush {
    pub fn new(context: &egui::Context) -> Self {
        Self {
            painter: context.layer_painter(egui::LayerId::background()),
            screen: context.viewport_rect(),
        }
    }

    /// Draws in a part of the screen as if it were a whole one, at a scale.
    pub fn within(&self, part: Rect, scale: f32, draw: impl FnOnce(Brush)) {
        let screen = Rect::from_min_size(Pos2::ZERO, part.size() / scale);
        let first = self.painter.add(Shape::Noop);
        draw(Self {
            painter: Painter::new(self.painter.ctx().clone(), self.painter.layer_id(), screen),
            screen,
        });
        let (last, transform) = (
            self.painter.add(Shape::Noop),
            egui::emath::TSTransform::new(part.min.to_vec2(), scale),
        );
        self.painter.ctx().graphics_mut(|layers| {
            layers.entry(self.painter.layer_id()).transform_range(first, last, transform)
        });
    }

    /// With a shadow, so that it reads over any scene.
    pub fn text(
        &self,
        at: Pos2,
        anchor: Align2,
        size: f32,
        colour: Color32,
        text: impl ToString,
    ) -> Rect {
        let galley = self.painter.layout_no_wrap(
            shortened(&text.to_string()),
            FontId::new(size, display()),
            Color32::PLACEHOLDER,
        );
        // The font's capitals sit high in their line.
        let place = anchor.anchor_size(at + vec2(0.0, 0.13 * size), galley.size());
        if colour != INK {
            self.painter.galley(
                place.min + vec2(1.0, 1.0) * (size / 22.0).clamp(1.0, 4.0),
                galley.clone(),
                Color32::from_black_alpha(colour.a() / 3 * 2),
            );
        }
        self.painter.galley(place.min, galley, colour);
        place
    }

    /// As large as fits in `width`, up to `size`.
    pub fn fitted(
        &self,
        at: Pos2,
        anchor: Align2,
        size: f32,
        width: f32,
        colour: Color32,
        text: &str,
    ) -> Rect {
        let wanted = self
            .painter
            .layout_no_wrap(shortened(text), FontId::new(size, display()), colour)
            .size()
            .x;
        self.text(at, anchor, (size * (width / wanted).min(1.0)).floor().max(8.0), colour, text)
    }

    /// One line on a plate of its own, as large as fits in `width`.
    pub fn banner(&self, centre: Pos2, size: f32, width: f32, colour: Color32, text: &str) {
        let behind = self.painter.add(Shape::Noop);
        let line = self.fitted(centre, Align2::CENTER_CENTER, size, width, colour, text);
        let place =
            Rect::from_center_size(centre, vec2(line.width() + BANNER_PADDING * size, 1.5 * size));
        self.painter.set(behind, slanted(place, PLATE));
    }

    /// One line on a plate of its own, by the plate's top left corner.
    pub fn tag(&self, corner: Pos2, size: f32, colour: Color32, text: &str) -> Rect {
        let behind = self.painter.add(Shape::Noop);
        let padding = vec2(0.5, 0.65) * size;
        let line = self.text(corner + padding, Align2::LEFT_CENTER, size, colour, text);
        let place = rect(corner, line.width() + 2.0 * padding.x, 2.0 * padding.y);
        self.painter.set(behind, slanted(place, PLATE));
        place
    }

    /// Wrapped to a width, on a plate of its own.
    pub fn paragraph(
        &self,
        at: Pos2,
        anchor: Align2,
        width: f32,
        colour: Color32,
        text: &str,
    ) -> Rect {
        let galley =
            self.painter.layout(shortened(text), FontId::new(16.0, display()), colour, width);
        let place = anchor.anchor_size(at, galley.size() + vec2(24.0, 14.0));
        self.painter.rect_filled(place, 3.0, PLATE);
        self.painter.galley(place.min + vec2(12.0, 8.0), galley, colour);
        place
    }

    pub fn plate(&self, place: Rect, colour: Color32) {
        self.painter.add(slanted(place, colour));
    }

    /// A plate that is filled from the left by a share.
    pub fn bar(&self, place: Rect, share: f32, colour: Color32) {
        self.plate(place, colour.gamma_multiply(0.22));
        if share > 0.0 {
            self.plate(place.with_max_x(place.lerp_inside(vec2(share.min(1.0), 0.0)).x), colour);
        }
    }
}

/// Each letter that is laid out takes hundreds of bytes, and a name from a file may be any length.
fn shortened(text: &str) -> String {
    format!("{text:.2000}")
}

fn slanted(place: Rect, colour: Color32) -> Shape {
    let lean = vec2(SLANT * place.height() / 2.0, 0.0);
    let (top, bottom) =
        ([place.left_top(), place.right_top()], [place.right_bottom(), place.left_bottom()]);
    let corners = [top.map(|corner| corner + lean), bottom.map(|corner| corner - lean)];
    Shape::convex_polygon(corners.concat(), colour, Stroke::NONE)
}

pub fn rect(corner: Pos2, width: f32, height: f32) -> Rect {
    Rect::from_min_size(corner, vec2(width, height))
}

/// An opaque panel of a size, at an edge of the screen.
pub fn pane(
    context: &egui::Context,
    name: &'static str,
    anchor: Align2,
    size: egui::Vec2,
    fill: impl FnOnce(&mut egui::Ui),
) {
    egui::Area::new(name.into()).anchor(anchor, egui::Vec2::ZERO).fade_in(false).show(
        context,
        |ui| {
            egui::Frame::NONE.fill(ui.visuals().window_fill).inner_margin(PANE_PADDING).show(
                ui,
                |ui| {
                    ui.set_min_size(size - vec2(2.0, 2.0) * PANE_PADDING);
                    ui.set_max_size(size - vec2(2.0, 2.0) * PANE_PADDING);
                    fill(ui);
                },
            );
        },
    );
}

/// From red for −1, through a dull grey, to green for 1.
pub fn gain_colour(rate: f32) -> Color32 {
    INK.lerp_to_gamma(GREY, 0.5)
        .lerp_to_gamma(if rate < 0.0 { RED } else { GREEN }, rate.abs().min(1.0).sqrt())
}
