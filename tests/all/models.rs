//! `import` and `export`.

use std::f32::consts::TAU;
use std::path::PathBuf;

use bevy::math::{Vec2, Vec3};
use podium::Mode;
use podium::session::Session;
use podium_catalog::Location;
use podium_formats::mesh::Face;
use podium_model::picture::Picture;
use podium_model::polygon::Polygon;
use podium_model::track::{Difficulty, Track};
use serde_json::{Value, json};

use crate::corpus::{assert_ubipod_agrees, corpus};
use crate::support::{CAR, DATA, Game, Sandbox, TRACK, assert_near, assert_races_well, bytes_of};

const SEGMENTS: usize = 60;
/// The road's image repeats this often round the ring.
const REPEATS: f32 = 25.0;

/// A ring of road 48 wide between walls, as a `.gltf` with its buffer and image beside it.
/// `missing` segments of the road are left out.
fn ring(
    sandbox: &Sandbox,
    missing: std::ops::Range<usize>,
    change: impl FnOnce(&mut Value),
) -> PathBuf {
    let (mut bytes, mut accessors, mut meshes) = (Vec::new(), Vec::new(), Vec::new());
    let strips = [
        ([(27.6, 0.0), (32.4, 0.0)], 0),
        ([(27.6, 0.5), (27.6, 0.0)], 1),
        ([(32.4, 0.0), (32.4, 0.5)], 1),
    ];
    for (edges, material) in strips {
        let segments = (0..SEGMENTS).filter(|segment| !missing.contains(segment));
        let corners: Vec<_> = segments
            .flat_map(|at| [(at, 0), (at, 1), (at + 1, 1), (at, 0), (at + 1, 1), (at + 1, 0)])
            .collect();
        let position = |&(at, edge): &(usize, usize)| {
            let (way, (radius, height)) =
                (Vec2::from_angle(at as f32 / SEGMENTS as f32 * TAU), edges[edge]);
            vec![way.y * radius, height, way.x * radius]
        };
        let uv =
            |&(at, edge): &(usize, usize)| vec![edge as f32, at as f32 / SEGMENTS as f32 * REPEATS];
        for (numbers, shape) in [
            (corners.iter().flat_map(position).collect::<Vec<f32>>(), "VEC3"),
            (corners.iter().flat_map(uv).collect(), "VEC2"),
        ] {
            accessors.push(json!({ "bufferView": 0, "byteOffset": bytes.len(), "componentType": 5126, "count": corners.len(), "type": shape, "min": [0, 0, 0], "max": [0, 0, 0] }));
            bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        }
        meshes.push(json!({ "primitives": [{ "attributes": { "POSITION": accessors.len() - 2, "TEXCOORD_0": accessors.len() - 1 }, "material": material }] }));
    }
    let mut model = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0, 4] }],
        "nodes": [
            { "name": "All", "scale": [10, 10, 10], "children": [1, 2, 3] },
            { "name": "Tarmac", "mesh": 0 }, { "name": "Inner", "mesh": 1 }, { "name": "Outer", "mesh": 2 },
            { "name": "Start", "translation": [0, 0, 300] },
        ],
        "meshes": meshes,
        "materials": [
            { "name": "ROAD surface=2", "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } },
            { "name": "Concrete", "doubleSided": true },
        ],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "my%20road.png" }],
        "accessors": accessors,
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "uri": "ring.bin", "byteLength": bytes.len() }],
    });
    change(&mut model);
    sandbox.put("ring.bin", bytes);
    image::RgbImage::from_fn(512, 512, |x, y| image::Rgb([(x / 2) as u8, (y / 2) as u8, 0]))
        .save(sandbox.path("my road.png"))
        .unwrap();
    sandbox.put("ring.gltf", model.to_string())
}

fn imported(sandbox: &Sandbox, flags: &str) -> Track {
    sandbox.ok(&format!("import ring.gltf -o RING.BL4 {flags}"), &[]);
    Location::from(&sandbox.path("RING.BL4")).track().unwrap()
}

fn polygons(track: &Track) -> impl Iterator<Item = Polygon<'_>> {
    track.file.world.sectors.iter().flat_map(|sector| Polygon::all(&sector.object, usize::MAX))
}

