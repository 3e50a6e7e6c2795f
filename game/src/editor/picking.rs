//! What a click on the track does.

use anyhow::{Context, Result};
use bevy::prelude::*;
use bevy_egui::egui::{Pos2, Rect};
use podium_builder::editing::{self, Edit, FaceNumber, NewBeacon, TrackItem, trail_points};
use podium_model::track::{Obstacles, Pose};

use super::camera::Lens;
use super::document::Document;
use super::state::{Addition, Editor, Tool};

/// A click this near to a mark picks it, in points.
const NEARNESS: f32 = 18.0;
/// A new corner goes to no vertex that is further off, in track units.
const NEAR_VERTEX: f32 = 10.0;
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
    if let Some(Addition::Face(corners)) = editor.adding.clone() {
        return add_corner(editor, document, lens, pointer, corners);
    } else if let Some(addition) = editor.adding.clone() {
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
        Tool::Track => None,
    };
    Ok(())
}

/// Selects what lies in a box on the screen. Of faces, those that can be seen.
pub(super) fn select_box(
    editor: &mut Editor,
    document: &Document,
    lens: &Lens,
    area: Rect,
    extends: bool,
) {
    let (file, eye) = (document.file(), lens.eye.translation);
    let is_inside = |place: Vec3| {
        place.distance(eye) < SIGHT && lens.project(place).is_some_and(|at| area.contains(at))
    };
    let before = editor.selection.take().filter(|_| extends);
    if editor.tool == Tool::Objects {
        let was_chosen = |own: &TrackItem| before.as_ref().is_some_and(|before| before.holds(own));
        let mut all = TrackItem::objects(file, editor.reverse);
        all.retain(|own| own.place(file).is_some_and(is_inside) || was_chosen(own));
        editor.selection = if all.len() > 1 { Some(TrackItem::Group(all)) } else { all.pop() };
    } else if let Some(obstacles) = Obstacles::of_world(&file.world) {
        let is_in_view = |centre: Vec3| {
            let (way, distance) = (centre - eye).normalize_and_length();
            obstacles.cast(eye, way, distance - 0.3).is_none()
        };
        let mut faces = if let Some(TrackItem::Faces(faces)) = before { faces } else { Vec::new() };
        let chosen = editing::face_centres(file).filter(|&(_, centre, normal, is_drawn)| {
            let is_offered =
                if is_drawn { normal.dot(eye - centre) > 0.0 } else { editor.picks_hidden };
            is_offered && is_inside(centre) && is_in_view(centre)
        });
        faces.extend(chosen.map(|own| own.0));
        faces.sort_unstable();
        faces.dedup();
        editor.selection = (!faces.is_empty()).then_some(TrackItem::Faces(faces));
    }
}

/// A click near a vertex takes that.
fn add_corner(
    editor: &mut Editor,
    document: &mut Document,
    lens: &Lens,
    pointer: Pos2,
    mut corners: Vec<(FaceNumber, Vec3)>,
) -> Result<()> {
    let (file, eye, ray) = (document.file(), lens.eye.translation, lens.ray(pointer));
    // Past the edge of the track, it goes on at the height of the last corner.
    let in_the_air = corners.last().map(|&(face, last)| (face, (last.y - eye.y) / ray.y));
    let in_the_air = in_the_air
        .filter(|own| (0.0..SIGHT).contains(&own.1))
        .map(|own| (own.0, eye + ray * own.1));
    let (face, point) = editing::face_along(file, eye, ray, editor.picks_hidden)
        .or(in_the_air)
        .context("Click on a face")?;
    let vertices = editing::outlines_near(file, point, NEAR_VERTEX).into_iter().flatten();
    corners.push((
        face,
        nearest(
            lens,
            pointer,
            vertices.filter(|own| own.distance(point) < NEAR_VERTEX).map(|own| (own, own)),
        )
        .unwrap_or(point),
    ));
    if corners.len() == 4 {
        return add_face(editor, document, &corners);
    }
    editor.adding = Some(Addition::Face(corners));
    Ok(())
}

/// Its front is the side that the camera sees.
pub(super) fn add_face(
    editor: &mut Editor,
    document: &mut Document,
    clicks: &[(FaceNumber, Vec3)],
) -> Result<()> {
    let (faces, mut corners): (Vec<_>, Vec<_>) = clicks.iter().copied().unzip();
    let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
    if editor.eye.is_some_and(|eye| normal.dot(eye.translation - corners[0]) < 0.0) {
        corners.reverse();
    }
    editor.adding = None;
    editor.edit(document, Edit::AddFace(faces[..1].into(), corners))
}

fn adding(editor: &Editor, addition: Addition, pose: Pose) -> Result<Edit> {
    Ok(match addition {
        Addition::Prop(kind) => Edit::AddProp(kind, pose),
        Addition::Slot => Edit::AddSlot(editor.reverse, pose),
        Addition::Split | Addition::Finish | Addition::Face(_) => {
            let across = |track| {
                NewBeacon::across(track, editor.reverse, pose, addition == Addition::Finish)
            };
            Edit::AddBeacon(
                editor.track.as_deref().and_then(across).context("There is no road there")?,
            )
        }
    })
}
