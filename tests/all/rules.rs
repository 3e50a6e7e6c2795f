use std::sync::Arc;

use bevy::prelude::*;
use podium_catalog::Catalog;
use podium_formats::course::{Event, EventType};
use podium_formats::track::TrackFile;
use podium_model::track::{Pose, Track};
use podium_race::{AnimationCue, AnimationCues, Laps, Progress, Prop, Surroundings, Tally};
use podium_sim::{Dyno, Pad, Sim};
use podium_vehicle::{Controls, Damage, Motion, Vehicle};

use crate::support::{TRACK, assert_near, race_on, tuned};

/// A player's car alone, after the green light.
fn player() -> Sim {
    let mut sim = Sim::new(&race_on(TRACK.clone(), |plan| {
        plan.opponents = 0;
        plan.participants[0].role = podium_sim::Role::Player;
    }));
    wait(&mut sim, 5.6);
    sim
}

fn wait(sim: &mut Sim, seconds: f32) {
    for _ in 0..(seconds * 120.0) as usize {
        sim.step();
    }
}

/// Puts the car at a point, rolling the way that it faces.
fn throw(sim: &mut Sim, point: Vec3, velocity: Vec3) {
    let pose = Pose::on_ground(&TRACK.ground, point, velocity);
    let mut car = sim.world.entity_mut(sim.cars[0]);
    car.insert(Motion {
        velocity,
        ..Motion::at_rest(Pose { position: pose.position + Vec3::Y * 0.45, ..pose })
    });
    for wheel in car.get_mut::<Vehicle>().unwrap().wheels.iter_mut() {
        wheel.tread_speed = velocity.length();
    }
}

fn lone_lap(change: impl FnOnce(&mut TrackFile)) -> (Sim, podium_sim::Report) {
    let mut file = TRACK.file.clone();
    change(&mut file);
    let mut sim = Sim::new(&race_on(Arc::new(Track::new(file).unwrap()), |plan| {
        plan.opponents = 0;
        plan.rules.laps = 1;
    }));
    // Events ask whether a human drives, and the computer stands in for one.
    sim.world.entity_mut(sim.cars[0]).insert(podium_race::Human);
    let report = sim.run(|_| {});
    (sim, report)
}

#[test]
fn cars_are_held_until_the_green_light() {
    let mut sim = Sim::new(&race_on(TRACK.clone(), |plan| {
        plan.opponents = 0;
        plan.participants[0].role = podium_sim::Role::Player;
    }));
    sim.world.entity_mut(sim.cars[0]).insert(Controls { throttle: 1.0, ..default() });
    wait(&mut sim, 5.4);
    assert!(
        sim.get::<Motion>(0).velocity.length() < 0.1 && sim.get::<Vehicle>(0).engine.rpm() > 9000.0
    );
    wait(&mut sim, 0.6);
    assert!(sim.get::<Motion>(0).forward_speed() > 5.0);
}

#[test]
fn crossing_the_line_back_and_forth_gains_nothing() {
    let (mut sim, pole) = (player(), TRACK.forward().grid[0]);
    for way in [1.0, -1.0, 1.0, -1.0, 1.0, -1.0] {
        throw(
            &mut sim,
            pole.position + pole.forward() * (16.0 - 30.0 * way),
            pole.forward() * 50.0 * way,
        );
        wait(&mut sim, 1.3);
    }
    assert!(sim.get::<Laps>(0).times.is_empty() && sim.get::<Progress>(0).distance < 0.0);
    assert!(sim.get::<Progress>(0).wrong_way);
}

#[test]
fn cutting_the_course_gains_nothing() {
    let (mut sim, route) = (player(), TRACK.forward().route.as_ref().unwrap());
    let far = route.lanes_at(0.4 * route.length).next().unwrap();
    throw(&mut sim, far.point, far.direction * 30.0);
    wait(&mut sim, 4.0);
    assert!(sim.get::<Progress>(0).distance < 100.0 && sim.get::<Tally>(0).respawns == 1);
}