#[test]
fn a_model_becomes_a_whole_track_that_races_both_ways() {
    let sandbox = Sandbox::new();
    ring(&sandbox, 0..0, |_| {});
    let track = imported(&sandbox, "");
    assert_eq!(track.findings.all(), []);
    assert_near(track.forward().route.as_ref().unwrap().length, TAU * 300.0, 0.04);
    assert!(
        track.forward().has_finish_beacon()
            && track.forward().splits == 3
            && track.file.world.sectors.len() > 5
    );
    for (reverse, way) in [(false, 1.0), (true, -1.0)] {
        let grid = &track.course(reverse).unwrap().grid;
        assert!(
            grid.len() == 8
                && grid
                    .iter()
                    .all(|slot| slot.position.x * way < -10.0 && slot.forward().x * way > 0.9)
        );
        assert_races_well(
            &sandbox,
            &sandbox.path("RING.BL4"),
            if reverse { "--reverse" } else { "" },
        );
    }
    for polygon in polygons(&track) {
        let is_level = polygon.normal(0).y > 0.9;
        assert_eq!(
            (polygon.face.has(Face::ROAD), polygon.face.has(Face::WALL), polygon.face.surface()),
            (is_level, !is_level, 2 * u8::from(is_level))
        );
    }
    assert_near(
        imported(&sandbox, "--scale 2").forward().route.as_ref().unwrap().length,
        TAU * 600.0,
        0.06,
    );
}

#[test]
fn a_large_image_that_repeats_shows_the_same_at_every_place() {
    let sandbox = Sandbox::new();
    ring(&sandbox, 0..0, |_| {});
    let track = imported(&sandbox, "");
    let pages: Vec<_> = Picture::pages(&track.file.world.textures.block).collect();
    assert_eq!(pages.len(), 4);
    let mut area = 0.0;
    for polygon in polygons(&track).filter(|polygon| polygon.face.is_textured()) {
        let corners = 0..polygon.corners();
        let middle = corners.clone().map(|corner| polygon.position(corner)).sum::<Vec3>()
            / corners.len() as f32;
        let uv =
            corners.clone().map(|corner| polygon.uv(corner)).sum::<Vec2>() / corners.len() as f32;
        let [red, green, _] =
            pages[polygon.face.paint as usize].at(uv.x as usize, uv.y as usize).map(f32::from);
        let (across, along) = (
            (middle.length() - 276.0) / 48.0,
            (middle.x.atan2(middle.z) / TAU * REPEATS).rem_euclid(1.0),
        );
        let off = (green / 255.0 - along).abs();
        assert!(
            (red / 255.0 - across).abs() < 0.05 && off.min(1.0 - off) < 0.05,
            "{middle}: {red} {green}"
        );
        area += polygon
            .triangle_positions()
            .map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0)
            .sum::<f32>();
    }
    assert_near(area, TAU * 300.0 * 48.0, 0.005);
}

#[test]
fn a_gap_is_jumped_and_checkpoints_become_splits() {
    let sandbox = Sandbox::new();
    ring(&sandbox, 0..0, |model| {
        model["scenes"][0]["nodes"] = json!([0, 4, 5, 6]);
        let nodes = model["nodes"].as_array_mut().unwrap();
        nodes.push(json!({ "name": "checkpoint.002", "translation": [-300, 0, 0] }));
        nodes.push(json!({ "name": "Checkpoint.001", "translation": [290, 2, 0] }));
    });
    let track = imported(&sandbox, "");
    let route = track.forward().route.as_ref().unwrap();
    assert_eq!(route.splits.len(), 2);
    assert_near(route.splits[0], 0.25 * route.length, 0.05);

    ring(&sandbox, 20..21, |_| {});
    let track = imported(&sandbox, "--scale 0.5");
    assert!(
        track
            .forward()
            .paths(Difficulty::Easy)
            .unwrap()
            .trails
            .iter()
            .any(|trail| trail.kind == podium_model::track::TrailKind::LeastSpeed)
    );
}

