//! Cars and props are lit by the light where they are, and the road by the headlights.

use bevy::mesh::MeshTag;
use bevy::prelude::*;
use podium_assets::{CarAsset, FrameLight, light_tag, repainted};
use podium_race::{Racer, Surroundings};
use podium_vehicle::Vehicle;

use crate::rig::CameraRig;
use crate::roots::{CarRoot, HasLooks, Scenery, TrackRoot};
use crate::scenery::Quality;
use crate::stage::Stage;

/// The share of the daylight that is left out of the sun.
const SHADE: f32 = 0.35;
/// Against a track's lamp of the same intensity.
const HEADLIGHT: f32 = 0.6;

/// The share of the daylight that reaches it.
#[derive(Component)]
struct Daylight(f32);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (light.run_if(resource_exists::<Scenery>), aim_headlights).in_set(Stage::Place),
    );
}

/// Only those that are nearest to a camera light the road.
fn aim_headlights(
    quality: Res<Quality>,
    cars: Query<(&Transform, &Vehicle), With<CarRoot>>,
    cameras: Query<&Transform, With<CameraRig>>,
    mut light: ResMut<FrameLight>,
) {
    let distance = |car: &Transform| {
        let eyes = cameras.iter().map(|eye| eye.translation.distance(car.translation) as u32);
        eyes.min().unwrap_or(u32::MAX)
    };
    let is_seen = |car| quality.has_extras() && distance(car) < FrameLight::HEADLIGHTS_SEEN;
    let mut cars = Vec::from_iter(cars.iter().filter(|own| is_seen(own.0)));
    cars.sort_by_cached_key(|own| distance(own.0));
    cars.truncate(light.headlights.len());
    light.headlight_count = cars.len() as u32;
    for (lamp, (car, vehicle)) in cars.into_iter().enumerate() {
        let hull = vehicle.spec.hull;
        light.headlights[lamp] = (*car * (hull.centre + Vec3::X * hull.half_extents.x)).extend(1.0);
        light.beams[lamp] = (car.rotation * Vec3::X).extend(0.0);
    }
}

fn light(
    scenery: Res<Scenery>,
    time: Res<Time<Real>>,
    mut lit: Query<
        (Entity, &Transform, Option<&Surroundings>, Option<&mut Daylight>),
        (With<HasLooks>, Without<TrackRoot>, Or<(Changed<Transform>, Added<HasLooks>)>),
    >,
    cars: Query<(Entity, &CarRoot, &Transform)>,
    racers: Query<(&CarRoot, &Racer)>,
    assets: Res<Assets<CarAsset>>,
    children: Query<&Children>,
    mut tags: Query<&mut MeshTag>,
    mut commands: Commands,
) {
    let headlight = |(car, root, place): (Entity, &CarRoot, &Transform)| {
        Some((car, assets.get(&root.0)?.car.headlight().moved(place.compute_affine())))
    };
    let headlights: Vec<_> = cars.iter().filter_map(headlight).collect();
    for (entity, transform, surroundings, before) in &mut lit {
        let point = *transform * (Vec3::Y * 1.5);
        let in_tunnel = surroundings.is_some_and(|around| around.in_tunnel);
        let mut daylight =
            if in_tunnel { 0.0 } else { SHADE.max(scenery.environment.sun_reaches(point).into()) };
        match before {
            Some(mut before) if time.delta_secs() > 0.0 => {
                daylight = before.0.lerp(daylight, (9.0 * time.delta_secs()).min(1.0));
                before.0 = daylight;
            }
            _ => {
                commands.entity(entity).try_insert(Daylight(daylight));
            }
        }
        let others = headlights.iter().filter(|(car, _)| *car != entity);
        // Daylight drowns a headlight.
        let beams = others.map(|(_, lamp)| lamp.light_at(point)).sum::<f32>()
            * HEADLIGHT
            * (1.0 - daylight);
        let tag = light_tag(daylight, (scenery.environment.lamplight(point) + beams).min(1.0));
        let earlier_twins = racers.get(entity).map_or(0, |(root, racer)| {
            racers
                .iter()
                .filter(|other| other.0.0 == root.0 && other.1.number < racer.number)
                .count()
        });
        let tag = repainted(tag, earlier_twins);
        let mut tags = tags.iter_many_mut(children.iter_descendants(entity));
        while let Some(mut old) = tags.fetch_next() {
            old.set_if_neq(tag.clone());
        }
    }
}
