use podium::session::Data;
use podium_catalog::Catalog;
use serde_json::Value;

use crate::support::{CAR, Game, Sandbox, TRACK, wait_for};

/// The path of each key.
fn keys(value: &Value, path: &str) -> Vec<String> {
    match value {
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, value)| keys(value, &format!("{path}.{key}"))).collect()
        }
        Value::Array(items) => items.iter().flat_map(|item| keys(item, path)).collect(),
        _ => vec![path.into()],
    }
}

#[test]
fn it_has_the_figures_and_nothing_personal_from_the_command_and_from_the_menu() {
    let home = Sandbox::new();
    home.put("Camille/DATA/BINARY/CIRCUITS/CINDER.BL4", TRACK.file.write().unwrap());
    home.put("Camille/DATA/BINARY/VOITURES/TALON.BV4", CAR.file.write().unwrap());
    home.put("Camille/DATA/BINARY/VOITURES/WRECK.BV4", "<html>");
    home.ok("simulate --laps 1 --opponents 0 --seq Camille/Camille.seq", &[]);
    assert_eq!(
        home.run("check {} --report report.json", &[&home.path("Camille")]).status.code(),
        Some(1)
    );
    let text = String::from_utf8(home.read("report.json")).unwrap();
    assert!(!text.contains("Camille") && !text.contains("Pilot") && !text.contains('/'), "{text}");
    let report: Value = serde_json::from_str(&text).unwrap();
    let sample: Value =
        serde_json::from_str(include_str!("../samples/1/owners-report.json")).unwrap();
    let own = keys(&report, "");
    for key in keys(&sample, "") {
        assert!(own.contains(&key), "{key} is gone");
    }
    let car = report["files"]
        .as_array()
        .unwrap()
        .iter()
        .find(|file| file["file"] == "TALON.BV4")
        .unwrap();
    assert_eq!(car["dyno"]["top_speed_kmh"].as_f64().unwrap().fract(), 0.0);

    let catalog = Catalog::open(&home.path("Camille")).unwrap();
    let mut game = Game::at_title(home);
    game.app.insert_resource(Data(catalog));
    game.settle();
    game.choose("Owner's report");
    let written =
        wait_for("the report", || std::fs::read(game.home.path("owners-report.json")).ok());
    assert_eq!(String::from_utf8(written).unwrap(), text);
}

#[test]
fn the_report_holds_no_path_that_a_file_quotes() {
    let (sandbox, mut model) = (Sandbox::new(), crate::modelling::Model::new());
    model.push("images", serde_json::json!({ "uri": "C:\\Users\\Alice B Cole\\road.png" }));
    model.push("textures", serde_json::json!({ "source": 0 }));
    model.push(
        "materials",
        serde_json::json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }),
    );
    model.object("Plane", Some(0), &crate::modelling::plane(9.0, 0.0));
    model.write(&sandbox.path("a.gltf"));
    sandbox.put("link.bl4", "/home/Alice/pod/a.bl4");
    let said = String::from_utf8(sandbox.run("check a.gltf link.bl4 --report r.json", &[]).stdout)
        .unwrap();
    let report = String::from_utf8(sandbox.read("r.json")).unwrap();
    assert!(
        said.contains("Alice") && !report.contains("Alice") && !report.contains("Cole"),
        "{report}"
    );
}
