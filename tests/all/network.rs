//! Real servers and clients, as processes on the loopback address.

use std::net::SocketAddr;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use serde_json::Value;

use crate::bad_line::{BadLine, Faults};
use crate::processes::{Running, places};
use crate::support::{DEMO, Sandbox};

fn start(home: &Sandbox, words: &str, password: &str) -> Running {
    Running::start(home.command(words, &[]).env("PODIUM_PASSWORD", password))
}

/// On a short track that is a mod.
fn serve(home: &Sandbox, flags: &str, password: &str) -> (Running, SocketAddr) {
    crate::modelling::oval().write(&home.path("oval.gltf"));
    let mut server = start(
        home,
        &format!("serve --track oval.gltf --bind 127.0.0.1:0 --json {flags}"),
        password,
    );
    let address = server.address();
    (server, address)
}

fn join(home: &Sandbox, address: SocketAddr, flags: &str, password: &str) -> Running {
    start(home, &format!("join {address} --headless --autopilot --json {flags}"), password)
}

fn refusal(mut program: Running) -> String {
    assert_eq!(program.status(), Some(1), "{}", program.log());
    program.log()
}

fn own_car(report: &Value) -> usize {
    report["network"]["car"].as_u64().unwrap() as usize
}

/// What the computer was doing with a car, in each row of the telemetry.
fn intents(home: &Sandbox, car: usize) -> Vec<String> {
    let rows =
        csv::Reader::from_path(home.path("race.csv")).unwrap().into_records().map(Result::unwrap);
    rows.filter(|row| row[1] == car.to_string()).map(|row| row[16].to_owned()).collect()
}

#[test]
fn a_race_agrees_and_survives_a_bad_line_a_blackout_and_a_killed_client() {
    let homes = [0; 3].map(|_| Sandbox::new());
    let flags =
        "--players 2 --opponents 2 --laps 2 --races 1 --telemetry race.csv --record race.replay";
    let (mut server, address) = serve(&homes[0], flags, "tulip");
    let faults = Faults { round_trip: 80.0, jitter: 25.0, loss: 0.03, repeat: 0.05, corrupt: 0.03 };
    let lines = [0; 2].map(|_| BadLine::to(address, faults));
    let mut ace =
        join(&homes[1], lines[0].address, "--name Ace --car sliver --telemetry race.csv", "tulip");
    let killed = join(&homes[2], lines[1].address, "--name Zero", "tulip");
    server.wait_for("race 1 starts");

    std::thread::sleep(Duration::from_secs(11));
    drop(killed);
    lines[0].is_cut.store(true, Relaxed);
    std::thread::sleep(Duration::from_secs(3));
    lines[0].is_cut.store(false, Relaxed);
    std::thread::sleep(Duration::from_secs(4));
    let mut zero = join(&homes[2], lines[1].address, "--name Zero", "tulip");
    server.wait_for("Zero came back");

    let [truth, ace, zero] = [&mut server, &mut ace, &mut zero].map(|own| own.reports(0).remove(0));
    let cars = truth["cars"].as_array().unwrap();
    assert!(cars.len() == 4 && cars.iter().all(|car| car["finished"] == true), "{truth}");
    assert_eq!([&ace["cars"], &zero["cars"]], [&truth["cars"]; 2]);
    assert_eq!(homes[0].json("replay race.replay", &[])["cars"], truth["cars"]);
    assert_eq!([&cars[own_car(&ace)]["car"], &cars[own_car(&zero)]["driver"]], ["Sliver", "Zero"]);
    assert_eq!(homes[1].path("received").read_dir().unwrap().count(), 1, "the mod was sent");

    // The computer had the killed player's car for a while, and gave it back.
    let driven = |report| {
        intents(&homes[0], own_car(report)).iter().take(20 * 20).any(|own| own != "waiting")
    };
    assert!(driven(&zero) && !driven(&ace));
    assert!(zero["network"]["inputs"].as_u64() > Some(60 * 20), "{zero}");
    assert!(ace["network"]["late_inputs"].as_u64() > Some(150), "the blackout was felt: {ace}");

    let [real, shown] = [0, 1].map(|at| places(&homes[at].path("race.csv")));
    let error = |(time, cars): (_, &Vec<bevy::math::Vec3>)| {
        Some(cars[own_car(&ace)].distance(real.get(time)?[own_car(&ace)]))
    };
    let mut errors: Vec<_> = shown.iter().filter_map(error).collect();
    errors.sort_by(f32::total_cmp);
    assert!(errors.len() > 400 && errors[errors.len() / 2] < 0.2, "{}", errors[errors.len() / 2]);
}

