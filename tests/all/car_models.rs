//! Cars made from models.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::path::PathBuf;

use bevy::math::{Affine3A, Quat, Vec3};
use podium::session::Data;
use podium_catalog::Location;
use podium_model::car::Car;
use podium_model::picture::Picture;
use podium_model::polygon::{Paint, Polygon};
use serde_json::json;

use crate::modelling::{Model, cuboid, plane, quad};
use crate::support::{CAR, Game, Sandbox, assert_near};

type Faces = Vec<[Vec3; 3]>;

/// With its axle along Z.
fn wheel(radius: f32, width: f32) -> Faces {
    let rim = |step: usize, side: f32| {
        Quat::from_rotation_z(step as f32 * TAU / 12.0) * Vec3::new(radius, 0.0, side * width / 2.0)
    };
    let slice = |step: usize| {
        let caps = [-1.0, 1.0]
            .map(|side| [Vec3::Z * side * width / 2.0, rim(step, side), rim(step + 1, side)]);
        [
            quad([rim(step, -1.0), rim(step + 1, -1.0), rim(step + 1, 1.0), rim(step, 1.0)]),
            caps.into(),
        ]
        .concat()
    };
    (0..12).flat_map(slice).collect()
}

fn placed(faces: &[[Vec3; 3]], placement: Affine3A) -> Faces {
    faces.iter().map(|face| face.map(|point| placement.transform_point3(point))).collect()
}

/// Four long, with a bonnet that slopes to +X, a steering wheel, a spare, and its front wheels turned.
fn parts() -> Vec<Faces> {
    let slope =
        |point: Vec3| if point.x > 0.0 && point.y > 0.6 { point.with_y(0.55) } else { point };
    let body =
        cuboid(Vec3::Y * 0.7, Vec3::new(4.0, 0.9, 1.4)).into_iter().map(|face| face.map(slope));
    let at = |faces: Faces, yaw: f32, place: [f32; 3]| {
        placed(
            &faces,
            Affine3A::from_rotation_translation(Quat::from_rotation_y(yaw), place.into()),
        )
    };
    let mut parts = vec![
        body.collect(),
        at(wheel(0.2, 0.04), FRAC_PI_2, [0.2, 1.0, 0.3]),
        at(wheel(0.4, 0.2), FRAC_PI_2, [-1.9, 0.7, 0.0]),
    ];
    for (x, z) in [(1.3, 0.75), (1.3, -0.75), (-1.1, 0.75), (-1.1, -0.75)] {
        let yaw = if x > 0.0 { PI / 10.0 } else { 0.0 };
        parts.extend([wheel(0.4, 0.3), wheel(0.25, 0.36)].map(|own| at(own, yaw, [x, 0.4, z])));
    }
    parts
}

fn add_car(model: &mut Model, name: &str, placement: Affine3A, is_one_mesh: bool) {
    let parts = Vec::from_iter(parts().iter().map(|own| placed(own, placement)));
    match is_one_mesh {
        true => drop(model.object(name, None, &parts.concat())),
        false => parts.iter().for_each(|own| _ = model.object("Wheel", None, own)),
    }
}

fn car(home: &Sandbox, name: &str) -> Car {
    Location::from(&home.path(name)).car().unwrap()
}

#[test]
fn wheels_are_found_by_shape_however_the_car_is_built_placed_and_turned() {
    let home = Sandbox::new();
    let cases = [
        (0.0, 1.0, "+x", true),
        (FRAC_PI_2, 0.22, "-z", false),
        (PI, 100.0, "-x", false),
        (-1.2, 1.0, "+z", true),
    ];
    for (yaw, size, front, is_one_mesh) in cases {
        let mut model = Model::new();
        let placement = Affine3A::from_scale_rotation_translation(
            Vec3::splat(size),
            Quat::from_rotation_y(yaw),
            Vec3::new(9.0, -2.0, 4.0) * size,
        );
        add_car(&mut model, "Car", placement, is_one_mesh);
        model.write(&home.path("my_car.gltf"));
        let said = home.json("import my_car.gltf -o CAR.BV4", &[]);
        assert_eq!(
            [&said["front"], &said["wheels_found"], &said["warnings"]],
            [&json!(front), &json!(4), &json!([])]
        );
        assert_near(said["scale"].as_f64().unwrap() as f32 * size, 1.7, 0.01);

        let car = car(&home, "CAR.BV4");
        let (spec, like) = (car.spec(&car.setup), CAR.spec(&CAR.setup));
        assert_near(spec.wheelbase(), 2.4 * 1.7, 0.01);
        assert_near(spec.top_speed(), like.top_speed(), 0.001);
        assert_near(spec.ride_height(), like.ride_height(), 0.001);
        for (part, own) in car.file.car.wheels.iter().zip(spec.wheels) {
            assert_near(own.radius, 0.4 * 1.7, 0.01);
            assert_eq!(part.object.faces.len(), 2 * 48, "the tyre and its rim");
            assert_near(part.prism.half_extents[1].to_f32(), 0.18 * 1.7, 0.05);
        }
        assert_eq!(car.name(), "my car");
        assert_ne!(car.file.car.pieces[0], car.file.car.pieces[2]);
    }
    let report = home.json("simulate --car CAR.BV4 --track Zenith --laps 1", &[]);
    assert_eq!(
        [&report["cars"][0]["finished"], &report["cars"][0]["respawns"]],
        [&json!(true), &json!(0)]
    );
}

