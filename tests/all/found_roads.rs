//! Models that were made for other games: no start, any scale, and ground beside the road.

use bevy::prelude::*;
use podium::Screen;
use podium::session::Session;
use podium::ui::menu::{Menu, ModelChoices};
use podium_catalog::Location;
use podium_model::track::Track;
use serde_json::Value;

use crate::corpus::corpus;
use crate::modelling::*;
use crate::support::{Game, Sandbox, assert_near, assert_races_well, wait_for};

struct Found {
    said: Value,
    track: Track,
    sandbox: Sandbox,
}

impl Found {
    fn of(model: &Model, flags: &str) -> Self {
        let sandbox = Sandbox::new();
        let said = sandbox.json(
            &format!("import {{}} -o T.BL4 {flags}"),
            &[&model.write(&sandbox.path("t.gltf"))],
        );
        Self { said, track: Location::from(&sandbox.path("T.BL4")).track().unwrap(), sandbox }
    }

    fn scale(&self) -> f32 {
        self.said["scale"].as_f64().unwrap() as f32
    }

    /// In the model's units.
    fn pole(&self) -> Vec3 {
        self.track.forward().grid[0].position / self.scale()
    }

    fn is_off_road(&self, place: Vec3) -> bool {
        self.track.ground.floor_at(place * self.scale(), 3.0, 3.0).unwrap().is_off_road
    }

    /// Of a road that is 1 wide.
    #[track_caller]
    fn assert_is_the_whole_of(&self, line: &[Vec3]) {
        assert!((40.0..60.0).contains(&self.scale()), "{}", self.said);
        let lap = self.said["lap_length"].as_f64().unwrap_or_else(|| panic!("{}", self.said));
        assert_near(lap, length(line) * self.scale(), 0.05);
    }

    fn assert_races_well(&self) {
        assert_races_well(&self.sandbox, &self.sandbox.path("T.BL4"), "");
    }
}

fn on_grass(line: &[Vec3]) -> Model {
    let mut model = Model::new();
    let (paving, lawn) =
        (model.material("Material.001", GREY), model.material("Material.002", GREEN));
    model.object("Plane", lawn, &plane(30.0, 0.0));
    model.object("Curve", paving, &road(line));
    model
}

fn walled(line: &[Vec3]) -> Model {
    let mut model = Model::new();
    let paint = model.material("Paint", GREY);
    model.object("Curve", paint, &[road(line), walls(line)].concat());
    model
}

#[test]
fn a_small_road_level_with_its_ground_gets_a_scale_and_a_start_on_a_straight() {
    let line = stadium(200);
    let found = Found::of(&on_grass(&line), "");
    found.assert_is_the_whole_of(&line);
    assert_eq!(found.said["road_materials"], serde_json::json!(["Material.001"]));
    assert!(found.said["reverse"] == true && found.said["warnings"][0].is_null(), "{}", found.said);
    assert!(found.pole().x.abs() < 5.0 && (found.pole().z.abs() - 4.0).abs() < 0.5);
    assert!(found.is_off_road(Vec3::ZERO) && !found.is_off_road(line[70]));
    found.assert_races_well();
    let said = found.sandbox.ok("import t.gltf -o T.BL4", &[]);
    assert!(
        ["--road", "--scale", "--start", "--flip"].iter().all(|flag| said.contains(flag)),
        "{said}"
    );
}

#[test]
fn the_ground_is_slow_and_a_cut_across_it_gains_nothing() {
    let mut model = on_grass(&stadium(200));
    model.empty("start", Vec3::new(0.0, 0.0, 4.0));
    let found = Found::of(&model, "");
    let drive = |rows: &str| {
        found.sandbox.put("in.csv", format!("time,throttle,steer\n{rows}"));
        found.sandbox.ok(
            "simulate --track T.BL4 --opponents 0 --laps 1 --controls in.csv --telemetry out.csv",
            &[],
        );
        let mut table = csv::Reader::from_path(found.sandbox.path("out.csv")).unwrap();
        let rows =
            table.deserialize::<std::collections::HashMap<String, String>>().map(Result::unwrap);
        rows.map(|row| ["speed_kmh", "distance", "y"].map(|key| row[key].parse::<f32>().unwrap()))
            .collect::<Vec<_>>()
    };
    // Straight on along the road, and left across the infield to the other straight.
    let (along, across) = (drive("0,1,0"), drive("0,0.6,-1\n1.5,1,0"));
    assert!(across[120][0] < 0.75 * along[120][0], "{:?} {:?}", across[120], along[120]);
    let arrival =
        across.iter().position(|row| row[2] > 3.6 * found.scale()).expect("it never crossed");
    let driven: f32 = across[..arrival].iter().map(|row| row[0] / 3.6 / 20.0).sum::<f32>();
    assert!(across[arrival + 5][1] < 3.0 * driven, "{:?} after {driven}", across[arrival + 5]);
}

