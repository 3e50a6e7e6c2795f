//! What the editor draws over the track: the things that can be picked, the handles and the findings.

use std::f32::consts::TAU;

use bevy::gizmos::transform_gizmo::{
    TransformGizmoAxis, TransformGizmoMode, VIEW_CIRCLE_MAJOR, VIEW_RING_MAJOR,
};
use bevy::math::Affine3A;
use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Stroke};
use podium_builder::editing::{self, TrackItem, trail_points};
use podium_formats::track::TrackFile;
use podium_model::track::{Action, Difficulty, Track};
use podium_model::{Severity, axes};

use super::camera::Lens;
use super::handles::SIZE;
use super::picking::SIGHT;
use super::state::{Addition, Editor, Tool};
use crate::ui::theme::{AMBER, BLUE, Brush, GREEN, GREY, INK, RED, WHITE};

pub(super) struct Marks<'a> {
    pub brush: &'a Brush,
    pub lens: Lens,
}

pub(super) fn colour_of(severity: Severity) -> Color32 {
    if severity == Severity::Fault { RED } else { AMBER }
}

impl Marks<'_> {
    fn is_in_sight(&self, point: Vec3) -> bool {
        point.distance(self.lens.eye.translation) < SIGHT
    }

    fn line(&self, points: &[Vec3], width: f32, colour: Color32) {
        for ends in points.windows(2).filter_map(|pair| self.lens.project_line(pair[0], pair[1])) {
            self.brush.painter.line_segment(ends, Stroke::new(width, colour));
        }
    }

    fn outline(&self, corners: &[Vec3], width: f32, colour: Color32) {
        self.line(&[corners, &corners[..1]].concat(), width, colour);
    }

    fn dot(&self, point: Vec3, radius: f32, colour: Color32) {
        if let Some(at) = self.lens.project(point).filter(|_| self.is_in_sight(point)) {
            self.brush.painter.circle(at, radius, colour, Stroke::new(1.0, INK));
        }
    }

    pub fn draw(&self, editor: &Editor, file: &TrackFile) {
        let by = editor.dragged.unwrap_or(Affine3A::IDENTITY);
        match editor.tool {
            Tool::Objects => self.objects(editor, file, by),
            Tool::Trails => self.trails(editor, file),
            Tool::Faces => self.special_floors(editor, file),
            Tool::Vertices | Tool::Track => {}
        }
        if let Some(Addition::Face(clicks)) = &editor.adding {
            let corners = Vec::from_iter(clicks.iter().map(|own| own.1));
            self.line(&corners, 2.5, AMBER);
            corners.into_iter().for_each(|own| self.dot(own, 4.5, AMBER));
        }
        match &editor.selection {
            Some(TrackItem::Vertex(centre)) => {
                let bent = |point: Vec3| {
                    point.lerp(
                        by.transform_point3(point),
                        editing::following(point.distance(*centre), editor.reach),
                    )
                };
                for corners in editing::outlines_near(file, *centre, editor.reach.max(0.1)) {
                    self.outline(
                        &corners.into_iter().map(bent).collect::<Vec<_>>(),
                        1.0,
                        WHITE.gamma_multiply(0.55),
                    );
                }
            }
            Some(TrackItem::Faces(faces)) => {
                for corners in editing::outlines(file, faces) {
                    self.outline(
                        &corners
                            .into_iter()
                            .map(|corner| by.transform_point3(corner))
                            .collect::<Vec<_>>(),
                        2.5,
                        AMBER,
                    );
                }
            }
            _ => {}
        }
        if let Some(track) = &editor.track {
            self.findings(track);
        }
    }

    /// The pits and the track's own surfaces, which its pictures need not show.
    fn special_floors(&self, editor: &Editor, file: &TrackFile) {
        let Some(track) = &editor.track else { return };
        track.pits.iter().for_each(|pit| self.outline(&pit.corners, 2.0, GREEN));
        let is_own = |&(sector, face): &(usize, usize)| {
            track
                .supplement
                .surface(file.world.sectors[sector].object.faces[face].surface())
                .is_some()
        };
        let near = editing::face_centres(file).filter(|own| self.is_in_sight(own.1));
        for corners in
            editing::outlines(file, &Vec::from_iter(near.map(|own| own.0).filter(is_own)))
        {
            self.outline(&corners, 1.5, BLUE);
        }
    }

    fn objects(&self, editor: &Editor, file: &TrackFile, by: Affine3A) {
        let stored = file.direction(editor.reverse).ok().map(|(course, _)| course);
        let course = editor.track.as_ref().and_then(|track| track.course(editor.reverse).ok());
        for thing in TrackItem::objects(file, editor.reverse) {
            let Some(place) = thing.place(file).filter(|&place| self.is_in_sight(place)) else {
                continue;
            };
            let is_selected = editor.selection.as_ref().is_some_and(|own| own.holds(&thing));
            let by = if is_selected { by } else { Affine3A::IDENTITY };
            let moved = |point: Vec3| by.transform_point3(point);
            let colour = match (&thing, stored) {
                (&TrackItem::Beacon(_, number), Some(stored)) => {
                    let runs = |action| {
                        course
                            .and_then(|course| course.beacons.get(number))
                            .is_some_and(|beacon| beacon.runs(action))
                    };
                    let is_timing = runs(Action::Finish { forwards: true })
                        || runs(Action::Split { forwards: true });
                    let (beacon, colour) =
                        (&stored.beacons.planes[number], if is_timing { WHITE } else { BLUE });
                    self.outline(
                        &beacon.corners.each_ref().map(axes::vector).map(moved),
                        1.5,
                        colour,
                    );
                    self.line(
                        &[place, place + axes::vector(&beacon.normal) * 8.0].map(moved),
                        1.5,
                        colour,
                    );
                    colour
                }
                (&TrackItem::Slot(_, number), Some(stored)) => {
                    let [forward, left] =
                        [&stored.grid[number].forward, &stored.grid[number].left].map(axes::vector);
                    let arrow = [(3.5, 0.0), (-3.5, 1.8), (-3.5, -1.8)]
                        .map(|(ahead, aside)| moved(place + forward * ahead + left * aside));
                    self.outline(&arrow, 1.5, GREEN);
                    if let Some(at) = self.lens.project(moved(place)) {
                        self.brush.text(
                            at + bevy_egui::egui::vec2(8.0, 0.0),
                            Align2::LEFT_CENTER,
                            13.0,
                            GREEN,
                            number + 1,
                        );
                    }
                    GREEN
                }
                _ => AMBER,
            };
            self.dot(moved(place), if is_selected { 8.0 } else { 4.5 }, colour);
        }
    }

    fn trails(&self, editor: &Editor, file: &TrackFile) {
        let course = editor.track.as_ref().and_then(|track| track.course(editor.reverse).ok());
        let bent = |point: Vec3| match (&editor.selection, editor.dragged) {
            (Some(TrackItem::TrailPoint(_, centre)), Some(by)) => point.lerp(
                by.transform_point3(point),
                editing::following(point.distance(*centre), editor.reach),
            ),
            _ => point,
        };
        let paths = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard]
            .into_iter()
            .filter_map(|level| course?.paths(level).ok());
        for trail in paths
            .flat_map(|paths| &paths.trails)
            .filter(|trail| trail.points.iter().any(|&point| self.is_in_sight(point)))
        {
            self.line(
                &trail.points.iter().copied().map(bent).collect::<Vec<_>>(),
                1.5,
                if trail.is_racing_line() { BLUE } else { GREY },
            );
        }
        for point in trail_points(file, editor.reverse) {
            self.dot(bent(point), 3.5, WHITE);
        }
    }

    /// Numbered as in the panel, and from any distance.
    fn findings(&self, track: &Track) {
        for (number, (finding, place)) in (1..).zip(track.findings.with_places()) {
            let Some(place) = place else { continue };
            let (top, colour) = (
                place + Vec3::Y * 0.08 * place.distance(self.lens.eye.translation),
                colour_of(finding.severity),
            );
            self.line(&[place, top], 2.0, colour);
            if let Some(at) = self.lens.project(top) {
                self.brush.painter.circle_filled(at, 11.0, colour);
                self.brush.text(at, Align2::CENTER_CENTER, 15.0, INK, number);
            }
        }
    }

    /// Where Bevy's gizmo takes them to be. Colours go by a file's axes, as in Blender.
    pub fn handles(&self, centre: Vec3, mode: TransformGizmoMode, lit: Option<TransformGizmoAxis>) {
        let size = SIZE * centre.distance(self.lens.eye.translation);
        let ring = |axis: Vec3, radius: f32| -> Vec<_> {
            let point = |step: u8| {
                centre
                    + Quat::from_axis_angle(axis, f32::from(step) * TAU / 48.0)
                        * axis.any_orthonormal_vector()
                        * radius
                        * size
            };
            (0..48).map(point).collect()
        };
        let axes = [
            (TransformGizmoAxis::X, Vec3::X, RED),
            (TransformGizmoAxis::Y, Vec3::Y, BLUE),
            (TransformGizmoAxis::Z, Vec3::Z, GREEN),
            (TransformGizmoAxis::View, *self.lens.eye.forward(), WHITE),
        ];
        for (handle, axis, colour) in axes {
            let (width, colour) = if lit == Some(handle) { (5.0, AMBER) } else { (3.0, colour) };
            match (mode, handle) {
                (TransformGizmoMode::Rotate, TransformGizmoAxis::View) => {
                    self.outline(&ring(axis, VIEW_RING_MAJOR), width / 2.0, colour)
                }
                (TransformGizmoMode::Rotate, _) => self.outline(&ring(axis, 1.0), width, colour),
                (_, TransformGizmoAxis::View) => {
                    self.outline(&ring(axis, VIEW_CIRCLE_MAJOR), width / 2.0, colour)
                }
                _ => {
                    self.line(&[centre + axis * 0.2 * size, centre + axis * size], width, colour);
                    if let Some(tip) = self.lens.project(centre + axis * size) {
                        self.brush.painter.circle_filled(tip, width + 3.0, colour);
                    }
                }
            }
        }
    }
}
