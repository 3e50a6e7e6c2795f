use std::path::{Path, PathBuf};

use podium::Mode;
use podium::input::Action;
use podium::session::{Notices, Stopwatch};
use podium_formats::Fx;
use podium_model::car::{Car, Tune};
use podium_model::track::Track;
use podium_race::Laps;
use podium_sim::Ghost;
use podium_storage::{Calendar, Championship, RecordKey, Records, Settings, Store};

use crate::support::{CAR, Game, Sandbox, TRACK};

fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/samples/1")
}

#[test]
fn files_of_format_version_1_open_whole() {
    let store = Store::at(&samples());
    let settings: Settings = store.peek(Settings::FILE).unwrap();
    assert_eq!(
        (settings.field_of_view, settings.miles, settings.race.laps, settings.garages["TALON"]),
        (70, true, 5, [50, 60, 70, 60, 60])
    );
    assert_eq!(
        (
            settings.bindings.keys(Action::Brake),
            settings.bindings.pad(Action::Throttle).unwrap().full
        ),
        (vec!["Space"], -1.0)
    );
    let record =
        store.peek::<Records>(Records::FILE).unwrap().records.into_values().next().unwrap();
    assert_eq!((record.best_lap, record.best_races[&3]), (Some(51.25), 158.5));
    assert_eq!(store.peek::<Ghost>("ghost.json").unwrap().time_at(2.5), Some(0.025));
    let mut setup = CAR.setup.clone();
    Tune::parse(&std::fs::read(store.path("tune.toml")).unwrap())
        .unwrap()
        .apply(&mut setup, "Talon")
        .unwrap();
    assert_eq!((setup["body_mass"], setup["torque.20"]), (600.0, 400.0));
}

#[test]
fn preferences_and_a_championship_of_format_version_1_open_whole() {
    let home = released_home();
    let (game, store) = (Game::beside(&home), Store::at(&home.path("")));
    let settings = game.get::<Settings>();
    assert_eq!((settings.name.as_str(), settings.calendar), ("Pilot", Calendar::Own));
    assert_eq!(settings.own_tracks, ["ZENITH", "CINDER"]);
    assert_eq!(settings.wheel.lock, 55);
    assert_eq!(settings.wheel.bindings[&Action::Throttle].rest, 0.8);
    assert_eq!(settings.players[0].garages["MANTA"], [40, 40, 100, 40, 80]);
    assert_eq!(settings.players[1].name, "Right");

    let championship: Championship = store.peek(Championship::FILE).unwrap();
    assert_eq!([0, 1].map(|contender| championship.points(contender)), [8, 10]);
    assert!(championship.reverse && !championship.is_over());
}

#[test]
fn records_are_listed_with_their_notes_of_format_version_1() {
    let home = Sandbox::new();
    for file in ["records.json", "record-notes.json"] {
        home.put(file, std::fs::read(samples().join(file)).unwrap());
    }
    let expected = serde_json::json!([{
        "track": "Rime", "car": "Talon", "best_lap": 51.25, "reverse": false,
        "driver": "Pilot", "date": "2026-12-26", "best_races": { "3": 158.5 },
    }]);
    assert_eq!(home.json("records", &[])["records"], expected);
}

#[test]
fn a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone() {
    let home = Sandbox::new();
    home.put("records.json", "{\"version\": 1, \"rec");
    home.put("records.json.damaged-1", "older");
    home.put("settings.toml", "version = 3\nmiles = \"always\"");
    let mut game = Game::at_title(home);
    game.choose("Settings");
    game.choose("Vsync");
    assert!(!game.get::<Settings>().vsync);
    assert_eq!(
        [game.home.read("records.json.damaged-1"), game.home.read("records.json.damaged-2")],
        [&b"older"[..], b"{\"version\": 1, \"rec"]
    );
    assert_eq!(game.home.read("settings.toml"), b"version = 3\nmiles = \"always\"");
    assert!(
        ["set aside", "newer Podium"]
            .iter()
            .all(|words| game.get::<Notices>().iter().any(|notice| notice.contains(words)))
    );
}