#[test]
fn one_material_is_told_apart_by_colour_or_by_shape() {
    let line = stadium(200);
    let (faces, mut painted) = ([road(&line), plane(30.0, -0.002)].concat(), Model::new());
    let palette = painted.material("palette", [1.0; 3]);
    painted.object("merged", palette, &faces);
    let colours = (0..3 * faces.len()).flat_map(|at| if at < 1200 { BROWN } else { GREEN });
    let colours = painted.numbers("VEC3", 3 * faces.len(), colours);
    painted.attribute("COLOR_0", colours);

    let (mut bare, mut fenced) = (Model::new(), Model::new());
    bare.object("merged", None, &faces);
    fenced.object("merged", None, &[walls(&line), plane(18.0, 0.0)].concat());
    for model in [painted, bare, fenced] {
        Found::of(&model, "").assert_is_the_whole_of(&line);
    }
}

#[test]
fn lines_kerbs_and_a_stretch_of_another_material_are_road() {
    let (line, mut model) = (stadium(200), Model::new());
    let [asphalt, paint, planks, lawn] =
        [("Asphalt", GREY), ("Paint", [1.0; 3]), ("Planks", BROWN), ("Grass", GREEN)]
            .map(|(name, colour)| model.material(name, colour));
    let paved = [&line[110..200], &line[..=90]].concat();
    model.object(
        "a",
        asphalt,
        &[strip(&paved, [-0.45, 0.0], [-0.02, 0.0]), strip(&paved, [0.02, 0.0], [0.45, 0.0])]
            .concat(),
    );
    let lines = [(-0.5, -0.45), (-0.02, 0.02), (0.45, 0.5)]
        .map(|(from, to)| strip(&paved, [from, 0.0], [to, 0.0]));
    model.object("b", paint, &lines.concat());
    model.object("c", planks, &road(&line[90..=110]));
    model.object("d", lawn, &plane(30.0, -0.005));
    let found = Found::of(&model, "");
    found.assert_is_the_whole_of(&line);
    assert!(
        !found.is_off_road(line[0])
            && !found.is_off_road(line[100])
            && found.is_off_road(Vec3::ZERO)
    );
}

#[test]
fn a_game_s_triggers_and_markers_are_not_solid() {
    let line = stadium(200);
    let mut model = walled(&line);
    let debug = model.material("Red", BROWN);
    let across = |x: f32, z: f32| cuboid(Vec3::new(x, 0.2, z), Vec3::new(0.1, 0.5, 1.2));
    model.object("LapTrigger", debug, &across(-6.0, 4.0));
    model.object("Checkpoint_Box", debug, &across(0.0, 4.0));
    model.object("Cube.007", debug, &across(6.0, 4.0));
    model.object("Cube.008", None, &cuboid(Vec3::new(0.0, 0.1, -4.0), Vec3::splat(0.2)));
    model.object("SkyDome", debug, &cuboid(Vec3::ZERO, Vec3::splat(5000.0)));
    let found = Found::of(&model, "");
    found.assert_is_the_whole_of(&line);
    for z in [-4.0, 4.0] {
        let [from, to] = [-9.0, 9.0].map(|x| Vec3::new(x, 0.03, z) * found.scale());
        assert!(!found.track.ground.is_walled_off(from, to));
    }
}

#[test]
fn a_level_figure_of_eight_is_raced_whole() {
    let line = closed(240, |angle| Vec2::new(14.0 * angle.cos(), 6.0 * (2.0 * angle).sin()));
    let found = Found::of(&on_grass(&line), "");
    found.assert_is_the_whole_of(&line);
    assert!(found.said["reverse"] == true && found.pole().length() > 2.0);
}

