//! What can be done to the selection.

use bevy::math::{Affine3A, Vec3};
use bevy_egui::egui::{DragValue, Key, Ui};
use podium_builder::editing::{Edit, FaceNumber, TrackItem, TrailSpeed};
use podium_formats::mesh::Face;
use podium_formats::track::TrackFile;
use podium_model::axes;
use podium_model::track::{NAMED_SURFACES, Supplement, Surface};

use super::committed;
use crate::common::shortcuts::is_struck;
use crate::common::text::plain;
use crate::editor::camera;
use crate::editor::state::{Editor, Tool};
use crate::ui::theme::WHITE;

const KINDS: [(&str, u32); 4] =
    [("road", Face::ROAD), ("wall", Face::WALL), ("both", Edit::KIND), ("scenery", 0)];
/// What a file can hold, with room to spare.
const MAX_COORDINATE: f32 = 32_000.0;
const USUAL_KMH: u16 = 200;

fn name_of(thing: &TrackItem, file: &TrackFile) -> String {
    match thing {
        TrackItem::Prop(number) => {
            let prop = file.world.props.placed.iter().flat_map(|list| list.iter()).nth(*number);
            prop.and_then(|prop| file.world.props.types.get(prop.kind as usize))
                .map_or("Prop".into(), |kind| plain(&kind.file_name))
        }
        TrackItem::Beacon(_, number) => format!("Beacon {}", number + 1),
        TrackItem::Slot(_, number) => format!("Grid slot {}", number + 1),
        TrackItem::Faces(faces) => format!("Faces: {}", faces.len()),
        TrackItem::Group(all) => format!("Objects: {}", all.len()),
        _ => "A point".into(),
    }
}

pub(super) fn draw(ui: &mut Ui, editor: &mut Editor, file: &TrackFile) -> Option<Edit> {
    let Some((thing, place)) =
        editor.selection.clone().and_then(|own| own.place(file).map(|place| (own, place)))
    else {
        ui.label(match editor.tool {
            Tool::Vertices => "Click a face, near the corner that you want.",
            Tool::Trails => "Click a point of a trail.",
            Tool::Faces => "Click a face, or drag a box round some. Shift adds more.",
            _ => "Click the dot of a prop, a beacon or a grid slot, or drag a box round some.",
        });
        return None;
    };
    ui.colored_label(WHITE, name_of(&thing, file));
    if let Some(eye) = editor.eye.as_mut().filter(|_| is_struck(ui, Key::F)) {
        camera::look_at(eye, place);
    }
    let moved = coordinates(ui, place)
        .map(|by| Edit::Move(thing.clone(), Affine3A::from_translation(by), editor.reach()));
    let changed = match &thing {
        TrackItem::Faces(numbers) => faces(ui, file, numbers),
        TrackItem::TrailPoint(..) => speed(ui, file, &thing),
        _ => None,
    };
    let is_deleted = !matches!(thing, TrackItem::Vertex(_) | TrackItem::TrailPoint(..))
        && (ui.button("Delete").clicked() || is_struck(ui, Key::Delete));
    moved.or(changed).or(is_deleted.then_some(Edit::Delete(thing)))
}

/// In Blender's axes. Returns the move that was typed.
fn coordinates(ui: &mut Ui, place: Vec3) -> Option<Vec3> {
    let fields = |ui: &mut Ui, typed: &mut [f32; 3]| {
        for (value, label) in typed.iter_mut().zip(["x ", "y ", "z "]) {
            ui.add(
                DragValue::new(value)
                    .range(-MAX_COORDINATE..=MAX_COORDINATE)
                    .max_decimals(2)
                    .prefix(label),
            );
        }
    };
    let typed =
        ui.horizontal(|ui| committed(ui, "place", axes::to_file(place).into(), fields)).inner;
    typed.map(|own| axes::from_file(own.into()) - place).filter(|by| by.length() > 0.006)
}

