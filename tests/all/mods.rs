//! The player's own content.

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use podium::lab::{self, Lab, SaveAs};
use podium::session::{Data, Notices, Session};
use podium::ui::menu::Menu;
use podium::{Mode, Screen};
use podium_catalog::{Catalog, Location};
use podium_vehicle::Vehicle;

use crate::support::{CAR, Game, Sandbox, TRACK, assert_near};

fn rows(game: &Game) -> Vec<(String, String)> {
    game.get::<Menu>().rows.iter().map(|row| (row.label.clone(), row.value.clone())).collect()
}

fn type_in(game: &mut Game, text: &str) {
    for letter in text.chars().map(String::from) {
        game.app.world_mut().write_message(KeyboardInput {
            key_code: KeyCode::KeyX,
            logical_key: Key::Character(letter.as_str().into()),
            state: ButtonState::Pressed,
            text: Some(letter.into()),
            repeat: false,
            window: Entity::PLACEHOLDER,
        });
        game.frame(0.01);
    }
}

fn drop_file(game: &mut Game, path: &std::path::Path) {
    game.app.world_mut().write_message(FileDragAndDrop::DroppedFile {
        window: Entity::PLACEHOLDER,
        path_buf: path.into(),
    });
    game.settle();
}

fn edit(game: &mut Game, values: &[(&str, f64)]) {
    let bench = game.get_mut::<Lab>().into_inner().bench.as_mut().unwrap();
    let mut setup = bench.setup().clone();
    for (key, value) in values {
        setup.set(key, *value).unwrap();
    }
    bench.edit(setup, false);
    game.run(0.2);
}

#[test]
fn namesakes_among_five_hundred_mods_are_found_marked_and_remembered() {
    let home = Sandbox::new();
    for number in 0..500 {
        home.put(&format!("mods/pack/t{number}.bl4"), "unread");
    }
    let own = home.put("mods/friend/Cinder.BL4", TRACK.file.write().unwrap());
    home.put("mods/heavy.toml", "body_mass = 900");
    let mut game = Game::at_title(home);
    game.choose("Single Race");
    game.choose("Browse");
    assert_eq!(rows(&game)[0].1, "518 found");
    type_in(&mut game, "ind TRACK");
    let expected = [("Cinder", "track, built-in"), ("Cinder (friend)", "track, mods")];
    assert_eq!(rows(&game)[1..3], expected.map(|(name, tag)| (name.to_owned(), tag.to_owned())));
    game.choose("Cinder (friend)");
    game.choose("Tune");

    let mut game = Game::at_title(game.home);
    game.choose("Single Race");
    game.choose("Start");
    assert_eq!(
        (game.get::<Session>().plan.track.location.path(), game.car::<Vehicle>().spec.mass),
        (&*own, 900.0)
    );
}

#[test]
fn an_install_hides_neither_its_own_namesakes_nor_the_built_in_content() {
    let home = Sandbox::new();
    for name in ["pod/VOITURES/MINE.BV4", "pod/VOITURES/MINE.BV3", "pod/old/MINE.BV4"] {
        home.put(name, CAR.file.write().unwrap());
    }
    let names: Vec<_> =
        Catalog::open(&home.path("pod")).unwrap().cars.into_iter().map(|car| car.name).collect();
    assert_eq!(names, ["MINE", "MINE (old)"]);
    home.put("garage/Saved.BV4", CAR.file.write().unwrap());
    for name in ["mine", "sliver", "saved"] {
        assert_eq!(home.json(&format!("info {name} --data pod"), &[])["kind"], "car");
    }
}

#[test]
fn a_dropped_file_is_added_and_chosen_and_replaces_nothing() {
    let (mut game, elsewhere) = (Game::at_title(Sandbox::new()), Sandbox::new());
    game.home.put("mods/New.bl4", "mine");
    drop_file(&mut game, &elsewhere.put("New.bl4", TRACK.file.write().unwrap()));
    drop_file(&mut game, &elsewhere.path("New.bl4"));
    drop_file(&mut game, &elsewhere.put("bad.bv4", "<html>"));
    assert_eq!(
        (game.home.read("mods/New.bl4"), game.home.path("mods").read_dir().unwrap().count()),
        (b"mine".into(), 2)
    );
    assert!(game.get::<Notices>().iter().any(|notice| notice.contains("bad.bv4: not a POD file")));
    game.choose("Single Race");
    assert!(rows(&game).contains(&("Track".into(), "New 2".into())));
}

