//! Changes to a track file. Each touches only the records that it must, so the rest is written back
//! byte for byte.

mod items;
mod moving;

use glam::{Affine3A, Mat3, Vec3};
use podium_formats::mesh::Face;
use podium_formats::scenery::{PlacedProp, PropType};
use podium_formats::texture::TextureBlock;
use podium_formats::track::TrackFile;
use podium_formats::{Depth, List};
use podium_model::axes;
use podium_model::picture::Picture;
use podium_model::track::{Pose, Track};

use crate::lap::Finder;
use crate::{FoundLaps, beacons};
pub use items::{FaceNumber, TrackItem, face_along, outlines, outlines_near};
pub use moving::following;

/// One step of editing.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Edit {
    /// Moves or turns a thing. What lies within a reach of a vertex or a trail's point follows it.
    Move(TrackItem, Affine3A, f32),
    /// Takes away a prop, a beacon or a slot.
    Delete(TrackItem),
    /// Places a prop, whose type is added to the file if it is new.
    AddProp(Box<PropType>, Pose),
    /// Adds a place at the back of a direction's grid.
    AddSlot(bool, Pose),
    /// Adds a beacon.
    AddBeacon(NewBeacon),
    /// Sets those of some faces' flags that are in a mask, to the last value.
    SetFlags(Vec<FaceNumber>, u32, u32),
    /// Writes found racing lines.
    AddPaths(FoundLaps),
}

/// A finish line or a split across the road.
#[derive(Debug, Clone)]
pub struct NewBeacon {
    reverse: bool,
    is_finish: bool,
    ends: [Vec3; 2],
    way: Vec3,
    /// Its place among the checkpoints.
    order: usize,
}

impl NewBeacon {
    /// It faces the way of the race, or on a track with no route the way of `pose`. `None` off the road.
    pub fn across(track: &Track, reverse: bool, pose: Pose, is_finish: bool) -> Option<Self> {
        let route = track.course(reverse).ok().and_then(|course| course.route.as_ref());
        let fix = route.and_then(|route| route.locate(pose.position));
        let gate = Finder::new(track)
            .gate_at(pose.position, fix.map_or(pose.forward(), |fix| fix.direction))?;
        let before = route.zip(fix).map(|(route, fix)| {
            1 + route.splits.iter().filter(|&&along| along < fix.along).count()
        });
        Some(Self {
            reverse,
            is_finish,
            ends: gate.ends,
            way: gate.way,
            order: if is_finish { 0 } else { before.unwrap_or(usize::MAX) },
        })
    }
}

/// Why an edit was refused. The file stays as it was.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct EditError(&'static str);

const GONE: EditError = EditError("the track has no such thing");
const NO_FLAGS: EditError = EditError("this edition cannot store what kind a face is");
const UNREADABLE: EditError = EditError("the track's reverse course cannot be read");

impl Edit {
    /// The mask of a face's kind.
    pub const KIND: u32 = Face::ROAD | Face::WALL;
    /// The mask of its surface.
    pub const SURFACE: u32 = 0xFF << Face::SURFACE_SHIFT;

    /// Returns what it has made or changed, as that is now.
    pub fn apply(&self, file: &mut TrackFile) -> Result<Option<TrackItem>, EditError> {
        Ok(match self {
            Self::Move(thing, by, reach) => {
                Some(moving::apply(file, thing, *by, *reach).ok_or(GONE)?)
            }
            Self::Delete(thing) => delete(file, thing).map(|()| None)?,
            Self::AddProp(kind, pose) => Some(add_prop(file, kind, *pose)),
            &Self::AddSlot(reverse, pose) => {
                let grid = &mut items::course_mut(file, reverse).ok_or(UNREADABLE)?.grid;
                grid.push(beacons::slot(pose));
                Some(TrackItem::Slot(reverse, grid.len() - 1))
            }
            Self::AddBeacon(beacon) => Some(add_beacon(file, beacon)?),
            Self::SetFlags(..) if !file.has_face_flags() => return Err(NO_FLAGS),
            Self::SetFlags(faces, mask, flags) => {
                for &(sector, face) in faces {
                    if let Some(face) = file
                        .world
                        .sectors
                        .get_mut(sector)
                        .and_then(|sector| sector.object.faces.get_mut(face))
                    {
                        face.flags = face.flags & !mask | flags & mask;
                    }
                }
                Some(TrackItem::Faces(faces.clone()))
            }
            Self::AddPaths(found) => {
                found.write_into(file);
                None
            }
        })
    }
}

