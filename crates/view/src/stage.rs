use bevy::prelude::*;

/// The parts of showing a race, which run in this order in `Update`. None of them changes the race.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Tracks and cars whose files have loaded are set up.
    Spawn,
    /// The cameras move.
    Camera,
    /// Whatever depends on them is placed.
    Place,
    /// Sprites are blended in the order in which they are drawn: these lie on the road,
    Marks,
    /// these are in the air,
    Air,
    /// and these are on the lens.
    Lens,
}

pub(crate) fn plugin(app: &mut App) {
    let stages = (Stage::Spawn, Stage::Camera, Stage::Place, Stage::Marks, Stage::Air, Stage::Lens);
    app.configure_sets(Update, stages.chain());
}
