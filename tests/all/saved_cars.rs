//! A saved car is one file.

use podium_catalog::Location;

use crate::corpus::{assert_ubipod_agrees, corpus};
use crate::support::Sandbox;

const EDITS: &str = "--set torque*=2.5 --set garage.sets_grip=0 --set rear.side_grip=1.5";

#[test]
fn edits_that_the_block_cannot_hold_travel_in_the_file() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("edit talon -o out/a.bv4 {EDITS}"), &[]);
    assert_eq!(sandbox.path("out").read_dir().unwrap().count(), 1);
    assert_eq!(
        sandbox.json("dyno out/a.bv4", &[]),
        sandbox.json(&format!("dyno talon {EDITS}"), &[])
    );
    sandbox.ok("edit out/a.bv4 -o same.bv4", &[]);
    assert!(sandbox.read("same.bv4") == sandbox.read("out/a.bv4"));
    sandbox.ok("edit out/a.bv4 -o b.bv4 --set body_mass=600", &[]);
    assert_eq!(
        sandbox.json("dyno b.bv4", &[]),
        sandbox.json("dyno out/a.bv4 --set body_mass=600", &[])
    );
}

#[test]
fn both_format_versions_open_whole_and_a_pair_is_saved_as_one() {
    let sandbox = Sandbox::new();
    sandbox.put("pair.bv4", include_bytes!("../samples/1/car.bv4"));
    let companion =
        sandbox.put("pair.bv4.podium.toml", include_bytes!("../samples/1/car.bv4.podium.toml"));
    sandbox.put("one.bv4", include_bytes!("../samples/2/car.bv4"));
    let setup = |name: &str| Location::from(&sandbox.path(name)).car().unwrap().setup;
    let of_pair = setup("pair.bv4");
    assert!(of_pair["garage.sets_grip"] == 0.0 && of_pair == setup("one.bv4"));
    sandbox.ok("edit pair.bv4 -o pair.bv4", &[]);
    assert!(!companion.exists() && setup("pair.bv4") == of_pair);
}

#[test]
#[ignore = "needs the corpus"]
fn ubipod_reads_a_car_that_holds_a_tune() {
    let sandbox = Sandbox::new();
    for file in podium_catalog::Catalog::open(&corpus("game"))
        .unwrap()
        .files
        .iter()
        .filter(|file| file.car().is_ok())
        .take(4)
    {
        let out = sandbox.path(&file.path().file_name().unwrap().to_string_lossy());
        sandbox.ok(
            &format!("edit {{}} -o {{}} {}", EDITS.replace("--set torque*=2.5", "")),
            &[file.path(), &out],
        );
        assert!(Location::from(&out).car().unwrap().file.tune.is_some());
        assert_ubipod_agrees(&sandbox, &out);
    }
}
