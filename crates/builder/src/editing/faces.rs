//! Adding, deleting and changing the sectors' faces.

use std::collections::{BTreeSet, HashSet};

use glam::Vec3;
use podium_formats::mesh::{Corners, Face};
use podium_formats::track::TrackFile;
use podium_model::axes;
use podium_model::track::{Supplement, Surface};

use super::items::{self, FaceNumber, TrackItem};
use super::{BAD_SUPPLEMENT, Edit, EditError, GONE, NO_FLAGS, moving};
use crate::pits;

pub(super) fn set_flags(
    file: &mut TrackFile,
    faces: &[FaceNumber],
    mask: u32,
    flags: u32,
) -> Result<(), EditError> {
    if !file.has_face_flags() {
        return Err(NO_FLAGS);
    }
    for &(sector, face) in faces {
        let sector = file.world.sectors.get_mut(sector);
        if let Some(face) = sector.and_then(|sector| sector.object.faces.get_mut(face)) {
            face.flags = face.flags & !mask | flags & mask;
        }
    }
    Ok(())
}

pub(super) fn set_surface(
    file: &mut TrackFile,
    faces: &[FaceNumber],
    surface: Surface,
) -> Result<(), EditError> {
    if !Surface::GRIPS.contains(&surface.grip) {
        return Err(EditError("no surface can have that grip"));
    }
    let mut supplement = Supplement::of(file).map_err(|_| BAD_SUPPLEMENT)?;
    let all = file.world.sectors.iter().flat_map(|sector| &sector.object.faces);
    let in_use: HashSet<_> = all.map(Face::surface).collect();
    let number = supplement.number_for(surface, |number| in_use.contains(&number));
    let number = number.ok_or(EditError("the track has no surface number left"))?;
    supplement.store(file);
    set_flags(file, faces, Edit::SURFACE, u32::from(number) << Face::SURFACE_SHIFT)
}

pub(super) fn add_pit(file: &mut TrackFile, faces: &[FaceNumber]) {
    let triangles =
        items::outlines(file, faces).iter().flat_map(|own| items::triangles(own)).collect();
    pits::add(&mut file.world, triangles);
}

/// Their vertices stay, so that no other face changes.
pub(super) fn delete(file: &mut TrackFile, faces: &[FaceNumber]) {
    for &(sector, number) in BTreeSet::from_iter(faces).into_iter().rev() {
        let object = file.world.sectors.get_mut(sector).map(|own| &mut own.object);
        let Some(object) = object.filter(|own| number < own.faces.len()) else { continue };
        let corners = object.faces.remove(number).corners.count;
        *(if corners == 3 { &mut object.triangle_count } else { &mut object.quad_count }) -= 1;
        // Changing pictures name a face by its place among those with as many corners.
        let index =
            object.faces[..number].iter().filter(|own| own.corners.count == corners).count() as i32;
        for textures in file.world.surface_animations.iter_mut().map(|own| &mut own.textures) {
            let lists = textures.uses.iter_mut().flat_map(|used| used.sectors.iter_mut());
            for (_, listed) in lists.filter(|(own, _)| *own as usize == sector) {
                listed.retain_mut(|own| {
                    let is_deleted = own.corners == corners && own.index == index;
                    own.index -= i32::from(own.corners == corners && own.index > index);
                    textures.total_faces -= i32::from(is_deleted);
                    !is_deleted
                });
            }
        }
    }
}

pub(super) fn add(
    file: &mut TrackFile,
    (number, like): FaceNumber,
    corners: &[Vec3],
) -> Result<TrackItem, EditError> {
    let normal = match *corners {
        [a, b, c] => (b - a).cross(c - a).try_normalize(),
        [a, b, c, d] => (c - a).cross(d - b).try_normalize(),
        _ => None,
    };
    let normal =
        normal.ok_or(EditError("a face needs three or four corners that are not in a line"))?;
    let sector = file.world.sectors.get_mut(number).ok_or(GONE)?;
    let object = &mut sector.object;
    let (mut face, first) = (object.faces.get(like).ok_or(GONE)?.clone(), object.positions.len());
    let brightness = *sector.brightness.get(face.corners.indices[0] as usize).ok_or(GONE)?;
    if face.corners.count == 3 {
        face.uv[3] = face.uv[2];
    }
    face.corners = Corners {
        count: corners.len() as i32,
        indices: std::array::from_fn(|at| (first + at) as i32),
    };
    face.normal = axes::stored_vector(normal);
    for &corner in corners {
        object.positions.push(axes::stored_vector(corner));
        object.normals.push(face.normal);
        sector.brightness.push(brightness);
    }
    *(if corners.len() == 3 { &mut object.triangle_count } else { &mut object.quad_count }) += 1;
    object.faces.push(face);
    moving::refit(sector, &vec![false; first + corners.len()]);
    Ok(TrackItem::Faces(vec![(number, sector.object.faces.len() - 1)]))
}
