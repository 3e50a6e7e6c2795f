//! Tracks and cars as glTF models.

mod document;
mod machines;
mod race_data;

use glam::{Affine3A, Vec3};
use podium_formats::Fx;
use podium_model::axes;
use podium_model::car::{CORNERS, Car};
use podium_model::track::Track;

use crate::{names, pages};
use document::Document;
pub(crate) use document::GAMMA;
pub use document::{ExportError, Exported};
pub(crate) use race_data::{TEXT_INSTANCE, start};

/// With all that [`import`](crate::import()) needs to make the same race again.
pub fn export_track(track: &Track) -> Result<Exported, ExportError> {
    let (world, mut document) = (&track.file.world, Document::default());
    document.supplement = track.supplement.clone();
    let pages = pages::blocks(world)
        .into_iter()
        .map(|block| document.add_pages(block))
        .collect::<Result<Vec<_>, _>>()?;
    for (number, sector) in world.sectors.iter().enumerate() {
        let name = format!("sector {number}");
        if let Some(mesh) =
            document.add_object(&name, &sector.object, &sector.brightness, &pages[0])
        {
            document.add_node(None, &name, Some(mesh), Affine3A::IDENTITY);
        }
    }
    let mut meshes = vec![None; world.props.types.len()];
    for prop in &track.props {
        let kind = &world.props.types[prop.kind];
        let name = format!("prop {} mass={}", kind.file_name, kind.body.mass);
        let mesh = *meshes[prop.kind].get_or_insert_with(|| {
            document.add_object(&name, &kind.body.object, &[], &pages[1 + prop.kind])
        });
        document.add_node(None, &name, mesh, prop.placement);
    }
    for (number, lamp) in (1..).zip(world.lighting.lights.iter().flat_map(|list| list.iter())) {
        let shape = names::LAMP_SHAPES.get(lamp.kind as usize).unwrap_or(&names::LAMP_SHAPES[1]);
        let [radius, power, angle] = [lamp.radius, lamp.intensity, lamp.angle].map(Fx::to_f32);
        // Blender keeps 63 letters of a name, and takes a `.500` at the end for a count.
        let name = format!(
            "{} {number} radius={radius:.1} power={power:.2} angle={angle:.2} falloff={} {shape}",
            names::LAMP,
            lamp.falloff
        );
        document.add_node(None, &name, None, axes::placement(&lamp.rotation, &lamp.position));
    }
    machines::add(&mut document, &world.animations, &pages[0]);
    race_data::add(&mut document, track, [2, 1].map(|back| pages[pages.len() - back].clone()));
    document.finish()
}

/// Its intact body, its wheels, and the physics that [`import_car`](crate::import_car) gives it again.
pub fn export_car(car: &Car) -> Result<Exported, ExportError> {
    let (stored, spec, mut document) = (&car.file.car, car.spec(&car.setup), Document::default());
    let pages = document.add_pages(&stored.textures)?;
    for piece in &stored.pieces[0] {
        if let Some(mesh) = document.add_object("body", &car.upright(&piece.object), &[], &pages) {
            document.add_node(None, "body", Some(mesh), Affine3A::IDENTITY);
        }
    }
    for ((part, wheel), corner) in stored.wheels.iter().zip(spec.wheels).zip(CORNERS) {
        let hub = wheel.mount + Vec3::Y * (wheel.radius - spec.ride_height());
        if let Some(mesh) = document.add_object(corner, &car.upright(&part.object), &[], &pages) {
            document.add_node(None, "wheel", Some(mesh), Affine3A::from_translation(hub));
        }
    }
    let physics = document.add_node(None, names::PHYSICS, None, Affine3A::IDENTITY);
    for (parameter, value) in car.setup.iter() {
        // The space keeps Blender from taking the decimals for a count.
        document.add_node(
            Some(physics),
            &format!("{}={value} ", parameter.key),
            None,
            Affine3A::IDENTITY,
        );
    }
    document.finish()
}