#[test]
fn a_fault_names_the_file_the_object_and_the_place() {
    let sandbox = Sandbox::new();
    let faults: [(_, fn(&mut Value), _); 6] = [
        (
            0..0,
            |model| model["nodes"][4]["translation"] = json!([5, 0, 20]),
            "object \"Start\", at (5, -20, 0): there is no road under the start",
        ),
        (0..0, |model| model["nodes"][2]["scale"] = json!([500, 1, 1]), "object \"Inner\", at ("),
        (
            0..0,
            |model| model["accessors"][4]["count"] = 9000.into(),
            "object \"Outer\", at (0, 0, 0): its mesh: its data is of the wrong kind, or cut short",
        ),
        (0..0, |model| model["nodes"][1]["children"] = json!([0]), "past the limit"),
        (
            0..0,
            |model| model["images"][0]["uri"] = "gone.png".into(),
            "material \"ROAD surface=2\": its image: gone.png",
        ),
        (
            0..0,
            |model| model["meshes"][0]["primitives"][0]["attributes"]["POSITION"] = 99.into(),
            "not a valid glTF model",
        ),
    ];
    for (missing, change, expected) in faults {
        ring(&sandbox, missing, change);
        let said = sandbox.refusal("import ring.gltf -o RING.BL4", &[]);
        assert!(said.contains("ring.gltf: ") && said.contains(expected), "{said}");
    }
    ring(&sandbox, 0..0, |_| {});
    let said =
        String::from_utf8(sandbox.run("import ring.gltf -o TINY.BL4 --scale 0.1", &[]).stderr)
            .unwrap();
    assert!(said.contains("try --scale 1"), "{said}");
    ring(&sandbox, 15..30, |_| {});
    let said = String::from_utf8(sandbox.run("import ring.gltf -o OPEN.BL4", &[]).stderr).unwrap();
    assert!(said.contains("alone: object \"Tarmac\", at ("), "{said}");
    std::fs::File::create(sandbox.path("huge.glb")).unwrap().set_len(1 << 30).unwrap();
    assert!(sandbox.refusal("import huge.glb -o RING.BL4", &[]).contains("128 MiB"));
    assert!(!sandbox.path("RING.BL4").exists());
}

#[test]
fn saving_the_model_restarts_a_race_on_it() {
    let home = Sandbox::new();
    let model = ring(&home, 0..0, |_| {});
    let mut game = Game::racing(home, Mode::Race, |plan| plan.track.location = (&model).into());
    let length = |game: &Game| {
        game.get::<Session>().lineup.race.track.forward().route.as_ref().unwrap().length
    };
    let before = length(&game);
    game.run(0.5);
    ring(&game.home, 0..0, |model| {
        model["nodes"][0]["scale"] = json!([20, 20, 20]);
        model["nodes"][4]["translation"][2] = 600.into();
        model["asset"]["generator"] = "another length".into();
    });
    game.run(0.5);
    game.settle();
    assert_near(length(&game), 2.0 * before, 0.05);
}

#[test]
fn a_track_that_goes_out_and_comes_back_races_the_same() {
    let (sandbox, entry) = (Sandbox::new(), &DATA.tracks[0]);
    sandbox.ok("export {} .", &[entry.location.path()]);
    let model = sandbox.path(&format!("{}.glb", entry.location.stem()));
    sandbox.ok("import {} -o BACK.BL4", &[&model]);
    let [own, back] = [entry.location.clone(), Location::from(&sandbox.path("BACK.BL4"))]
        .map(|file| file.track().unwrap());

    let census = |track: &Track| {
        let mut triangles = std::collections::BTreeMap::new();
        for polygon in polygons(track).filter(|polygon| polygon.face.has(Face::ROAD | Face::WALL)) {
            let kind = (
                polygon.face.flags & (Face::ROAD | Face::WALL | Face::VISIBLE),
                polygon.face.surface(),
            );
            *triangles.entry(kind).or_insert(0) += polygon
                .triangle_positions()
                .filter(|[a, b, c]| (*b - *a).cross(*c - *a).length() > 0.01)
                .count();
        }
        let masses: Vec<_> = track.props.iter().map(|prop| prop.mass).collect();
        let courses = [false, true].map(|reverse| {
            let course = track.course(reverse).unwrap();
            let chains: Vec<_> = course
                .beacons
                .iter()
                .map(|beacon| beacon.along.len() + 10 * beacon.against.len())
                .collect();
            let trails: Vec<_> = course
                .paths(Difficulty::Hard)
                .unwrap()
                .trails
                .iter()
                .map(|trail| (trail.points.len(), trail.kind, trail.skill, trail.next.clone()))
                .collect();
            (chains, trails, course.splits)
        });
        (
            triangles,
            masses,
            courses,
            track.roster(Difficulty::Hard),
            track.pits.len(),
            track.has_wrong_way_sign(),
        )
    };
    assert_eq!(census(&own), census(&back));
    let moving = |track: &Track| {
        track.file.world.animations.placed.iter().map(|group| group.instances.len()).sum::<usize>()
    };
    assert!(
        moving(&own) > 1
            && moving(&back) == moving(&own)
            && gltf::Gltf::open(&model).unwrap().animations().len() == moving(&own)
    );

    let [before, after] = [entry.location.path(), &sandbox.path("BACK.BL4")]
        .map(|track| sandbox.json("simulate --track {} --laps 1 --opponents 0", &[track]));
    assert_near(
        after["cars"][0]["total_time"].as_f64().unwrap(),
        before["cars"][0]["total_time"].as_f64().unwrap(),
        0.003,
    );
}

