//! What a modder can say about a track: pits, boosts, grips, skies, opponents, and edits that last.

use std::sync::Arc;

use bevy::prelude::*;
use podium_builder::editing::{self, Edit, Rival, TrackItem, TrailSpeed};
use podium_builder::sky::{SkyChoice, SkyName};
use podium_catalog::Location;
use podium_formats::track::TrackFile;
use podium_model::picture::Picture;
use podium_model::track::{Difficulty, Surface, Track};
use podium_race::Tally;
use podium_sim::Sim;
use podium_vehicle::{Damage, Motion};

use crate::corpus::assert_ubipod_agrees;
use crate::editor::{on_road, open};
use crate::modelling::*;
use crate::support::{Sandbox, TRACK, assert_near, assert_races_well, indexed, race_on};

fn patch([left, right]: [f32; 2], [near, far]: [f32; 2], height: f32) -> Faces {
    quad(
        [(left, near), (left, far), (right, far), (right, near)]
            .map(|(x, z)| Vec3::new(x, height, z)),
    )
}

/// A stadium on grass, whose straights lie along X at Z = ±4.
fn circuit() -> Model {
    let mut model = Model::new();
    let (paving, lawn) = (model.material("Material", GREY), model.material("Lawn", GREEN));
    model.object("Plane", lawn, &plane(30.0, 0.0));
    model.object("Curve", paving, &road(&stadium(200)));
    model
}

fn import(sandbox: &Sandbox, model: &Model) -> Arc<Track> {
    sandbox.ok("import {} -o T.BL4 --scale 50", &[&model.write(&sandbox.path("t.gltf"))]);
    Arc::new(Location::from(&sandbox.path("T.BL4")).track().unwrap())
}

fn alone(track: &Arc<Track>, laps: u32, reverse: bool) -> Sim {
    Sim::new(&race_on(track.clone(), |plan| {
        (plan.opponents, plan.rules.laps, plan.rules.reverse) = (0, laps, reverse);
        plan.rules.difficulty = Difficulty::Hard;
    }))
}

#[track_caller]
fn assert_pits_are_used(track: &Arc<Track>, what: &str) {
    for reverse in [false, true] {
        let mut sim = alone(track, 3, reverse);
        *sim.get_mut::<Damage>(0) = Damage([0.5; 6]);
        let car = sim.run(|_| {}).cars.remove(0);
        assert!(
            car.finished && car.pit_stops > 0 && car.respawns == 0,
            "{what} {reverse}: {car:?}"
        );
        assert!(sim.get::<Damage>(0).overall() < 0.25, "{what} {reverse}");
    }
}

#[test]
fn a_material_or_an_object_named_pit_is_one_that_opponents_use() {
    let sandbox = Sandbox::new();
    for (what, z) in [("material", 4.5), ("object", -4.9), ("box", 4.1), ("empty", -4.3)] {
        let mut model = circuit();
        let lay_by = patch([-3.0, 3.0], [z, z + 0.4], 0.001);
        match what {
            "material" => {
                let paint = model.material("Pit_Lane.001", BROWN);
                model.object("Plane.001", paint, &lay_by)
            }
            "object" => model.object("PIT", Some(0), &lay_by),
            "box" => model.object(
                "pit",
                None,
                &cuboid(Vec3::new(0.0, 0.0, z + 0.2), Vec3::new(4.0, 0.2, 0.35)),
            ),
            _ => model.empty("pit", Vec3::new(0.0, 0.05, z)),
        };
        let track = import(&sandbox, &model);
        assert!((1..=2).contains(&track.pits.len()), "{what}: {:?}", track.pits);
        assert_pits_are_used(&track, what);
        assert_races_well(&sandbox, &sandbox.path("T.BL4"), "");
    }
}

fn with_boost_and_mud() -> Model {
    let mut model = circuit();
    let mud = model.material("Mud grip=40%", BROWN);
    model.object("Boost.001", Some(0), &patch([-6.0, -4.0], [3.5, 4.5], 0.001));
    model.object("Puddle", mud, &patch([0.0, 2.0], [-4.5, -3.5], 0.001));
    model
}