#[test]
fn records_go_by_physics_and_geometry_and_not_by_names_or_looks() {
    let key = |change_track: fn(&mut podium_formats::track::World),
               change_car: fn(&mut podium_formats::car::Car)| {
        let (mut track, mut car) = (TRACK.file.clone(), CAR.file.clone());
        change_track(&mut track.world);
        change_car(&mut car.car);
        RecordKey::new(&Track::new(track).unwrap(), false, &Car::new(car, None).unwrap())
    };
    let usual = key(|_| {}, |_| {});
    assert_eq!(
        usual,
        key(|world| world.textures.block.pages[0].pixels.fill(7), |car| car.name = "Other".into())
    );
    assert_ne!(usual, key(|world| world.sectors[0].object.positions[0][2].0 += 9000, |_| {}));
    assert_ne!(usual, key(|_| {}, |car| car.parameters.body_mass = Fx::nearest(541)));
    assert_ne!(usual, RecordKey::new(&TRACK, true, &CAR));
    assert_ne!(
        usual,
        key(|world| world.props.types.iter_mut().for_each(|kind| kind.body.mass += 1), |_| {})
    );
    let turn = |world: &mut podium_formats::track::World| {
        world
            .props
            .placed
            .iter_mut()
            .flat_map(|list| list.iter_mut())
            .for_each(|prop| prop.rotation.swap(0, 1))
    };
    assert_ne!(usual, key(turn, |_| {}));
    assert_ne!(usual, key(|_| {}, shrink));
}

#[test]
fn a_built_in_track_keeps_its_identity_for_as_long_as_its_design() {
    let catalog = podium_catalog::Catalog::built_in();
    let released = [
        ("d5fc6632531572bb", 5271.7, 26),
        ("444f0b8a4997b5a9", 5949.7, 26),
        ("77580a8cc7601e15", 6204.0, 26),
        ("0671947a126c2a9b", 6076.7, 26),
        ("185f5763e35ef234", 6781.0, 27),
        ("7b1b4cbee6128038", 7018.5, 26),
        ("8a9b727bcacd52a9", 5137.7, 24),
        ("2c54fe9654930119", 4179.8, 24),
    ];
    for (entry, (identity, length, props)) in catalog.tracks.iter().zip(released) {
        let track = entry.location.track().unwrap();
        assert!(track.identity.is_some() && track.fingerprint() == identity, "{}", entry.name);
        // These hold on every platform, as a hash would not.
        crate::support::assert_near(track.forward().route.as_ref().unwrap().length, length, 1e-3);
        assert_eq!(track.props.len(), props, "{}", entry.name);
    }
    let game =
        Game::racing(Sandbox::new(), Mode::Watch, |plan| plan.track = catalog.tracks[2].clone());
    assert!(game.get::<podium_race::Race>().track.identity.is_some());
    let mut edited = catalog.tracks[0].location.track().unwrap().file;
    edited.world.props.placed[0].pop();
    let home = Sandbox::new();
    let namesake = podium_catalog::Location::from(&home.put("CINDER.BL4", edited.write().unwrap()));
    assert_ne!(namesake.track().unwrap().fingerprint(), released[0].0);
}

fn time_attack(home: Sandbox, sets: &[&str]) -> Game {
    Game::racing(home, Mode::TimeAttack, |plan| {
        plan.opponents = 0;
        plan.rules.laps = 1;
        plan.participants[0].edits.sets = sets.iter().map(|set| set.parse().unwrap()).collect();
    })
}

#[test]
fn the_best_lap_is_kept_and_raced_as_a_ghost() {
    let mut game = time_attack(Sandbox::new(), &[]);
    game.drive_to_the_flag();
    game.run(0.1);
    let lap = game.car::<Laps>().best();
    let mut game = time_attack(game.home, &[]);
    assert_eq!(game.get::<Records>().best_lap(&game.player::<Stopwatch>().key), lap);
    game.run(8.5);
    assert!(
        (2.5..3.1).contains(&game.player::<Stopwatch>().gap.unwrap()),
        "standing still for 3 s loses that long"
    );
}

