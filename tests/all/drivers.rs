use std::path::PathBuf;
use std::sync::Arc;

use podium_catalog::Catalog;
use podium_demo::{random_track, rough_track};
use podium_driver::{Driver, Intent};
use podium_formats::Depth;
use podium_formats::track::TrackFile;
use podium_model::track::{Difficulty, Pose, Track};
use podium_race::{Laps, Progress, Tally};
use podium_sim::RacePlan;
use podium_sim::{CarReport, Report, Sim};
use podium_vehicle::{Damage, Motion, Vehicle};

use crate::support::{DATA, TRACK, race_on, tuned};

const DIFFICULTIES: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];

/// Respawns and wall hits for each car-lap.
const SMOOTH: [f32; 2] = [0.003, 0.03];
const ROUGH: [f32; 2] = [0.008, 0.08];

type Named = (String, Arc<Track>);

fn tracks_of(catalog: &Catalog) -> Vec<Named> {
    catalog
        .tracks
        .iter()
        .map(|entry| (entry.name.clone(), Arc::new(entry.location.track().unwrap())))
        .collect()
}

fn generated(make: fn(u64) -> podium_demo::File, seeds: std::ops::Range<u64>) -> Vec<Named> {
    let track =
        |seed| Track::new(TrackFile::read(make(seed).bytes(), Depth::HighColour).unwrap()).unwrap();
    seeds.map(|seed| (format!("seed {seed}"), Arc::new(track(seed)))).collect()
}

/// With the test data's cars.
fn race(track: &Arc<Track>, change: impl FnOnce(&mut RacePlan)) -> Report {
    let mut plan = RacePlan::new(&DATA);
    change(&mut plan);
    Sim::new(&plan.line_up(&DATA, track.clone(), |file| Ok(Arc::new(file.car()?))).unwrap().race)
        .run(|_| {})
}

fn directions(tracks: &[Named]) -> impl Iterator<Item = (&str, &Arc<Track>, bool)> {
    let all = tracks
        .iter()
        .flat_map(|(name, track)| [false, true].map(|reverse| (name.as_str(), track, reverse)));
    all.filter(|(_, track, reverse)| {
        track.course(*reverse).is_ok_and(|course| course.route.is_some())
    })
}

/// Every car finishes, with at most these respawns and wall hits for each car-lap.
fn assert_fields_finish(tracks: &[Named], difficulties: &[Difficulty], laps: u32, most: [f32; 2]) {
    let mut cars: Vec<CarReport> = Vec::new();
    for ((name, track, reverse), &difficulty) in directions(tracks)
        .flat_map(|course| difficulties.iter().map(move |difficulty| (course, difficulty)))
    {
        let report = race(track, |plan| {
            plan.rules.reverse = reverse;
            plan.rules.difficulty = difficulty;
            plan.rules.laps = laps;
        });
        assert!(
            report.cars.len() == 8 && report.cars.iter().all(|car| car.finished),
            "{name}, reverse {reverse}, {difficulty}: {report:?}"
        );
        if let respawns @ 1.. = report.cars.iter().map(|car| car.respawns).sum::<u32>() {
            println!("{name}, reverse {reverse}, {difficulty}: {respawns} respawns");
        }
        cars.extend(report.cars);
    }
    let (car_laps, total) = (cars.len() as u32 * laps, |count: fn(&CarReport) -> u32| {
        cars.iter().map(count).sum::<u32>()
    });
    println!(
        "{car_laps} car-laps: {} respawns, {} wall hits, {} pit stops",
        total(|car| car.respawns),
        total(|car| car.wall_hits),
        total(|car| car.pit_stops)
    );
    let rates = [total(|car| car.respawns), total(|car| car.wall_hits)]
        .map(|count| count as f32 / car_laps as f32);
    assert!(car_laps > 0 && rates[0] <= most[0] && rates[1] <= most[1], "{rates:?}");
}

fn assert_difficulties_differ(tracks: &[Named], laps: u32) {
    let mut least_step = f64::INFINITY;
    for (name, track, reverse) in directions(tracks) {
        let time = |difficulty| {
            race(track, |plan| {
                plan.opponents = 0;
                plan.rules.reverse = reverse;
                plan.rules.difficulty = difficulty;
                plan.rules.laps = laps;
            })
            .cars[0]
                .total_time
                .unwrap()
        };
        let [easy, medium, hard] = DIFFICULTIES.map(time);
        least_step = least_step.min(1.0 - hard / medium).min(1.0 - medium / easy);
        if hard > 0.97 * medium || medium > 0.97 * easy {
            println!("{name}, reverse {reverse}: {easy:.1} s, {medium:.1} s, {hard:.1} s");
        }
    }
    println!("each difficulty is at least {:.1}% faster than the one below", 100.0 * least_step);
    assert!((0.02..1.0).contains(&least_step));
}

