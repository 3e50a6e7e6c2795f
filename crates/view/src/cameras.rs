//! Sets up the cameras that have a rig, and moves them.

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::cluster::ClusterConfig;
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::render::view::NoIndirectDrawing;
use podium_race::{Progress, Race};
use podium_vehicle::{Motion, Vehicle};

use crate::mirrors::MirrorCamera;
use crate::rig::{CameraRig, Subject};
use crate::roots::Scenery;
use crate::scenery::Quality;
use crate::stage::Stage;

/// Behind all scenery and the sun.
pub(crate) const FAR: f32 = 20_000.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (set_up.in_set(Stage::Spawn), aim.in_set(Stage::Camera).run_if(resource_exists::<Scenery>)),
    );
}

/// POD's colours are shown as they are, and there are no lights of Bevy's to sort.
fn set_up(
    cameras: Query<Entity, Or<(Added<CameraRig>, Added<MirrorCamera>)>>,
    adapter: Option<Res<RenderAdapterInfo>>,
    quality: Res<Quality>,
    mut commands: Commands,
) {
    for camera in &cameras {
        let lean =
            (Tonemapping::None, DebandDither::Disabled, ClusterConfig::Single, NoIndirectDrawing);
        commands.entity(camera).insert(lean).insert(quality.samples(adapter.as_deref()));
    }
}

fn aim(
    race: Res<Race>,
    scenery: Res<Scenery>,
    time: Res<Time>,
    fixed: Res<Time<Fixed>>,
    real: Res<Time<Real>>,
    cars: Query<(&Motion, &Progress, &Vehicle)>,
    mut cameras: Query<(&mut CameraRig, &mut Transform, &mut Projection)>,
) {
    for (mut rig, mut transform, mut projection) in &mut cameras {
        let Ok((motion, progress, vehicle)) = cars.get(rig.car) else { continue };
        let pose = motion.between_steps(fixed.overstep_fraction());
        let subject = Subject {
            pose,
            motion,
            vehicle,
            progress,
            race: &race,
            environment: &scenery.environment,
        };
        let (eye, degrees) = rig.aim(&subject, *transform, time.delta_secs(), real.delta_secs());
        *transform = eye;
        if let Projection::Perspective(lens) = &mut *projection {
            lens.fov = degrees.to_radians();
            lens.far = FAR;
        }
    }
}
