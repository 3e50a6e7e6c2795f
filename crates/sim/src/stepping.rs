//! Runs the race's step at its fixed rate.

use bevy::prelude::*;
use podium_race::Race;
use podium_vehicle::{RaceStep, STEP_RATE};

/// Sets Bevy's fixed time to the race's rate, and takes a step of any race in each `FixedUpdate`.
pub struct StepPlugin;

impl Plugin for StepPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(Time::<Fixed>::from_hz(STEP_RATE))
            .add_systems(FixedUpdate, step.run_if(resource_exists::<Race>));
    }
}

fn step(world: &mut World) {
    world.run_schedule(RaceStep);
}