#[test]
fn progress_is_steady_under_an_overpass() {
    let track = Arc::new(Catalog::built_in().track("Meridian").unwrap().location.track().unwrap());
    let mut last = None;
    Sim::new(&race_on(track, |plan| {
        plan.opponents = 0;
        plan.rules.laps = 1;
    }))
    .run(|sim| {
        let distance = sim.get::<Progress>(0).distance;
        assert!((distance - last.replace(distance).unwrap_or(distance)).abs() < 15.0);
    });
}

#[test]
fn a_lap_is_timed_within_the_step_with_or_without_beacons() {
    let by_beacon = lone_lap(|_| {}).1.cars[0].total_time.unwrap();
    assert!((0.001..0.999).contains(&(by_beacon * 120.0).fract()));
    assert_near(
        lone_lap(|file| file.world.course.beacons.planes.clear()).1.cars[0].total_time.unwrap(),
        by_beacon,
        0.005,
    );
}

#[test]
fn beacons_tell_of_splits_and_tunnels() {
    let (mut splits, mut steps_inside) = (0, 0);
    let mut sim = Sim::new(&race_on(TRACK.clone(), |plan| {
        plan.opponents = 0;
        plan.rules.laps = 1;
        plan.rules.reverse = true;
    }));
    sim.run(|sim| {
        splits = splits.max(sim.get::<Laps>(0).splits.len());
        steps_inside += u32::from(sim.get::<Surroundings>(0).in_tunnel);
    });
    assert!(
        splits == 3 && (240..1200).contains(&steps_inside) && !sim.get::<Surroundings>(0).in_tunnel,
        "{splits} {steps_inside}"
    );
}

#[test]
fn conditions_choose_among_events_and_unknown_ones_are_counted() {
    let chain = [
        "? Concurrent",
        "DEBUT-COND",
        "Arret Anim",
        "Pour les autres",
        "...Sinon...",
        "Lance Anim",
        "FIN-COND",
        "Inconnu",
    ];
    let (sim, report) = lone_lap(|file| {
        let animations = &mut file.world.animations;
        let mut own = animations.library[0].clone();
        own.name = "Pascal.ani".into();
        let number = animations.library.len() as i32;
        let mut placed = animations.placed.iter_mut().flat_map(|group| &mut group.instances);
        placed.nth(2).unwrap().animation = number;
        animations.library.push(own);
        // The third instance of each type names it, as real ones do.
        let mut data = vec![0; 3 * 44];
        data[88..98].copy_from_slice(b"pascal.anc");
        let (types, beacons) = (&mut file.world.event_types, &mut file.world.course.beacons);
        beacons.planes[1].along = beacons.events.len() as i32;
        for name in chain {
            let next = if name == "Inconnu" { -1 } else { beacons.events.len() as i32 + 1 };
            beacons.events.push(Event {
                kind: types.len() as i32,
                parameter: 2,
                next,
                ..default()
            });
            types.push(EventType { name: name.into(), size: 44, instances: 3, data: data.clone() });
        }
    });
    assert_eq!(report.unknown_events, [("Inconnu".to_owned(), 1)].into());
    assert_eq!(sim.world.resource::<AnimationCues>().0, [(2, AnimationCue::Restart)].into());
}

#[test]
fn an_overturned_or_fallen_car_is_put_back() {
    for (drop, roll) in [(-1.5, 3.1), (200.0, 0.0)] {
        let mut sim = player();
        let mut motion = sim.world.get_mut::<Motion>(sim.cars[0]).unwrap();
        motion.position.y -= drop;
        motion.rotation = Quat::from_rotation_x(roll);
        wait(&mut sim, 5.0);
        assert_eq!((sim.get::<Tally>(0).respawns, sim.get::<Vehicle>(0).wheels_down()), (1, 4));
    }
}

#[test]
fn a_hit_dents_the_zone_that_took_it_and_costs_speed() {
    let (mut sim, pole) = (player(), TRACK.forward().grid[0]);
    throw(&mut sim, pole.position, Quat::from_rotation_y(0.7) * pole.forward() * 60.0);
    wait(&mut sim, 0.4);
    let damage = *sim.get::<Damage>(0);
    assert!(
        damage.state(5) == 1 && damage.0[0] == 0.0 && sim.get::<Tally>(0).wall_hits == 1,
        "{damage:?}"
    );
    let mut pad = Pad::flat(tuned(&[]));
    *pad.get_mut::<Damage>() = Damage([1.0; 6]);
    pad.run(25.0, Controls { throttle: 1.0, ..default() });
    assert_near(pad.speed() * 3.6, 0.8 * Dyno::measure(&tuned(&[])).top_speed_kmh.unwrap(), 0.02);
}