#[test]
fn whoever_comes_late_watches_and_races_next() {
    let homes = [0; 3].map(|_| Sandbox::new());
    let (mut server, address) =
        serve(&homes[0], "--players 1 --opponents 1 --laps 1 --races 2", "");
    let mut first = join(&homes[1], address, "--name First", "");
    server.wait_for("race 1 starts");
    let mut late = join(&homes[2], address, "--name Late", "");
    let (reports, first, late) = (server.reports(0), first.reports(0), late.reports(0));
    assert_eq!([&first[0]["cars"], &late[0]["cars"]], [&reports[0]["cars"], &reports[1]["cars"]]);
    assert_eq!(
        [&reports[0]["cars"][0]["driver"], &reports[1]["cars"][0]["driver"]],
        ["First", "Late"]
    );
}

#[test]
fn each_refusal_gives_its_reason() {
    let home = Sandbox::new();
    let (mut server, address) = serve(&home, "--players 8 --opponents 0", "tulip");
    assert!(refusal(join(&home, address, "", "rose")).contains("the password is wrong"));
    assert!(
        refusal(start(&home, &format!("serve --bind {address}"), ""))
            .contains("that port is in use")
    );
    assert!(refusal(start(&home, "serve --bind 192.0.2.1:9", "")).contains("needs a password"));
    assert!(
        refusal(start(&home, "serve --bind 127.0.0.1:0 --laps 201", "")).contains("1 to 200 laps")
    );

    let mut grid = [0; 8].map(|_| join(&home, address, "", "tulip"));
    server.wait_for("race 1 starts");
    assert!(refusal(join(&home, address, "--name Ninth", "tulip")).contains("the grid is full"));
    assert!(server.log().contains("Player 8 joined from 127.0.0.1:"), "{}", server.log());
    drop(server);
    for client in &mut grid {
        assert!(
            client.status() == Some(1) && client.log().contains("the connection was lost"),
            "{}",
            client.log()
        );
    }
}

#[test]
fn a_track_of_a_copy_of_pod_is_never_sent() {
    let [host, guest] = [0; 2].map(|_| Sandbox::new());
    let track = podium_demo::random_track(5);
    host.put("pod/DATA/BINARY/CIRCUITS/SECRET.BL4", track.bytes());
    let mut server = start(&host, "serve --data pod --track SECRET --bind 127.0.0.1:0", "");
    let said = refusal(join(&guest, server.address(), "", ""));
    assert!(
        said.contains("SECRET: you do not have it") && !guest.path("received").exists(),
        "{said}"
    );

    // Under any name, a guest's own copy serves.
    guest.put("mods/MINE.BL4", track.bytes());
    let _client = Running::start(
        guest
            .command(
                &format!("join {} --headless --autopilot --data {{}}", server.address()),
                &[&DEMO],
            )
            .env("PODIUM_PASSWORD", ""),
    );
    server.wait_for("race 1 starts on SECRET");
}

#[test]
#[cfg(unix)]
fn a_signal_stops_the_server_and_everyone_keeps_the_race_so_far() {
    let [host, guest] = [0; 2].map(|_| Sandbox::new());
    let (mut server, address) = serve(&host, "--opponents 1 --telemetry race.csv", "");
    guest.put("keys.csv", "time,throttle\n0,0.4\n");
    let mut client =
        start(&guest, &format!("join {address} --headless --controls keys.csv --json"), "");
    server.wait_for("race 1 starts");
    std::thread::sleep(Duration::from_secs(11));
    assert!(
        std::process::Command::new("kill")
            .arg(server.child.id().to_string())
            .status()
            .unwrap()
            .success()
    );
    for report in [server.reports(0).remove(0), client.reports(1).remove(0)] {
        assert!(
            report["cars"][0]["top_speed_kmh"].as_f64() > Some(20.0)
                && report["cars"][0]["finished"] == false,
            "{report}"
        );
    }
    assert!(client.log().contains("the host has closed the game"), "{}", client.log());
    assert!(!places(&host.path("race.csv")).is_empty());
}

#[test]
fn a_tune_counts_only_where_the_host_allows_it_and_the_hosts_own_car_is_sent() {
    let kart = Sandbox::new();
    kart.ok("edit Talon --set gears*=1.5 -o KART.BV4", &[]);
    let races = ["", "--tunes"].map(|flag| {
        let [host, guest] = [0; 2].map(|_| Sandbox::new());
        host.put("mods/KART.BV4", kart.read("KART.BV4"));
        guest.put("slow.toml", "[garage]\nspeed = 0\nacceleration = 100\n");
        let (server, address) =
            serve(&host, &format!("--opponents 0 --laps 1 --races 1 {flag}"), "");
        (join(&guest, address, "--car kart --tune slow.toml", ""), guest, server, host)
    });
    let [held, tuned] = races.map(|(mut client, home, _server, _host)| {
        let speed = client.reports(0)[0]["cars"][0]["top_speed_kmh"].as_f64().unwrap();
        assert_eq!(home.path("received").read_dir().unwrap().count(), 2, "the track and the car");
        (speed, client.log().contains("The host allows no tunes"))
    });
    assert!(held.1 && !tuned.1 && tuned.0 < 0.9 * held.0 && held.0 < 240.0, "{held:?} {tuned:?}");
}
