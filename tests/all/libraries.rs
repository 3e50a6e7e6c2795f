//! The plugins, as a stranger's program uses them.

use std::time::Duration;

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::time::TimeUpdateStrategy;
use bevy_rapier3d::prelude::*;
use podium_assets::{Label, TrackAsset, load_failure};
use podium_driver::Autopilot;
use podium_model::track::Action;
use podium_race::{Laps, PlacedBeacon, Prop, Race, Tally};
use podium_sim::Sim;
use podium_vehicle::{Controls, Motion, RaceStep};
use podium_view::{CarRoot, PodiumPlugins, TrackRoot};

use crate::support::{DEMO, Sandbox, TRACK, race_on, wait_for};

fn assets_in(folder: &std::path::Path) -> AssetPlugin {
    AssetPlugin { file_path: folder.to_str().unwrap().into(), ..default() }
}

fn run(app: &mut App, seconds: f32) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)));
    for _ in 0..(20.0 * seconds) as usize {
        app.update();
    }
}

/// A track and a car, at the green light, beside bevy_rapier's own plugin.
fn race_beside_rapier() -> (App, Entity) {
    let mut app = App::new();
    let no_gpu = WgpuSettings { backends: None, ..default() }.into();
    let engine = DefaultPlugins
        .set(assets_in(&DEMO.join("DATA/BINARY")))
        .set(RenderPlugin { render_creation: no_gpu, ..default() })
        .disable::<bevy::winit::WinitPlugin>()
        .disable::<bevy::log::LogPlugin>();
    app.add_plugins((engine, RapierPhysicsPlugin::<NoUserData>::default(), PodiumPlugins));
    app.finish();
    app.cleanup();
    let server = app.world().resource::<AssetServer>().clone();
    app.world_mut().spawn(TrackRoot(server.load("CIRCUITS/CINDER.BL4")));
    let car = app.world_mut().spawn(CarRoot(server.load("VOITURES/TALON.BV4"))).id();
    wait_for("the car", || {
        run(&mut app, 0.05);
        app.world().get::<Motion>(car).map(|_| ())
    });
    run(&mut app, 5.6);
    (app, car)
}

fn place(app: &App, entity: Entity) -> Vec3 {
    app.world().get::<Transform>(entity).unwrap().translation
}

/// The height at which a ball that is dropped onto a point turns back.
fn bounce_height(app: &mut App, over: Vec3) -> f32 {
    let parts = (RigidBody::Dynamic, Collider::ball(0.5), Restitution::new(0.9));
    let ball =
        app.world_mut().spawn((parts, Transform::from_translation(over + Vec3::Y * 4.0))).id();
    let heights: Vec<_> =
        (0..24).map(|_| (run(app, 0.05), place(app, ball).y - over.y).1).collect();
    app.world_mut().despawn(ball);
    let turn = heights.windows(2).find(|pair| pair[1] > pair[0] + 0.01);
    turn.unwrap_or_else(|| panic!("it never bounced: {heights:?}"))[0]
}

#[test]
fn a_spawned_car_drives_beside_rapiers_plugin() {
    let (mut app, car) = race_beside_rapier();
    let start = place(&app, car);
    app.world_mut().get_mut::<Controls>(car).unwrap().throttle = 1.0;
    run(&mut app, 3.0);
    assert!(place(&app, car).distance(start) > 60.0);
}

#[test]
fn a_users_ball_bounces_off_a_car_and_off_the_road_once_the_car_is_gone() {
    let (mut app, car) = race_beside_rapier();
    let at = place(&app, car);
    assert!((1.4..2.2).contains(&bounce_height(&mut app, at)));
    app.world_mut().despawn(car);
    assert!((-0.2..0.6).contains(&bounce_height(&mut app, at)));
}

