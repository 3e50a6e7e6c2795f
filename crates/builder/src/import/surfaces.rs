//! The pits, boost strips and grips that a model names, on a material or on an object.

use std::collections::HashSet;

use glam::Vec3;
use podium_formats::mesh::Face;
use podium_model::track::{Ground, STEEP_ROAD, Surface};

use super::ImportError;
use super::scene::{Material, Object, Scene, Triangle};
use crate::names::{self, Words};

/// Half the length and half the width of the pit round an empty object, in track units.
const EMPTY_PIT: [f32; 2] = [70.0, 9.0];
/// A marker may be this far over or under the road.
const MARKER_REACH: f32 = 30.0;

fn surface_number(material: &Material) -> u8 {
    (material.flags >> Face::SURFACE_SHIFT) as u8
}

fn is_level(corners: &[Vec3; 3]) -> bool {
    (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero().y.abs()
        > STEEP_ROAD
}

fn placed(object: &Object, triangle: &Triangle) -> [Vec3; 3] {
    triangle.corners.map(|corner| object.world.transform_point3(corner.position))
}

/// Those outside the race data, whose own pits are read with it.
fn objects(scene: &Scene) -> impl Iterator<Item = usize> {
    let is_data = |outer: usize| Words::of(&scene.objects[outer].name).are(names::RACE_DATA);
    (0..scene.objects.len()).filter(move |&number| !scene.lineage(number).any(is_data))
}

/// Gives the materials what their names ask for, and named objects materials of their own.
pub(super) fn apply_names(scene: &mut Scene) -> Result<(), ImportError> {
    let mut taken = HashSet::from_iter(scene.materials.iter().map(surface_number));
    for number in 0..scene.materials.len() {
        let name = scene.materials[number].name.clone();
        apply(scene, number, &name, &mut taken)
            .map_err(|problem| ImportError::of_model(format!("material {name:?}: {problem}")))?;
    }
    for number in Vec::from_iter(objects(scene)) {
        let (object, name) = (&scene.objects[number], scene.objects[number].name.clone());
        let asks = names::is_named(&name, "pit")
            || names::own_surface(&name, Surface::default()) != Ok(None);
        if !asks || object.mesh.is_none() {
            continue;
        }
        let mut triangles = scene.triangles(object).to_vec();
        // A bare box round the place is no obstacle.
        let is_box = triangles.len() == 12
            && names::is_named(&name, "pit")
            && triangles.iter().filter(|own| is_level(&placed(object, own))).count() == 4
            && triangles.iter().all(|own| scene.materials[own.material].texture.is_none());
        let mut copies = std::collections::BTreeMap::new();
        for triangle in &mut triangles {
            triangle.material = *copies.entry(triangle.material).or_insert_with(|| {
                let own = &scene.materials[triangle.material];
                scene.materials.push(Material {
                    is_marker: own.is_marker || is_box,
                    is_default: false,
                    ..own.clone()
                });
                scene.materials.len() - 1
            });
        }
        for copy in copies.into_values() {
            apply(scene, copy, &name, &mut taken)
                .map_err(|problem| scene.fault(&scene.objects[number], problem))?;
        }
        scene.objects[number].mesh = Some(scene.meshes.len());
        scene.meshes.push(triangles);
    }
    Ok(())
}

fn apply(
    scene: &mut Scene,
    material: usize,
    name: &str,
    taken: &mut HashSet<u8>,
) -> Result<(), String> {
    let material = &mut scene.materials[material];
    let present = surface_number(material);
    let usual = scene.supplement.surface(present).unwrap_or(Surface::usual(present));
    material.is_pit |= names::is_named(name, "pit");
    material.is_always_road |= material.is_pit;
    if let Some(surface) = names::own_surface(name, usual)? {
        let number = scene.supplement.number_for(surface, |number| taken.contains(&number));
        let number = number.ok_or("the model has too many different grips")?;
        taken.insert(number);
        material.flags = material.flags & !(0xFF << Face::SURFACE_SHIFT)
            | u32::from(number) << Face::SURFACE_SHIFT;
        material.is_always_road = true;
    }
    Ok(())
}

/// The floor of the pits, in a scene that has been scaled.
pub(super) fn pit_triangles(scene: &Scene, ground: &Ground) -> Vec<[Vec3; 3]> {
    let on_road = |point: Vec3| {
        let road = ground
            .floor_at(point, 2.0, MARKER_REACH)
            .or_else(|| ground.floor_at(point, MARKER_REACH, 0.0));
        road.map_or(point, |road| road.point)
    };
    let mut all = Vec::new();
    for object in objects(scene).map(|number| &scene.objects[number]) {
        if object.mesh.is_none()
            && object.children.is_empty()
            && names::is_named(&object.name, "pit")
        {
            let pose = super::race_data::pose(object);
            let [a, b, c, d] =
                [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)].map(|(x, z)| {
                    on_road(
                        pose.position
                            + pose.rotation * Vec3::new(x * EMPTY_PIT[0], 0.0, z * EMPTY_PIT[1]),
                    )
                });
            all.extend([[a, b, c], [a, c, d]]);
        }
        for triangle in scene.triangles(object) {
            let (material, corners) =
                (&scene.materials[triangle.material], placed(object, triangle));
            if material.is_pit && is_level(&corners) {
                all.push(if material.is_marker { corners.map(on_road) } else { corners });
            }
        }
    }
    all
}
