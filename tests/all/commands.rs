use podium_catalog::Location;
use podium_formats::container;
use podium_model::picture::Picture;

use crate::support::{CAR, DATA, Sandbox, TRACK, assert_near, bytes_of, indexed};

#[test]
fn simulate_writes_its_json_and_its_telemetry() {
    let sandbox = Sandbox::new();
    let report = sandbox.json("simulate --laps 1 --opponents 1 --telemetry out/race.csv", &[]);
    let cars = report["cars"].as_array().unwrap();
    assert_eq!(
        (cars.len(), &cars[0]["finished"], &cars[0]["total_time"]),
        (2, &true.into(), &cars[0]["lap_times"][0])
    );
    let mut table = csv::Reader::from_path(sandbox.path("out/race.csv")).unwrap();
    assert_eq!(
        table.headers().unwrap().iter().take(12).collect::<Vec<_>>().join(","),
        "time,car,x,y,z,speed_kmh,rpm,gear,throttle,brake,steer,lap"
    );
    let rows: Vec<_> = table.records().map(Result::unwrap).collect();
    assert!(rows.len() as f64 >= 2.0 * 20.0 * cars[0]["total_time"].as_f64().unwrap());
    let pole = TRACK.file.world.course.grid[0].position;
    for axis in 0..2 {
        assert_near(rows[0][2 + axis].parse::<f64>().unwrap(), pole[axis].to_f64(), 0.001);
    }
}

#[test]
fn a_missing_or_damaged_file_is_one_line_that_names_it() {
    let sandbox = Sandbox::new();
    sandbox.put("cut.bl4", &TRACK.file.write().unwrap()[..50_000]);
    for command in [
        "info FILE",
        "simulate --track FILE",
        "drive --track FILE",
        "edit FILE -o out.bl4",
        "export FILE out",
        "unpack FILE out",
        "check FILE",
    ] {
        assert!(
            sandbox
                .refusal(&command.replace("FILE", "cut.bl4"), &[])
                .contains("cut.bl4: the file is truncated")
        );
        assert!(
            sandbox.refusal(&command.replace("FILE", "absent.bl4"), &[]).contains("absent.bl4")
        );
    }
    assert_eq!(sandbox.run("simulate --grid 9", &[]).status.code(), Some(2));
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("huge.bl4")).unwrap().set_len(1 << 30).unwrap();
    assert!(sandbox.refusal("info huge.bl4", &[]).contains("64 MiB"));
}

#[test]
fn check_passes_the_data_and_reports_on_the_guesses() {
    let report = Sandbox::new().json("check {}", &[DATA.folder.as_ref().unwrap()]);
    let files = report["files"].as_array().unwrap();
    assert_eq!(files.len(), DATA.files.len());
    assert!(files.iter().any(|file| file["measured"]["graph_closes"].is_boolean()));
    assert!(files.iter().any(|file| file["measured"]["units"]["engine"].is_string()));
}

#[test]
fn an_edit_changes_only_its_own_word() {
    let sandbox = Sandbox::new();
    let before = container::unpack(
        &std::fs::read(sandbox.put("car.bv4", CAR.file.write().unwrap())).unwrap(),
    )
    .unwrap()
    .1;
    sandbox.ok("edit car.bv4 -o new.bv4 --set steering.max=0.25", &[]);
    let after = container::unpack(&sandbox.read("new.bv4")).unwrap().1;
    let changed: Vec<_> = (0..before.len())
        .filter(|&at| before[at] != after[at])
        .map(|at| at - CAR.file.car.parameters_at.0 as usize)
        .collect();
    assert_eq!(changed, [0x484, 0x485]);
    assert_eq!(sandbox.json("info new.bv4", &[])["steering_max"], 0.25);
}

#[test]
fn what_a_file_cannot_hold_is_driven_but_not_saved() {
    let sandbox = Sandbox::new();
    sandbox.put("car.bv4", CAR.file.write().unwrap());
    for (set, limit) in [("body_mass=40000", "32768"), ("garage.grip=100", "300")] {
        assert!(
            String::from_utf8_lossy(&sandbox.run(&format!("dyno car.bv4 --set {set}"), &[]).stderr)
                .starts_with("warning")
        );
        let refusal = sandbox.refusal(&format!("edit car.bv4 -o new.bv4 --set {set}"), &[]);
        assert!(
            refusal.contains(set.split('=').next().unwrap()) && refusal.contains(limit),
            "{refusal}"
        );
    }
    assert!(!sandbox.path("new.bv4").exists());
    assert!(
        sandbox
            .refusal("dyno car.bv4 --set body_mas=3", &[])
            .contains("did you mean \"body_mass\"")
    );
}

