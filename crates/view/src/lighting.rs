//! Cars and props are lit by the light where they are.

use bevy::mesh::MeshTag;
use bevy::prelude::*;
use podium_assets::light_tag;
use podium_race::Surroundings;

use crate::roots::{Dressed, Scenery, TrackRoot};
use crate::stage::Stage;

/// The share of the daylight that is left out of the sun.
const SHADE: f32 = 0.35;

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
        (With<Dressed>, Without<TrackRoot>, Or<(Changed<Transform>, Added<Dressed>)>),
    >,
    children: Query<&Children>,
    mut tags: Query<&mut MeshTag>,
    mut commands: Commands,
) {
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
        let tag = light_tag(daylight, scenery.environment.lamplight(point));
        let mut tags = tags.iter_many_mut(children.iter_descendants(entity));
        while let Some(mut old) = tags.fetch_next() {
            old.set_if_neq(tag.clone());
        }
    }
}