#[test]
fn despawning_the_track_ends_the_race() {
    let (mut app, car) = race_beside_rapier();
    let world = app.world_mut();
    let track = world.query_filtered::<Entity, With<TrackRoot>>().single(world).unwrap();
    world.despawn(track);
    run(&mut app, 0.1);
    let world = app.world_mut();
    assert!(!world.contains_resource::<Race>() && world.get_entity(car).is_err());
    assert_eq!(world.query::<&Collider>().iter(world).count(), 0);
}

#[test]
fn the_plugins_work_in_any_order() {
    let plugins: [fn(&mut App); 3] =
        [podium_vehicle::plugin, podium_race::plugin, podium_driver::plugin];
    let ends = [[0, 1, 2], [2, 1, 0], [1, 2, 0], [2, 0, 1]].map(|order| {
        let mut app = App::new();
        for at in order {
            plugins[at](&mut app);
        }
        let world = app.world_mut();
        let car = race_on(TRACK.clone(), |plan| plan.opponents = 0).start(world)[0];
        for _ in 0..1200 {
            world.run_schedule(RaceStep);
        }
        *world.get::<Motion>(car).unwrap()
    });
    assert!(ends[0].forward_speed() > 40.0 && ends.iter().all(|end| *end == ends[0]));
}

fn alone() -> Sim {
    Sim::new(&race_on(TRACK.clone(), |plan| {
        plan.opponents = 0;
        plan.rules.laps = 1;
    }))
}

#[test]
fn a_prop_that_is_spawned_stops_a_car_until_it_is_despawned() {
    let (mut sim, pole) = (alone(), TRACK.forward().grid[0]);
    let number =
        TRACK.props.iter().position(|prop| prop.blocks_cars && prop.mass.is_none()).unwrap();
    let ahead = Transform::from_translation(pole.position + pole.forward() * 20.0 - Vec3::Y * 0.4);
    let prop = sim.world.spawn((Prop { number }, ahead.with_rotation(pole.rotation))).id();
    sim.world
        .entity_mut(sim.cars[0])
        .remove::<Autopilot>()
        .insert(Controls { throttle: 0.5, ..default() });
    let gone_after = |sim: &mut Sim, steps: usize| {
        for _ in 0..steps {
            sim.step();
        }
        sim.get::<Motion>(0).position.distance(pole.position)
    };
    assert!(gone_after(&mut sim, 1000) < 16.0 && sim.get::<Tally>(0).wall_hits == 1);
    sim.world.despawn(prop);
    assert!(gone_after(&mut sim, 300) > 30.0);
}

#[test]
fn a_beacon_runs_where_it_has_been_moved_to() {
    let first_split = |shift: f32| {
        let mut sim = alone();
        let mut beacons = sim.world.query::<(&PlacedBeacon, &mut Transform)>();
        for (placed, mut transform) in beacons.iter_mut(&mut sim.world) {
            if let Some(way) = placed.beacon.way_for(Action::Split { forwards: true }) {
                transform.translation += way * shift;
            }
        }
        let mut splits =
            (0..6000).filter_map(|_| (sim.step(), sim.get::<Laps>(0).splits.first().copied()).1);
        splits.next().unwrap()
    };
    assert!((0.1..0.4).contains(&(first_split(0.0) - first_split(-20.0))));
}

#[test]
fn the_loaders_need_only_an_asset_server_and_pass_on_their_errors() {
    let sandbox = Sandbox::new();
    sandbox.put("CIRCUITS/GOOD.BL4", TRACK.file.write().unwrap());
    sandbox.put("CIRCUITS/BAD.BL4", "<html>");
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, assets_in(&sandbox.path("")), podium_assets::plugin));
    app.finish();
    let server = app.world().resource::<AssetServer>().clone();
    let scene: Handle<WorldAsset> = server.load(Label::Scene.from_asset("CIRCUITS/GOOD.BL4"));
    let bad: Handle<TrackAsset> = server.load("CIRCUITS/BAD.BL4");
    let cause = wait_for("both files", || {
        app.update();
        load_failure(&server, &bad).filter(|_| server.is_loaded(&scene))
    });
    assert!(cause.starts_with("not a POD file"), "{cause}");
}