/// Form and mistakes differ from seed to seed, so places are judged over all the races.
fn assert_a_faster_car_comes_through(tracks: &[Named], laps: u32, seeds: std::ops::Range<u64>) {
    let faster =
        ["torque*=1.5", "garage.speed=100", "garage.grip=100"].map(|set| set.parse().unwrap());
    let come_through = |track: &Arc<Track>, seed: u64| {
        let mut report = race(track, |plan| {
            plan.participants[0].slot = 7;
            plan.participants[0].edits.sets = faster.to_vec();
            (plan.rules.laps, plan.rules.seed) = (laps, seed);
        });
        let car = report.cars.swap_remove(0);
        assert!(car.position < 8 && car.knocks <= 2 * laps, "seed {seed}: {car:?}");
        car
    };
    let forwards = directions(tracks).filter(|(.., reverse)| !reverse);
    let cars: Vec<_> = forwards
        .flat_map(|(_, track, _)| seeds.clone().map(|seed| come_through(track, seed)))
        .collect();
    let (places, knocks) =
        cars.iter().fold((0, 0), |sum, car| (sum.0 + car.position, sum.1 + car.knocks));
    let (mean, in_front) =
        (places as f32 / cars.len() as f32, cars.iter().filter(|car| car.position <= 4).count());
    println!(
        "from last, a faster car finishes {mean:.1} on average, with {knocks} knocks in {} races",
        cars.len()
    );
    assert!(mean <= 2.5 && 5 * in_front >= 4 * cars.len(), "{cars:?}");
}

#[test]
fn fields_finish_on_the_data_and_on_generated_tracks() {
    assert_fields_finish(
        &[tracks_of(&DATA), generated(random_track, 0..3)].concat(),
        &[Difficulty::Hard],
        1,
        SMOOTH,
    );
}

#[test]
fn fields_finish_on_rough_generated_tracks() {
    assert_fields_finish(
        &generated(rough_track, 0..4),
        &[Difficulty::Easy, Difficulty::Hard],
        1,
        ROUGH,
    );
}

/// On the first the twisting road bulges, and on the second it is a row of crests.
#[test]
fn fields_finish_where_a_wall_ride_begins_inside_a_bend() {
    let tracks = [6017..6018, 6019..6020].map(|seed| generated(rough_track, seed)).concat();
    assert_fields_finish(&tracks, &DIFFICULTIES, 1, [0.02, 0.2]);
}

#[test]
#[ignore = "needs the corpus"]
fn fields_finish_on_the_corpus_tracks_with_real_faults() {
    let corpus =
        PathBuf::from(std::env::var_os("PODIUM_CORPUS").expect("PODIUM_CORPUS names the corpus"));
    let tracks = ["add-ons", "reported"]
        .map(|folder| tracks_of(&Catalog::open(&corpus.join(folder)).unwrap()))
        .concat();
    assert_fields_finish(&tracks, &DIFFICULTIES, 1, ROUGH);
}

#[test]
fn harder_drivers_are_faster() {
    assert_difficulties_differ(&tracks_of(&DATA), 1);
}

#[test]
fn a_faster_car_gains_places_without_ramming() {
    assert_a_faster_car_comes_through(&tracks_of(&DATA)[..1], 3, 0..16);
}

fn whole_set(tracks: &[Named], most: [f32; 2]) {
    assert_fields_finish(tracks, &DIFFICULTIES, 3, most);
    assert_difficulties_differ(tracks, 3);
    assert_a_faster_car_comes_through(tracks, 3, 0..1);
}

#[test]
#[ignore = "takes minutes"]
fn whole_set_on_the_data_and_the_built_in_tracks() {
    whole_set(&[tracks_of(&DATA), tracks_of(&Catalog::built_in())].concat(), SMOOTH);
}

/// `PODIUM_TEST_SEED` is the first of the twenty.
#[test]
#[ignore = "takes minutes"]
fn whole_set_on_twenty_rough_tracks() {
    let first = std::env::var("PODIUM_TEST_SEED").map_or(8000, |seed| seed.parse().unwrap());
    whole_set(&generated(rough_track, first..first + 20), ROUGH);
}

#[test]
fn the_seed_decides_the_race() {
    let [first, again, other] = [1, 1, 2].map(|seed| {
        Sim::new(&race_on(TRACK.clone(), |plan| {
            plan.rules.seed = seed;
            plan.rules.laps = 1;
        }))
        .run(|_| {})
        .cars
    });
    assert_eq!(first, again);
    assert_ne!(first, other);
}

