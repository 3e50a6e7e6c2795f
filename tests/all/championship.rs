use podium::Screen;
use podium::session::Session;
use podium_storage::Championship;

use crate::support::{Game, Sandbox};

fn field(game: &Game) -> Vec<(String, String)> {
    let entrants = &game.get::<Session>().lineup.race.entrants;
    entrants.iter().map(|entrant| (entrant.driver.name.clone(), entrant.car.clone())).collect()
}

fn finish_round(game: &mut Game) {
    game.drive_to_the_flag();
    game.run(4.0);
    game.choose("Continue");
    assert_eq!(game.screen(), Screen::Table);
}

#[test]
fn two_races_are_played_through_a_restart_of_the_program() {
    let mut game = Game::at_title(Sandbox::new());
    for row in ["Championship", "Tracks", "My list", "Rime", "Cinder", "Back"] {
        game.choose(row);
    }
    game.go_to("Laps");
    game.tap("DPadLeft");
    game.tap("DPadLeft");
    game.choose("Start");
    assert_eq!(game.get::<Session>().plan.track.name, "Rime");
    let first_field = field(&game);
    finish_round(&mut game);
    let standings = game.get::<Championship>().standings();

    drop(game.app);
    let mut game = Game::at_title(game.home);
    for row in ["Championship", "Continue", "Next race"] {
        game.choose(row);
    }
    let session = game.get::<Session>();
    assert_eq!((session.plan.track.name.as_str(), field(&game)), ("Cinder", first_field));
    let slots: Vec<_> =
        standings.iter().map(|&car| session.lineup.race.entrants[car].slot).collect();
    assert_eq!(slots, [0, 1, 2, 3, 4, 5, 6, 7]);
    finish_round(&mut game);
    let championship = game.get::<Championship>();
    let points: u32 = (0..8).map(|contender| championship.points(contender)).sum();
    assert_eq!((championship.is_over(), points), (true, 2 * 39));
}

#[test]
fn two_running_copies_each_keep_their_championship() {
    let home = Sandbox::new();
    for (laps, mut game) in [4, 5].into_iter().zip([0, 1].map(|_| Game::beside(&home))) {
        game.get_mut::<podium_storage::Settings>().race.laps = laps;
        game.choose("Championship");
        game.choose("Start");
    }
    let mut game = Game::beside(&home);
    assert_eq!(game.get::<Championship>().laps, 5);
    for row in ["Championship", "Continue another", "Next race"] {
        game.choose(row);
    }
    assert_eq!(game.get::<Session>().plan.rules.laps, 4);
}

#[test]
fn a_track_that_is_gone_is_skipped_or_replaced_and_a_car_is_replaced() {
    let mut stored: serde_json::Value =
        serde_json::from_slice(include_bytes!("../samples/1/championship.json")).unwrap();
    stored["tracks"] = serde_json::json!(["RIME", "GONE", "BROKEN"]);
    stored["contenders"][1]["car"] = "SOLD".into();
    let home = Sandbox::new();
    home.put("championship.json", stored.to_string());
    home.put("mods/broken.bl4", "<html>");
    let mut game = Game::at_title(home);
    for row in [
        "Championship",
        "Continue",
        "Skip this race",
        "Replace the track",
        "Basalt",
        "Replace the car",
        "Anvil",
    ] {
        game.choose(row);
    }
    let mut game = Game::at_title(game.home);
    for row in ["Championship", "Continue", "Next race"] {
        game.choose(row);
    }
    assert_eq!((&*game.get::<Session>().plan.track.name, &*field(&game)[1].1), ("Basalt", "Anvil"));
    assert_eq!(game.get::<Championship>().points(1), 10);
}