#[test]
fn every_exported_page_is_taken_back_by_name_and_as_tga() {
    let sandbox = Sandbox::new();
    for (name, original, out) in [
        ("cinder", TRACK.file.write().unwrap(), "t.bl4"),
        ("talon", CAR.file.write().unwrap(), "c.bv4"),
    ] {
        let listed = sandbox.ok(&format!("export {name} out"), &[]);
        let pages: Vec<_> = listed.lines().filter(|line| line.ends_with(".png")).collect();
        let flags: String = pages
            .iter()
            .enumerate()
            .map(|(number, page)| format!(" --page {number}={page}"))
            .collect();
        sandbox.ok(&format!("edit {name} -o {out}{flags}"), &[]);
        assert!(sandbox.read(out) == original);
    }
    image::RgbImage::from_pixel(9, 9, image::Rgb([0, 255, 0]))
        .save(sandbox.path("green.tga"))
        .unwrap();
    sandbox.ok(
        &format!(
            "edit Cinder -o t.bl4 --page {}=green.tga",
            TRACK.file.world.textures.block.pages.len()
        ),
        &[],
    );
    let edited = Location::from(&sandbox.path("t.bl4")).track().unwrap();
    assert_eq!(
        Picture::pages(&edited.file.world.props.types[0].textures.block).next().unwrap().at(5, 5),
        [0, 255, 0]
    );
    assert_eq!(sandbox.json("info talon", &[])["kind"], "car");
    assert!(bytes_of(&Location::from(&sandbox.path("t.bl4"))) != TRACK.file.write().unwrap());
}

#[test]
fn a_built_in_car_s_panels_each_have_their_own_pixels() {
    for entry in podium_catalog::Catalog::built_in().cars {
        let car = entry.location.car().unwrap();
        let polygons =
            car.file.car.pieces[0].iter().flat_map(|piece| Polygon::all(&piece.object, usize::MAX));
        let from_above: Vec<_> = polygons.filter(|polygon| polygon.face.paint == 0).collect();
        assert!(from_above.len() > 12, "{}", entry.name);
        for polygon in from_above {
            let (point, uv) = (polygon.position(0), polygon.uv(0) / 255.0 - 0.5);
            assert!(
                uv.distance(Vec2::new(point.x / 7.8, point.z / 4.0)) < 0.01,
                "{}: {point}",
                entry.name
            );
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn blender_s_hill_races_and_ubipod_reads_it() {
    let sandbox = Sandbox::new();
    sandbox.ok("import {} -o HILL.BL4", &[&corpus("models/hill.glb")]);
    assert_ubipod_agrees(&sandbox, &sandbox.path("HILL.BL4"));
    for flags in ["", "--reverse --difficulty hard"] {
        assert_races_well(&sandbox, &sandbox.path("HILL.BL4"), flags);
    }
    sandbox.ok("export {} .", &[&corpus("game/DATA/BINARY/CIRCUITS/RIDGE.BL3")]);
    sandbox.ok("import RIDGE.glb -o RIDGE.BL4", &[]);
    assert_ubipod_agrees(&sandbox, &sandbox.path("RIDGE.BL4"));
}
