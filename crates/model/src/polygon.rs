//! The sound faces of a stored mesh.

use glam::{Vec2, Vec3};
use podium_formats::mesh::{Face, Object};

use crate::picture::Rgb;
use crate::{Findings, axes, guesses};

/// What a face is covered with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Paint {
    /// The page of this number.
    Page(usize),
    /// One colour.
    Colour(Rgb),
}

/// A face whose corners and page exist.
#[derive(Clone, Copy)]
pub struct Polygon<'a> {
    object: &'a Object,
    /// As it is stored.
    pub face: &'a Face,
    /// Among all the faces of its object.
    pub number: usize,
}

impl<'a> Polygon<'a> {
    /// The sound faces of an object that is textured from a block of `pages` pages.
    pub fn all(object: &'a Object, pages: usize) -> impl Iterator<Item = Self> {
        let faces = object.faces.iter().enumerate();
        faces
            .filter(move |(_, face)| fault(object, face, pages).is_none())
            .map(move |(number, face)| Self { object, face, number })
    }

    /// Three or four.
    pub fn corners(&self) -> usize {
        self.face.corners.used().len()
    }

    /// Which of the object's vertices a corner is.
    pub fn vertex(&self, corner: usize) -> usize {
        self.face.corners.indices[corner] as usize
    }

    /// Of a corner, with y up.
    pub fn position(&self, corner: usize) -> Vec3 {
        axes::vector(&self.object.positions[self.vertex(corner)])
    }

    /// The vertex's normal on a smooth face, and else the face's.
    pub fn normal(&self, corner: usize) -> Vec3 {
        let flat = axes::vector(&self.face.normal).normalize_or(Vec3::Y);
        if self.face.is_smooth() {
            axes::vector(&self.object.normals[self.vertex(corner)]).normalize_or(flat)
        } else {
            flat
        }
    }

    /// On the grid of 256.
    pub fn uv(&self, corner: usize) -> Vec2 {
        Vec2::from_array(self.face.uv[corner].map(|value| value as f32))
    }

    /// What it is covered with.
    pub fn paint(&self) -> Paint {
        let [_, red, green, blue] = self.face.paint.to_be_bytes();
        if self.face.is_textured() {
            Paint::Page(self.face.paint as usize)
        } else {
            Paint::Colour([red, green, blue])
        }
    }

    /// Whether it is chrome or a mirror.
    pub fn is_shiny(&self) -> bool {
        guesses::is_shiny(self.face)
    }

    /// Corner numbers, counter-clockwise.
    pub fn triangles(&self) -> &'static [[usize; 3]] {
        &[[0, 1, 2], [0, 2, 3]][..self.corners() - 2]
    }

    /// The corners of each of its triangles.
    pub fn triangle_positions(self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles().iter().map(move |triangle| triangle.map(|corner| self.position(corner)))
    }
}

fn fault(object: &Object, face: &Face, pages: usize) -> Option<String> {
    let vertices = object.positions.len();
    let outside =
        |index: i32, count: usize| usize::try_from(index).map_or(true, |index| index >= count);
    if let Some(index) = face.corners.used().iter().find(|&&index| outside(index, vertices)) {
        return Some(format!(
            "a face uses vertex index {index}, but there are {vertices} vertices"
        ));
    }
    (face.is_textured() && outside(face.paint, pages))
        .then(|| format!("a face uses texture page {}, but there are {pages} pages", face.paint))
}

/// Notes the faces that [`Polygon::all`] leaves out.
pub(crate) fn check(object: &Object, pages: usize, section: &str, findings: &mut Findings) {
    note_faults(object, pages, section, false, findings);
}

/// The same for a sector, whose faces have a place in the world.
pub(crate) fn check_sector(object: &Object, pages: usize, section: &str, findings: &mut Findings) {
    note_faults(object, pages, section, true, findings);
}

fn note_faults(
    object: &Object,
    pages: usize,
    section: &str,
    is_in_world: bool,
    findings: &mut Findings,
) {
    for face in &object.faces {
        if let Some(fault) = fault(object, face, pages) {
            let corners = face.corners.used().iter();
            let corner = corners.filter_map(|&index| object.positions.get(index as usize)).next();
            findings.fault_at(
                corner.map(axes::vector).filter(|_| is_in_world),
                section,
                face.at,
                fault,
            );
        }
    }
}

/// The low and the high corner of some points.
pub fn bounds(points: impl IntoIterator<Item = Vec3>) -> Option<(Vec3, Vec3)> {
    points
        .into_iter()
        .map(|point| (point, point))
        .reduce(|(low, high), (point, _)| (low.min(point), high.max(point)))
}