#[test]
fn a_named_car_races_and_drives_the_same_for_a_friend_who_gets_its_one_file() {
    let mut game = Game::at_title(Sandbox::new());
    game.choose("Lab");
    game.choose("Start");
    edit(
        &mut game,
        &[("garage.sets_grip", 0.0), ("rear_left.side_grip", 1.5), ("body_mass", 700.0)],
    );
    let tuned = game.car::<Vehicle>().spec.clone();
    lab::save_as_mod(game.app.world_mut(), "Drift/King", SaveAs::Car, true).unwrap();
    game.settle();
    let session = game.get::<Session>();
    assert_eq!(
        (session.mode, session.cars.len(), &*session.own().car.name),
        (Mode::Race, 8, "DriftKing")
    );
    assert!(game.car::<Vehicle>().spec == tuned);

    let (mut friend, post) = (Game::at_title(Sandbox::new()), Sandbox::new());
    assert_eq!(game.home.path("mods").read_dir().unwrap().count(), 1);
    drop_file(&mut friend, &post.put("DriftKing.BV4", game.home.read("mods/DriftKing.BV4")));
    assert_eq!(friend.get::<Data>().cars.len(), 9);
    let car = Location::from(&friend.home.path("mods/DriftKing.BV4")).car().unwrap();
    assert!(car.spec(&car.setup) == tuned && car.name() == "Drift/King");
}

#[test]
fn unsaved_edits_are_back_in_the_lab_and_nowhere_else() {
    let mut game = Game::at_title(Sandbox::new());
    game.choose("Lab");
    game.choose("Start");
    edit(&mut game, &[("body_mass", 700.0)]);
    let mut game = Game::at_title(game.home);
    for (mode, mass) in [("Time Attack", 540.0), ("Lab", 700.0)] {
        game.choose(mode);
        game.choose("Start");
        game.run(0.2);
        assert_eq!((game.screen(), game.car::<Vehicle>().spec.mass), (Screen::Race, mass));
        game.tap("Start");
        game.choose("Main menu");
    }
}

#[test]
fn a_sweep_of_the_final_drive_trades_speed_for_pull() {
    let sandbox = Sandbox::new();
    let table = sandbox.json("sweep talon gears 1 1.25 --steps 2", &[]);
    let figure = |row: usize, key: &str| table["rows"][row][key].as_f64().unwrap();
    assert_eq!(table["rows"][0]["top_speed_kmh"], sandbox.json("dyno talon", &[])["top_speed_kmh"]);
    assert_near(figure(1, "top_speed_kmh"), figure(0, "top_speed_kmh") / 1.25, 0.01);
    assert!(
        figure(1, "zero_to_100_s") < figure(0, "zero_to_100_s")
            && figure(1, "lap_s") > figure(0, "lap_s")
    );
    assert_eq!(sandbox.ok("sweep talon body_mass 500 600 --steps 2", &[]).lines().count(), 3);
    assert!(sandbox.refusal("sweep talon body_mass -5 600", &[]).contains("body_mass is -5"));
}

#[test]
fn the_draft_of_another_running_copy_becomes_a_tune() {
    let mut game = Game::racing(Sandbox::new(), Mode::Lab, |plan| plan.opponents = 0);
    game.get_mut::<Lab>().is_open = true;
    game.run(0.2);
    let change = |game: &mut Game, mass| {
        edit(game, &[("body_mass", mass)]);
        game.get::<podium_storage::Store>().flush();
    };
    change(&mut game, 700.0);
    change(&mut game, 710.0);
    assert!(!game.home.path("mods").join("Talon unsaved.toml").exists());
    let draft = game.home.path("drafts").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(draft, "body_mass = 600").unwrap();
    change(&mut game, 720.0);
    assert_eq!(game.home.read("mods/Talon unsaved.toml"), b"body_mass = 600");
}

#[test]
fn a_lab_that_opens_with_a_tune_leaves_the_draft_alone() {
    let open = |home: Sandbox, tune: Option<Location>| {
        let mut game = Game::racing(home, Mode::Lab, |plan| {
            (plan.participants[0].edits.tune, plan.opponents) = (tune, 0)
        });
        game.get_mut::<Lab>().is_open = true;
        game.run(0.2);
        game
    };
    let mut game = open(Sandbox::new(), None);
    edit(&mut game, &[("body_mass", 700.0)]);
    let tune = Location::from(&game.home.put("x.toml", "body_mass = 600"));
    let mut game = open(game.home, Some(tune.clone()));
    assert_eq!(game.car::<Vehicle>().spec.mass, 600.0);
    edit(&mut game, &[("body_mass", 650.0)]);
    let game = open(game.home, None);
    assert_eq!(game.car::<Vehicle>().spec.mass, 700.0);
    assert_eq!(open(game.home, Some(tune)).car::<Vehicle>().spec.mass, 650.0);
}
