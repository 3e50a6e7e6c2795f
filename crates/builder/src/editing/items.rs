//! What can be picked in a track, and where it is.

use std::collections::HashSet;

use glam::{IVec3, Vec3};
use podium_formats::course::{Course, Paths};
use podium_formats::mesh::Face;
use podium_formats::scenery::PlacedProp;
use podium_formats::track::{TrackFile, World};
use podium_model::axes;
use podium_model::polygon::Polygon;

use crate::shape::weld_key;

/// A face, by its sector and its number there.
pub type FaceNumber = (usize, usize);

/// Something that can be edited. What belongs to a course says whether it is the reverse one.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum TrackItem {
    /// By its number among all that are placed.
    Prop(usize),
    /// By its number.
    Beacon(bool, usize),
    /// A place on the grid, from 0.
    Slot(bool, usize),
    /// Every vertex that lies at a point.
    Vertex(Vec3),
    /// Every point of a direction's trails that lies at a point.
    TrailPoint(bool, Vec3),
    /// Any number of the sectors' faces.
    Faces(Vec<FaceNumber>),
}

pub(super) fn course_mut(file: &mut TrackFile, reverse: bool) -> Option<&mut Course> {
    if reverse { file.reverse_course.as_mut().ok() } else { Some(&mut file.world.course) }
}

pub(super) fn paths_mut(file: &mut TrackFile, reverse: bool) -> Vec<&mut Paths> {
    match (reverse, &mut file.reverse_course) {
        (false, _) => {
            [&mut file.world.course.easy_paths].into_iter().chain(&mut file.forward_paths).collect()
        }
        (true, Ok(course)) => [&mut course.easy_paths]
            .into_iter()
            .chain(file.reverse_paths.iter_mut().flatten())
            .collect(),
        (true, Err(_)) => Vec::new(),
    }
}

pub(super) fn props_mut(world: &mut World) -> impl Iterator<Item = &mut PlacedProp> {
    world.props.placed.iter_mut().flat_map(|list| list.iter_mut())
}

fn polygons(world: &World) -> impl Iterator<Item = (FaceNumber, Polygon<'_>)> {
    world.sectors.iter().enumerate().flat_map(|(number, sector)| {
        Polygon::all(&sector.object, world.textures.block.pages.len())
            .map(move |polygon| ((number, polygon.number), polygon))
    })
}

/// The corners of roads and walls, by their [`weld_key`].
pub(super) fn solid_vertices(world: &World) -> HashSet<IVec3> {
    let solid = polygons(world).filter(|(_, polygon)| polygon.face.has(Face::ROAD | Face::WALL));
    solid
        .flat_map(|(_, polygon)| {
            (0..polygon.corners()).map(move |corner| weld_key(polygon.position(corner)))
        })
        .collect()
}

/// The corners of some faces.
pub fn outlines(file: &TrackFile, faces: &[FaceNumber]) -> Vec<Vec<Vec3>> {
    let chosen = polygons(&file.world).filter(|(number, _)| faces.contains(number));
    chosen
        .map(|(_, polygon)| (0..polygon.corners()).map(|corner| polygon.position(corner)).collect())
        .collect()
}

/// The corners of the faces that come within a distance of a point.
pub fn outlines_near(file: &TrackFile, point: Vec3, distance: f32) -> Vec<Vec<Vec3>> {
    let mut outlines = Vec::new();
    for (_, polygon) in polygons(&file.world) {
        let corners = (0..polygon.corners()).map(|corner| polygon.position(corner));
        if corners.clone().any(|corner| corner.distance(point) <= distance) {
            outlines.push(corners.collect());
        }
    }
    outlines
}

/// The first face along a ray, and where. Unseen faces count only if `hidden_too`.
pub fn face_along(
    file: &TrackFile,
    origin: Vec3,
    direction: Vec3,
    hidden_too: bool,
) -> Option<(FaceNumber, Vec3)> {
    let mut nearest = None::<(f32, FaceNumber)>;
    for (number, polygon) in
        polygons(&file.world).filter(|(_, polygon)| hidden_too || polygon.face.has(Face::VISIBLE))
    {
        for [a, b, c] in polygon.triangle_positions() {
            let normal = (b - a).cross(c - a);
            let distance = (a - origin).dot(normal) / direction.dot(normal);
            let point = origin + direction * distance;
            let is_seen = direction.dot(normal) < 0.0 || polygon.face.has(Face::TWO_SIDED);
            let is_inside = [(a, b), (b, c), (c, a)]
                .iter()
                .all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0);
            if is_seen
                && is_inside
                && distance > 0.0
                && nearest.is_none_or(|(least, _)| distance < least)
            {
                nearest = Some((distance, number));
            }
        }
    }
    nearest.map(|(distance, number)| (number, origin + direction * distance))
}

impl TrackItem {
    /// The props, and a direction's beacons and slots.
    pub fn objects(file: &TrackFile, reverse: bool) -> Vec<Self> {
        let props = file.world.props.placed.iter().map(|list| list.len()).sum();
        let mut items: Vec<_> = (0..props).map(Self::Prop).collect();
        if let Ok((course, _)) = file.direction(reverse) {
            items.extend(
                (0..course.beacons.planes.len()).map(|number| Self::Beacon(reverse, number)),
            );
            items.extend((0..course.grid.len()).map(|number| Self::Slot(reverse, number)));
        }
        items
    }

    /// The point that it turns about. `None` if the file has no such thing.
    pub fn place(&self, file: &TrackFile) -> Option<Vec3> {
        let course = |reverse: bool| file.direction(reverse).ok().map(|(course, _)| course);
        match *self {
            Self::Prop(number) => Some(axes::vector(
                &file.world.props.placed.iter().flat_map(|list| list.iter()).nth(number)?.position,
            )),
            Self::Beacon(reverse, number) => Some(
                course(reverse)?
                    .beacons
                    .planes
                    .get(number)?
                    .corners
                    .iter()
                    .map(axes::vector)
                    .sum::<Vec3>()
                    / 4.0,
            ),
            Self::Slot(reverse, number) => {
                Some(axes::vector(&course(reverse)?.grid.get(number)?.position))
            }
            Self::Vertex(point) | Self::TrailPoint(_, point) => Some(point),
            Self::Faces(ref faces) => {
                let corners = outlines(file, faces).concat();
                (!corners.is_empty()).then(|| corners.iter().sum::<Vec3>() / corners.len() as f32)
            }
        }
    }
}