#[test]
fn a_lap_with_edited_physics_sets_no_record() {
    let mut game = time_attack(Sandbox::new(), &["body_mass=500"]);
    game.drive_to_the_flag();
    game.run(0.1);
    assert!(game.get::<Records>().records.is_empty() && !game.home.path("ghosts").exists());
}

#[test]
fn two_running_copies_keep_each_others_settings() {
    let home = Sandbox::new();
    let mut games = [0, 1].map(|_| Game::beside(&home));
    for (seat, game) in games.iter_mut().enumerate() {
        let mut settings = game.get_mut::<Settings>();
        settings.garages.insert(format!("CAR{seat}"), [60; 5]);
        *if seat == 0 { &mut settings.race.laps } else { &mut settings.race.opponents } = 5;
        game.get_mut::<Settings>().players[seat].name = format!("Seat {seat}");
        game.settle();
    }
    let game = Game::beside(&home);
    let (settings, players) = (game.get::<Settings>(), &game.get::<Settings>().players);
    assert_eq!((settings.race.laps, settings.race.opponents, settings.garages.len()), (5, 5, 2));
    assert_eq!([&players[0].name, &players[1].name], ["Seat 0", "Seat 1"]);
}

#[test]
fn a_record_lap_can_be_saved_as_a_ghost_after_trying_again() {
    let mut game = time_attack(Sandbox::new(), &[]);
    game.drive_to_the_flag();
    game.run(0.1);
    game.strike(bevy::prelude::KeyCode::KeyT);
    game.settle();
    assert!(game.car::<Laps>().times.is_empty() && game.player::<Stopwatch>().set_lap_record);
    game.tap("Start");
    game.choose("Results");
    game.choose("Save ghost");
    assert_eq!(game.home.path("saved ghosts").read_dir().unwrap().count(), 1);
}

#[test]
fn a_record_s_ghost_is_for_its_own_course_under_any_name() {
    let mut game = time_attack(Sandbox::new(), &[]);
    game.drive_to_the_flag();
    game.run(0.1);
    let (home, own) = (&game.home, game.player::<Stopwatch>().key.ghost_file());
    // As the released versions wrote it.
    let frames =
        serde_json::from_slice::<serde_json::Value>(&home.read(&own)).unwrap()["frames"].take();
    home.put(
        "saved ghosts/renamed.json",
        serde_json::json!({ "version": 1, "frames": frames }).to_string(),
    );
    for file in [home.path(&own), home.path("saved ghosts/renamed.json")] {
        for (flags, cause) in
            [("--track Rime", "on Rime"), ("--reverse", "this race is in reverse")]
        {
            let said = home.refusal(&format!("drive --for 0 --ghost {{}} {flags}"), &[&file]);
            assert!(said.contains(cause), "{said}");
        }
    }
    home.put("Rime.bl4", TRACK.file.write().unwrap());
    let said = home.refusal(
        "drive --for 0 --track ./Rime.bl4 --ghost {}",
        &[&samples().join("saved-ghost.json")],
    );
    assert!(said.contains("Rime has changed since"), "{said}");

    let mut game = Game::at_title(game.home);
    game.choose("Time Attack");
    game.choose("Ghosts");
    assert!(game.get::<podium::ui::menu::Menu>().rows[0].label.starts_with("Ghost"));
}

fn shrink(car: &mut podium_formats::car::Car) {
    let points = car.pieces[0].iter_mut().flat_map(|piece| piece.object.positions.iter_mut());
    points.flatten().for_each(|number| number.0 /= 2);
}

