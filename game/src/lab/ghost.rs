//! The ghost that the lab sets to be driven against.

use bevy::prelude::*;
use podium_race::{InRace, Laps, Race};
use podium_sim::Ghost;
use podium_vehicle::STEP;
use podium_view::GhostCar;

use super::state::Lab;
use crate::session::{Frame, GhostName, LabCar};

/// Linear.
const COLOUR: Vec3 = Vec3::new(1.0, 0.5, 0.05);

/// What a ghost's times count from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Clock {
    Race,
    Lap,
}

#[derive(Component)]
struct LabGhost(Ghost, Clock);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, place.in_set(Frame::Show));
}

/// It takes the place of any other that the lab has set.
pub(super) fn set(world: &mut World, name: &str, ghost: Ghost, clock: Clock) {
    for earlier in Vec::from_iter(world.query_filtered::<Entity, With<LabGhost>>().iter(world)) {
        world.despawn(earlier);
    }
    if let Some(look) =
        world.resource::<Lab>().bench.as_ref().map(|bench| GhostCar::new(&bench.car, COLOUR))
    {
        world.spawn((
            Name::new("Ghost"),
            GhostName(name.into()),
            LabGhost(ghost, clock),
            look,
            Visibility::Hidden,
            InRace,
        ));
    }
}

fn place(
    (race, time): (Res<Race>, Res<Time<Fixed>>),
    laps: Single<&Laps, With<LabCar>>,
    mut ghosts: Query<(&LabGhost, &mut Transform, &mut Visibility)>,
) {
    for (LabGhost(ghost, clock), mut transform, mut visibility) in &mut ghosts {
        let start = if *clock == Clock::Lap { laps.started } else { 0.0 };
        let pose =
            ghost.pose_at((race.time() - start) as f32 + time.overstep().as_secs_f32() - STEP);
        *visibility = if pose.is_some() { Visibility::Inherited } else { Visibility::Hidden };
        *transform = pose.unwrap_or_default();
    }
}
