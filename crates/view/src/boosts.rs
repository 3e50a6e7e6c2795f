//! A boost strip pulses, whatever picture its faces have.

use bevy::prelude::*;
use podium_model::polygon::Polygon;
use podium_model::track::Track;
use podium_race::Race;

use crate::roots::Scenery;
use crate::sprites::{Blend, Sprites};
use crate::stage::Stage;

/// Linear.
const COLOUR: Vec3 = Vec3::new(0.02, 0.22, 0.34);
const MAX_FACES: usize = 4000;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, draw.in_set(Stage::Marks).run_if(resource_exists::<Scenery>));
}

/// Just over their faces.
fn strips(track: &Track) -> Vec<[Vec3; 4]> {
    let world = &track.file.world;
    let faces = world
        .sectors
        .iter()
        .flat_map(|own| Polygon::all(&own.object, world.textures.block.pages.len()));
    let is_boost =
        |face: &Polygon| track.supplement.surface(face.face.surface()).is_some_and(|own| own.boost);
    let lifted = |face: Polygon| {
        [0, 1, 2, face.corners() - 1]
            .map(|corner| face.position(corner) + face.normal(corner) * 0.05)
    };
    faces
        .filter(|face| track.ground.has_boost() && is_boost(face))
        .take(MAX_FACES)
        .map(lifted)
        .collect()
}

fn draw(
    (race, scenery): (Res<Race>, Res<Scenery>),
    mut cameras: Query<&mut Sprites>,
    mut faces: Local<Vec<[Vec3; 4]>>,
) {
    if scenery.is_changed() {
        *faces = strips(&race.track);
    }
    let glow = Blend::Glow(COLOUR * (1.0 + 0.5 * ops::sin(6.0 * race.time() as f32)));
    for mut sprites in &mut cameras {
        faces.iter().for_each(|&corners| sprites.flat(corners, glow));
    }
}
