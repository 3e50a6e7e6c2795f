use bevy::prelude::*;
use podium::Screen;
use podium::input::PadEvent;
use podium::session::{Player, Session};
use podium_race::{Laps, Race, Racer};
use podium_vehicle::Controls;

use crate::support::{Game, Sandbox};

/// A pad, the arrow keys and W A S D, at the green light.
fn three_players() -> Game {
    let mut game = Game::at_title(Sandbox::new());
    game.choose("Split Screen");
    game.tap("South");
    game.strike(KeyCode::Enter);
    game.strike(KeyCode::KeyW);
    game.choose("Single Race");
    game.choose("Start");
    game.run(5.6);
    game
}

fn of_players<T: Component, R>(game: &Game, read: fn(&T) -> R) -> [R; 3] {
    [0, 1, 2].map(|seat| read(game.app.world().get(game.get::<Session>().cars[seat]).unwrap()))
}

#[test]
fn each_player_has_a_camera_a_car_and_only_their_own_controls() {
    let mut game = three_players();
    assert_eq!(of_players(&game, |racer: &Racer| racer.car.clone()), ["Talon", "Manta", "Anvil"]);
    let world = game.app.world_mut();
    let cameras: std::collections::HashSet<_> =
        world.query::<&Player>().iter(world).map(|player| player.camera).collect();
    assert_eq!((cameras.len(), game.get::<Session>().cars.len()), (3, 8));
    game.button("RightTrigger2", 1.0);
    game.key(KeyCode::ArrowLeft, true);
    game.key(KeyCode::KeyD, true);
    game.send(PadEvent::Axis { pad: 7, control: "LeftStickX".into(), value: 1.0 });
    let held = of_players(&game, |controls: &Controls| (controls.throttle, controls.steer));
    assert_eq!(held, [(1.0, 0.0), (0.0, -1.0), (0.0, 1.0)]);
    for (pad, screen) in [(7, Screen::Race), (0, Screen::Pause)] {
        game.send(PadEvent::Disconnected { pad });
        assert_eq!(game.screen(), screen);
    }
}

#[test]
fn the_race_ends_when_the_last_player_finishes() {
    let mut game = three_players();
    for (seat, screen) in [(0, Screen::Race), (2, Screen::Race), (1, Screen::Results)] {
        let (car, now) = (game.get::<Session>().cars[seat], game.get::<Race>().time());
        game.app.world_mut().get_mut::<Laps>(car).unwrap().finished = Some(now);
        game.run(4.0);
        assert_eq!(game.screen(), screen);
    }
}
