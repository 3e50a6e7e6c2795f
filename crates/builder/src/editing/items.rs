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
    /// Some of the [objects](Self::objects), in their order.
    Group(Vec<TrackItem>),
}

/// Nothing.
impl Default for TrackItem {
    fn default() -> Self {
        Self::Faces(Vec::new())
    }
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
    let faces: HashSet<_> = faces.iter().collect();
    let chosen = polygons(&file.world).filter(|(number, _)| faces.contains(number));
    chosen
        .map(|(_, polygon)| (0..polygon.corners()).map(|corner| polygon.position(corner)).collect())
        .collect()
}

/// Each face with a point on it, its normal, and whether it is drawn.
pub fn face_centres(file: &TrackFile) -> impl Iterator<Item = (FaceNumber, Vec3, Vec3, bool)> {
    polygons(&file.world).map(|(number, polygon)| {
        let centre = (0..3).map(|corner| polygon.position(corner)).sum::<Vec3>() / 3.0;
        (number, centre, axes::vector(&polygon.face.normal), polygon.face.has(Face::VISIBLE))
    })
}

/// The points of every difficulty's trails.
pub fn trail_points(file: &TrackFile, reverse: bool) -> impl Iterator<Item = Vec3> {
    let paths = file.direction(reverse).into_iter().flat_map(|(_, paths)| paths);
    paths.flat_map(|paths| paths.trails.points.iter().map(axes::vector))
}

pub(super) fn triangles(outline: &[Vec3]) -> impl Iterator<Item = [Vec3; 3]> {
    (2..outline.len()).map(|last| [0, last - 1, last].map(|at| outline[at]))
}

/// Whether a point is over a triangle, and within a distance of its plane.
pub(super) fn lies_on([a, b, c]: [Vec3; 3], point: Vec3, distance: f32) -> bool {
    let Some(normal) = (b - a).cross(c - a).try_normalize() else { return false };
    let is_inside = |&(from, to): &(Vec3, Vec3)| (to - from).cross(point - from).dot(normal) >= 0.0;
    (point - a).dot(normal).abs() <= distance && [(a, b), (b, c), (c, a)].iter().all(is_inside)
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
            if is_seen
                && lies_on([a, b, c], point, f32::INFINITY)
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

    /// Whether it is another, or a group with that in it.
    pub fn holds(&self, other: &Self) -> bool {
        self == other || matches!(self, Self::Group(all) if all.contains(other))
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
            Self::Group(ref all) => {
                let places = all.iter().map(|own| own.place(file)).collect::<Option<Vec<_>>>()?;
                (!places.is_empty()).then(|| places.iter().sum::<Vec3>() / places.len() as f32)
            }
            Self::Faces(ref faces) => {
                let corners = outlines(file, faces).concat();
                (!corners.is_empty()).then(|| corners.iter().sum::<Vec3>() / corners.len() as f32)
            }
        }
    }
}
