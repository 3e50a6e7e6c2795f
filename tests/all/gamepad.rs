use podium::input::{Action, PadEvent, Shaking};
use podium::session::Session;
use podium::ui::menu::Menu;
use podium::{Mode, Screen};
use podium_storage::{Records, Settings};
use podium_vehicle::{Controls, Motion};

use crate::support::{Game, Sandbox, assert_near};

#[test]
fn a_pad_alone_goes_from_the_title_to_the_results() {
    let mut game = Game::at_title(Sandbox::new());
    assert_eq!(game.get::<Session>().mode, Mode::Attract);
    game.choose("Single Race");
    game.go_to("Laps");
    for _ in 0..2 {
        game.tap("DPadLeft");
    }
    game.choose("Start");
    assert_eq!((game.screen(), game.get::<Session>().cars.len()), (Screen::Race, 8));
    game.drive_to_the_flag();
    game.run(4.0);
    assert_eq!(game.screen(), Screen::Results);
    assert_eq!(game.get::<Records>().records.len(), 1);
    game.choose("Race again");
    assert!(game.screen() == Screen::Race && game.steps() < 10);
}

#[test]
fn two_presses_start_a_race() {
    let mut game = Game::at_title(Sandbox::new());
    for _ in 0..2 {
        game.tap("South");
    }
    game.settle();
    assert_eq!((game.screen(), game.get::<Session>().mode), (Screen::Race, Mode::Race));
}

#[test]
fn half_a_trigger_is_half_throttle() {
    let mut game = Game::solo();
    game.button("RightTrigger2", 0.5);
    game.run(0.1);
    assert_near(game.car::<Controls>().throttle, 0.5, 0.05);
}

#[test]
fn the_brake_reverses_a_standing_car() {
    let mut game = Game::solo();
    game.button("LeftTrigger2", 1.0);
    game.run(1.0);
    assert!(game.car::<Motion>().forward_speed() < -5.0);
}

#[test]
fn a_drifting_stick_does_not_steer() {
    let mut game = Game::solo();
    for (value, steer) in [(0.1, 0.0), (-0.08, 0.0), (1.0, 1.0), (-1.0, -1.0)] {
        game.axis("LeftStickX", value);
        game.run(0.1);
        assert_eq!(game.car::<Controls>().steer, steer);
    }
}

#[test]
fn a_stick_runs_through_a_menu_unless_it_is_held_over_from_the_race() {
    let mut game = Game::solo();
    game.axis("LeftStickY", -1.0);
    game.tap("Start");
    let has_moved = |game: &mut Game, from: usize| {
        (0..10).any(|_| (game.run(0.1), game.get::<Menu>().focus() != from).1)
    };
    assert!(!has_moved(&mut game, 0));
    for value in [0.0, -1.0] {
        game.axis("LeftStickY", value);
    }
    assert!(game.get::<Menu>().focus() == 1 && has_moved(&mut game, 1));
}

fn rebind(game: &mut Game, action: &str) {
    game.tap("Start");
    for row in ["Settings", "Gamepad", action] {
        game.choose(row);
    }
}

#[test]
fn a_pedal_that_rests_at_one_end_and_runs_backwards_is_bound_by_moving_it() {
    let mut game = Game::solo();
    rebind(&mut game, "Throttle");
    game.axis("LeftStickY", 0.1);
    for value in [0.97, 0.2, -1.0, 0.1, 1.0] {
        game.axis("Pedals 2", value);
    }
    for _ in 0..3 {
        game.tap("East");
    }
    for (value, throttle) in [(1.0, 0.0), (-1.0, 1.0)] {
        game.axis("Pedals 2", value);
        game.run(0.1);
        assert_eq!(game.car::<Controls>().throttle, throttle);
    }
    let game = Game::at_title(game.home);
    assert_eq!(game.get::<Settings>().bindings.pad(Action::Throttle).unwrap().control, "Pedals 2");
}

#[test]
fn a_button_that_is_bound_twice_shows_the_conflict() {
    let mut game = Game::solo();
    rebind(&mut game, "Respawn");
    game.tap("North");
    game.frame(0.0);
    let warned: Vec<_> = game
        .get::<Menu>()
        .rows
        .iter()
        .filter_map(|row| Some((row.label.as_str(), row.warning.as_deref()?)))
        .collect();
    assert_eq!(warned, [("Camera", "also Respawn"), ("Respawn", "also Camera")]);
}

#[test]
fn losing_the_pad_pauses_and_it_works_when_it_returns() {
    let mut game = Game::solo();
    game.button("RightTrigger2", 1.0);
    game.send(PadEvent::Disconnected { pad: 0 });
    let paused_at = game.steps();
    game.run(1.0);
    assert_eq!((game.screen(), game.steps()), (Screen::Pause, paused_at));
    game.send(PadEvent::Connected { pad: 0, name: "Pad".into() });
    game.tap("South");
    game.run(0.2);
    assert!(game.steps() > paused_at && game.car::<Controls>().throttle == 0.0);
}

#[test]
fn a_hit_rumbles_as_strongly_as_the_setting_allows() {
    for strength in [100, 40, 0] {
        let mut game = Game::solo();
        game.get_mut::<Settings>().rumble = strength;
        game.button("RightTrigger2", 1.0);
        game.run(2.0);
        assert_eq!(game.player::<Shaking>().strong, 0.0);
        game.axis("LeftStickX", 1.0);
        let strongest = (0..200)
            .map(|_| (game.frame(1.0 / 120.0), game.player::<Shaking>().strong).1)
            .fold(0.0, f32::max);
        assert_near(strongest, f32::from(strength) / 100.0, 0.1);
    }
}

#[test]
fn set_up_makes_a_wheel_of_what_was_taken_for_a_pad_and_never_binds_a_pad() {
    use podium::input::DeviceFound;
    use podium_storage::{DeviceKind, Settings};

    let mut game = Game::at_title(Sandbox::new());
    let unknown =
        DeviceFound::new(1, "HID-compliant game controller", DeviceKind::Pad).guessed("1234:0001");
    game.app.world_mut().write_message(unknown);
    ["Settings", "Wheel", "Set up"].into_iter().for_each(|label| game.choose(label));
    let turn_left = |game: &mut Game, pad| {
        for value in [0.0, -0.5, -1.0, -0.5, 0.0] {
            game.send(PadEvent::Axis { pad, control: "LeftStickX".into(), value });
        }
        game.run(1.0);
        game.get::<Settings>().clone()
    };
    let before = game.get::<Settings>().clone();
    assert_eq!(turn_left(&mut game, 0), before);
    assert_eq!(turn_left(&mut game, 1).wheel.devices["1234:0001"], DeviceKind::Wheel);
    let after = turn_left(&mut game, 1);
    assert_eq!(after.wheel.bindings[&Action::SteerLeft].full, -1.0);
    assert_eq!(after.bindings, before.bindings);

    game.strike(bevy::prelude::KeyCode::Escape);
    game.choose("Reset bindings");
    assert_eq!(game.get::<Settings>().wheel, before.wheel);
}