/// A body of boxes, with equally low ends, on some wheels. Its cabin is a little behind its middle.
fn saloon(wheels: &[[f32; 2]]) -> Faces {
    let body = cuboid(Vec3::Y * 0.55, Vec3::new(4.0, 0.5, 1.6));
    let cabin = cuboid(Vec3::new(-0.2, 1.05, 0.0), Vec3::new(1.6, 0.5, 1.4));
    let mirrors = [-0.9, 0.9].map(|z| cuboid(Vec3::new(0.5, 0.9, z), Vec3::new(0.1, 0.1, 0.3)));
    let wheels = wheels.iter().flat_map(|&[x, z]| {
        placed(&wheel(0.4, 0.3), Affine3A::from_translation([x, 0.4, z].into()))
    });
    [body, cabin, mirrors.concat(), wheels.collect()].concat()
}

const CORNERS: [[f32; 2]; 4] = [[1.2, 0.7], [1.2, -0.7], [-1.2, 0.7], [-1.2, -0.7]];

fn import(home: &Sandbox, faces: &Faces) -> serde_json::Value {
    let mut model = Model::new();
    model.object("Object", None, faces);
    model.write(&home.path("car.gltf"));
    home.json("import car.gltf -o CAR.BV4", &[])
}

#[test]
fn a_saloon_s_front_is_told_by_its_mirrors() {
    for (yaw, front) in [(0.0, "+x"), (PI, "-x"), (FRAC_PI_2, "-z")] {
        let faces = placed(&saloon(&CORNERS), Affine3A::from_rotation_y(yaw));
        let said = import(&Sandbox::new(), &faces);
        assert_eq!([&said["front"], &said["warnings"]], [&json!(front), &json!([])]);
    }
}

#[test]
fn a_car_that_was_saved_at_a_tilt_is_stood_on_its_wheels() {
    let (home, tilt) = (Sandbox::new(), Quat::from_rotation_z(0.15) * Quat::from_rotation_x(-0.1));
    let said = import(&home, &placed(&saloon(&CORNERS), Affine3A::from_quat(tilt)));
    assert_eq!([&said["front"], &said["wheels_found"]], [&json!("+x"), &json!(4)]);
    let tilted = car(&home, "CAR.BV4");
    import(&home, &saloon(&CORNERS));
    let level = car(&home, "CAR.BV4").hull.half_extents;
    assert!(tilted.hull.half_extents.abs_diff_eq(level, 0.05), "{:?}", tilted.hull);
}

#[test]
fn wheels_that_are_one_piece_with_the_body_give_way_to_plain_ones() {
    // A sliver from each hub to a corner of the body makes them all one piece.
    let corner = Vec3::new(2.0, 0.8, 0.8);
    let weld = |[x, z]: [f32; 2]| {
        [Vec3::new(x, 0.4, z - 0.15 * z.signum()), corner, corner.with_z(-corner.z)]
    };
    let home = Sandbox::new();
    let said = import(&home, &[saloon(&CORNERS), CORNERS.map(weld).into()].concat());
    assert_eq!([&said["front"], &said["wheels_found"]], [&json!("+x"), &json!(4)]);
    assert!(said["warnings"][0].as_str().unwrap().contains("one piece with its body"), "{said}");
    let car = car(&home, "CAR.BV4");
    let spec = car.spec(&car.setup);
    assert_near(spec.wheelbase(), 2.4 * 1.7, 0.02);
    assert_near(spec.wheels[0].radius, 0.4 * 1.7, 0.12);
    assert_near(spec.wheels[0].mount.z, 0.7 * 1.7, 0.02);
    let lowest = car.body_faces().iter().flat_map(|own| own.0).map(|own| own.y).reduce(f32::min);
    assert!(lowest.unwrap() + spec.ride_height() > 0.25 * 1.7, "no tread is left on the body");
}