fn delete(file: &mut TrackFile, thing: &TrackItem) -> Result<(), EditError> {
    thing.place(file).ok_or(GONE)?;
    match *thing {
        TrackItem::Prop(mut number) => {
            for list in &mut file.world.props.placed {
                if number < list.len() {
                    list.remove(number);
                    break;
                }
                number -= list.len();
            }
        }
        TrackItem::Slot(reverse, number) => {
            let grid = &mut items::course_mut(file, reverse).ok_or(GONE)?.grid;
            if grid.len() == 1 && !reverse {
                return Err(EditError("a track needs one grid slot at least"));
            }
            grid.remove(number);
        }
        TrackItem::Beacon(reverse, number) => {
            // Those after it move up, wherever they are named.
            let keep = |beacon: &mut i32| {
                let is_other = *beacon != number as i32;
                *beacon -= i32::from(*beacon > number as i32);
                is_other
            };
            let beacons = &mut items::course_mut(file, reverse).ok_or(GONE)?.beacons;
            beacons.planes.remove(number);
            beacons.checkpoints.retain_mut(|checkpoint| keep(&mut checkpoint.beacon));
            for paths in items::paths_mut(file, reverse) {
                paths.trails.constraint_planes.retain_mut(|plane| keep(&mut plane[0]));
            }
        }
        _ => return Err(EditError("only props, beacons and grid slots can be deleted")),
    }
    Ok(())
}

/// The same pages as a `.BL3` holds them.
fn indexed(block: &TextureBlock) -> TextureBlock {
    let colour = |index: u32| {
        [(index >> 5) * 255 / 7, (index >> 2 & 7) * 255 / 7, (index & 3) * 85]
            .map(|channel| channel as u8)
    };
    let palette: Vec<_> = (0..256).flat_map(colour).collect();
    let page = |picture: Picture| {
        Picture::from_fn(256, 256, |x, y| {
            picture.at(x * picture.width / 256, y * picture.width / 256)
        })
        .encode(&palette)
    };
    TextureBlock {
        pages: Picture::pages(block).map(page).collect(),
        palette: palette.clone(),
        ..block.clone()
    }
}

fn add_prop(file: &mut TrackFile, kind: &PropType, pose: Pose) -> TrackItem {
    let (props, lists) = (&mut file.world.props, file.world.sectors.len() + 1);
    if !props.is_present() {
        props.name = "PROPS".into();
        props.placed = vec![List::default(); lists];
    }
    let known = props
        .types
        .iter()
        .position(|known| known.file_name == kind.file_name && known.body == kind.body);
    let number = known.unwrap_or_else(|| {
        let mut kind = kind.clone();
        if file.depth == Depth::Indexed && kind.textures.block.palette.is_empty() {
            kind.textures.block = indexed(&kind.textures.block);
        }
        props.types.push(kind);
        props.types.len() - 1
    });
    let (position, rotation) =
        (axes::stored_vector(pose.position), axes::stored_matrix(Mat3::from_quat(pose.rotation)));
    props.placed[0].push(PlacedProp {
        kind: number as i32,
        position,
        rotation,
        ..PlacedProp::default()
    });
    TrackItem::Prop(props.placed[0].len() - 1)
}

fn add_beacon(file: &mut TrackFile, new: &NewBeacon) -> Result<TrackItem, EditError> {
    let course = if new.reverse {
        file.reverse_course.as_mut().map_err(|_| UNREADABLE)?
    } else {
        &mut file.world.course
    };
    let all = &mut course.beacons;
    if !all.is_present() {
        all.name = "BEACONS".into();
    }
    let chains = if new.is_finish { beacons::FINISH } else { beacons::SPLIT };
    beacons::add(&mut file.world.event_types, all, beacons::upright(new.ends), new.way, chains);
    let number = all.planes.len() - 1;
    let (checkpoint, order) =
        (beacons::checkpoint(all, number, true, 0.0), new.order.min(all.checkpoints.len()));
    all.checkpoints.insert(order, checkpoint);
    Ok(TrackItem::Beacon(new.reverse, number))
}
