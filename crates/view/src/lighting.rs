//! Cars and props are lit by the light where they are.

use bevy::mesh::MeshTag;
use bevy::prelude::*;
use podium_assets::{CarAsset, light_tag};
use podium_race::Surroundings;

use crate::roots::{CarRoot, HasLooks, Scenery, TrackRoot};
use crate::stage::Stage;

/// The share of the daylight that is left out of the sun.
const SHADE: f32 = 0.35;
/// Against a track's lamp of the same intensity.
const HEADLIGHT: f32 = 0.6;

/// The share of the daylight that reaches it.
#[derive(Component)]
struct Daylight(f32);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, light.in_set(Stage::Place).run_if(resource_exists::<Scenery>));
}

fn light(
    scenery: Res<Scenery>,
    time: Res<Time<Real>>,
    mut lit: Query<
        (Entity, &Transform, Option<&Surroundings>, Option<&mut Daylight>),
        (With<HasLooks>, Without<TrackRoot>, Or<(Changed<Transform>, Added<HasLooks>)>),
    >,
    cars: Query<(Entity, &CarRoot, &Transform)>,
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
        let mut tags = tags.iter_many_mut(children.iter_descendants(entity));
        while let Some(mut old) = tags.fetch_next() {
            old.set_if_neq(tag.clone());
        }
    }
}