#[test]
fn a_saved_edit_drives_as_the_edit_did() {
    let sandbox = Sandbox::new();
    for (car, set) in DATA.cars.iter().flat_map(|car| {
        ["body_mass*=2.5", "torque*=0.2", "wheels.spring*=0.5", "brakes.max*=0.3"]
            .map(|set| (car.location.path(), set))
    }) {
        let saved = sandbox.path("saved").with_extension(car.extension().unwrap());
        sandbox.ok(&format!("edit {{}} -o {{}} --set {set}"), &[car, &saved]);
        assert_eq!(
            sandbox.json(&format!("dyno {{}} --set {set}"), &[car]),
            sandbox.json("dyno {}", &[&saved]),
            "{car:?} {set}"
        );
    }
}

#[test]
fn a_page_is_replaced_in_both_colour_depths() {
    let sandbox = Sandbox::new();
    image::RgbImage::from_fn(64, 64, |x, _| {
        image::Rgb(if x < 32 { [255, 0, 0] } else { [0, 0, 255] })
    })
    .save(sandbox.path("page.png"))
    .unwrap();
    for (name, file) in
        [("track.bl4", TRACK.file.clone()), ("track.bl3", indexed(TRACK.file.clone()))]
    {
        let path = sandbox.put(name, file.write().unwrap());
        sandbox.ok("edit {} -o {} --page 1=page.png", &[&path, &path]);
        let edited = Location::from(&path).track().unwrap().file.world.textures.block;
        let page = Picture::pages(&edited).nth(1).unwrap();
        assert_eq!([page.at(10, 10), page.at(240, 200)], [[255, 0, 0], [0, 0, 255]]);
        assert!(edited.pages[0] == file.world.textures.block.pages[0]);
        assert!(
            sandbox
                .refusal("edit {} -o {} --page 99=page.png", &[&path, &path])
                .contains("no page 99")
        );
    }
}

#[test]
fn unpack_and_pack_undo_each_other() {
    let (sandbox, file) = (Sandbox::new(), &DATA.cars[0].location);
    sandbox.ok("unpack {} stream", &[file.path()]);
    sandbox.ok("pack stream again.bv4", &[]);
    assert!(sandbox.read("again.bv4") == bytes_of(file));
}

#[test]
fn exports_load_textured_and_upright() {
    let sandbox = Sandbox::new();
    for file in DATA.cars.iter().chain(DATA.tracks.first()).map(|entry| &entry.location) {
        sandbox.ok("export {} out", &[file.path()]);
        let (document, buffers, images) =
            gltf::import(sandbox.path(&format!("out/{}.glb", file.stem()))).unwrap();
        assert!(
            sandbox.path(&format!("out/{}.page{}.png", file.stem(), images.len() - 1)).exists()
        );
        assert!(
            document
                .materials()
                .any(|material| material.pbr_metallic_roughness().base_color_texture().is_some())
        );
        let (mut height, mut upward) = (0.0, 0.0);
        for node in document.nodes().filter(|node| node.name() != Some("wheel")) {
            let placement = bevy::math::Mat4::from_cols_array_2d(&node.transform().matrix());
            for primitive in node.mesh().unwrap().primitives() {
                let reader = primitive.reader(|buffer| Some(&buffers[buffer.index()]));
                height += reader
                    .read_positions()
                    .unwrap()
                    .map(|point| placement.transform_point3(point.into()).y)
                    .sum::<f32>();
                upward += reader.read_normals().unwrap().map(|normal| normal[1]).sum::<f32>();
            }
        }
        assert!(if file.car().is_ok() { height > 0.0 } else { upward > 0.0 }, "{file}");
    }
}

#[test]
fn demo_writes_an_install_and_spares_a_real_one() {
    let sandbox = Sandbox::new();
    sandbox.ok("demo game --random 3", &[]);
    assert_eq!(
        sandbox.json("simulate --data game --track random3 --laps 1 --opponents 0", &[])["cars"][0]
            ["finished"],
        true
    );
    sandbox.put("game/DATA/BINARY/SCRIPTS/VOITURES.BIN", "mine");
    assert!(sandbox.refusal("demo game", &[]).contains("VOITURES.BIN"));
    assert_eq!(sandbox.read("game/DATA/BINARY/SCRIPTS/VOITURES.BIN"), b"mine");
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_names_simulate() {
    let output = Sandbox::new()
        .command("drive", &[])
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(1) && said.contains("no display") && said.contains("simulate"),
        "{said}"
    );
}