#[test]
fn a_short_cut_does_not_take_the_lap_and_a_spur_is_reported() {
    let line = stadium(200);
    let mut model = on_grass(&line);
    model.object("link", Some(0), &road(&[Vec3::new(0.0, 0.0, -4.0), Vec3::new(0.0, 0.0, 4.0)]));
    model.object("spur", Some(0), &road(&[Vec3::new(14.0, 0.0, 0.0), Vec3::new(24.0, 0.0, 0.0)]));
    let found = Found::of(&model, "");
    found.assert_is_the_whole_of(&line);
    let warning = found.said["warnings"][0].as_str().unwrap();
    assert!(warning.contains("\"spur\"") && warning.contains("leaves out"), "{warning}");
}

#[test]
fn a_drop_is_raced_only_the_way_that_it_can_be_and_a_message_names_the_checkpoint() {
    // It climbs all the way round, and ends over its beginning.
    let mut line = stadium(200);
    line.iter_mut().enumerate().for_each(|(at, point)| point.y = at as f32 / 1000.0);
    let mut model = walled(&line[..200]);
    let found = Found::of(&model, "");
    found.assert_is_the_whole_of(&line);
    assert!(found.said["reverse"] == false, "{}", found.said);
    found.assert_races_well();

    let start = model.empty("start", line[100]);
    model.json["nodes"][start]["rotation"] = serde_json::json!([0, 1, 0, 0]);
    model.empty("checkpoint.7", line[150]);
    model.empty("checkpoint.9", line[50]);
    let said = Found::of(&model, "").said["warnings"].to_string();
    assert!(
        said.contains(r#"no reverse lap"#)
            && said.contains(r#"from \"checkpoint.9\" to \"checkpoint.7\""#),
        "{said}"
    );
}

#[test]
fn a_pit_lane_may_cross_the_finish_line() {
    let line = stadium(200);
    let mut model = on_grass(&line);
    let lane = (-20..=20)
        .map(|at| at as f32 / 20.0)
        .map(|x| Vec3::new(8.0 * x, 0.0, 4.9 + 0.9 * (x * std::f32::consts::PI).cos()));
    model.object("lane", Some(0), &road(&lane.collect::<Vec<_>>()));
    model.empty("start", line[0]);
    let found = Found::of(&model, "");
    found.assert_is_the_whole_of(&line);
    assert!(found.said["reverse"] == true && found.said["warnings"][0].is_null(), "{}", found.said);
    found.assert_races_well();
}

#[test]
fn the_flags_overrule_each_choice() {
    let (line, mut model) = (stadium(200), on_grass(&stadium(200)));
    let (ring, dirt) =
        (closed(120, |angle| 20.0 * Vec2::from_angle(angle)), model.material("Dirt(Clone)", BROWN));
    model.object("outer", dirt, &road(&ring));
    Found::of(&model, "--road material.001").assert_is_the_whole_of(&line);
    let [one, other] = ["", "--flip"]
        .map(|flip| Found::of(&model, &format!("--road dirt --scale 45 --start -20,0 {flip}")));
    one.assert_is_the_whole_of(&ring);
    assert!(one.scale() == 45.0 && one.pole().distance(Vec3::new(-20.0, 0.0, 0.0)) < 1.0);
    assert_near(one.said["start"][0].as_f64().unwrap(), -20.0, 0.01);
    assert!(
        one.track.forward().grid[0].forward().dot(other.track.forward().grid[0].forward()) < -0.9
    );
    for (flags, cause) in
        [("--road tar", "\"Dirt(Clone)\""), ("--start 0,0 --road dirt", "no road at the start")]
    {
        assert!(
            one.sandbox.refusal(&format!("import t.gltf -o T.BL4 {flags}"), &[]).contains(cause)
        );
    }
}

#[test]
fn a_start_is_kept_and_so_is_a_scale_that_can_be_raced() {
    for (size, is_kept) in [(20.0, true), (2.0, false)] {
        let mut model = walled(&stadium(200));
        model.json["nodes"][0]["scale"] = serde_json::json!([size, size, size]);
        model.empty("start", Vec3::new(7.0, 0.0, 4.0) * size);
        let found = Found::of(&model, "");
        assert_eq!(found.scale() == 1.0, is_kept);
        assert_near(found.said["start"][0].as_f64().unwrap(), 7.0 * size, 0.001);
        assert!(found.track.forward().grid[0].forward().x > 0.9);
    }
}

#[test]
fn a_road_that_does_not_close_is_driven_alone_and_a_model_with_none_says_so() {
    let mut pad = Model::new();
    pad.object("Grid", None, &plane(200.0, 0.0));
    let sandbox = Sandbox::new();
    let said = sandbox.refusal("import {} -o T.BL4", &[&pad.write(&sandbox.path("pad.gltf"))]);
    assert!(said.contains("pad.gltf: no road") && said.contains("--road"), "{said}");

    pad.empty("start", Vec3::ZERO);
    for model in [on_grass(&stadium(200)[20..150]), pad] {
        let found = Found::of(&model, "");
        assert!(
            found.said["lap_length"].is_null()
                && found.said["warnings"][0].as_str().unwrap().contains("alone")
        );
        found.sandbox.put("in.csv", "time,throttle\n0,1\n2,0");
        let report = found.sandbox.json("simulate --track T.BL4 --controls in.csv", &[]);
        assert!(report["cars"][0]["top_speed_kmh"].as_f64().unwrap() > 40.0);
        let entry = podium_catalog::Entry {
            name: "T".into(),
            location: (&found.sandbox.path("T.BL4")).into(),
        };
        podium::editor::Document::open(
            &entry,
            true,
            &podium_storage::Store::at(&found.sandbox.path("")),
        )
        .unwrap();
    }
}

#[test]
fn a_dropped_model_is_shown_from_above_and_its_choices_are_kept() {
    let (mut game, elsewhere) = (Game::at_title(Sandbox::new()), Sandbox::new());
    let path_buf = on_grass(&stadium(200)).write(&elsewhere.path("Oval.gltf"));
    game.app
        .world_mut()
        .write_message(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf });
    let shown = |game: &mut Game| {
        wait_for("the import", || {
            game.settle();
            (!game.get::<ModelChoices>().is_busy()).then_some(())
        });
        game.settle();
        let course = game.get::<ModelChoices>().preview.as_ref().unwrap().track.forward();
        (course.route.as_ref().unwrap().length, course.grid[0])
    };
    let (length, pole) = shown(&mut game);
    drop(elsewhere);
    assert_eq!(game.screen(), Screen::Model);
    assert!(
        game.get::<Menu>()
            .rows
            .iter()
            .any(|row| row.label == "Material.002" && row.value == "not road")
    );
    game.choose("Start");
    assert_near(shown(&mut game).1.position.distance(pole.position), 0.05 * length, 0.2);
    game.choose("Direction");
    assert!(shown(&mut game).1.forward().dot(pole.forward()) < -0.9);
    game.choose("Scale");
    let (longer, pole) = shown(&mut game);
    assert_near(longer, 1.15 * length, 0.02);

    let mut game = Game::at_title(game.home);
    game.choose("Single Race");
    game.choose("Start");
    assert_eq!(game.get::<Session>().lineup.race.track.forward().grid[0].position, pole.position);
}

#[test]
fn version_1_of_a_model_s_choices_opens_whole() {
    let sandbox = Sandbox::new();
    sandbox.put("a.glb.podium.toml", include_bytes!("../samples/1/model-choices.toml"));
    let options = Location::from(&sandbox.path("a.glb")).import_options().unwrap();
    assert_eq!(
        (options.scale, options.start, options.flip),
        (Some(2.0), Some([-300.0, 0.0]), true)
    );
    assert_eq!(options.road, ["Concrete"]);
}

#[test]
#[ignore = "needs the corpus"]
fn other_people_s_tracks_race_as_they_are() {
    let sandbox = Sandbox::new();
    for file in ["web-racing/track.glb", "3d_car_sphere/track_2.glb", "3d_car_sphere/track_k3.glb"]
    {
        let report =
            sandbox.json("simulate --laps 2 --track {}", &[&corpus(&format!("others/{file}"))]);
        let cars = report["cars"].as_array().unwrap();
        let each_lap =
            |key: &str| cars.iter().map(|car| car[key].as_f64().unwrap()).sum::<f64>() / 16.0;
        assert!(cars.len() == 8 && cars.iter().all(|car| car["finished"] == true), "{file}");
        assert!(each_lap("respawns") <= 0.07 && each_lap("wall_hits") <= 0.4, "{file}: {report}");
    }
}
