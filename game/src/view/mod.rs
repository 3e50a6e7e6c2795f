//! What the window shows of the race. Nothing here changes it.

mod camera;
mod cars;
mod effects;
mod overlays;
mod scenery;
mod screenshot;
mod showroom;
mod sky;
mod sprites;

use bevy::prelude::*;
use podium_vehicle::Motion;

pub use camera::{Rig, View};
pub use overlays::Overlay;
pub use screenshot::Screenshooter;
pub use showroom::Showroom;

use crate::session::Frame;

/// The parts of [`Frame::Show`], in order.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
enum Stage {
    Spawn,
    Camera,
    Place,
    /// Sprites are blended in the order in which they are drawn: these lie on the road,
    Marks,
    /// these are in the air,
    Air,
    /// and these are on the lens.
    Lens,
}

pub(crate) fn plugin(app: &mut App) {
    app.configure_sets(
        Update,
        (Stage::Spawn, Stage::Camera, Stage::Place, Stage::Marks, Stage::Air, Stage::Lens)
            .chain()
            .in_set(Frame::Show),
    )
    .add_plugins((
        camera::plugin,
        cars::plugin,
        effects::plugin,
        overlays::plugin,
        scenery::plugin,
        showroom::plugin,
        sky::plugin,
        sprites::plugin,
    ));
}

/// Where a body is between the last two steps. Frames do not fall on steps, and it would judder otherwise.
pub(crate) fn interpolate(motion: &Motion, time: &Time<Fixed>) -> Transform {
    let share = time.overstep_fraction();
    Transform::from_translation(motion.before.position.lerp(motion.position, share))
        .with_rotation(motion.before.rotation.slerp(motion.rotation, share))
}
