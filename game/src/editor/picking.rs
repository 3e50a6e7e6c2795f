//! What a click on the track does.

use anyhow::{Context, Result};
use bevy::prelude::*;
use bevy_egui::egui::Pos2;
use podium_builder::editing::{self, Edit, NewBeacon, TrackItem};
use podium_formats::track::TrackFile;
use podium_model::axes;
use podium_model::track::Pose;

use super::camera::Lens;
use super::document::Document;
use super::state::{Addition, Editor, Tool};

/// A click this near to a mark picks it, in points.
const NEARNESS: f32 = 18.0;
/// Marks further off than this are neither drawn nor picked, in track units.
pub(super) const SIGHT: f32 = 700.0;

/// The road under a point of the screen, facing the way that the camera does.
pub(super) fn road_at(editor: &Editor, lens: &Lens, point: Pos2) -> Result<Pose> {
    let hit = editor
        .track
        .as_ref()
        .and_then(|track| track.ground.cast_floor(lens.eye.translation, lens.ray(point), 20_000.0));
    let hit = hit.context("There is no road there")?;
    Ok(Pose::facing(hit.point, (*lens.eye.forward() + *lens.eye.up()).with_y(0.0), hit.normal))
}

/// The points of every difficulty's trails.
pub(super) fn trail_points(file: &TrackFile, reverse: bool) -> impl Iterator<Item = Vec3> {
    let paths = file.direction(reverse).into_iter().flat_map(|(_, paths)| paths);
    paths.flat_map(|paths| paths.trails.points.iter().map(axes::vector))
}

fn nearest<T>(lens: &Lens, pointer: Pos2, marks: impl Iterator<Item = (T, Vec3)>) -> Option<T> {
    let in_sight = marks.filter(|(_, place)| place.distance(lens.eye.translation) < SIGHT);
    let apart =
        in_sight.filter_map(|(mark, place)| Some((mark, lens.project(place)?.distance(pointer))));
    apart
        .filter(|(_, apart)| *apart < NEARNESS)
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(mark, _)| mark)
}

/// With `extends`, a face joins the selection or leaves it.
pub(super) fn click(
    editor: &mut Editor,
    document: &mut Document,
    lens: &Lens,
    pointer: Pos2,
    extends: bool,
) -> Result<()> {
    if let Some(addition) = editor.adding.clone() {
        let edit = adding(editor, addition, road_at(editor, lens, pointer)?)?;
        editor.adding.take_if(|_| !extends);
        return editor.edit(document, edit);
    }
    let (file, reverse) = (document.file(), editor.reverse);
    let face =
        || editing::face_along(file, lens.eye.translation, lens.ray(pointer), editor.picks_hidden);
    editor.selection = match editor.tool {
        Tool::Objects => {
            let things = TrackItem::objects(file, reverse).into_iter();
            nearest(
                lens,
                pointer,
                things.filter_map(|thing| thing.place(file).map(|place| (thing, place))),
            )
        }
        Tool::Trails => nearest(
            lens,
            pointer,
            trail_points(file, reverse).map(|point| (TrackItem::TrailPoint(reverse, point), point)),
        ),
        Tool::Vertices => face().and_then(|(face, point)| {
            let corners = editing::outlines(file, &[face]).concat().into_iter();
            corners
                .min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
                .map(TrackItem::Vertex)
        }),
        Tool::Faces => {
            let mut faces = match editor.selection.clone() {
                Some(TrackItem::Faces(faces)) if extends => faces,
                _ => Vec::new(),
            };
            match face() {
                Some((face, _)) if faces.contains(&face) => faces.retain(|other| *other != face),
                other => faces.extend(other.map(|(face, _)| face)),
            }
            (!faces.is_empty()).then_some(TrackItem::Faces(faces))
        }
    };
    Ok(())
}

fn adding(editor: &Editor, addition: Addition, pose: Pose) -> Result<Edit> {
    Ok(match addition {
        Addition::Prop(kind) => Edit::AddProp(kind, pose),
        Addition::Slot => Edit::AddSlot(editor.reverse, pose),
        Addition::Split | Addition::Finish => {
            let across = |track| {
                NewBeacon::across(track, editor.reverse, pose, addition == Addition::Finish)
            };
            Edit::AddBeacon(
                editor.track.as_deref().and_then(across).context("There is no road there")?,
            )
        }
    })
}
