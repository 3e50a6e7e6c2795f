//! Cups, medals and their ghosts.

use bevy::prelude::*;
use podium::Screen;
use podium::session::{Mode, Session, Stopwatch};
use podium::ui::menu::{Cards, Menu};
use podium_model::track::Difficulty;
use podium_race::{Laps, Race};
use podium_storage::{
    Action, Championship, Championships, Medal, MedalGhosts, Settings, Store, Trophies, WayArrow,
};
use podium_view::GhostCar;

use crate::support::{Game, Sandbox, wait_for};

fn shown_ghosts(game: &mut Game) -> usize {
    let world = game.app.world_mut();
    let mut ghosts = world.query_filtered::<&Visibility, With<GhostCar>>();
    ghosts.iter(world).filter(|own| **own != Visibility::Hidden).count()
}

fn medals_of(game: &Game, label: &str) -> Vec<Option<Medal>> {
    game.get::<Menu>().rows.iter().find(|row| row.label == label).unwrap().medals.clone()
}

#[test]
fn the_samples_of_trophies_a_cup_and_the_aids_open_whole() {
    let home = Sandbox::new();
    home.put("trophies.json", include_bytes!("../samples/1/trophies.json"));
    home.put("championship.json", include_bytes!("../samples/2/championship.json"));
    home.put("settings.toml", include_bytes!("../samples/2/settings.toml"));
    let stored: Championships = Store::at(&home.path("")).peek(Championship::FILE).unwrap();
    assert_eq!(stored.latest.cup.as_deref(), Some("Dust Cup"));
    let mut game = Game::at_title(home);
    let own = game.get::<Settings>();
    assert_eq!(
        (own.camera_motion, own.rear_view, own.way_arrow, own.medal_ghosts, &*own.rival_cars[1]),
        (40, false, WayArrow::Always, MedalGhosts::All, "WRAITH")
    );
    assert_eq!(own.bindings.keys(Action::SteerLeft), ["KeyJ", "KeyA"]);
    assert_eq!(game.get::<Trophies>().cups["Storm Cup"], Medal::Silver);
    game.choose("Medals");
    assert_eq!(medals_of(&game, "Cinder"), [Some(Medal::Gold), Some(Medal::Bronze)]);
    assert_eq!(medals_of(&game, "Rime"), [None, Some(Medal::Silver)]);
}

#[test]
fn the_cups_grow_harder_and_hold_every_track() {
    let (mut levels, mut tracks) = (Vec::new(), Vec::new());
    for cup in ["Dust Cup", "Storm Cup", "Inferno Cup", "Exodus Cup"] {
        let mut game = Game::at_title(Sandbox::new());
        game.choose("Cups");
        game.choose(cup);
        let rules = game.get::<Session>().plan.rules;
        levels.push((rules.difficulty, rules.reverse, game.get::<Session>().cars.len()));
        tracks.extend(game.get::<Championship>().tracks.clone());
    }
    let expected = [
        (Difficulty::Easy, false),
        (Difficulty::Medium, false),
        (Difficulty::Hard, false),
        (Difficulty::Hard, true),
    ];
    assert_eq!(levels, expected.map(|(level, reverse)| (level, reverse, 8)));
    tracks.sort();
    tracks.dedup();
    assert_eq!(tracks.len(), 8);
}

#[test]
fn a_cup_is_continued_from_the_title_and_its_trophy_is_kept() {
    let mut stored: serde_json::Value =
        serde_json::from_slice(include_bytes!("../samples/2/championship.json")).unwrap();
    (stored["laps"], stored["reverse"]) = (1.into(), false.into());
    let home = Sandbox::new();
    home.put("championship.json", stored.to_string());
    let mut game = Game::at_title(home);
    assert_eq!(game.get::<Menu>().rows[0].label, "Continue championship");
    game.run(0.5);
    game.settle();
    assert_eq!(game.get::<Session>().plan.track.name, "Rime", "the next round's track is shown");
    game.choose("Continue championship");
    game.choose("Next race");
    game.drive_to_the_flag();
    game.run(4.0);
    game.choose("Continue");
    let medal = Medal::ALL[game.get::<Championship>().best_place().unwrap()];

    drop(game.app);
    let mut game = Game::at_title(game.home);
    assert_eq!(game.get::<Menu>().rows[0].label, "Single Race");
    game.choose("Cups");
    assert_eq!(
        [medals_of(&game, "Dust Cup"), medals_of(&game, "Storm Cup")],
        [[Some(medal)], [None]]
    );
}

