//! Edits that outlast a new export of their model. That renumbers everything, so they find what
//! they are done to by its place.

use glam::Vec3;
use podium_formats::track::TrackFile;
use podium_model::axes;
use serde::{Deserialize, Serialize};

use super::Edit;
use super::items::{self, TrackItem};

/// What came from the model has stayed within this distance…
const STAYED: f32 = 0.5;
/// …and what is laid out anew for each import within this one.
const LAID_OUT: f32 = 25.0;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Anchor {
    Prop(Vec3),
    Beacon(bool, Vec3),
    Slot(bool, usize),
    Vertex(Vec3),
    TrailPoint(bool, Vec3),
    Faces(Vec<Vec<Vec3>>),
    Group(Vec<Anchor>),
}

/// An edit of an imported model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct KeptEdit {
    /// The model's, when the edit was made.
    pub scale: f32,
    at: Option<Anchor>,
    change: Edit,
}

impl KeptEdit {
    /// `file` is as it was before the edit.
    pub fn new(edit: &Edit, file: &TrackFile, scale: f32) -> Self {
        let at = edit.target().and_then(|own| Anchor::of(&own, file));
        Self { scale, at, change: edit.clone().done_to(TrackItem::default()) }
    }

    /// A failure changes nothing.
    pub(crate) fn apply(&self, file: &mut TrackFile, scale: f32) -> Result<(), String> {
        if scale != self.scale {
            return Err(format!("it was made at a scale of {}", self.scale));
        }
        let mut edit = self.change.clone();
        if let Some(anchor) = &self.at {
            let gone = || format!("the model no longer has what it changed{}", anchor.place());
            edit = edit.done_to(anchor.find(file).ok_or_else(gone)?);
        }
        let mut edited = file.clone();
        edit.apply(&mut edited).map_err(|error| error.to_string())?;
        *file = edited;
        Ok(())
    }
}

fn nearest<T>(place: Vec3, reach: f32, all: impl Iterator<Item = (T, Vec3)>) -> Option<T> {
    let near = all.filter(|own| own.1.distance(place) < reach);
    near.min_by_key(|own| own.1.distance(place).to_bits()).map(|own| own.0)
}

impl Anchor {
    fn of(thing: &TrackItem, file: &TrackFile) -> Option<Self> {
        Some(match *thing {
            TrackItem::Prop(_) => Self::Prop(thing.place(file)?),
            TrackItem::Beacon(reverse, _) => Self::Beacon(reverse, thing.place(file)?),
            TrackItem::Slot(reverse, number) => Self::Slot(reverse, number),
            TrackItem::Vertex(point) => Self::Vertex(point),
            TrackItem::TrailPoint(reverse, point) => Self::TrailPoint(reverse, point),
            TrackItem::Faces(ref faces) => Self::Faces(items::outlines(file, faces)),
            TrackItem::Group(ref all) => {
                Self::Group(all.iter().filter_map(|own| Self::of(own, file)).collect())
            }
        })
    }

    /// For a message.
    fn place(&self) -> String {
        let point = match self {
            Self::Prop(at) | Self::Beacon(_, at) | Self::Vertex(at) | Self::TrailPoint(_, at) => {
                Some(at)
            }
            Self::Faces(outlines) => outlines.iter().flatten().next(),
            Self::Slot(..) | Self::Group(_) => None,
        };
        point.map(|&own| format!(" at {}", axes::place(own))).unwrap_or_default()
    }

    fn find(&self, file: &TrackFile) -> Option<TrackItem> {
        let objects = |reverse: bool, is_kind: fn(&TrackItem) -> bool| {
            let all = TrackItem::objects(file, reverse).into_iter().filter(is_kind);
            all.filter_map(|own| own.place(file).map(|place| (own, place)))
        };
        match *self {
            Self::Prop(at) => {
                nearest(at, STAYED, objects(false, |own| matches!(own, TrackItem::Prop(_))))
            }
            Self::Beacon(reverse, at) => {
                nearest(at, LAID_OUT, objects(reverse, |own| matches!(own, TrackItem::Beacon(..))))
            }
            Self::Slot(reverse, number) => Some(TrackItem::Slot(reverse, number)),
            Self::Vertex(at) => {
                let corners = items::outlines_near(file, at, STAYED).into_iter().flatten();
                nearest(at, STAYED, corners.map(|own| (TrackItem::Vertex(own), own)))
            }
            Self::TrailPoint(reverse, at) => {
                let points = items::trail_points(file, reverse);
                nearest(at, LAID_OUT, points.map(|own| (TrackItem::TrailPoint(reverse, own), own)))
            }
            // A face may since have been cut another way.
            Self::Faces(ref outlines) => {
                let triangles =
                    Vec::from_iter(outlines.iter().flat_map(|own| items::triangles(own)));
                let is_on_them = |centre: Vec3| {
                    triangles.iter().any(|&own| items::lies_on(own, centre, STAYED / 10.0))
                };
                let faces = Vec::from_iter(
                    items::face_centres(file).filter(|own| is_on_them(own.1)).map(|own| own.0),
                );
                (!faces.is_empty()).then_some(TrackItem::Faces(faces))
            }
            Self::Group(ref all) => {
                let (mut found, order): (Vec<_>, Vec<_>) = (
                    all.iter().filter_map(|own| own.find(file)).collect(),
                    [false, true]
                        .into_iter()
                        .flat_map(|reverse| TrackItem::objects(file, reverse))
                        .collect(),
                );
                found.sort_by_key(|own| order.iter().position(|other| other == own));
                found.dedup();
                (!found.is_empty()).then_some(TrackItem::Group(found))
            }
        }
    }
}

/// As the bytes that a track's file has of it.
pub(super) mod prop_type {
    use podium_formats::scenery::PropType;
    use serde::{Deserializer, Serializer, de, ser};

    use crate::bytes_as_text;

    pub fn serialize<S: Serializer>(kind: &PropType, serializer: S) -> Result<S::Ok, S::Error> {
        bytes_as_text::serialize(&kind.write().map_err(ser::Error::custom)?, serializer)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Box<PropType>, D::Error> {
        PropType::read(&bytes_as_text::deserialize(from)?).map(Box::new).map_err(de::Error::custom)
    }
}

/// For what TOML has no way to write, such as a list with gaps.
pub(super) mod as_json {
    use serde::{Deserialize, Deserializer, Serializer, de, ser};

    use crate::FoundLaps;

    pub fn serialize<S: Serializer>(laps: &FoundLaps, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&serde_json::to_string(laps).map_err(ser::Error::custom)?)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<FoundLaps, D::Error> {
        serde_json::from_str(&String::deserialize(from)?).map_err(de::Error::custom)
    }
}
