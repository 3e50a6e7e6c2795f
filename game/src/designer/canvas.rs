//! The design from above, and the mouse on it.

use bevy::math::{Rect as Bounds, Vec2};
use bevy_egui::egui::{Align2, Color32, Key, Mesh, Pos2, Rect, Response, Shape, Stroke, vec2};
use podium_demo::design_file::{DesignFile, Plan, RoadSection};

use super::state::{Designer, place_of};
use crate::ui::theme::{AMBER, BLUE, Brush, FAINT, GREEN, GREY, INK, RED, WHITE};

/// Of a turn's handle, in points.
const HANDLE: f32 = 11.0;
/// Between the lines behind the road, and round the turns, in track units.
const SQUARE: f32 = 200.0;

/// What part of the design is on show.
#[derive(Clone, Copy)]
pub(super) struct View {
    area: Rect,
    centre: Vec2,
    points_per_unit: f32,
}

impl View {
    pub fn fitting(design: &DesignFile, area: Rect) -> Self {
        let places = design.turns.iter().map(place_of);
        let bounds =
            places.fold(Bounds::default(), |all, own| all.union_point(own)).inflate(SQUARE);
        let points_per_unit = (area.width() / bounds.width()).min(area.height() / bounds.height());
        Self { area, centre: bounds.center(), points_per_unit }
    }

    fn to_screen(self, place: Vec2) -> Pos2 {
        let offset = (place - self.centre) * self.points_per_unit;
        self.area.center() + vec2(offset.x, -offset.y)
    }

    fn to_design(self, point: Pos2) -> Vec2 {
        let offset = (point - self.area.center()) / self.points_per_unit;
        self.centre + Vec2::new(offset.x, -offset.y)
    }
}

/// `held` is the turn that is being dragged.
pub(super) fn follow_mouse(
    designer: &mut Designer,
    view: View,
    response: &Response,
    held: &mut Option<usize>,
) {
    let turn_at = |designer: &Designer, point: Pos2| {
        let mut places = designer.design.turns.iter().map(|turn| view.to_screen(place_of(turn)));
        places.position(|own| own.distance(point) < 1.5 * HANDLE)
    };
    let pressed_at = response.ctx.input(|input| input.pointer.press_origin());
    if response.drag_started() {
        *held = pressed_at.and_then(|point| turn_at(designer, point));
    }
    if let Some(point) = response.interact_pointer_pos() {
        match (*held, turn_at(designer, point)) {
            (Some(turn), _) if turn < designer.design.turns.len() => {
                designer.selected = turn;
                designer.move_turn(turn, view.to_design(view.area.clamp(point)));
            }
            (_, Some(turn)) if response.secondary_clicked() => designer.remove_turn(turn),
            (_, Some(turn)) if response.clicked() => designer.selected = turn,
            (_, None) if response.clicked() => designer.add_turn(view.to_design(point)),
            _ => {}
        }
    }
    *held = held.filter(|_| response.dragged());
    if !response.ctx.text_edit_focused()
        && response.ctx.input(|input| input.key_pressed(Key::Delete))
    {
        designer.remove_turn(designer.selected);
    }
}

fn draw_grid(brush: &Brush, view: View) {
    let stroke = Stroke::new(1.0, FAINT.gamma_multiply(0.4));
    for line in -25..=25_i16 {
        let point = view.to_screen(Vec2::splat(f32::from(line) * SQUARE));
        brush.painter.vline(point.x, brush.screen.y_range(), stroke);
        brush.painter.hline(brush.screen.x_range(), point.y, stroke);
    }
}

/// Plain road is lighter where it is higher.
fn colour_of(section: &RoadSection) -> Color32 {
    match section.feature {
        None => GREY
            .gamma_multiply(0.6)
            .to_opaque()
            .lerp_to_gamma(WHITE, (section.height / 120.0).clamp(0.0, 1.0)),
        Some("start" | "pit lane" | "fork" | "shortcut") => GREEN.lerp_to_gamma(INK, 0.35),
        Some("ice" | "tunnel") => BLUE,
        Some(_) => AMBER,
    }
}

fn draw_road(brush: &Brush, view: View, road: &[RoadSection], opacity: f32) {
    let mut pairs = Vec::from_iter(road.iter().zip(road.iter().cycle().skip(1)));
    pairs.sort_by(|a, b| a.0.height.total_cmp(&b.0.height));
    let mut mesh = Mesh::default();
    for (from, to) in pairs {
        for (near, far) in from.lanes.into_iter().zip(to.lanes) {
            let first = mesh.vertices.len() as u32;
            for corner in [near[0], near[1], far[1], far[0]] {
                mesh.colored_vertex(
                    view.to_screen(corner),
                    colour_of(from).gamma_multiply(opacity),
                );
            }
            mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        }
    }
    brush.painter.add(Shape::mesh(mesh));
    for run in road.chunk_by(|a, b| a.feature == b.feature) {
        let middle = &run[run.len() / 2];
        if let Some(name) = middle.feature.filter(|_| run.as_ptr() != road.as_ptr()) {
            let [left, right] = middle.lanes[0].map(|edge| view.to_screen(edge));
            brush.text(
                left + 26.0 * (left - right).normalized(),
                Align2::CENTER_CENTER,
                14.0,
                colour_of(middle),
                name,
            );
        }
    }
    if let [start, next, ..] = road {
        let [left, right] = start.lanes[0].map(|edge| view.to_screen(edge));
        brush.painter.line_segment([left, right], Stroke::new(4.0, WHITE));
        let forward = 44.0 * (view.to_screen(next.lanes[0][0]) - left).normalized();
        brush.painter.arrow(
            left + 16.0 * (left - right).normalized(),
            forward,
            Stroke::new(2.0, WHITE),
        );
    }
}

pub(super) fn draw(brush: &Brush, view: View, designer: &Designer, plan: &Plan) {
    brush.painter.rect_filled(brush.screen, 0.0, INK);
    draw_grid(brush, view);
    let corners =
        Vec::from_iter(designer.design.turns.iter().map(|turn| view.to_screen(place_of(turn))));
    brush.painter.add(Shape::closed_line(corners.clone(), Stroke::new(1.0, FAINT)));
    draw_road(brush, view, &designer.last_road.road, if plan.road.is_empty() { 0.25 } else { 1.0 });
    for place in plan.faults.iter().filter_map(|fault| fault.place) {
        brush.painter.circle_stroke(view.to_screen(place), 2.0 * HANDLE, Stroke::new(3.0, RED));
    }
    for (number, &corner) in corners.iter().enumerate() {
        brush.painter.circle_filled(
            corner,
            HANDLE,
            if number == designer.selected { AMBER } else { WHITE },
        );
        brush.text(corner, Align2::CENTER_CENTER, 13.0, INK, number + 1);
    }
}
