use std::sync::Arc;

use bevy::prelude::*;
use podium::session::Session;
use podium::{Mode, Screen};
use podium_model::axes;
use podium_race::Race;
use podium_sim::Sim;
use podium_sim::replay::{Playing, Replay};
use podium_vehicle::Motion;

use crate::support::{Game, Sandbox, TRACK, race_on};

#[test]
fn a_replay_reports_the_race_that_was_recorded() {
    let sandbox = Sandbox::new();
    let raced = sandbox.json("simulate --laps 1 --seed 5 --record race.replay", &[]);
    assert_eq!(raced["cars"].as_array().unwrap().len(), 8);
    assert_eq!(sandbox.json("replay race.replay", &[]), raced);
    assert!(sandbox.read("race.replay").len() < 300_000);
}

#[test]
fn a_replay_of_format_version_1_shows_what_its_telemetry_said() {
    let replay = Replay::read(include_bytes!("../samples/1/race.replay")).unwrap();
    assert_eq!(replay.report.cars[0].total_time, Some(53.64534713709727));
    let mut sim = Sim::new(&race_on(TRACK.clone(), |plan| plan.opponents = 0));
    sim.world.insert_resource(Playing::new(Arc::new(replay), sim.cars.clone()));
    for (time, place) in [(20.0, [746.56, 407.49, 50.77]), (40.0, [-902.03, 266.61, 21.54])] {
        while sim.race().time() < time - 0.001 {
            sim.step();
        }
        assert!(axes::to_file(sim.get::<Motion>(0).position).distance(place.into()) < 0.1);
    }
}

#[test]
fn a_replay_that_is_cut_or_lacks_its_track_says_so() {
    let sandbox = Sandbox::new();
    let track = sandbox.put("mine.bl4", own_track());
    sandbox.ok("simulate --track mine.bl4 --laps 1 --opponents 0 --record race.replay", &[]);
    std::fs::remove_file(track).unwrap();
    assert!(sandbox.refusal("replay race.replay", &[]).contains("its track, mine,"));
    sandbox.put("cut.replay", &sandbox.read("race.replay")[..900]);
    assert!(sandbox.refusal("replay cut.replay --json", &[]).contains("cut.replay: this is not"));
}

#[test]
fn a_race_is_watched_again_and_sought_both_ways() {
    let mut game = Game::racing(Sandbox::new(), Mode::Race, |plan| plan.rules.laps = 1);
    let places = |game: &Game| -> Vec<Vec3> {
        let cars = game.get::<Session>().cars.iter();
        cars.map(|&car| game.app.world().get::<Motion>(car).unwrap().position).collect()
    };
    let mut moments = Vec::new();
    for _ in 0..2 {
        game.run(9.0);
        moments.push((game.steps(), places(&game)));
    }
    game.drive_to_the_flag();
    game.run(4.0);
    game.choose("Save replay");
    game.choose("Watch replay");
    assert_eq!((game.screen(), game.get::<Race>().steps < 60), (Screen::Race, true));
    for (step, raced) in moments.into_iter().rev() {
        Playing::seek(game.app.world_mut(), step);
        for (shown, raced) in places(&game).into_iter().zip(raced) {
            assert!(shown.distance(raced) < 0.2, "{shown} was {raced}");
        }
    }
    assert_eq!(game.home.path("replays").read_dir().unwrap().count(), 1);
}

#[test]
fn a_replay_that_cannot_be_written_is_not_called_saved() {
    let mut game = Game::solo();
    game.home.put("replays", "a file, where the folder should be");
    game.tap("Start");
    game.choose("Results");
    game.choose("Save replay");
    let notices: Vec<_> = game.get::<podium::session::Notices>().iter().collect();
    assert!(notices.len() == 1 && notices[0].contains("not saved"), "{notices:?}");
}

fn recorded(sim: &mut Sim, limit: usize, steps: usize) -> (Replay, Vec<Vec3>) {
    use podium_sim::replay::{Recording, Source};
    let recording = Recording::new(&mut sim.world, &sim.cars).with_limit(limit);
    sim.world.insert_resource(recording);
    let places = (0..steps).map(|_| (sim.step(), sim.get::<Motion>(0).position).1).collect();
    let (report, source) =
        (podium_sim::Report::of(&sim.world, &sim.cars, "", 0.0), Source::new("a".into(), None));
    let replay =
        sim.world.resource::<Recording>().replay(sim.race(), report, source.clone(), vec![source]);
    (Replay::read(&replay.write().unwrap()).unwrap(), places)
}

#[test]
fn a_race_past_the_limit_is_kept_whole_with_fewer_moments() {
    let race = race_on(TRACK.clone(), |plan| plan.opponents = 0);
    let (replay, places) = recorded(&mut Sim::new(&race), 9000, 6000);
    assert!(replay.last_step() > 5950 && replay.write().unwrap().len() < 9000);
    let mut sim = Sim::new(&race);
    sim.world.insert_resource(Playing::new(Arc::new(replay), sim.cars.clone()));
    for step in [1001, 3003, 5905] {
        Playing::seek(&mut sim.world, step as u64);
        let error = sim.get::<Motion>(0).position.distance(places[step - 1]);
        assert!(error < 1.0, "{step}: {error}");
        assert!(sim.get::<Motion>(0).velocity.length() > 20.0);
    }
}

#[test]
fn a_replay_ends_with_its_race() {
    let mut sim =
        Sim::new(&race_on(TRACK.clone(), |plan| (plan.opponents, plan.rules.laps) = (0, 1)));
    let (replay, _) = recorded(&mut sim, usize::MAX, 12_000);
    let seconds = 5.5 + replay.report.cars[0].total_time.unwrap();
    assert!((replay.report.simulated_seconds - seconds).abs() < 0.1);
    assert!((replay.last_step() as f64 / 120.0 - seconds).abs() < 0.1);
}

/// One that is not built in.
fn own_track() -> Vec<u8> {
    let mut file = TRACK.file.clone();
    file.world.sectors[0].object.positions[0][2].0 += 9000;
    file.write().unwrap()
}

#[test]
fn a_replay_holds_no_path_and_finds_its_track_under_any_name() {
    let (maker, friend) = (Sandbox::new(), Sandbox::new());
    let files = [
        maker.put("alice/mine.bl4", own_track()),
        maker.put("alice/car.bv4", crate::support::CAR.file.write().unwrap()),
    ];
    maker.ok(
        "simulate --track {} --car {} --laps 1 --opponents 0 --record replays/a.replay",
        &[&files[0], &files[1]],
    );
    let replay = Replay::read(&maker.read("replays/a.replay")).unwrap();
    assert!(!format!("{replay:?}").contains("alice"));

    friend.put("replays/a.replay", maker.read("replays/a.replay"));
    friend.put("replays/car.bv4", maker.read("alice/car.bv4"));
    friend.put("mods/mine.bl4", TRACK.file.write().unwrap());
    friend.put("mods/renamed.bl4", own_track());
    for (home, name) in [(maker, "mine"), (friend, "renamed")] {
        let mut game = Game::at_title(home);
        game.choose("Replays");
        game.choose("a");
        assert_eq!(game.get::<Session>().plan.track.name, name);
    }
}

#[test]
fn a_replay_of_format_version_2_opens_whole() {
    let replay = Replay::read(include_bytes!("../samples/2/race.replay")).unwrap();
    assert!(replay.report.cars[0].finished && replay.last_step() + 6 > replay.report.steps);
}