#[test]
fn a_record_of_format_version_1_stays_with_its_ghost_and_its_own_car() {
    let (home, mut small) = (Sandbox::new(), CAR.file.clone());
    let key = format!("{}-forward-{}", TRACK.fingerprint(), CAR.setup.fingerprint());
    let note = serde_json::json!({ "track": "Cinder", "car": "Talon", "driver": "Pilot", "date": "2026-12-26", "best_lap": 51.25 });
    home.put("records.json", serde_json::json!({ "version": 1, "records": { &key: { "best_lap": 51.25, "best_races": {} } } }).to_string());
    home.put(
        "record-notes.json",
        serde_json::json!({ "version": 1, "notes": { &key: note } }).to_string(),
    );
    shrink(&mut small.car);
    let small = podium_catalog::Entry {
        name: "Small".into(),
        location: (&home.put("small.bv4", small.write().unwrap())).into(),
    };
    let best = |game: &Game| game.get::<Records>().best_lap(&game.player::<Stopwatch>().key);

    let game = Game::racing(home, Mode::TimeAttack, |plan| plan.participants[0].car = small);
    assert!(best(&game).is_none() && !game.home.path("record-notes.json").exists());
    let game = time_attack(game.home, &[]);
    assert_eq!(
        (best(&game), game.player::<Stopwatch>().key.ghost_file()),
        (Some(51.25), format!("ghosts/{key}.json"))
    );
    assert_eq!(game.home.json("records", &[])["records"][0]["driver"], "Pilot");
}

#[test]
fn records_of_format_version_2_open_whole() {
    let home = Sandbox::new();
    home.put("records.json", include_bytes!("../samples/2/records.json"));
    let listed = home.json("records", &[])["records"].clone();
    assert_eq!([&listed[0]["driver"], &listed[1]["track"]], ["Pilot", "Rime"]);
    assert_eq!(listed[1]["best_races"]["3"], 158.5);
}

/// All that the released versions stored, with a car in the garage that has a namesake among the mods.
fn released_home() -> Sandbox {
    let home = Sandbox::new();
    for file in [
        "settings.toml",
        "preferences.toml",
        "records.json",
        "record-notes.json",
        "championship.json",
    ] {
        home.put(file, std::fs::read(samples().join(file)).unwrap());
    }
    for file in ["car.bv4", "car.bv4.podium.toml"] {
        home.put(&format!("garage/{file}"), std::fs::read(samples().join(file)).unwrap());
    }
    home.put("mods/car.bv4", CAR.file.write().unwrap());
    let mut settings: toml::Table =
        String::from_utf8(home.read("settings.toml")).unwrap().parse().unwrap();
    settings["race"]["car"] =
        format!("CAR|{}", home.path("garage").join("car.bv4").display()).into();
    home.put("settings.toml", settings.to_string());
    home
}

#[test]
fn a_released_home_opens_whole_wherever_its_migration_was_killed() {
    let opened = |home: &Sandbox| {
        let mut game = Game::beside(home);
        game.choose("Single Race");
        let car = game.get::<podium::ui::menu::Cards>().car().unwrap().clone().unwrap();
        let mut settings = game.get::<Settings>().clone();
        settings.race.car.clear();
        (settings, game.get::<Records>().clone(), car.setup["garage.sets_grip"])
    };
    let done = released_home();
    let whole = opened(&done);
    assert_eq!((whole.0.field_of_view, whole.0.wheel.lock, whole.2), (70, 55, 0.0));
    assert!(
        ["preferences.toml", "record-notes.json", "garage"]
            .iter()
            .all(|old| !done.path(old).exists())
    );
    // Each new file has been written, and its old one is still there.
    std::fs::rename(done.path("mods/garage"), done.path("garage")).unwrap();
    for old in ["preferences.toml", "record-notes.json"] {
        done.put(old, std::fs::read(samples().join(old)).unwrap());
    }
    assert!(opened(&done) == whole);

    let first_release = released_home();
    for later in ["preferences.toml", "record-notes.json", "championship.json"] {
        std::fs::remove_file(first_release.path(later)).unwrap();
    }
    let (settings, records, sets_grip) = opened(&first_release);
    assert_eq!((settings.bindings, records.records.len(), sets_grip), (whole.0.bindings, 1, 0.0));
}

#[test]
fn settings_of_format_version_2_open_whole() {
    let mut store = Store::at(&samples().with_file_name("2"));
    let settings: Settings = store.load(Settings::FILE).unwrap();
    assert_eq!((settings.field_of_view, settings.wheel.lock, store.messages.len()), (70, 55, 0));
}
