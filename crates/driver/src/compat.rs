//! Released items that are no longer needed.

use bevy::prelude::World;
use podium_race::Race;

use crate::survey::Surveys;

/// Readies the present race's paths.
#[deprecated = "the plugin does this by itself"]
pub fn prepare(world: &mut World) {
    let race = world.resource::<Race>();
    world.insert_resource(Surveys::new(race.course().paths(race.rules.difficulty).ok()));
}
