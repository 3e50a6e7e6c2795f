//! Respawns, faulty courses, and what drivers do about them.

use std::sync::Arc;

use bevy::prelude::*;
use podium_formats::course::Paths;
use podium_formats::track::TrackFile;
use podium_model::track::{Difficulty, Track};
use podium_model::{Severity, axes};
use podium_race::{Laps, Progress};
use podium_sim::Sim;
use podium_vehicle::Motion;

use crate::support::{Sandbox, TRACK, race_on};

fn changed(change: impl FnOnce(&mut TrackFile)) -> Arc<Track> {
    let mut file = TRACK.file.clone();
    change(&mut file);
    Arc::new(Track::new(file).unwrap())
}

fn medium_paths(file: &mut TrackFile) -> &mut Paths {
    &mut file.forward_paths[0]
}

fn one_lap(track: Arc<Track>, opponents: usize) -> Sim {
    Sim::new(&race_on(track, |plan| {
        plan.opponents = opponents;
        plan.rules.laps = 1;
    }))
}

fn warns_of(track: &Track, words: &str) -> bool {
    track.findings.of(Severity::Warning).any(|warning| warning.contains(words))
}

/// The distance column of car 0, driven alone from a file.
fn distances(controls: &[u8]) -> Vec<f32> {
    let sandbox = Sandbox::new();
    sandbox.put("in.csv", controls);
    sandbox.ok("simulate --opponents 0 --laps 1 --controls in.csv --telemetry out.csv", &[]);
    let mut rows = csv::Reader::from_path(sandbox.path("out.csv")).unwrap();
    rows.records().map(|row| row.unwrap()[13].parse().unwrap()).collect()
}

#[test]
fn respawning_neither_gains_anything_nor_walks_a_car_backwards() {
    for pause in [0.05, 1.0, 3.5] {
        let presses: String =
            (1..60).map(|press| format!("{},1\n", f64::from(press) * pause)).collect();
        let distances = distances(format!("time,respawn\n{presses}").as_bytes());
        let (start, end) = (distances[0], distances[distances.len() - 1]);
        assert!(distances.iter().all(|&distance| distance < start + 0.1), "every {pause} s");
        assert!((start - 20.0..start - 5.0).contains(&end), "every {pause} s: {start} to {end}");
    }
}

