use bevy::prelude::*;
use bevy::window::WindowFocused;
use podium::input::Action;
use podium::session::Session;
use podium::{Mode, Screen};
use podium_race::Race;
use podium_storage::Settings;
use podium_vehicle::{Controls, Motion};

use crate::support::{Game, Sandbox};

#[test]
fn keys_alone_start_drive_pause_and_resume_a_race() {
    let mut game = Game::at_title(Sandbox::new());
    game.strike(KeyCode::Enter);
    game.strike(KeyCode::Enter);
    game.settle();
    assert_eq!((game.screen(), game.get::<Session>().mode), (Screen::Race, Mode::Race));
    game.key(KeyCode::ArrowUp, true);
    game.run(7.0);
    assert!(game.car::<Motion>().forward_speed() > 20.0);
    for (key, steer) in [(KeyCode::ArrowLeft, -1.0), (KeyCode::KeyD, 1.0)] {
        game.key(key, true);
        let controls = game.car::<Controls>();
        assert_eq!((controls.steer, controls.steer_by_key), (steer, true));
        game.key(key, false);
    }
    for screen in [Screen::Pause, Screen::Race] {
        game.strike(KeyCode::Escape);
        assert_eq!(game.screen(), screen);
    }
}

#[test]
fn a_key_is_rebound_and_the_other_one_stays() {
    let mut game = Game::solo();
    game.strike(KeyCode::Escape);
    for row in ["Settings", "Keyboard", "Throttle"] {
        game.choose(row);
    }
    game.strike(KeyCode::Space);
    assert_eq!(game.get::<Settings>().bindings.keys(Action::Throttle), ["Space", "KeyW"]);
    for _ in 0..3 {
        game.strike(KeyCode::Escape);
    }
    for (key, throttle) in [(KeyCode::ArrowUp, 0.0), (KeyCode::Space, 1.0), (KeyCode::KeyW, 1.0)] {
        game.key(key, true);
        assert_eq!(game.car::<Controls>().throttle, throttle);
        game.key(key, false);
    }
}

#[test]
fn one_key_starts_a_time_attack_again() {
    let mut game = Game::racing(Sandbox::new(), Mode::TimeAttack, |plan| plan.opponents = 0);
    game.run(9.0);
    game.strike(KeyCode::KeyT);
    game.settle();
    assert!((-1.1..0.0).contains(&game.get::<Race>().time()));
}

#[test]
fn losing_the_windows_focus_pauses() {
    let mut game = Game::solo();
    for (focused, screen) in [(true, Screen::Race), (false, Screen::Pause)] {
        game.app.world_mut().write_message(WindowFocused { window: Entity::PLACEHOLDER, focused });
        game.frame(0.01);
        assert_eq!(game.screen(), screen);
    }
}
