use bevy::prelude::*;
use podium::Mode;
use podium::ui::menu::Menu;
use podium_catalog::{Catalog, Location};
use podium_formats::ghost::GhostFile;
use podium_model::ghost::Ghost;
use podium_sim::Handling;
use podium_view::GhostCar;

use crate::banks::damaged;
use crate::corpus::{assert_holds, corpus};
use crate::support::{CAR, Game, Sandbox, TRACK, assert_near};

const ALONE: &str = "simulate --opponents 0 --difficulty hard --damage off";

#[test]
#[ignore = "needs the corpus"]
fn ghosts_agree_with_the_expected_values_and_are_matched_to_their_track() {
    let sandbox = Sandbox::new();
    for name in ["bundle.ght", "SINGLE.SEQ"] {
        let (path, expected) = (
            corpus("add-ons/DATA/GHOSTS").join(name),
            std::fs::read(corpus(&format!("expected/{name}.json"))),
        );
        assert_holds(
            &sandbox.json("info {}", &[&path]),
            &serde_json::from_slice(&expected.unwrap()).unwrap(),
            name,
        );
        sandbox.ok(&format!("edit {{}} -o {name}"), &[&path]);
        assert!(sandbox.read(name) == std::fs::read(&path).unwrap(), "{name}");
        let checked = sandbox.json("check {}", &[&path]);
        let recording = &checked["files"][0]["measured"]["recordings"][0];
        assert_eq!(recording["track"], "GARDEN");
        assert_near(recording["ghost"]["ride_height"].as_f64().unwrap(), 0.45, 0.05);
    }
    assert_eq!(Catalog::open(&corpus("add-ons/DATA/BINARY")).unwrap().plain_files().len(), 4);
}

#[test]
fn a_fit_recovers_a_known_edit_and_invents_none() {
    let sandbox = Sandbox::new();
    let keys = ["torque.20", "brakes.max", "gravity_scale", "gears.1"];
    for (edit, factors) in [
        ("", [1.0; 4]),
        ("--set torque*=0.75", [0.75, 1.0, 1.0, 1.0]),
        ("--set brakes.max*=0.6", [1.0, 0.6, 1.0, 1.0]),
        ("--set gravity_scale*=1.25", [1.0, 1.0, 1.25, 1.0]),
    ] {
        sandbox.ok(&format!("{ALONE} --track Basalt --laps 2 --seq lap.seq {edit}"), &[]);
        sandbox.ok("fit lap.seq -o fit.toml", &[]);
        let mut setup = CAR.setup.clone();
        Location::from(&sandbox.path("fit.toml"))
            .tune()
            .unwrap()
            .apply(&mut setup, &CAR.name())
            .unwrap();
        for (key, factor) in keys.into_iter().zip(factors) {
            let found = setup[key] / CAR.setup[key];
            assert!((found / factor - 1.0).abs() < 0.07, "{edit}: {key} came out at {found}");
        }
    }
}

#[test]
fn a_ghost_anywhere_among_the_mods_is_offered_on_its_course_and_raced() {
    let home = Sandbox::new();
    home.ok(&format!("{ALONE} --laps 2 --seq mods/old/mine.SEQ"), &[]);
    home.ok(&format!("{ALONE} --laps 1 --reverse --seq mods/back.seq"), &[]);
    home.ok(&format!("{ALONE} --laps 1 --track Rime --seq mods/other.seq"), &[]);
    let mut ghost = Location::from(&home.path("mods/old/mine.SEQ")).ghosts().unwrap().remove(0);
    (ghost.driver, ghost.date) = ("Zoé".into(), Some((1997, 4, 30)));
    home.put("mods/old/mine.SEQ", GhostFile::bundle(vec![ghost.stored()]).write().unwrap());
    assert!(home.refusal("drive --ghost mods/other.seq", &[]).contains("not driven on Cinder"));
    assert!(home.refusal("drive --ghost mods/back.seq", &[]).contains("in reverse"));

    let mut game = Game::at_title(home);
    game.choose(&Mode::TimeAttack.to_string());
    game.choose("Ghosts");
    let rows = &game.get::<Menu>().rows;
    assert!(
        rows.len() == 3
            && rows[0].label.starts_with("Zoé")
            && rows[0].help == "In TALON, on 1997-04-30",
        "{}",
        rows[0].help
    );
    game.tap("South");
    game.choose("Back");
    game.choose("Start");
    game.run(15.5);
    let time = game.get::<podium_race::Race>().time() as f32;
    let expected = ghost.moments.iter().find(|moment| moment.time > time).unwrap().pose.position;
    let world = game.app.world_mut();
    let places: Vec<_> = world
        .query_filtered::<&Transform, With<GhostCar>>()
        .iter(world)
        .map(|place| place.translation)
        .collect();
    assert!(places.iter().any(|place| place.distance(expected) < 8.0), "{places:?} for {expected}");
}

#[test]
fn damaged_ghosts_are_refused_or_come_back_whole_and_can_be_measured() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{ALONE} --laps 1 --seq lap.seq"), &[]);
    let mut recording = GhostFile::read(&sandbox.read("lap.seq")).unwrap().recordings.remove(0);
    recording.frames.truncate(64 * 30);
    let mut read = 0;
    for (seed, file) in (0..2000).zip(
        [GhostFile::single(recording.clone()), GhostFile::bundle(vec![recording; 2])]
            .iter()
            .cycle(),
    ) {
        let bytes = damaged(&file.write().unwrap(), &mut fastrand::Rng::with_seed(seed));
        let Ok(file) = GhostFile::read(&bytes) else { continue };
        assert!(file.write().unwrap() == bytes, "seed {seed}");
        for ghost in file.recordings.iter().filter_map(Ghost::of) {
            ghost.direction_on(&TRACK);
            assert!(
                Handling::measure(&ghost.moments, &TRACK.ground, 1.0)
                    .top_speed_kmh
                    .is_none_or(f32::is_finite),
                "seed {seed}"
            );
        }
        read += 1;
    }
    assert!((1000..1950).contains(&read), "{read} were read");
}
