//! No command destroys a file that its user did not offer.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::modelling::{Model, road, stadium};
use crate::support::{CAR, Sandbox};

fn contents(sandbox: &Sandbox, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = sandbox.path(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.filter_map(|path| Some((path.clone(), std::fs::read(path).ok()?))).collect()
}

#[test]
fn an_output_is_no_input_no_other_output_and_no_file_of_another_kind() {
    let (sandbox, mut model) = (Sandbox::new(), Model::new());
    model.object("Curve", None, &road(&stadium(60)));
    model.push("images", serde_json::json!({ "uri": "paint.png" }));
    model.write(&sandbox.path("m.gltf"));
    sandbox.put("car.bv4", CAR.file.write().unwrap());
    for name in ["t.toml", "car.bv4.podium.toml", "other.glb", "paint.png", "old.replay"] {
        sandbox.put(name, "body_mass = 600");
    }
    let before = contents(&sandbox, "");
    for words in [
        "edit Talon --tune t.toml -o t.toml",
        "edit Talon -o t.toml",
        "edit Talon --tune car.bv4.podium.toml -o car.bv4",
        "import m.gltf -o m.bin",
        "import m.gltf -o other.glb",
        "unpack car.bv4 car.bv4.podium.toml",
        "watch --track m.gltf --screenshot paint.png",
        "simulate --track m.gltf --audio m.bin",
        "simulate --car car.bv4 --telemetry car.bv4.podium.toml",
        "simulate --telemetry old.replay",
        "simulate --record x --seq ./x",
        "simulate --record new/x --seq ./new/./x",
    ] {
        sandbox.refusal(words, &[]);
        assert!(contents(&sandbox, "") == before, "{words}");
    }
}

#[test]
fn an_export_replaces_nothing_that_differs_unless_it_is_forced() {
    let sandbox = Sandbox::new();
    let listed = sandbox.ok("export talon out", &[]);
    assert_eq!(sandbox.ok("export talon out", &[]), listed);
    let (whole, names) = (contents(&sandbox, "out"), listed.lines().collect::<Vec<_>>());
    for changed in [names[1], names[names.len() - 1]] {
        sandbox.put(changed, "mine");
        std::fs::remove_file(sandbox.path(names[0])).unwrap();
        let (before, said) = (contents(&sandbox, "out"), sandbox.refusal("export talon out", &[]));
        assert!(
            said.contains(changed)
                && said.contains("--force")
                && contents(&sandbox, "out") == before
        );
        sandbox.ok("export talon out --force", &[]);
        assert!(contents(&sandbox, "out") == whole);
    }
}

#[test]
fn a_save_clears_what_a_kill_left_and_nothing_else() {
    let sandbox = Sandbox::new();
    let names = [".podium-dead00.tmp", ".a.bv4.x7Kq2M", ".podium-live00.tmp", ".a.bv4.backup"];
    let paths = names.map(|name| sandbox.put(name, "half"));
    let in_use = std::fs::File::open(&paths[2]).unwrap();
    in_use.lock().unwrap();
    sandbox.ok("edit talon -o a.bv4", &[]);
    assert_eq!(paths.map(|path| path.exists()), [false, false, true, true]);
}