#[test]
fn a_boost_strip_and_a_grip_travel_in_the_file_and_through_an_export() {
    let sandbox = Sandbox::new();
    let (plain, track) = (import(&sandbox, &circuit()), import(&sandbox, &with_boost_and_mud()));
    sandbox.ok("export T.BL4 out", &[]);
    sandbox.ok("import out/T.glb -o AGAIN.BL4", &[]);
    for own in [&*track, &Location::from(&sandbox.path("AGAIN.BL4")).track().unwrap()] {
        let floor =
            |x: f32, z: f32| own.ground.floor_at(Vec3::new(x, 0.0, z) * 50.0, 3.0, 3.0).unwrap();
        assert!(floor(-5.0, 4.0).is_boost && !floor(5.0, 4.0).is_boost);
        assert_eq!([floor(1.0, -4.0).grip, floor(5.0, -4.0).grip], [0.4, 1.0]);
    }
    let [before, after] =
        [&plain, &track].map(|own| alone(own, 2, false).run(|_| {}).cars.remove(0));
    assert!(after.top_speed_kmh > 1.1 * before.top_speed_kmh, "{before:?} {after:?}");
    assert_races_well(&sandbox, &sandbox.path("T.BL4"), "");
    sandbox.ok("edit T.BL4 -o SAME.BL4", &[]);
    assert!(sandbox.read("T.BL4") == sandbox.read("SAME.BL4"));
}

#[test]
#[ignore = "needs ubipod"]
fn ubipod_reads_a_track_with_a_supplement() {
    let sandbox = Sandbox::new();
    assert!(import(&sandbox, &with_boost_and_mud()).file.supplement.is_some());
    assert_ubipod_agrees(&sandbox, &sandbox.path("T.BL4"));
}

#[test]
fn version_1_of_a_supplement_opens_whole_and_a_bad_one_is_named() {
    let sandbox = Sandbox::new();
    let sample = include_str!("../samples/1/track-supplement.toml");
    let write = |text: &str| {
        let file = TrackFile { supplement: Some(text.into()), ..TRACK.file.clone() };
        sandbox.put("A.BL4", file.write().unwrap())
    };
    let track = Location::from(&write(sample)).track().unwrap();
    assert_eq!(track.supplement.surface(253), Some(Surface { grip: 0.5, boost: true }));
    assert_eq!(track.roster(Difficulty::Medium)[1].car_name.as_deref(), Some("Sliver"));
    for (from, to, cause) in
        [("0.5", "nan", "grip of NaN"), ("version = 1", "version = 2", "newer")]
    {
        let said = sandbox.refusal("simulate --track {}", &[&write(&sample.replace(from, to))]);
        assert!(said.contains("A.BL4") && said.contains(cause), "{said}");
    }
}

#[test]
fn a_surface_s_meaning_is_part_of_what_records_know_a_track_by() {
    let pose = on_road(&TRACK, 400.0);
    let (face, _) =
        editing::face_along(&TRACK.file, pose.position + Vec3::Y, Vec3::NEG_Y, false).unwrap();
    let [a, b] = [0.5, 1.5].map(|grip| {
        let mut file = TRACK.file.clone();
        Edit::SetSurface(vec![face], Surface { grip, boost: false }).apply(&mut file).unwrap();
        Track::new(file).unwrap().fingerprint()
    });
    assert_ne!(a, b);
}

#[test]
fn a_design_has_widths_banking_a_boost_and_pits_away_from_the_start() {
    let sandbox = Sandbox::new();
    let turns = [
        "x = -500\ny = -400\nradius = 100",
        "x = 500\ny = -400\nradius = 120\nwidth = 56\nbanking = 20\nboost = { length = 100 }",
        "x = 500\ny = 500\nradius = 120\nwidth = 30\nbanking = 0\npits = true",
        "x = -500\ny = 500\nradius = 90",
    ];
    let text = format!("version = 1\nname = 'A'\n[[turn]]\n{}", turns.join("\n[[turn]]\n"));
    let plan = podium_demo::design_file::DesignFile::parse(text.as_bytes()).unwrap().plan();
    sandbox.put("a.toml", text);
    sandbox.ok("import a.toml -o A.BL4", &[]);
    let track = Arc::new(Location::from(&sandbox.path("A.BL4")).track().unwrap());
    for (corner, width, degrees) in
        [(Vec2::new(500.0, -400.0), 56.0, 20.0), (Vec2::splat(500.0), 30.0, 0.0)]
    {
        let edges = plan.road.iter().map(|own| own.lanes[0]);
        let [left, right] =
            edges.min_by_key(|[a, b]| a.midpoint(*b).distance(corner) as u32).unwrap();
        assert_near(left.distance(right), width, 0.01);
        let middle = left.midpoint(right);
        let normal =
            track.ground.floor_at(Vec3::new(middle.x, 0.0, -middle.y), 5.0, 5.0).unwrap().normal;
        assert!((normal.angle_between(Vec3::Y).to_degrees() - degrees).abs() < 1.0, "{normal}");
    }
    assert!(track.pits[0].corners[0].distance(track.forward().grid[0].position) > 700.0);
    assert!(track.ground.floor_at(Vec3::new(500.0, 0.0, -50.0), 5.0, 5.0).unwrap().is_boost);
    assert_pits_are_used(&track, "a design");
    for flags in ["--difficulty hard", "--reverse"] {
        assert_races_well(&sandbox, &sandbox.path("A.BL4"), flags);
    }
}

