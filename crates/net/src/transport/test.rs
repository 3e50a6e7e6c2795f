use std::time::{Duration, Instant};

use quinn::Connection;

use super::*;
use crate::protocol::{Inputs, Line, Message, Reason, Seat, ToServer, VERSION};

fn wait_for<T>(mut ask: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting");
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn listener(password: &str) -> Listener {
    Listener::bind(([127, 0, 0, 1], 0).into(), password.into()).unwrap()
}

fn call(listener: &Listener, password: &str, version: u32) -> Link {
    let link = Link::open_as(listener.address.to_string(), password.into(), version).unwrap();
    link.send(ToServer::Seats(vec![Seat::default()]));
    link
}

fn ending(link: &mut Link) -> Reason {
    let reason = |event| if let LinkEvent::Closed(reason) = event { Some(reason) } else { None };
    wait_for(|| link.take_events().into_iter().find_map(reason))
}

fn joined(listener: &mut Listener) -> (Link, Connection, Peer) {
    let mut link = call(listener, "", VERSION);
    let peer = |event| if let PeerEvent::Joined(peer, _) = event { Some(peer) } else { None };
    let own = |event| if let LinkEvent::Connected(own) = event { Some(own) } else { None };
    let peer = wait_for(|| listener.take_events().into_iter().find_map(peer));
    let connection = wait_for(|| link.take_events().into_iter().find_map(own));
    (link, connection, peer)
}

#[test]
fn each_refusal_has_its_reason() {
    let (locked, open) = (listener("tulip"), listener(""));
    for (listener, password, version, reason) in [
        (&locked, "tulip", VERSION + 1, Reason::OtherVersion),
        (&locked, "", VERSION, Reason::PasswordNeeded),
        (&open, "tulip", VERSION, Reason::NoPassword),
    ] {
        assert_eq!(ending(&mut call(listener, password, version)), reason);
    }
    for _ in 0..5 {
        assert_eq!(ending(&mut call(&locked, "Tulip", VERSION)), Reason::WrongPassword);
    }
    assert_eq!(ending(&mut call(&locked, "tulip", VERSION)), Reason::TooManyTries);
}

#[test]
fn a_peer_past_a_limit_is_dropped_and_the_others_stay() {
    let mut listener = listener("");
    let (friend, _, friends_peer) = joined(&mut listener);

    let (mut link, connection, _peer) = joined(&mut listener);
    connection.send_datagram(vec![0xff; 900].into()).unwrap();
    assert_eq!(ending(&mut link), Reason::BadMessage);

    let (mut link, _, _peer) = joined(&mut listener);
    link.send(ToServer::Seats(vec![Seat { tune: Some("#".repeat(20_000)), ..Seat::default() }]));
    assert_eq!(ending(&mut link), Reason::BadMessage);

    let (mut link, connection, _peer) = joined(&mut listener);
    let inputs = Inputs { race: 0, tick: 0, due: 0, seats: Vec::new() }.encode();
    (0..1000).for_each(|_| drop(connection.send_datagram(inputs.clone().into())));
    (0..1000).for_each(|_| link.send(ToServer::Ready(true)));
    assert_eq!(ending(&mut link), Reason::Flood);

    friend.send(ToServer::Chat(Line::new("still here")));
    let is_heard = |event: &PeerEvent| matches!(event, PeerEvent::Message(id, ToServer::Chat(_)) if *id == friends_peer.id);
    wait_for(|| listener.take_events().into_iter().find(is_heard));
}

#[test]
fn those_who_are_sent_away_learn_why() {
    let mut listener = listener("");
    let [(mut removed, _, peer), (mut other, _, others_peer)] =
        [0; 2].map(|_| joined(&mut listener));
    peer.dismiss(Reason::Removed);
    assert_eq!(ending(&mut removed), Reason::Removed);
    drop((others_peer, listener));
    assert_eq!(ending(&mut other), Reason::Closed);
}
