use bevy::prelude::{Vec3, default};
use podium_catalog::Catalog;
use podium_race::Rules;
use podium_sim::{RacePlan, Report, Sim};
use podium_vehicle::{Controls, Motion};

use super::*;
use crate::limits::{MAX_FILE, MAX_NAME};

fn a_mod(size: u32) -> FileRef {
    let source = Source::Mod { hash: [7; 32], size, extension: Text::new("BL4") };
    FileRef { name: Name::new("Hill"), source }
}

fn start(size: u32, laps: u32) -> ToClient {
    let rules = Rules { laps, ..default() };
    ToClient::Start(Start { race: 1, track: a_mod(size), rules, own_cars: vec![0, 1] })
}

fn race() -> Sim {
    let catalog = Catalog::built_in();
    let mut sim = Sim::new(&RacePlan::new(&catalog).read(&catalog).unwrap().race);
    (0..1500).for_each(|_| sim.step());
    sim
}

fn snapshot_of(sim: &Sim) -> Snapshot {
    let inputs = vec![Input::default(); REPEATED_TICKS];
    let car = |&car| CarState::of(sim.world.entity(car), inputs.clone()).unwrap();
    Snapshot {
        race: 1,
        step: 1500,
        needed_lead: Some(-100_000),
        cars: sim.cars.iter().map(car).collect(),
        props: vec![(300, sim.get::<Motion>(0).into()); MAX_PROPS],
    }
}

/// What is decoded from damaged bytes is refused, or is a message that can be sent on.
fn mutate<T: Message + PartialEq + std::fmt::Debug>(message: &T, seed: u64) -> [u32; 2] {
    let (bytes, mut random, mut counts) =
        (message.encode(), fastrand::Rng::with_seed(seed), [0; 2]);
    assert_eq!(T::decode(&bytes).as_ref(), Ok(message));
    for _ in 0..3000 {
        let mut damaged = bytes.clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..damaged.len());
            match random.u8(..8) {
                0 => damaged.truncate(at + 1),
                1 => drop(damaged.splice(at..at, [0xff; 9])),
                2 => damaged.insert(at, random.u8(..)),
                _ => damaged[at] = random.u8(..),
            }
        }
        let decoded = T::decode(&damaged);
        counts[usize::from(decoded.is_ok())] += 1;
        if let Ok(decoded) = decoded {
            assert_eq!(T::decode(&decoded.encode()), Ok(decoded));
        }
    }
    counts
}

#[test]
fn damaged_messages_are_refused_or_whole() {
    let sim = race();
    let seat = Seat { name: Name::new("Ace"), garage: Some([60; 5]), ..default() };
    let inputs = Inputs { race: 1, tick: 900, due: -4, seats: vec![vec![default(); 7]; 2] };
    let mut report = Report::of(&sim.world, &sim.cars, "Cinder", 0.1);
    report.cars.iter_mut().for_each(|car| car.lap_times = vec![61.5, 59.25]);
    let counts = [
        mutate(&snapshot_of(&sim), 1),
        mutate(&inputs, 2),
        mutate(&ToServer::Seats(vec![seat; 3]), 3),
        mutate(&ToServer::Chat(Line::new("Grüße aus Köln")), 4),
        mutate(&start(1000, 3), 5),
        mutate(&ToClient::Results(report, default()), 6),
        mutate(&ToClient::News { car: 2, news: News::Lap(61.5) }, 7),
    ];
    assert!(counts.as_flattened().iter().all(|&count| count > 50), "{counts:?}");
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let lap = |time| ToClient::News { car: 0, news: News::Lap(time) };
    for message in [start(MAX_FILE + 1, 3), start(1, 0), start(1, 201), lap(f64::NAN), lap(-1.0)] {
        assert_eq!(ToClient::decode(&message.encode()), Err(Reason::BadMessage), "{message:?}");
    }
    for count in [0, 5] {
        assert!(ToServer::decode(&ToServer::Seats(vec![default(); count]).encode()).is_err());
    }
    let name = |length| postcard::to_stdvec(&"é".repeat(length)).unwrap();
    assert!(postcard::from_bytes::<Name>(&name(MAX_NAME)).is_ok());
    assert!(postcard::from_bytes::<Name>(&name(MAX_NAME + 1)).is_err());
}

#[test]
fn text_that_a_terminal_would_obey_arrives_as_text() {
    let sent = postcard::to_stdvec("A\u{1b}[2J\r\nB\u{202e}C\u{9b}").unwrap();
    assert_eq!(postcard::from_bytes::<Name>(&sent).unwrap().as_str(), "A [2J  B C");
}

#[test]
fn controls_are_always_in_range_and_a_press_acts_once() {
    let wild = Controls { throttle: f32::NAN, brake: 9.0, steer: -7.0, shift: 3, ..default() };
    let [first, second] = [0, 1].map(|step| Input::from(wild).controls_at(step));
    assert_eq!(first, Controls { brake: 1.0, steer: -1.0, shift: 1, ..default() });
    assert_eq!(second, Controls { shift: 0, ..first });
}

#[test]
fn the_fullest_snapshot_fits_its_share_of_the_traffic_and_is_precise() {
    let sim = race();
    let bytes = snapshot_of(&sim).encode().len();
    assert!(bytes < 1000, "{bytes}");
    let (real, sent) = (sim.get::<Motion>(3), Motion::from(BodyState::from(sim.get::<Motion>(3))));
    assert!(real.velocity.length() > 20.0 && real.velocity.distance(sent.velocity) < 0.03);
    assert!(real.point(Vec3::X * 4.0).distance(sent.point(Vec3::X * 4.0)) < 0.005);
}