#[test]
fn a_field_takes_both_sides_of_a_fork() {
    let paths = TRACK.forward().paths(Difficulty::Medium).unwrap();
    let fork = paths.trails.iter().find(|trail| trail.next.len() == 2).unwrap();
    let middles = [0, 1]
        .map(|side| &paths.trails[paths.sections[fork.next[side]][0]].points)
        .map(|points| points[points.len() / 2]);
    let mut taken = [false; 2];
    Sim::new(&race_on(TRACK.clone(), |plan| plan.rules.laps = 1)).run(|sim| {
        for side in 0..2 {
            taken[side] |=
                (0..8).any(|car| sim.get::<Motion>(car).position.distance(middles[side]) < 18.0);
        }
    });
    assert_eq!(taken, [true; 2]);
}

/// The first lap, when the field is still together.
#[test]
fn cars_that_cross_at_a_fork_do_not_hit_its_nose() {
    let rime = &tracks_of(&Catalog::built_in())[2].1;
    let hits = |seed| {
        let mut sim = Sim::new(&race_on(rime.clone(), |plan| plan.rules.seed = seed));
        while sim.race().time() < 22.0 {
            sim.step();
        }
        assert!(sim.get::<Progress>(0).distance > 1400.0, "it is past the fork");
        (0..8).any(|car| sim.get::<Tally>(car).wall_hits > 0)
    };
    let unlucky = Vec::from_iter((0..100).filter(|&seed| hits(seed)));
    assert!(unlucky.len() <= 1, "{unlucky:?}");
}

fn alone(laps: u32) -> Sim {
    let mut sim = Sim::new(&race_on(TRACK.clone(), |plan| {
        plan.opponents = 0;
        plan.rules.laps = laps;
    }));
    for _ in 0..1200 {
        sim.step();
    }
    sim
}

#[test]
fn a_live_edit_changes_the_plan() {
    let (usual, mut sim) = (alone(1).run(|_| {}).cars.remove(0), alone(1));
    sim.world.get_mut::<Vehicle>(sim.cars[0]).unwrap().spec =
        tuned(&["garage.sets_grip=0", "wheels.side_grip=0.8"]);
    let edited = sim.run(|_| {}).cars.remove(0);
    assert!(
        edited.total_time.unwrap() > 1.05 * usual.total_time.unwrap() && edited.wall_hits <= 1,
        "{edited:?}"
    );
}

#[test]
fn a_damaged_car_pits_and_is_repaired() {
    let mut sim = alone(2);
    sim.world.entity_mut(sim.cars[0]).insert(Damage([0.7; 6]));
    assert_eq!(sim.run(|_| {}).cars[0].pit_stops, 1);
    assert!(sim.get::<Damage>(0).overall() < 0.1);
}

#[test]
fn a_car_with_its_nose_in_a_wall_backs_out() {
    let mut sim = alone(1);
    let (fix, ground) = (sim.get::<Progress>(0).fix.unwrap(), &TRACK.ground);
    let side = fix.direction.cross(bevy::math::Vec3::Y).normalize();
    let pose = Pose::on_ground(
        ground,
        fix.point + side * (ground.cast_wall(fix.point, side, 60.0).unwrap() - 3.8),
        side,
    );
    sim.world.entity_mut(sim.cars[0]).insert(Motion::at_rest(Pose {
        position: pose.position + bevy::math::Vec3::Y * 0.5,
        ..pose
    }));
    let mut reversed = false;
    sim.run(|sim| reversed |= sim.get::<Driver>(0).intent == Intent::Reversing);
    assert!(reversed && sim.get::<Laps>(0).finished.is_some() && sim.get::<Tally>(0).respawns == 0);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "takes minutes"]
fn endurance_of_two_hundred_laps() {
    let resident_pages = || {
        std::fs::read_to_string("/proc/self/statm")
            .unwrap()
            .split(' ')
            .nth(1)
            .unwrap()
            .parse::<usize>()
            .unwrap()
    };
    let mut early = None;
    let report = Sim::new(&race_on(TRACK.clone(), |plan| {
        plan.rules.laps = 200;
        plan.rules.difficulty = Difficulty::Hard;
    }))
    .run(|sim| {
        assert!((0..8).all(|car| sim.get::<Motion>(car).position.is_finite()));
        early = early.or_else(|| (sim.get::<Laps>(0).current() == 10).then(resident_pages));
    });
    let (grown, respawns) = (
        4 * resident_pages().saturating_sub(early.unwrap()),
        report.cars.iter().map(|car| car.respawns).sum::<u32>(),
    );
    println!("memory grew by {grown} KiB from lap 10; {respawns} respawns");
    assert!(report.cars.iter().all(|car| car.finished) && grown < 2048);
}
