//! What another platform stored, and what its maths would change.

use std::io::{Read, Write};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use podium::Mode;
use podium::session::Stopwatch;
use podium_catalog::Catalog;
use podium_sim::replay::Replay;
use podium_sim::{Samples, Sim};
use podium_storage::{Records, SavedGhost};
use serde_json::{Value, json};

use crate::support::{CAR, Game, Sandbox, TRACK, race_on};

const FOREIGN: &str = "00112233445566aa";

/// Most of a lap of Cinder, with its distances multiplied.
fn frames(stretch: f64) -> Value {
    let (mut sim, mut frames) =
        (Sim::new(&race_on(TRACK.clone(), |plan| plan.opponents = 0)), Vec::new());
    while sim.race().time() < 40.0 {
        sim.step();
        frames.extend(sim.world.resource::<Samples>().iter().filter(|own| own.time >= 0.0).map(|own| {
            json!({"time": own.time, "distance": own.distance * stretch, "position": own.motion.position, "rotation": own.motion.rotation})
        }));
    }
    frames.into()
}

#[test]
fn a_record_from_another_platform_counts_and_one_of_a_changed_track_does_not() {
    for (stretch, expected) in [(1.0, Some(40.0)), (1.002, None)] {
        let (home, key) =
            (Sandbox::new(), format!("{FOREIGN}-forward-{}", CAR.setup.fingerprint()));
        let record = json!({"best_lap": 40.0, "best_races": {"3": 130.0}});
        let note = json!({"track": "Cinder", "car": "Talon", "driver": "Ace", "date": "2026-01-02", "best_lap": 40.0});
        home.put("records.json", json!({"version": 1, "records": {&key: record}}).to_string());
        home.put("record-notes.json", json!({"version": 1, "notes": {&key: note}}).to_string());
        home.put(
            &format!("ghosts/{key}.json"),
            json!({"version": 1, "frames": frames(stretch)}).to_string(),
        );

        let game = Game::racing(home, Mode::TimeAttack, |plan| plan.opponents = 0);
        let (records, key) = (game.get::<Records>(), &game.player::<Stopwatch>().key);
        assert_eq!((records.best_lap(key), records.records.len()), (expected, 1));
        assert_eq!(game.home.path(&key.ghost_file()).exists(), expected.is_some());
        let listed = &game.home.json("records", &[])["records"][0];
        assert_eq!((&listed["driver"], &listed["best_races"]["3"]), (&json!("Ace"), &json!(130.0)));
    }
}

#[test]
fn a_ghost_from_another_platform_fits_only_its_track() {
    let home = Sandbox::new();
    let fits = |name: &str, stretch| {
        let ghost =
            json!({"version": 1, "track": name, "fingerprint": FOREIGN, "frames": frames(stretch)});
        SavedGhost::read(&home.put("ghost.json", ghost.to_string()))
            .unwrap()
            .is_for(&TRACK.fingerprint(), false)
    };
    assert_eq!(
        [fits("Cinder", 1.0), fits("Cinder", 1.002), fits("My Cinder", 1.0)],
        [true, false, false]
    );
}

#[test]
fn a_replay_from_another_platform_fits_only_its_track() {
    let home = Sandbox::new();
    home.ok("simulate --laps 1 --opponents 0 --record race.replay", &[]);
    let mut text = String::new();
    GzDecoder::new(&home.read("race.replay")[..]).read_to_string(&mut text).unwrap();
    let fitting = |version: u32| {
        let (mut stored, mut packed): (Value, _) =
            (serde_json::from_str(&text).unwrap(), GzEncoder::new(Vec::new(), Compression::fast()));
        (stored["version"], stored["fingerprint"]) = (version.into(), FOREIGN.into());
        packed.write_all(stored.to_string().as_bytes()).unwrap();
        let replay = Replay::read(&packed.finish().unwrap()).unwrap();
        let tracks = Catalog::built_in().tracks.into_iter();
        Vec::from_iter(
            tracks.filter(|own| replay.is_of(&own.location.track().unwrap())).map(|own| own.name),
        )
    };
    assert_eq!((fitting(1), fitting(2)), (vec!["Cinder".into()], vec![]));
}

#[test]
#[cfg(target_os = "linux")]
fn content_imports_and_races_use_none_of_the_platforms_maths() {
    use std::process::Command;

    let homes = [Sandbox::new(), Sandbox::new()];
    let (source, wrong) =
        (homes[0].put("wrong.rs", include_str!("../wrong_maths.rs")), homes[0].path("wrong.so"));
    let mut compiler = Command::new("rustc");
    compiler.args(["--edition=2024", "--crate-type=cdylib", "-o"]).arg(&wrong).arg(source);
    assert!(compiler.status().unwrap().success());
    let sine =
        Command::new("awk").arg("BEGIN { print sin(ARGC) }").env("LD_PRELOAD", &wrong).output();
    assert_eq!(
        String::from_utf8(sine.unwrap().stdout).unwrap().trim(),
        "0.4",
        "it must take effect"
    );

    let made = |home: &Sandbox, library: &std::path::Path| {
        crate::modelling::oval().write(&home.path("oval.gltf"));
        let lines = [
            "demo content --rough 3",
            "import oval.gltf -o OVAL.BL4",
            "simulate --laps 1 --track OVAL.BL4 --telemetry oval.csv",
            "simulate --laps 1 --track content/DATA/BINARY/CIRCUITS/ROUGH3.BL4 --telemetry rough.csv",
            "simulate --laps 1 --track Zenith --difficulty hard --telemetry zenith.csv",
        ];
        for words in lines {
            let output = home.command(words, &[]).env("LD_PRELOAD", library).output().unwrap();
            assert!(output.status.success(), "{words}: {output:?}");
        }
    };
    made(&homes[0], &wrong);
    made(&homes[1], "".as_ref());
    let built_in = podium_demo::install().iter().map(|file| format!("content/{}", file.path));
    for name in
        built_in.chain(["OVAL.BL4", "oval.csv", "rough.csv", "zenith.csv"].map(String::from))
    {
        assert!(homes[0].read(&name) == homes[1].read(&name), "{name} differs");
    }
}