#[test]
fn a_controls_file_reads_the_same_as_people_save_it() {
    let clean = distances(b"time,throttle,brake,steer\n0,1,0,0\n2.5,0,0.5,0\n4,0,0,0\n");
    assert!(clean.iter().any(|&distance| distance > 40.0));
    assert_eq!(
        clean,
        distances(b"\xEF\xBB\xBF Time ;Throttle;BRAKE\r\n\r\n0;1;0\r\n2,5;0;0,5\r\n4;;0\r\n;;\r\n")
    );
    let remarks = b"# Go!\ntime,Remarks,throttle,brake\n0,away,1,0\n2.5,,0,0.5\n4,roll,0,0\n";
    assert_eq!(clean, distances(remarks));
    let sandbox = Sandbox::new();
    for (text, cause) in [
        ("time,trottle\n0,1", "line 2: \"trottle\" is not one of the columns"),
        ("time,brake\n0,1\n#REF!,0", "line 3: \"#REF!\" is a spreadsheet's error"),
        ("time,steer\n0,1.5", "line 2: steer is 1.5"),
        ("time,brake\n2,1\n1,0", "line 3: the time goes back"),
        ("throttle\n1", "no column named time"),
    ] {
        sandbox.put("bad.csv", text);
        let message = sandbox.refusal("simulate --controls bad.csv", &[]);
        assert!(message.contains("bad.csv") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_lap_ends_at_the_line_when_the_finish_beacon_is_missed() {
    let narrow = changed(|file| {
        let corners = &mut file.world.course.beacons.planes[0].corners;
        let [left, right, ..] = corners.each_ref().map(axes::vector);
        for (corner, up) in [(1, 0.0), (2, 20.0)] {
            corners[corner] = axes::stored_vector(left.lerp(right, 0.01) + Vec3::Y * up);
        }
    });
    let mut sim = one_lap(narrow, 0);
    let time = sim.run(|_| {}).cars[0].total_time.unwrap();
    assert!(
        sim.race().time() - time < 0.01,
        "the lap was counted {} s late",
        sim.race().time() - time
    );
    assert!(
        (time - one_lap(TRACK.clone(), 0).run(|_| {}).cars[0].total_time.unwrap()).abs() < 0.01
    );
}

#[test]
fn a_grid_that_is_backwards_or_stacked_is_mended_with_a_warning() {
    assert!(TRACK.findings.all().is_empty());
    let faulty = changed(|file| {
        let grid = &mut file.world.course.grid;
        grid[3] = grid[2].clone();
        for slot in grid.iter_mut() {
            slot.forward = axes::stored_vector(-axes::vector(&slot.forward));
        }
    });
    assert!(warns_of(&faulty, "faces backwards") && warns_of(&faulty, "slots 3 and 4"));
    let mut sim = one_lap(faulty, 7);
    assert!(sim.get::<Motion>(0).forward().dot(TRACK.forward().grid[0].forward()) > 0.99);
    assert!(sim.get::<Motion>(2).position.distance(sim.get::<Motion>(3).position) > 7.0);
    assert!(sim.run(|_| {}).cars.iter().all(|car| car.finished && car.respawns == 0));
}

#[test]
fn drivers_go_round_a_prop_on_the_trail_of_which_check_warns() {
    let blocked = changed(|file| {
        let route = TRACK.forward().route.as_ref().unwrap();
        let crates = file.world.props.placed[0].iter_mut().filter(|prop| prop.kind == 2);
        for (prop, lane) in crates.zip(route.lanes_at(420.0)) {
            prop.position = axes::stored_vector(TRACK.ground.road_near(lane.point).unwrap().point);
        }
    });
    assert!(warns_of(&blocked, "runs through something solid"));
    let cars = one_lap(blocked, 7).run(|_| {}).cars;
    assert!(
        cars.iter().all(|car| car.finished && car.respawns == 0 && car.wall_hits == 0),
        "{cars:?}"
    );
}

#[test]
fn the_files_links_decide_where_a_trail_leads_and_geometry_only_where_they_are_wrong() {
    let fork = |track: &Track| {
        let paths = track.forward().paths(Difficulty::Medium).unwrap();
        paths
            .trails
            .iter()
            .find(|trail| trail.next.len() == 2)
            .map(|trail| (trail.section, trail.next.clone()))
    };
    let (from, branches) = fork(&TRACK).unwrap();
    let next_of = |track: &Track| -> Vec<Vec<usize>> {
        let paths = track.forward().paths(Difficulty::Medium).unwrap();
        paths.sections[from].iter().map(|&trail| paths.trails[trail].next.clone()).collect()
    };
    let divided = changed(|file| {
        let links =
            medium_paths(file).graph.links.iter_mut().filter(|link| link.from as usize == from + 1);
        for (link, trails) in links.zip([vec![1, 3], vec![2]]) {
            link.trails = trails.into_iter().collect();
        }
    });
    assert_eq!(next_of(&divided), [[branches[0]], [branches[1]], [branches[0]]]);
    let wrong = changed(|file| {
        for link in &mut medium_paths(file).graph.links {
            link.to = 1;
        }
    });
    assert_eq!(next_of(&wrong), next_of(&TRACK));
}

#[test]
fn speed_limits_and_least_speeds_have_an_effect() {
    let race = |constraint: u32| {
        let track = changed(|file| {
            for trail in
                medium_paths(file).trails.sections.iter_mut().flat_map(|section| section.iter_mut())
            {
                if trail.constraint == 0 {
                    trail.constraint = constraint;
                }
            }
        });
        let mut sim = one_lap(track, 0);
        let mut fastest = 0.0_f32;
        sim.run(|sim| {
            if (600.0..1500.0).contains(&sim.get::<Progress>(0).distance) {
                fastest = fastest.max(
                    sim.get::<podium_vehicle::Vehicle>(0)
                        .spec
                        .kmh(sim.get::<Motion>(0).forward_speed()),
                );
            }
        });
        (fastest, sim.get::<Laps>(0).finished.unwrap())
    };
    let (free, limited, pressed) = (race(0), race(2 | 150 << 16), race(1));
    assert!(free.0 > 250.0 && (140.0..160.0).contains(&limited.0), "{free:?} {limited:?}");
    assert!(pressed.1 < 0.99 * free.1, "{pressed:?} against {free:?}");
}

#[test]
fn a_car_that_is_spun_anywhere_drives_on_without_a_respawn() {
    for seconds in [10, 20, 30, 40] {
        let mut sim = one_lap(TRACK.clone(), 0);
        for _ in 0..120 * seconds {
            sim.step();
        }
        let mut motion = sim.get_mut::<Motion>(0);
        motion.rotation = Quat::from_rotation_y(2.8) * motion.rotation;
        motion.velocity = Vec3::ZERO;
        let car = sim.run(|_| {}).cars.remove(0);
        assert!(car.finished && car.respawns == 0, "at {seconds} s: {car:?}");
    }
}