/// It shows the first one's kind and surface, and sets those of all.
fn faces(ui: &mut Ui, file: &TrackFile, numbers: &[FaceNumber]) -> Option<Edit> {
    let &(sector, face) = numbers.first()?;
    let (face, mut edit) = (file.world.sectors.get(sector)?.object.faces.get(face)?, None);
    let own = Supplement::of(file).ok().and_then(|all| all.surface(face.surface()));
    let surface = own.unwrap_or(Surface::usual(face.surface()));
    ui.horizontal(|ui| {
        ui.label("Kind");
        for (name, flags) in KINDS {
            if ui.selectable_label(face.flags & Edit::KIND == flags, name).clicked() {
                edit = Some(Edit::SetFlags(numbers.into(), Edit::KIND, flags));
            }
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.label("Surface");
        for (name, number) in NAMED_SURFACES {
            let help = format!("{:.0}% of the grip", 100.0 * Surface::usual(number).grip);
            if ui.selectable_label(face.surface() == number, name).on_hover_text(help).clicked() {
                edit = Some(Edit::SetFlags(
                    numbers.into(),
                    Edit::SURFACE,
                    u32::from(number) << Face::SURFACE_SHIFT,
                ));
            }
        }
        if ui.selectable_label(surface.boost, "boost").on_hover_text("It pushes a car on").clicked()
        {
            edit = Some(Edit::SetSurface(numbers.into(), Surface::BOOST));
        }
    });
    ui.horizontal(|ui| {
        let percents = 100.0 * Surface::GRIPS.start()..=100.0 * Surface::GRIPS.end();
        let field = |ui: &mut Ui, own: &mut f32| {
            ui.add(DragValue::new(own).range(percents).max_decimals(0).prefix("grip ").suffix("%"));
        };
        if let Some(percent) = committed(ui, "grip", (100.0 * surface.grip).round(), field) {
            edit = Some(Edit::SetSurface(
                numbers.into(),
                Surface { grip: percent.round() / 100.0, ..surface },
            ));
        }
        let field = |ui: &mut Ui, own: &mut u8| {
            ui.add(DragValue::new(own).speed(0.0).prefix("number "))
                .on_hover_text("As POD's file has it");
        };
        if let Some(number) = committed(ui, "surface", face.surface(), field) {
            edit = Some(Edit::SetFlags(
                numbers.into(),
                Edit::SURFACE,
                u32::from(number) << Face::SURFACE_SHIFT,
            ));
        }
        if ui.button("Make a pit").on_hover_text("A slow car is repaired on these faces").clicked()
        {
            edit = Some(Edit::AddPit(numbers.into()));
        }
    });
    edit
}

fn speed(ui: &mut Ui, file: &TrackFile, point: &TrackItem) -> Option<Edit> {
    let fields = |ui: &mut Ui, speed: &mut TrailSpeed| {
        let kinds = [
            ("any speed", TrailSpeed::Free),
            ("at most", TrailSpeed::AtMost(USUAL_KMH)),
            ("at least", TrailSpeed::AtLeast(USUAL_KMH)),
        ];
        for (label, kind) in kinds {
            let is_chosen = std::mem::discriminant(speed) == std::mem::discriminant(&kind);
            if ui.selectable_label(is_chosen, label).clicked() && !is_chosen {
                *speed = kind;
            }
        }
        if let TrailSpeed::AtMost(kmh) | TrailSpeed::AtLeast(kmh) = speed {
            ui.add(
                DragValue::new(kmh).range(30..=400).clamp_existing_to_range(false).suffix(" km/h"),
            );
        }
    };
    let present = TrailSpeed::at(file, point)?;
    ui.label("In this section, opponents drive at");
    let speed = ui.horizontal_wrapped(|ui| committed(ui, "speed", present, fields)).inner;
    speed.map(|speed| Edit::SetSpeed(point.clone(), speed))
}
