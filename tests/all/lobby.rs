//! A game over the loopback address, from the menus and with a pad.

use std::time::Instant;

use bevy::prelude::KeyCode;
use podium::Screen;
use podium::session::{Network, Notices, Player, Session};
use podium::ui::menu::Menu;
use podium_net::protocol::{Lobby, Status};
use podium_race::Race;
use podium_vehicle::Motion;

use crate::support::{Game, Sandbox, wait_for};

/// The host's game and a guest's, on the real clock.
struct Party([Game; 2]);

impl Party {
    fn until(&mut self, what: &str, holds: impl Fn(&Game) -> bool) {
        let mut last = Instant::now();
        wait_for(what, || {
            let seconds = std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f64();
            self.0.iter_mut().for_each(|game| game.frame(seconds));
            self.0.iter().all(&holds).then_some(())
        });
    }
}

fn lobby(game: &Game) -> Option<&Lobby> {
    game.app.world().get_resource::<Network>()?.client.lobby.as_ref()
}

fn value(game: &Game, label: &str) -> String {
    game.get::<Menu>().rows.iter().find(|row| row.label == label).unwrap().value.clone()
}

fn speed(game: &Game, car: usize) -> f32 {
    game.app.world().get::<Motion>(game.get::<Session>().cars[car]).unwrap().velocity.length()
}

/// With the on-screen keyboard, in place of what is there.
fn enter_digits(game: &mut Game, field: &str, digits: &str) {
    game.choose(field);
    while !value(game, field).is_empty() {
        game.choose("Erase");
    }
    game.go_to("Digit");
    for digit in digits.chars() {
        while value(game, "Digit") != digit.to_string() {
            game.tap("DPadRight");
        }
        game.tap("South");
    }
    game.choose("Done");
}

/// `prepare` gets the guest's game at its title.
fn gather(prepare: impl FnOnce(&mut Game)) -> Party {
    let [mut host, mut guest] = [0; 2].map(|_| Game::at_title(Sandbox::new()));
    prepare(&mut guest);
    let port = std::net::UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    host.choose("Network");
    host.choose("Host a game");
    assert_eq!(value(&host, "Who can join"), "this computer");
    let password = value(&host, "Password");
    enter_digits(&mut host, "Port", &port.to_string());
    host.choose("Open the lobby");
    wait_for("the host", || {
        host.frame(0.0);
        lobby(&host).map(drop)
    });
    guest.choose("Network");
    enter_digits(&mut guest, "Address", &format!("127.0.0.1:{port}"));
    enter_digits(&mut guest, "Password", &password);
    guest.choose("Join");
    let mut party = Party([host, guest]);
    let is_settled = |own: &Lobby| {
        own.players.first().map(|own| own.status) == Some(Status::Ready)
            && own.players.last().map(|own| own.status) == Some(Status::NotReady)
    };
    party.until("the lobby", |game| lobby(game).is_some_and(is_settled));
    party
}

#[test]
fn a_pad_takes_two_players_through_a_championship_round_and_back() {
    let mut party = gather(|_| {});
    let [host, guest] = &mut party.0;
    host.choose("Next race");
    host.choose("Races");
    host.tap("East");
    guest.choose("Car");
    enter_digits(guest, "Say", "42");
    guest.choose("Ready");
    party.until("the choices", |game| {
        let (lobby, chat) = (lobby(game).unwrap(), &game.get::<Network>().chat);
        let [host, guest] = &lobby.players[..] else { panic!("{lobby:?}") };
        lobby.championship.is_some()
            && host.car != guest.car
            && guest.status == Status::Ready
            && chat.contains(&(true, "Player 2: 42".into()))
    });

    party.0[0].choose("Start the race");
    party
        .until("the race", |game| game.screen() == Screen::Race && game.get::<Race>().time() > 0.0);
    party.0[0].strike(KeyCode::Escape);
    party.0[1].button("RightTrigger2", 1.0);
    party.until("the guest to drive while the host is in the menu", |game| speed(game, 1) > 20.0);
    assert_eq!(
        (party.0[0].screen(), party.0[1].player::<Player>().car),
        (Screen::RaceMenu, party.0[1].get::<Session>().cars[1])
    );
    party.0[1].button("RightTrigger2", 0.0);

    party.0[0].choose("End the race");
    party.until("the results", |game| game.screen() == Screen::Results);
    let reports = party.0.each_mut().map(|game| {
        game.choose("Save replay");
        game.choose("Back to the lobby");
        let file = game.home.path("replays").read_dir().unwrap().next().unwrap().unwrap().path();
        game.home.json("replay {}", &[&file])["cars"].clone()
    });
    assert_eq!((&reports[0], reports[0].as_array().unwrap().len()), (&reports[1], 8));
    party.until("the next round", |game| {
        let (lobby, table) =
            (lobby(game).unwrap(), lobby(game).unwrap().championship.as_ref().unwrap());
        game.screen() == Screen::Lobby
            && lobby.track.name.as_str() == "Meridian"
            && table.standings.iter().map(|own| own.1).sum::<u32>() == 39
    });
}

#[test]
fn a_guest_is_told_of_being_removed_and_of_the_hosts_going() {
    for (rows, words) in [
        (&["Remove a player", "Player 2"][..], "removed by the host"),
        (&["Close the game"], "closed the game"),
    ] {
        let Party([mut host, mut guest]) = gather(|_| {});
        rows.iter().for_each(|row| host.choose(row));
        wait_for("the reason", || {
            guest.frame(0.0);
            guest.get::<Notices>().iter().any(|notice| notice.contains(words)).then_some(())
        });
        guest.settle();
        assert_eq!(guest.screen(), Screen::Network);
    }
}

#[test]
fn two_players_at_one_machine_drive_a_car_each() {
    let mut party = gather(|guest| {
        guest.choose("Split Screen");
        guest.tap("South");
        guest.strike(KeyCode::KeyW);
    });
    party.0[1].choose("Ready");
    party.until("three to be ready", |game| {
        lobby(game).unwrap().players.iter().filter(|own| own.status == Status::Ready).count() == 3
    });
    party.0[0].choose("Start the race");
    party
        .until("the race", |game| game.screen() == Screen::Race && game.get::<Race>().time() > 0.0);
    party.0[1].key(KeyCode::KeyW, true);
    party.until("the second seat's car to move", |game| speed(game, 2) > 5.0);
    assert!(party.0.iter().all(|game| speed(game, 0) < 1.0 && speed(game, 1) < 1.0));
}