#[test]
fn a_medal_has_a_ghost_to_chase_and_is_kept() {
    let mut game = Game::racing(Sandbox::new(), Mode::TimeAttack, |plan| {
        (plan.opponents, plan.rules.laps) = (0, 1)
    });
    game.run(5.7);
    wait_for("the medals' laps", || {
        game.frame(0.0);
        (shown_ghosts(&mut game) == 1).then_some(())
    });
    for (choice, count) in [(MedalGhosts::All, 3), (MedalGhosts::Off, 0)] {
        game.get_mut::<Settings>().medal_ghosts = choice;
        game.frame(0.0);
        assert_eq!(shown_ghosts(&mut game), count);
    }
    assert_eq!(game.get::<Trophies>().medal("CINDER", false), None);
    game.drive_to_the_flag();
    game.run(0.2);
    let won = game.get::<Trophies>().medal("CINDER", false);
    assert!(won.is_some(), "{:?}", game.car::<Laps>().times);

    drop(game.app);
    let mut game = Game::at_title(game.home);
    game.choose("Medals");
    assert_eq!(medals_of(&game, "Cinder"), [won, None]);
    game.choose("Cinder");
    assert_eq!(
        (game.screen(), game.get::<Settings>().race.reverse),
        (Screen::Setup(Mode::TimeAttack), true)
    );
}

#[test]
fn a_record_from_the_back_of_a_grid_gives_time_attack_its_ghost_and_gap() {
    let mut game = Game::racing(Sandbox::new(), Mode::Race, |plan| {
        (plan.opponents, plan.rules.laps, plan.participants[0].slot) = (0, 1, 7)
    });
    game.drive_to_the_flag();
    game.run(0.2);
    drop(game.app);
    let mut game = Game::racing(game.home, Mode::TimeAttack, |plan| plan.opponents = 0);
    game.get_mut::<Settings>().medal_ghosts = MedalGhosts::Off;
    game.button("RightTrigger2", 1.0);
    game.run(8.5);
    assert!(game.player::<Stopwatch>().gap.is_some() && shown_ghosts(&mut game) == 1);
}

#[test]
fn the_track_that_is_chosen_is_shown_and_described_in_browse_too() {
    let mut game = Game::at_title(Sandbox::new());
    game.choose("Single Race");
    game.choose("Browse");
    for (track, has, lacks) in [
        ("Thicket", "loose ground", "a tunnel"),
        ("Zenith", "a loop or wall ride", "loose ground"),
        ("Rime", "a choice of ways", "boost strips"),
    ] {
        game.go_to(track);
        game.run(0.6);
        game.settle();
        let features = &game.get::<Cards>().track().unwrap().as_ref().unwrap().features;
        assert!(features.contains(&has) && !features.contains(&lacks), "{track}: {features:?}");
        assert_eq!(game.get::<Session>().plan.track.name, track);
    }
}

#[test]
fn rivals_drive_the_cars_that_are_picked_for_them() {
    let mut game = Game::at_title(Sandbox::new());
    for row in ["Single Race", "Rivals' cars", "Rival 2", "Rival 3", "Rival 3", "Back", "Start"] {
        game.choose(row);
    }
    let cars =
        Vec::from_iter(game.get::<Session>().lineup.race.entrants.iter().map(|own| &*own.car));
    assert_eq!(cars[..5], ["Talon", "Manta", "Talon", "Manta", "Scarab"]);
}

#[test]
fn unspent_points_are_pointed_out() {
    let mut game = Game::at_title(Sandbox::new());
    game.choose("Single Race");
    game.choose("Garage");
    game.go_to("grip");
    game.tap("DPadLeft");
    game.choose("Back");
    assert!(game.get::<Menu>().rows.iter().any(|row| row.value == "5 points unspent"));
}

#[test]
fn a_race_opens_with_a_flyover_and_the_car_is_smaller_at_speed() {
    let size_of_car = |game: &mut Game| {
        let car = game.car::<Transform>().translation;
        let camera = game.app.world().entity(game.player::<podium::session::Player>().camera);
        let Some(Projection::Perspective(lens)) = camera.get() else { panic!() };
        1.0 / (camera.get::<Transform>().unwrap().translation.distance(car)
            * ops::tan(lens.fov / 2.0))
    };
    for (motion, shrinks) in [(100, 0.0..0.8), (0, 0.97..1.03)] {
        let mut game = Game::racing(Sandbox::new(), Mode::Race, |plan| plan.opponents = 0);
        game.get_mut::<Settings>().camera_motion = motion;
        game.run(0.2);
        let in_flyover = size_of_car(&mut game);
        game.run(4.0);
        let at_rest = size_of_car(&mut game);
        game.button("RightTrigger2", 1.0);
        while game.get::<Race>().time() < 6.0 {
            game.run(0.1);
        }
        let sizes = [in_flyover, size_of_car(&mut game)].map(|own| own / at_rest);
        assert!(sizes.iter().all(|own| shrinks.contains(own)), "{motion}: {sizes:?}");
    }
}
