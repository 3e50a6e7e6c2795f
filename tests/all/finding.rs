use podium::Mode;
use podium::session::Data;
use podium::ui::menu::Cards;
use podium_catalog::{Catalog, Entry};
use podium_formats::list::{ListFile, ListedTrack};
use podium_storage::Settings;

use crate::support::{CAR, DEMO, Game, Sandbox, TRACK};

fn names(entries: &[Entry]) -> Vec<&str> {
    entries.iter().map(|entry| entry.name.as_str()).collect()
}

#[test]
fn any_folder_on_the_way_to_the_files_opens() {
    for folder in ["", "DATA", "DATA/BINARY"] {
        let catalog = Catalog::open(&DEMO.join(folder)).unwrap();
        assert_eq!(
            names(&catalog.tracks),
            ["Cinder", "Meridian", "Rime", "Basalt", "Blight", "Zenith", "Mirage", "Thicket"]
        );
        assert_eq!(names(&catalog.race_cars), names(&Catalog::built_in().cars));
    }
}

#[test]
fn lists_order_and_name_the_files_but_do_not_limit_them() {
    let game = Sandbox::new();
    let listed = |short: &str, long: &str| ListedTrack {
        short_name: short.into(),
        long_name: long.into(),
        ..Default::default()
    };
    let records = vec![listed("Gone", "GONE"), listed("ZED", "Zed City"), listed("Début", "ALPHA")];
    game.put(
        "Mes jeux é/data/Binary/scripts/Circuits.bin",
        ListFile { records, leftover: Vec::new() }.write().unwrap(),
    );
    for name in ["alpha.bl3", "Alpha.BL4", "zed.bl3", "extra.Bl4"].iter() {
        game.put(&format!("Mes jeux é/data/Binary/circuits/{name}"), "unread");
    }
    game.put("Mes jeux é/backup/ZED.BL3", "unread");
    game.put("Mes jeux é/track02.MP3", "unread");
    let catalog = Catalog::open(&game.path("Mes jeux é/data")).unwrap();
    assert_eq!(names(&catalog.tracks), ["Zed City", "Début", "extra"]);
    assert!(catalog.track("DÉBUT").unwrap().location.path().ends_with("Alpha.BL4"));
    assert!(catalog.track("alpha.BL3").unwrap().location.path().ends_with("alpha.bl3"));
    assert!(catalog.music.is_some());
    assert_eq!(catalog.cars, Catalog::built_in().cars);
    assert!(
        Catalog::open(&game.path(""))
            .unwrap()
            .track("zed")
            .unwrap()
            .location
            .path()
            .ends_with("circuits/zed.bl3")
    );
}

#[test]
fn one_bad_file_never_hides_the_rest() {
    let game = Sandbox::new();
    game.put("one.bl4", TRACK.file.write().unwrap());
    game.put("a.bv4", CAR.file.write().unwrap());
    game.put("b.bv4", "<html>");
    game.put("VOITURES.BIN", "x");
    let output = game.run("simulate --data . --laps 1 --opponents 2", &[]);
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.success() && said.contains("b.bv4") && said.contains("VOITURES.BIN"),
        "{said}"
    );
}

#[test]
fn an_install_is_found_in_a_wine_prefix_and_is_not_written_to() {
    let home = Sandbox::new();
    let file = home.put(
        ".wine/drive_c/GOG Games/Pod Gold/DATA/BINARY/VOITURES/MINE.BV4",
        CAR.file.write().unwrap(),
    );
    let output = home
        .command("dyno mine", &[])
        .env_remove("PODIUM_DATA")
        .env("HOME", home.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.success(), cfg!(unix));
    assert_eq!(file.parent().unwrap().read_dir().unwrap().count(), 1);
}

#[test]
fn folders_without_a_game_say_so() {
    let folder = Sandbox::new();
    assert!(folder.refusal("simulate --data nowhere", &[]).contains("nowhere"));
    assert!(folder.refusal("simulate --data .", &[]).contains("no POD tracks"));
    folder.put("DEMO.BL7", "unread");
    assert!(folder.refusal("simulate --data .", &[]).contains("DEMO.BL7: "));
}

#[test]
fn the_lists_laps_and_its_hidden_and_reverse_bits_are_honoured() {
    let home = Sandbox::new();
    let listed = |name: &str, flags, laps| ListedTrack {
        short_name: name.into(),
        long_name: name.into(),
        flags,
        laps,
        ..Default::default()
    };
    let records = vec![listed("SECRET", 2, 3), listed("USUAL", 3, 3), listed("ONEWAY", 1, 1)];
    home.put(
        "pod/SCRIPTS/CIRCUITS.BIN",
        ListFile { records, leftover: Vec::new() }.write().unwrap(),
    );
    for name in ["SECRET", "USUAL", "ONEWAY"] {
        home.put(&format!("pod/CIRCUITS/{name}.BL4"), TRACK.file.write().unwrap());
    }
    home.put("pod/Track02.mp3", "unread");
    home.put("pod/track02.WAV", "unread");
    assert_eq!(home.json("simulate --data pod --track oneway --opponents 0", &[])["laps"], 1);
    let catalog = Catalog::open(&home.path("pod")).unwrap();
    assert!(catalog.music.as_ref().unwrap().ends_with("track02.WAV"));

    let mut game = Game::at_title(home);
    game.app.insert_resource(Data(catalog));
    game.get_mut::<Settings>().race.reverse = true;
    game.choose(&Mode::Race.to_string());
    game.go_to("Track");
    let mut seen = Vec::new();
    for _ in 0..3 {
        game.tap("DPadRight");
        let plan = game.get::<Cards>().plan.clone().unwrap();
        seen.push((plan.track.name, plan.rules.laps, plan.rules.reverse));
    }
    assert_eq!(
        seen,
        [("ONEWAY".into(), 1, false), ("USUAL".into(), 3, true), ("ONEWAY".into(), 1, false)]
    );
}

#[test]
fn the_installer_gets_advice_on_unpacking_it() {
    let sandbox = Sandbox::new();
    let installer = sandbox.put("downloads/setup_pod_gold_2.2.9_(28044).exe", "MZP");
    for words in ["simulate --data {}", "check {}"] {
        for path in [&installer, &sandbox.path("downloads")] {
            assert!(sandbox.refusal(words, &[path]).contains("innoextract"), "{words} {path:?}");
        }
    }
    assert!(
        sandbox
            .refusal("simulate --data {}", &[&sandbox.put("a.zip", "PK")])
            .contains("this is a file")
    );
}
