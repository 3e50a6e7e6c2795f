//! One car: suspension, tyres, engine, gearbox, brakes, steering and damage.
//!
//! [`Vehicle::step`] holds the formulas and needs no `App`. It works out what the road does to the
//! car, and Rapier then moves the body and settles its collisions with walls, props and other cars.
//! Lengths are in track units, so speeds and forces carry the car's step scale.
//!
//! With [`plugin`], a car is an entity. Put one on a track's ground, press its pedal, and run [`RaceStep`]:
//!
//! ```
//! use bevy::prelude::*;
//! use podium_model::{car::Car, track::Track};
//! use podium_vehicle::{Controls, Motion, RaceStep, STEP_RATE, add_car, open_world};
//!
//! fn after_a_second(track: &Track, car: &Car) -> Option<Motion> {
//!     let mut app = App::new();
//!     let world = app.add_plugins(podium_vehicle::plugin).world_mut();
//!     open_world(world, &track.ground);
//!     let entity = world.spawn_empty().id();
//!     add_car(world, entity, car.spec(&car.setup), track.forward().grid[0]);
//!     world.get_mut::<Controls>(entity)?.throttle = 1.0;
//!     for _ in 0..STEP_RATE as u32 {
//!         world.run_schedule(RaceStep);
//!     }
//!     world.get::<Motion>(entity).copied()
//! }
//! ```

mod body;
mod boost;
mod chassis;
mod clearance;
mod collisions;
mod controls;
mod damage;
mod engine;
mod holding;
mod impacts;
mod motion;
mod pedals;
mod rubbing;
mod shedding;
mod snapshot;
mod steering;
mod step;
mod transforms;
mod tuning;
mod underside;
mod vehicle;
mod wheel;
mod world;

pub use body::{add_car, add_loose_box, add_standing_box, place, remove_body};
pub use boost::boost_reach;
pub use controls::Controls;
pub use damage::Damage;
pub use engine::Engine;
pub use holding::{clinging_speed, gravity};
pub use impacts::Impacts;
pub use motion::Motion;
pub use snapshot::{RaceState, Restore, Snapshot};
pub use step::{RaceStep, STEP, STEP_RATE, StepPhase};
pub use vehicle::Vehicle;
pub use wheel::Wheel;
pub use world::{Road, open_world};

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;

/// It rises with every change to how a car drives, so that old records are not held against new laps.
pub const PHYSICS_VERSION: u32 = 1;

/// Moves cars and props in [`RaceStep`], and keeps their transforms up to date in each frame.
pub fn plugin(app: &mut App) {
    let moving = (
        transforms::take_moves,
        body::place_props,
        body::drive_cars,
        clearance::switch_walls,
        world::step,
        collisions::record,
        shedding::shed_props,
        body::read_back,
        rubbing::drag,
    );
    let showing =
        (transforms::take_moves, transforms::show).chain().run_if(resource_exists::<Time<Fixed>>);
    app.save_with(world::save)
        .save_component::<Vehicle>()
        .save_component::<Motion>()
        .save_component::<Controls>()
        .save_component::<Damage>()
        .save_component::<Impacts>()
        .save_component::<clearance::Clearance>()
        .save_component::<rubbing::Rubbing>();
    app.add_plugins(world::plugin)
        .configure_sets(RaceStep, (StepPhase::Decide, StepPhase::Move, StepPhase::Judge).chain())
        .add_systems(RaceStep, moving.chain().in_set(StepPhase::Move))
        .add_systems(RunFixedMainLoop, showing.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop))
        .edit_schedule(RaceStep, |schedule| {
            // The systems are too small to pay for being spread over threads.
            schedule.set_executor(SingleThreadedExecutor::new());
        });
}
