//! Drives a car with the arrow keys. The argument is a copy of POD; without one, the content is built in.

use bevy::prelude::*;
use podium_assets::{Catalog, Mounts};
use podium_vehicle::{Controls, Motion, Vehicle};
use podium_view::{CameraRig, CarRoot, PodiumPlugins, TrackRoot};

fn main() -> AppExit {
    App::new()
        .add_plugins((podium_assets::source_plugin, DefaultPlugins, PodiumPlugins))
        .add_systems(Startup, start)
        .add_systems(Update, drive)
        .run()
}

fn start(server: Res<AssetServer>, mounts: Res<Mounts>, mut commands: Commands) -> Result {
    let catalog = match std::env::args_os().nth(1) {
        Some(folder) => Catalog::open(folder.as_ref())?,
        None => Catalog::built_in(),
    };
    commands.spawn(TrackRoot(server.load(mounts.path(&catalog.tracks[0].location))));
    let car = commands.spawn(CarRoot(server.load(mounts.path(&catalog.cars[0].location)))).id();
    commands.spawn(CameraRig::following(car));
    Ok(())
}

fn drive(keys: Res<ButtonInput<KeyCode>>, car: Single<(&mut Controls, &Vehicle, &Motion)>) {
    let (mut controls, vehicle, motion) = car.into_inner();
    let held = |key| f32::from(keys.pressed(key));
    controls.press_pedals(held(KeyCode::ArrowUp), held(KeyCode::ArrowDown), vehicle, motion);
    controls.steer = held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft);
    controls.steer_by_key = true;
    controls.respawn |= keys.just_pressed(KeyCode::KeyR);
}