#[test]
fn light_props_scatter_and_heavy_ones_stand() {
    for is_loose in [true, false] {
        let (mut sim, route) = (player(), TRACK.forward().route.as_ref().unwrap());
        let (number, prop) = TRACK
            .props
            .iter()
            .enumerate()
            .find(|(_, prop)| prop.mass.is_some() == is_loose)
            .unwrap();
        let fix = route.locate(prop.middle()).unwrap();
        let way = (fix.direction + 0.12 * (prop.middle() - fix.point).normalize())
            .with_y(0.0)
            .normalize();
        sim.world.get_mut::<Progress>(sim.cars[0]).unwrap().fix = None;
        throw(&mut sim, prop.middle() - way * 14.0, way * 50.0);
        wait(&mut sim, 0.8);
        let moved = sim
            .world
            .query::<(&Prop, &Motion)>()
            .iter(&sim.world)
            .find(|(found, _)| found.number == number)
            .map(|(_, motion)| motion.position.distance(prop.middle()));
        assert_eq!(moved.is_some_and(|moved| moved > 5.0), is_loose);
        assert_eq!(
            sim.get::<Motion>(0).velocity.length() > 30.0,
            is_loose,
            "{:?}",
            sim.get::<Motion>(0)
        );
    }
}

#[test]
fn a_track_without_paths_is_driven_alone_and_still_ends() {
    let mut file = TRACK.file.clone();
    (file.world.course.easy_paths, file.forward_paths) = default();
    let report = Sim::new(&race_on(Arc::new(Track::new(file).unwrap()), |_| {})).run(|_| {});
    assert!(report.cars.len() == 1 && !report.cars[0].finished);
}

#[test]
fn gaps_grow_down_the_order_and_for_a_car_that_stands() {
    let mut sim = Sim::new(&crate::support::race_on(crate::support::TRACK.clone(), |plan| {
        plan.participants[0].role = podium_sim::Role::Player;
        plan.start_from(7);
        plan.rules.laps = 1;
    }));
    while sim.race().time() < 40.0 {
        sim.step();
        let mut all: Vec<_> = (0..8).map(|car| *sim.get::<podium_race::Standing>(car)).collect();
        all.sort_by_key(|own| own.position);
        assert!(all[0].gap == 0.0 && all.is_sorted_by(|a, b| a.gap <= b.gap), "{all:?}");
    }
    assert!((sim.get::<podium_race::Standing>(0).gap - 40.0).abs() < 0.5);
    assert!((1..8).all(|car| sim.get::<podium_race::Standing>(car).gap < 15.0));
}

#[test]
fn the_wrong_way_sign_plays_all_its_frames_whatever_its_instance_is() {
    use bevy::prelude::*;
    let (home, mut file) = (crate::support::Sandbox::new(), crate::support::TRACK.file.clone());
    let sign = file.world.animations.library.last_mut().unwrap();
    sign.wrong_way_words = [0, 2];
    let (frames, path) = (sign.frames, home.put("a.bl4", file.write().unwrap()));
    let mut game = crate::support::Game::racing(home, podium::Mode::Race, |plan| {
        plan.track.location = (&path).into()
    });
    let mut furthest = 0.0_f32;
    for _ in 0..frames {
        let car = game.get::<podium::session::Session>().cars[0];
        game.app.world_mut().get_mut::<Progress>(car).unwrap().wrong_way = true;
        game.frame(0.04);
        let world = game.app.world_mut();
        let signs: Vec<_> = world.query::<(&ChildOf, &AnimationPlayer)>().iter(world).collect();
        let sign = signs
            .iter()
            .find(|(camera, _)| world.get::<Camera>(camera.parent()).is_some())
            .unwrap()
            .1;
        furthest =
            sign.playing_animations().map(|(_, own)| own.seek_time()).fold(furthest, f32::max);
    }
    assert!(furthest * 20.0 > 0.6 * frames as f32, "{furthest}");
}