#[test]
fn a_detailed_car_is_thinned_out_and_keeps_its_shape() {
    let quarters = |&[a, b, c]: &[Vec3; 3]| {
        let [d, e, f] = [a.midpoint(b), b.midpoint(c), c.midpoint(a)];
        [[a, d, f], [d, b, e], [f, e, c], [d, e, f]]
    };
    let (home, plain) = (Sandbox::new(), saloon(&CORNERS));
    let fine = (0..4).fold(plain.clone(), |faces, _| faces.iter().flat_map(quarters).collect());
    let said = import(&home, &fine);
    assert!(
        said["warnings"][0].as_str().unwrap().contains("61440 triangles were thinned"),
        "{said}"
    );
    let thinned = car(&home, "CAR.BV4");
    let parts = thinned.file.car.pieces[0].iter().chain(&thinned.file.car.wheels);
    let faces: usize = parts.map(|own| own.object.faces.len()).sum();
    assert!((25_000..=50_000).contains(&faces), "{faces}");
    import(&home, &plain);
    assert!(thinned.hull.half_extents.abs_diff_eq(car(&home, "CAR.BV4").hull.half_extents, 0.03));
}

#[test]
fn the_large_faces_of_a_ruined_car_darken_evenly() {
    let (home, mut model) = (Sandbox::new(), Model::new());
    let paint = model.material("Paint", [1.0, 0.0, 0.0]);
    model.object("Car", paint, &saloon(&CORNERS));
    model.write(&home.path("car.gltf"));
    home.ok("import car.gltf -o CAR.BV4", &[]);
    let ruined = &car(&home, "CAR.BV4").file.car.pieces[2];
    let faces = ruined.iter().flat_map(|own| Polygon::all(&own.object, 0));
    let large = faces.filter(|own| {
        (own.position(1) - own.position(0)).cross(own.position(2) - own.position(0)).length() > 4.0
    });
    let reds = Vec::from_iter(large.map(|own| match own.paint() {
        Paint::Colour([red, ..]) => red,
        Paint::Page(_) => panic!("it has no picture"),
    }));
    assert!(reds.len() > 8 && reds.iter().all(|red| (120..235).contains(red)), "{reds:?}");
}

#[test]
fn a_plinth_or_a_painted_shadow_is_no_part_of_a_car() {
    for under in [cuboid(Vec3::Y * 0.05, Vec3::new(5.0, 0.2, 3.0)), plane(3.0, 0.04)] {
        let said = import(&Sandbox::new(), &[saloon(&CORNERS), under].concat());
        assert_near(said["scale"].as_f64().unwrap(), 1.7, 0.01);
    }
}

#[test]
fn flags_pick_a_car_and_overrule_what_is_chosen() {
    let (home, mut model) = (Sandbox::new(), Model::new());
    add_car(&mut model, "First", Affine3A::IDENTITY, true);
    add_car(
        &mut model,
        "Second",
        Affine3A::from_translation(Vec3::Z * 3.0) * Affine3A::from_scale(Vec3::splat(0.5)),
        true,
    );
    model.object("Floor", None, &plane(8.0, 0.0));
    model.write(&home.path("two.gltf"));
    let said = home.json("import two.gltf -o A.BV4", &[]);
    assert!(
        said["warnings"][0]
            .as_str()
            .unwrap()
            .contains("First was taken. --node picks another, such as Second"),
        "{said}"
    );

    let said =
        home.json("import two.gltf -o B.BV4 --node second --front -x --like Anvil --name Zoë", &[]);
    assert_near(said["scale"].as_f64().unwrap(), 3.4, 0.01);
    let (own, anvil) = (
        car(&home, "B.BV4"),
        podium_catalog::Catalog::built_in().car("Anvil").unwrap().location.car().unwrap(),
    );
    assert_eq!(
        (own.name().as_str(), own.setup["body_mass"], &said["front"]),
        ("Zoë", anvil.setup["body_mass"], &json!("-x"))
    );
    assert!(
        home.refusal("import two.gltf -o C.BV4 --node Third", &[]).contains("First, Second, Floor")
    );
    assert!(home.refusal("import two.gltf -o C.BV4 --front +z", &[]).contains("it lies along x"));
    assert!(home.refusal("import two.gltf -o C.BV4 --scale 50", &[]).contains("200.0 long"));
}

#[test]
fn what_is_no_car_is_refused_with_the_reason() {
    let model_of = |faces: Faces| {
        let mut model = Model::new();
        model.object("Thing", None, &faces);
        model
    };
    let legs = CORNERS.map(|[x, z]| cuboid(Vec3::new(x, -0.2, z), Vec3::new(0.2, 1.0, 0.2)));
    let home = Sandbox::new();
    for (model, words) in [
        (model_of(cuboid(Vec3::ZERO, Vec3::splat(2.0))), "2.00 long, 2.00 wide and 2.00 high"),
        (crate::modelling::oval(), "this is no car"),
        (model_of(saloon(&[[1.2, 0.0], [-1.2, 0.0]])), "as a bike does"),
        (model_of([saloon(&[]), legs.concat()].concat()), "what it stands on is not round"),
    ] {
        model.write(&home.path("thing.gltf"));
        let said = home.refusal("import thing.gltf -o CAR.BV4", &[]);
        assert!(
            said.contains("thing.gltf") && said.contains(words) && !home.path("CAR.BV4").exists(),
            "{said}"
        );
    }
}

