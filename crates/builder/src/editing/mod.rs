//! Changes to a track file. Each touches only the records that it must, so the rest is written back
//! byte for byte.

mod faces;
mod items;
mod kept;
mod moving;
mod objects;
mod race;

use glam::{Affine3A, Vec3};
use podium_formats::Fx;
use podium_formats::mesh::Face;
use podium_formats::scenery::PropType;
use podium_formats::track::TrackFile;
use podium_model::track::{Pose, Surface};
use serde::{Deserialize, Serialize};

use crate::sky::SkyChoice;
use crate::{FoundLaps, beacons};
pub use items::{
    FaceNumber, TrackItem, face_along, face_centres, outlines, outlines_near, trail_points,
};
pub use kept::KeptEdit;
pub use moving::following;
pub use objects::NewBeacon;
pub use race::{Rival, TrailSpeed};

/// One step of editing. What it is done to goes by numbers, so only a [`KeptEdit`] stores that.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Edit {
    /// Moves or turns a thing. What lies within a reach of a vertex or a trail's point follows it.
    Move(#[serde(skip)] TrackItem, Affine3A, f32),
    /// Takes away anything but a point.
    Delete(#[serde(skip)] TrackItem),
    /// Places a prop, whose type is added to the file if it is new.
    AddProp(#[serde(with = "kept::prop_type")] Box<PropType>, Pose),
    /// Adds a place at the back of a direction's grid.
    AddSlot(bool, Pose),
    /// Adds a beacon.
    AddBeacon(NewBeacon),
    /// Adds a face of the kind and the looks of the first of some, with three or four corners.
    AddFace(#[serde(skip)] Vec<FaceNumber>, Vec<Vec3>),
    /// Sets those of some faces' flags that are in a mask, to the last value.
    SetFlags(#[serde(skip)] Vec<FaceNumber>, u32, u32),
    /// Gives some faces a surface of the track's own.
    SetSurface(#[serde(skip)] Vec<FaceNumber>, Surface),
    /// Has cars repaired on some faces.
    AddPit(#[serde(skip)] Vec<FaceNumber>),
    /// Writes found racing lines.
    AddPaths(#[serde(with = "kept::as_json")] FoundLaps),
    /// Sets the speed of the sections that a trail's point is in.
    SetSpeed(#[serde(skip)] TrackItem, TrailSpeed),
    /// Sets the opponents of easy (0), medium or hard.
    SetRivals(usize, Vec<Rival>),
    /// Sets the fog's distance, and its strength there from 0 to 255.
    SetFog(f32, u8),
    /// Sets the sky.
    SetSky(SkyChoice),
}

/// Why an edit was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct EditError(&'static str);

const GONE: EditError = EditError("the track has no such thing");
const NO_FLAGS: EditError = EditError("this edition cannot store what kind a face is");
const UNREADABLE: EditError = EditError("the track's reverse course cannot be read");
const BAD_SUPPLEMENT: EditError = EditError("what Podium keeps in the track cannot be read");

impl Edit {
    /// The mask of a face's kind.
    pub const KIND: u32 = Face::ROAD | Face::WALL;
    /// The mask of its surface.
    pub const SURFACE: u32 = 0xFF << Face::SURFACE_SHIFT;

    /// Returns what it has made or changed, as that is now. After a failure the file may be half changed.
    pub fn apply(&self, file: &mut TrackFile) -> Result<Option<TrackItem>, EditError> {
        match self {
            Self::Move(thing, by, reach) => {
                return moving::apply(file, thing, *by, *reach).ok_or(GONE).map(Some);
            }
            Self::Delete(thing) => return objects::delete(file, thing).map(|()| None),
            Self::AddProp(kind, pose) => return Ok(Some(objects::add_prop(file, kind, *pose))),
            &Self::AddSlot(reverse, pose) => {
                let grid = &mut items::course_mut(file, reverse).ok_or(UNREADABLE)?.grid;
                grid.push(beacons::slot(pose));
                return Ok(Some(TrackItem::Slot(reverse, grid.len() - 1)));
            }
            Self::AddBeacon(beacon) => return objects::add_beacon(file, beacon).map(Some),
            Self::AddFace(like, corners) => {
                return faces::add(file, *like.first().ok_or(GONE)?, corners).map(Some);
            }
            Self::SetFlags(numbers, mask, flags) => faces::set_flags(file, numbers, *mask, *flags)?,
            Self::SetSurface(numbers, surface) => faces::set_surface(file, numbers, *surface)?,
            Self::AddPit(numbers) => faces::add_pit(file, numbers),
            Self::AddPaths(found) => found.write_into(file),
            Self::SetSpeed(point, speed) => race::set_speed(file, point, *speed)?,
            Self::SetRivals(level, rivals) => race::set_rivals(file, *level, rivals)?,
            &Self::SetFog(distance, strength) => {
                file.world.sky.fog_distance = Fx::nearest(distance);
                file.world.sky.fog_strength = strength.into();
            }
            Self::SetSky(sky) => sky.apply(file),
        }
        Ok(self.target())
    }

    /// What it is done to.
    fn target(&self) -> Option<TrackItem> {
        match self {
            Self::Move(thing, ..) | Self::Delete(thing) | Self::SetSpeed(thing, _) => {
                Some(thing.clone())
            }
            Self::AddFace(faces, _)
            | Self::SetFlags(faces, ..)
            | Self::SetSurface(faces, _)
            | Self::AddPit(faces) => Some(TrackItem::Faces(faces.clone())),
            _ => None,
        }
    }

    fn done_to(mut self, target: TrackItem) -> Self {
        match (&mut self, target) {
            (Self::Move(thing, ..) | Self::Delete(thing) | Self::SetSpeed(thing, _), target) => {
                *thing = target
            }
            (
                Self::AddFace(faces, _)
                | Self::SetFlags(faces, ..)
                | Self::SetSurface(faces, _)
                | Self::AddPit(faces),
                TrackItem::Faces(target),
            ) => *faces = target,
            _ => {}
        }
        self
    }
}
