use podium_catalog::{Catalog, Location};
use podium_formats::car::CarFile;
use podium_formats::container::Cipher;
use podium_formats::track::TrackFile;
use podium_formats::{Depth, Edition, Envelope, FileKind, Fx};
use podium_model::car::Car;
use podium_model::track::Track;

use crate::corpus::corpus;
use crate::formats::mutated;
use crate::support::{CAR, Sandbox, assert_near, assert_races_well, bytes_of};

#[test]
#[ignore = "needs the corpus"]
fn every_edition_agrees_with_its_retail_twin_comes_back_whole_and_races() {
    let sandbox = Sandbox::new();
    let [track, car] = ["PEBBLE4.BL4", "COMET4.BV4"]
        .map(|name| sandbox.json("info {}", &[&corpus("editions").join(name)]));
    let files = Catalog::open(&corpus("editions")).unwrap().files;
    assert_eq!(files.len(), 15);
    for file in &files {
        let name = file.path().file_name().unwrap().to_str().unwrap();
        sandbox.ok(&format!("edit {{}} -o {name}"), &[file.path()]);
        assert!(sandbox.read(name) == bytes_of(file), "{name}");
        let own = sandbox.json("info {}", &[file.path()]);
        if own["kind"] == "car" {
            assert_eq!(own["parameters"], car["parameters"], "{name}");
            assert_races_well(&sandbox, &corpus("editions/PEBBLE4.BL4"), &format!("--car {name}"));
        } else {
            for key in ["sectors", "vertices", "triangles", "quads", "bounds", "props", "opponents"]
            {
                assert_eq!(own[key], track[key], "{name} {key}");
            }
            assert_eq!(own["forward"]["hard"], track["forward"]["hard"], "{name}");
            assert_races_well(&sandbox, file.path(), "");
        }
    }
    assert!(sandbox.refusal("edit PEBBLE7.BL7 -o other.BL4", &[]).contains("another kind"));
}

#[test]
#[ignore = "needs the corpus"]
fn mutated_files_of_every_edition_are_refused_or_come_back_whole() {
    let (mut read, mut refused) = (0, 0);
    for file in Catalog::open(&corpus("editions")).unwrap().files {
        let (bytes, edition) = (bytes_of(&file), Edition::of(file.path()));
        for seed in 0..25 {
            // Pixels fill the middle of each file.
            let bytes = mutated(
                &bytes,
                3000..bytes.len().saturating_sub(40_000),
                &mut fastrand::Rng::with_seed(seed),
            );
            let written = match file.kind().unwrap() {
                FileKind::Track(depth) => TrackFile::read_as(&bytes, depth, edition)
                    .map(|track| (track.write(), Track::new(track).is_ok())),
                FileKind::Car(depth) => CarFile::read_as(&bytes, depth, edition)
                    .map(|car| (car.write(), Car::new(car, None).is_ok())),
                _ => unreachable!(),
            };
            match written {
                Ok((written, _)) => {
                    assert!(written.unwrap() == bytes, "{file}, seed {seed}");
                    read += 1;
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(read > 30 && refused > 30, "{read} were read and {refused} refused");
}

#[test]
fn an_edited_car_of_any_edition_keeps_its_edit() {
    let sandbox = Sandbox::new();
    for (edition, name) in
        [(Edition::SixSeven, "A.BV7"), (Edition::EightNine, "A.BV9"), (Edition::FirstOem, "A.BV4")]
    {
        let mut file = CAR.file.clone();
        file.envelope = Envelope::new(Cipher::for_extension(name.as_ref()).unwrap());
        file.envelope.edition = edition;
        sandbox.put(name, file.write().unwrap());
        sandbox.ok(&format!("edit {name} -o {name} --set brakes.front_share=0.75"), &[]);
        let car = Location::from(&sandbox.path(name)).car().unwrap();
        assert_eq!(
            (car.file.envelope.edition, car.file.depth, car.name()),
            (edition, Depth::HighColour, CAR.name())
        );
        assert_eq!(car.setup["brakes.front_share"], 0.75);
    }
}

#[test]
fn a_piece_that_stands_apart_does_not_stretch_the_hull() {
    let mut file = CAR.file.clone();
    file.car.pieces[0][0].object.positions[0][0] = Fx::nearest(-14);
    assert_near(Car::new(file, None).unwrap().hull.half_extents.x, CAR.hull.half_extents.x, 0.2);
}

#[test]
fn a_car_that_is_stored_with_z_down_keeps_its_left_and_right() {
    for mirrors in [false, true] {
        let mut file = CAR.file.clone();
        for position in
            file.car.pieces.iter_mut().flatten().flat_map(|piece| piece.object.positions.iter_mut())
        {
            position[2].0 *= -1;
            position[1].0 *= if mirrors { 1 } else { -1 };
        }
        let car = Car::new(file, None).unwrap();
        assert!(car.upside_down);
        for (piece, own) in car.file.car.pieces[0].iter().zip(&CAR.file.car.pieces[0]) {
            assert!(
                car.upright(&piece.object).positions == own.object.positions,
                "mirrors: {mirrors}"
            );
        }
    }
}