#[test]
fn a_car_that_is_exported_and_imported_again_has_the_same_physics() {
    for entry in &crate::support::DATA.cars {
        let (home, before) = (Sandbox::new(), entry.location.car().unwrap());
        home.ok("export {} out", &[entry.location.path()]);
        let mut files = home.path("out").read_dir().unwrap().map(|own| own.unwrap().path());
        let model = files.find(|own| podium_builder::is_model(own)).unwrap();
        home.ok("import {} -o AGAIN.BV4", &[&model]);
        let after = car(&home, "AGAIN.BV4");
        assert_eq!(
            Vec::from_iter(after.setup.changes(&before.setup).map(|(own, _)| &own.key)),
            [""; 0],
            "{}",
            entry.name
        );
        assert!(
            after.hull.half_extents.abs_diff_eq(before.hull.half_extents, 0.01),
            "{}",
            entry.name
        );
        assert!(after.hull.centre.abs_diff_eq(before.hull.centre, 0.01), "{}", entry.name);
    }
}

#[test]
fn the_manuals_repainting_leaves_no_page_of_the_old_livery() {
    let home = Sandbox::new();
    image::RgbImage::from_pixel(8, 8, [0, 200, 40].into()).save(home.path("green.png")).unwrap();
    let pages = [0, 1, 2, 9, 10].map(|page| format!("--page {page}=green.png")).join(" ");
    home.ok(&format!("edit Talon {pages} --name Frog -o FROG.BV4"), &[]);
    let frog = car(&home, "FROG.BV4");
    let is_red = |[red, green, _]: &[u8; 3]| *red > green.saturating_add(40);
    let reds = |car: &Car| {
        Picture::pages(&car.file.car.textures).filter(|page| page.pixels.iter().any(is_red)).count()
    };
    assert_eq!((frog.name().as_str(), reds(&frog), reds(&CAR) > 9), ("Frog", 0, true));
}

#[test]
fn a_model_among_the_mods_is_offered_as_what_it_is() {
    let (home, mut model, mut track) = (Sandbox::new(), Model::new(), crate::modelling::oval());
    add_car(&mut model, "Car", Affine3A::IDENTITY, false);
    add_car(&mut track, "Parked", Affine3A::from_scale(Vec3::splat(0.1)), true);
    std::fs::create_dir(home.path("mods")).unwrap();
    model.write(&home.path("mods/buggy.gltf"));
    track.write(&home.path("mods/oval.gltf"));
    let dropped = model.write(&home.path("kart.gltf"));
    assert_eq!(
        home.json("simulate --car buggy --track oval --laps 1 --opponents 0", &[])["cars"][0]["finished"],
        true
    );

    let mut game = Game::at_title(home);
    let window = bevy::prelude::Entity::PLACEHOLDER;
    game.app
        .world_mut()
        .write_message(bevy::window::FileDragAndDrop::DroppedFile { window, path_buf: dropped });
    game.settle();
    let data = game.get::<Data>();
    let own = |entries: &[podium_catalog::Entry], built_in: usize| {
        Vec::from_iter(entries[built_in..].iter().map(|own| own.name.clone()))
    };
    assert_eq!(
        (own(&data.cars, 8), own(&data.tracks, 8)),
        (vec!["buggy".into(), "kart".into()], vec!["oval".into()])
    );
    assert_eq!(game.get::<podium_storage::Settings>().race.car, "KART");
}

#[test]
#[ignore = "needs the corpus"]
fn other_peoples_cars_race_and_an_independent_reader_accepts_them() {
    let corpus =
        PathBuf::from(std::env::var_os("PODIUM_CORPUS").expect("PODIUM_CORPUS names the corpus"));
    let cars = [
        ("web-racing/car_red.glb", "-z", 4),
        ("3d_car_sphere/race.glb", "-z", 4),
        ("godot_rl_agents_examples/red_convertible.glb", "+z", 0),
    ];
    for (file, front, wheels) in cars {
        let home = Sandbox::new();
        let said = home.json("import {} -o CAR.BV4", &[&corpus.join("others").join(file)]);
        assert_eq!(
            [&said["front"], &said["wheels_found"]],
            [&json!(front), &json!(wheels)],
            "{file}"
        );
        let own = &home.json("simulate --car CAR.BV4 --track Zenith --laps 1", &[])["cars"][0];
        assert_eq!([&own["finished"], &own["respawns"]], [&json!(true), &json!(0)], "{file}");
        crate::corpus::assert_ubipod_agrees(&home, &home.path("CAR.BV4"));
    }
}