#[test]
fn a_sky_is_a_built_in_one_or_a_panorama_in_either_colour_depth() {
    let sandbox = Sandbox::new();
    let horizon = |name: &str| {
        Picture::horizon(&Location::from(&sandbox.path(name)).track().unwrap().file.world.sky)
            .unwrap()
    };
    let mut model = oval();
    model.empty("Sky Ice", Vec3::ZERO);
    import(&sandbox, &model);
    sandbox.ok("edit Rime -o RIME.BL4", &[]);
    sandbox.ok("edit Cinder --sky ICE -o COLD.BL4", &[]);
    assert!(horizon("T.BL4") == horizon("RIME.BL4") && horizon("COLD.BL4") == horizon("RIME.BL4"));

    // Red over the horizon in its first half, and blue in its second. All below is green.
    let paint = |x, y| {
        image::Rgb(if y > 210 {
            [0, 255, 0]
        } else if x < 400 {
            [255, 0, 0]
        } else {
            [0, 0, 255_u8]
        })
    };
    image::RgbImage::from_fn(800, 400, paint).save(sandbox.path("sphere.png")).unwrap();
    sandbox.put("OLD.BL3", indexed(TRACK.file.clone()).write().unwrap());
    for (command, out) in [("import t.gltf", "P.BL4"), ("edit OLD.BL3", "P.BL3")] {
        sandbox.ok(&format!("{command} --sky sphere.png -o {out}"), &[]);
        assert_eq!(
            [horizon(out).at(300, 60), horizon(out).at(900, 3)],
            [[255, 0, 0], [0, 0, 255]],
            "{out}"
        );
    }
    assert!(sandbox.refusal("edit Rime --sky none.png -o X.BL4", &[]).contains("none.png"));
}

#[test]
fn an_opponent_s_car_from_outside_the_race_list_loads_in_the_window() {
    let (home, mut file) = (Sandbox::new(), TRACK.file.clone());
    let mut rivals = Rival::all(&file, 1);
    rivals[0].car = "Spare".into();
    Edit::SetRivals(1, rivals).apply(&mut file).unwrap();
    home.put("mods/own.bl4", file.write().unwrap());
    home.ok("edit talon --name Spare -o mods/SPARE.BV4", &[]);
    home.put("settings.toml", "[race]\ntrack = 'OWN'\ndifficulty = 'medium'");
    let mut game = crate::support::Game::at_title(home);
    game.choose("Single Race");
    game.choose("Start");
    let lineup = &game.get::<podium::session::Session>().lineup;
    assert_eq!((&*lineup.race.entrants[1].car, lineup.changes.len()), ("SPARE", 0));
}

#[test]
fn opponents_get_their_cars_by_name_and_keep_to_a_speed_limit() {
    let (sandbox, mut file) = (Sandbox::new(), TRACK.file.clone());
    let mut rivals = Rival::all(&file, 1);
    (rivals[0].name, rivals[0].car, rivals[1].car) =
        ("Zoë".into(), "talon".into(), "No such car".into());
    Edit::SetRivals(1, rivals).apply(&mut file).unwrap();
    let place = on_road(&TRACK, 900.0).position;
    let point =
        editing::trail_points(&file, false).min_by_key(|own| own.distance(place) as u32).unwrap();
    Edit::SetSpeed(TrackItem::TrailPoint(false, point), TrailSpeed::AtMost(90))
        .apply(&mut file)
        .unwrap();
    sandbox.put("A.BL4", file.write().unwrap());
    sandbox.ok("export A.BL4 out", &[]);
    let usual = race_on(TRACK.clone(), |_| {}).entrants;
    for name in ["A.BL4", "out/A.glb"] {
        let track = Arc::new(Location::from(&sandbox.path(name)).track().unwrap());
        let field = race_on(track.clone(), |_| {}).entrants;
        assert_eq!(
            (&*field[1].driver.name, &*field[1].car, &field[2].car),
            ("Zoë", "Talon", &usual[2].car)
        );
        let mut sim = alone(&track, 1, false);
        while sim.get::<Motion>(0).position.distance(point) > 20.0 {
            assert!(sim.race().time() < 30.0 && sim.get::<Tally>(0).respawns == 0);
            sim.step();
        }
        let kmh = field[0].spec.kmh(sim.get::<Motion>(0).velocity.length());
        assert!((70.0..115.0).contains(&kmh), "{name}: {kmh}");
    }
}

