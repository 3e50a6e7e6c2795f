//! Adding and deleting props, beacons and grid slots.

use glam::{Mat3, Vec3};
use podium_formats::scenery::{PlacedProp, PropType};
use podium_formats::track::TrackFile;
use podium_formats::{Depth, List};
use podium_model::axes;
use podium_model::track::{Pose, Track};
use serde::{Deserialize, Serialize};

use super::items::{self, TrackItem};
use super::{EditError, GONE, UNREADABLE, faces};
use crate::lap::Finder;
use crate::{beacons, pages};

/// A finish line or a split across the road.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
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
            order: if is_finish { 0 } else { before.unwrap_or(u16::MAX.into()) },
        })
    }
}

pub(super) fn delete(file: &mut TrackFile, thing: &TrackItem) -> Result<(), EditError> {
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
        TrackItem::Faces(ref numbers) => faces::delete(file, numbers),
        // From the back, because those after each move up.
        TrackItem::Group(ref things) => {
            things.iter().rev().try_for_each(|own| delete(file, own))?
        }
        _ => return Err(EditError("a point cannot be deleted")),
    }
    Ok(())
}

pub(super) fn add_prop(file: &mut TrackFile, kind: &PropType, pose: Pose) -> TrackItem {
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
            kind.textures.block = pages::indexed(&kind.textures.block);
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

pub(super) fn add_beacon(file: &mut TrackFile, new: &NewBeacon) -> Result<TrackItem, EditError> {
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
