//! Checks against an independent writer and reader. They need `PODIUM_CORPUS`, a folder with `game`,
//! `expected` and `broken`, and `PODIUM_SUMMARIZE`, a program that prints what ubipod finds in a file.

use std::path::{Path, PathBuf};
use std::process::Command;

use podium_catalog::{Catalog, Location};
use podium_model::picture::Picture;
use podium_sim::Dyno;
use serde_json::Value;

use crate::support::{Sandbox, assert_near};

pub fn corpus(part: &str) -> PathBuf {
    Path::new(&std::env::var_os("PODIUM_CORPUS").expect("PODIUM_CORPUS is not set")).join(part)
}

fn is_track_or_car(file: &&Location) -> bool {
    !file.path().extension().unwrap().eq_ignore_ascii_case("bin")
}

pub fn assert_ubipod_agrees(sandbox: &Sandbox, file: &Path) {
    let program = std::env::var_os("PODIUM_SUMMARIZE").expect("PODIUM_SUMMARIZE is not set");
    let output = Command::new(program).arg(file).output().unwrap();
    assert!(output.status.success(), "{file:?}: {}", String::from_utf8_lossy(&output.stderr));
    let theirs = serde_json::from_slice(&output.stdout).unwrap();
    assert_holds(&sandbox.json("info {}", &[file]), &theirs, &file.display().to_string());
}

pub fn assert_holds(ours: &Value, theirs: &Value, place: &str) {
    match theirs {
        Value::Object(fields) => {
            for (key, value) in fields {
                assert_holds(&ours[key], value, &format!("{place} {key}"));
            }
        }
        _ => assert_eq!(ours, theirs, "{place}"),
    }
}

#[test]
#[ignore = "needs the corpus"]
fn info_agrees_with_the_expected_values_and_edit_changes_nothing() {
    let sandbox = Sandbox::new();
    for file in Catalog::open(&corpus("game")).unwrap().files.iter().filter(is_track_or_car) {
        let name = file.path().file_name().unwrap().to_str().unwrap();
        let expected = serde_json::from_slice(
            &std::fs::read(corpus("expected").join(format!("{name}.json"))).unwrap(),
        )
        .unwrap();
        assert_holds(&sandbox.json("info {}", &[file.path()]), &expected, name);
        sandbox.ok(&format!("edit {{}} -o {name}"), &[file.path()]);
        assert!(sandbox.read(name) == std::fs::read(file.path()).unwrap(), "{name}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn each_broken_file_fails_with_its_real_cause() {
    let causes = [
        ("trail-points", "a trail takes"),
        ("zero-radius", "radius"),
        ("vertex-index", "vertex index"),
        ("truncated", "truncated"),
        ("checksum", "checksum"),
        ("texture-page", "texture page"),
        ("huge-count", "count of"),
        ("first-oem-edition", "the grid has no slots"),
        ("five-corners", "5 corners"),
        ("zero-mass", "body_mass"),
        ("really-a-car", "is a car"),
        ("event-loop", "loops"),
        ("web-page", "not a POD file"),
        ("empty", "is empty"),
    ];
    let sandbox = Sandbox::new();
    for path in corpus("broken").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let (name, cause) =
            causes.into_iter().find(|(name, _)| path.file_stem().unwrap() == *name).unwrap();
        let refusal = sandbox.refusal("check {}", &[&path]);
        assert!(refusal.split_once(name).unwrap().1.contains(cause), "{refusal}");
        let flag = if name.starts_with("zero") { "car" } else { "track" };
        assert!(
            matches!(
                sandbox
                    .run(&format!("simulate --laps 1 --opponents 1 --{flag} {{}}"), &[&path])
                    .status
                    .code(),
                Some(0 | 1)
            ),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn ubipod_reads_what_podium_writes() {
    let sandbox = Sandbox::new();
    sandbox.ok("demo out --random 1", &[]);
    image::RgbImage::new(8, 8).save(sandbox.path("page.png")).unwrap();
    for file in Catalog::open(&corpus("game"))
        .unwrap()
        .files
        .iter()
        .filter(|file| ["COMET", "RIDGE", "VIADUCT"].contains(&file.stem().as_str()))
    {
        let sets = if file.car().is_ok() { "--set body_mass=600 --set gears.2=19" } else { "" };
        sandbox.ok(
            &format!("edit {{}} -o {{}} --page 0=page.png {sets}"),
            &[file.path(), &Path::new("out").join(file.path().file_name().unwrap())],
        );
    }
    let files = Catalog::open(&sandbox.path("out")).unwrap().files;
    assert_eq!(files.iter().filter(is_track_or_car).count(), 22);
    for file in files.iter().filter(is_track_or_car) {
        assert_ubipod_agrees(&sandbox, file.path());
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_same_car_in_other_units_drives_the_same() {
    let catalog = Catalog::open(&corpus("game")).unwrap();
    let [comet, twin] = ["COMET", "TWIN"]
        .map(|name| catalog.car(name).unwrap().location.car().unwrap())
        .map(|car| Dyno::measure(&car.spec(&car.setup)).figures());
    for (comet, twin) in comet.iter().zip(twin) {
        assert_near(twin.1.unwrap(), comet.1.unwrap(), 0.02);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn both_colour_depths_unfold_to_the_same_horizon() {
    let catalog = Catalog::open(&corpus("game")).unwrap();
    let [indexed, high] = ["RIDGE.BL3", "RIDGE.BL4"].map(|name| {
        Picture::horizon(&catalog.track(name).unwrap().location.track().unwrap().file.world.sky)
            .unwrap()
    });
    let difference: u32 = indexed
        .pixels
        .as_flattened()
        .iter()
        .zip(high.pixels.as_flattened())
        .map(|(a, b)| u32::from(a.abs_diff(*b)))
        .sum();
    assert!(difference < 8 * 3 * 1024 * 64, "{difference}");
}

#[test]
#[ignore = "needs the corpus"]
fn a_lone_driver_on_hard_averages_most_of_its_top_speed() {
    let (sandbox, game) = (Sandbox::new(), corpus("game"));
    for track in ["RIDGE", "VIADUCT"] {
        let report = sandbox.json(
            &format!("simulate --data {{}} --track {track} --opponents 0 --difficulty hard"),
            &[&game],
        );
        let catalog = Catalog::open(&game).unwrap();
        let (car, track) = (
            catalog.cars[0].location.car().unwrap(),
            catalog.track(track).unwrap().location.track().unwrap(),
        );
        let (spec, lap) =
            (car.spec(&car.setup), track.file.forward_paths[1].graph.lap_length.to_f64());
        let share = 3.0 * lap
            / report["cars"][0]["total_time"].as_f64().unwrap()
            / f64::from(spec.top_speed() * spec.step_scale);
        println!("{}: {:.0}% of top speed", report["track"], 100.0 * share);
        assert!(share >= 0.7 && report["cars"][0]["wall_hits"].as_u64().unwrap() <= 3, "{report}");
    }
}
