//! Moving and turning things.

use glam::{Affine3A, Vec3};
use podium_formats::scenery::Sector;
use podium_formats::track::TrackFile;
use podium_formats::{Fx, Vector};
use podium_model::{axes, polygon};

use super::items::{self, TrackItem};
use crate::noise::ramp;
use crate::shape::weld_key;

/// Points that are this near are one.
const SAME: f32 = 0.05;
/// The share of its reach within which everything goes all the way.
const CORE: f32 = 0.3;
/// Scenery this far below a road is the ground under it.
const UNDERGROUND: f32 = 0.3;

/// How much of a move a point follows that is some way from the moved one.
pub fn following(distance: f32, reach: f32) -> f32 {
    if distance < SAME {
        1.0
    } else if distance < reach {
        ramp(reach, CORE * reach, distance)
    } else {
        0.0
    }
}

/// Leaves the stored words alone where nothing moves. Returns whether it moved.
fn shift(stored: &mut Vector, to: &impl Fn(Vec3) -> Vec3) -> bool {
    let (before, after) = (axes::vector(stored), to(axes::vector(stored)));
    let by = axes::stored_vector(after - before);
    for (word, by) in stored.iter_mut().zip(by) {
        word.0 = word.0.saturating_add(by.0);
    }
    by != [Fx(0); 3]
}

/// Returns the thing as it is afterwards.
pub(super) fn apply(
    file: &mut TrackFile,
    thing: &TrackItem,
    by: Affine3A,
    reach: f32,
) -> Option<TrackItem> {
    let whole = |point: Vec3| by.transform_point3(point);
    let turned = |way: Vec3| by.transform_vector3(way);
    let around = |centre: Vec3| {
        move |point: Vec3| point + (whole(point) - point) * following(point.distance(centre), reach)
    };
    match *thing {
        TrackItem::Prop(number) => {
            let prop = items::props_mut(&mut file.world).nth(number)?;
            shift(&mut prop.position, &whole);
            if by.matrix3 != glam::Mat3A::IDENTITY {
                prop.rotation = axes::stored_matrix(
                    (by * axes::placement(&prop.rotation, &prop.position)).matrix3.into(),
                );
            }
        }
        TrackItem::Beacon(reverse, number) => {
            let beacons = &mut items::course_mut(file, reverse)?.beacons.content;
            let beacon = beacons.planes.get_mut(number)?;
            shift(&mut beacon.normal, &turned);
            let checkpoints = beacons
                .checkpoints
                .iter_mut()
                .filter(|checkpoint| checkpoint.beacon as usize == number);
            for point in beacon
                .corners
                .iter_mut()
                .chain(checkpoints.flat_map(|checkpoint| &mut checkpoint.map_line))
            {
                shift(point, &whole);
            }
        }
        TrackItem::Slot(reverse, number) => {
            let slot = items::course_mut(file, reverse)?.grid.get_mut(number)?;
            shift(&mut slot.position, &whole);
            shift(&mut slot.forward, &turned);
            shift(&mut slot.left, &turned);
        }
        TrackItem::TrailPoint(reverse, point) => {
            bend_trails(file, reverse, &around(point));
            return Some(TrackItem::TrailPoint(reverse, whole(point)));
        }
        TrackItem::Vertex(point) => {
            // Coarse ground that rose with the road would come up through it.
            let (solid, bent) = (items::solid_vertices(&file.world), around(point));
            let is_road_raised = whole(point).y > point.y && solid.contains(&weld_key(point));
            let stays = |other: Vec3| {
                is_road_raised
                    && other.y < point.y - UNDERGROUND
                    && !solid.contains(&weld_key(other))
            };
            bend_sectors(file, &|other| if stays(other) { other } else { bent(other) });
            if reach > 0.0 {
                carry_along(file, &around(point));
            }
            return Some(TrackItem::Vertex(whole(point)));
        }
        TrackItem::Group(ref all) => {
            for own in all {
                apply(file, own, by, 0.0)?;
            }
        }
        TrackItem::Faces(ref faces) => {
            let corners = items::outlines(file, faces).concat();
            bend_sectors(file, &|point| {
                if corners.iter().any(|corner| corner.distance(point) < SAME) {
                    whole(point)
                } else {
                    point
                }
            });
        }
    }
    Some(thing.clone())
}

fn bend_trails(file: &mut TrackFile, reverse: bool, to: &impl Fn(Vec3) -> Vec3) {
    for paths in items::paths_mut(file, reverse) {
        for point in paths
            .trails
            .points
            .iter_mut()
            .chain(paths.graph.nodes.iter_mut().map(|node| &mut node.position))
        {
            shift(point, to);
        }
    }
}

/// What stands on a road goes with it.
fn carry_along(file: &mut TrackFile, to: &impl Fn(Vec3) -> Vec3) {
    for prop in items::props_mut(&mut file.world) {
        shift(&mut prop.position, to);
    }
    for reverse in [false, true] {
        bend_trails(file, reverse, to);
        let Some(course) = items::course_mut(file, reverse) else { continue };
        let corners = course.beacons.planes.iter_mut().flat_map(|beacon| &mut beacon.corners);
        for point in course.grid.iter_mut().map(|slot| &mut slot.position).chain(corners) {
            shift(point, to);
        }
    }
}

fn bend_sectors(file: &mut TrackFile, to: &impl Fn(Vec3) -> Vec3) {
    for sector in file.world.sectors.iter_mut() {
        let moved: Vec<_> =
            sector.object.positions.iter_mut().map(|position| shift(position, to)).collect();
        if moved.contains(&true) {
            refit(sector, &moved);
        }
    }
}

/// Renews the normals of the faces that have moved, and the sector's bounds.
pub(super) fn refit(sector: &mut Sector, moved: &[bool]) {
    let positions: Vec<_> = sector.object.positions.iter().map(axes::vector).collect();
    for face in &mut sector.object.faces {
        let used = face.corners.used();
        let corners: Option<Vec<_>> =
            used.iter().map(|&index| positions.get(index as usize).copied()).collect();
        if let Some(corners) = corners.filter(|_| used.iter().any(|&index| moved[index as usize])) {
            let across = (corners[2] - corners[0]).cross(corners[3 % corners.len()] - corners[1]);
            face.normal = across.try_normalize().map_or(face.normal, axes::stored_vector);
        }
    }
    let (low, high) = polygon::bounds(positions.into_iter().map(axes::to_file)).unwrap_or_default();
    sector.low = low.to_array().map(Fx::nearest);
    sector.high = high.to_array().map(Fx::nearest);
    sector.object.radius = Fx(sector.object.radius.0.max(Fx::nearest(low.distance(high) / 2.0).0));
}