#[test]
fn deleting_a_face_leaves_the_changing_pictures_on_their_own_faces() {
    let animated = |file: &TrackFile| {
        let lists = file.world.surface_animations[0]
            .textures
            .uses
            .iter()
            .flat_map(|own| own.sectors.iter());
        let faces = lists
            .flat_map(|(sector, faces)| faces.iter().map(|face| (*sector as usize, face.clone())));
        Vec::from_iter(faces.map(|(sector, wanted)| {
            let all = file.world.sectors[sector].object.faces.iter().enumerate();
            let (number, face) = all
                .filter(|own| own.1.corners.count == wanted.corners)
                .nth(wanted.index as usize)
                .unwrap();
            ((sector, number), face.corners)
        }))
    };
    let (mut file, before) = (TRACK.file.clone(), animated(&TRACK.file));
    let sector = before[0].0.0;
    let doomed = (0..before[0].0.1).step_by(7).map(|number| (sector, number)).chain([before[0].0]);
    Edit::Delete(TrackItem::Faces(doomed.collect())).apply(&mut file).unwrap();
    assert!(animated(&file).iter().map(|own| own.1).eq(before[1..].iter().map(|own| own.1)));
    let findings = Track::new(file).unwrap().findings;
    assert!(
        findings.all().iter().all(|own| !own.message.contains("faces")),
        "{:?}",
        findings.all()
    );
}

#[test]
fn the_editor_s_changes_to_a_model_outlast_a_new_export() {
    let home = Sandbox::new();
    let with_crate = |mut model: Model, place: Vec3| {
        model.object("prop crate mass=0", Some(0), &cuboid(Vec3::ZERO, Vec3::splat(0.1)));
        model.json["nodes"].as_array_mut().unwrap().last_mut().unwrap()["translation"] =
            place.to_array().to_vec().into();
        model
    };
    let file = Location::from(
        &with_crate(circuit(), Vec3::new(2.0, 0.0, 6.0)).write(&home.path("mods/ring.gltf")),
    );
    let (before, mut document) = (file.track().unwrap(), open(&home, &file));
    let pose = on_road(&before, 300.0);
    let (face, _) =
        editing::face_along(&before.file, pose.position + Vec3::Y, Vec3::NEG_Y, false).unwrap();
    for edit in [
        Edit::Move(TrackItem::Prop(0), bevy::math::Affine3A::from_translation(Vec3::Z * 9.0), 0.0),
        Edit::SetSurface(vec![face], Surface::BOOST),
        Edit::AddProp(Box::new(TRACK.file.world.props.types[1].clone()), on_road(&before, 900.0)),
        Edit::SetSky(SkyChoice::Named(SkyName::City)),
        Edit::SetRivals(1, Rival::all(&before.file, 1)[..1].into()),
    ] {
        document.edit(edit).unwrap();
    }
    document.save().unwrap();
    assert!(file.track().unwrap().file.write().unwrap() == document.file().write().unwrap());

    // More scenery and another prop come first now, so every number changes.
    let mut again = with_crate(circuit(), Vec3::new(-7.0, 0.0, 7.0));
    again.object("Tower", Some(0), &cuboid(Vec3::Y, Vec3::splat(2.0)));
    with_crate(again, Vec3::new(2.0, 0.0, 6.0)).write(file.path());
    let after = file.track().unwrap();
    let moved = before.props[0].middle() + Vec3::Z * 9.0;
    assert_eq!(after.props.len(), 3);
    assert!(after.props[1].middle().distance(moved) < 0.01 && after.props[0].middle().x < 0.0);
    assert!(after.ground.floor_at(pose.position, 1.0, 1.0).unwrap().is_boost);
    assert!(after.file.world.sky.horizon == document.file().world.sky.horizon);
    assert_eq!(after.roster(Difficulty::Medium).len(), 1);

    // An edit whose prop is gone is named, and the others still hold.
    let said = home.json("import {} -o OUT.BL4", &[&circuit().write(file.path())]);
    assert!(said["warnings"][0].as_str().unwrap().contains("change 1 was left out"), "{said}");
    assert!(file.track().unwrap().ground.has_boost());

    // A second editor does not save over what the first has added since.
    let mut second = open(&home, &file);
    document.edit(Edit::SetFog(700.0, 9)).unwrap();
    document.save().unwrap();
    second.edit(Edit::SetFog(800.0, 9)).unwrap();
    assert!(second.save().unwrap_err().to_string().contains("would be lost"));
}

#[test]
fn version_2_of_a_model_s_choices_opens_whole() {
    let sandbox = Sandbox::new();
    sandbox.put("a.gltf.podium.toml", include_bytes!("../samples/2/model-choices.toml"));
    let track = Location::from(&circuit().write(&sandbox.path("a.gltf"))).track().unwrap();
    assert_eq!(track.file.world.sky.fog_strength, 77);
    assert!(track.ground.floor_at(Vec3::new(0.0, 0.0, 200.0), 1.0, 1.0).unwrap().is_boost);
}
