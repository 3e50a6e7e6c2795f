//! Laps that measure the car: sweeps, comparisons, searches and rewinds.

use podium::Mode;
use podium::lab::{self, Lab, Searching};
use podium::session::{Pace, Session, Stopwatch};
use podium_catalog::{Catalog, Location};
use podium_model::track::Difficulty;
use podium_race::Race;
use podium_sim::trial::{LapComparison, TimeTrial, Varied};
use podium_sim::{Dyno, Sim};
use podium_vehicle::{Motion, Vehicle};
use podium_view::GhostCar;
use serde_json::Value;

use crate::support::{Game, Sandbox, TRACK, assert_near, race_on, tuned, wait_for};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value}"))
}

#[test]
fn ten_grams_move_no_lap_by_a_tenth() {
    let cars = ["body_mass=540", "body_mass=540.01", "body_mass=540.04"].map(|set| tuned(&[set]));
    for entry in Catalog::built_in().tracks {
        let trial = TimeTrial {
            track: entry.location.track().unwrap().into(),
            reverse: false,
            difficulty: Difficulty::Hard,
        };
        let laps = Vec::from_iter(trial.measure(&cars).into_iter().map(Option::unwrap));
        for own in &laps[1..] {
            let is_alike =
                (own.seconds - laps[0].seconds).abs() < 0.1 && !own.differs_from(&laps[0]);
            assert!(is_alike && own.spread < 0.1, "{}: {} and {own}", entry.name, laps[0]);
        }
    }
}

#[test]
fn a_lap_s_speed_does_not_jump_at_the_line() {
    let trial = TimeTrial::of(&race_on(TRACK.clone(), |_| {}));
    let laps = (0..4).flat_map(|slot| trial.drive(&tuned(&[]), slot, 2).0);
    let ends = Vec::from_iter(laps.map(|lap| {
        [6, 2].map(|back| lap.speed_at(lap.frames[lap.frames.len() - back].distance).unwrap())
    }));
    assert!(ends.len() == 8 && ends.iter().all(|[a, b]| (b / a - 1.0).abs() < 0.03), "{ends:?}");
}

#[test]
fn a_long_flight_moves_no_time_from_one_corner_to_the_next() {
    let basalt = Catalog::built_in().track("Basalt").unwrap().location.track().unwrap();
    let cars = [tuned(&[]), tuned(&["garage.speed=100", "garage.grip=100", "gears*=0.8"])];
    let mut laps = TimeTrial::of(&race_on(basalt.into(), |_| {})).measure(&cars).into_iter();
    let comparison = LapComparison::new([(); 2].map(|()| laps.next().flatten().unwrap()));
    let steps = comparison.points.windows(2).map(|pair| (pair[1].gain - pair[0].gain).abs());
    let greatest = steps.fold(0.0, f32::max);
    assert!(greatest < 0.15, "{greatest} s are won or lost in ten units");
}

#[test]
fn ten_grams_do_not_deal_a_racing_driver_other_mistakes() {
    for seed in 0..4 {
        let [a, b] = ["body_mass=540", "body_mass=540.01"].map(|set| {
            let mut race = race_on(TRACK.clone(), |plan| {
                (plan.opponents, plan.rules.laps, plan.rules.seed) = (0, 1, seed)
            });
            race.entrants[0].spec = tuned(&[set]);
            Sim::new(&race).run(|_| {}).cars[0].total_time.unwrap()
        });
        assert!((a - b).abs() < 0.15, "seed {seed}: {a} and {b}");
    }
}

#[test]
fn a_sweep_s_rows_differ_and_whole_numbers_stay_whole() {
    let sandbox = Sandbox::new();
    let table = sandbox.ok("sweep talon body_mass 540 540.04 --steps 3 --track skidpad", &[]);
    let labels =
        Vec::from_iter(table.lines().skip(1).map(|line| line.split_whitespace().next().unwrap()));
    assert_eq!(labels, ["540.00", "540.02", "540.04"]);
    assert_eq!(table.matches("within the spread").count(), 2, "{table}");
    let rows =
        sandbox.json("sweep talon gears.count 4 6 --steps 5 --track Skid-Pad", &[])["rows"].take();
    assert_eq!(
        Vec::from_iter(rows.as_array().unwrap().iter().map(|row| number(&row["value"]))),
        [4.0, 5.0, 6.0]
    );
    assert!(number(&rows[0]["lap_spread_s"]) > 0.0);
    let idle = sandbox.run("sweep talon steering.speed 1 2 --steps 2 --track skidpad", &[]);
    assert!(String::from_utf8_lossy(&idle.stderr).contains("only for a driver with keys"));
}

#[test]
fn a_comparison_says_where_the_time_went() {
    let sandbox = Sandbox::new();
    sandbox.put("slick.toml", "garage.grip = 30");
    let same = sandbox.json("compare talon stock STOCK --track Basalt", &[]);
    assert_eq!((number(&same["difference_s"]), &same["significant"]), (0.0, &false.into()));
    let said = sandbox.json("compare talon stock slick.toml --track Basalt --plot out.png", &[]);
    let (difference, sections) =
        (number(&said["difference_s"]), said["sections"].as_array().unwrap());
    assert!(said["significant"] == true && difference > 1.0 && sections.len() > 5, "{said}");
    assert_near(number(&said["b"]["lap_s"]) - number(&said["a"]["lap_s"]), difference, 1e-9);
    assert_near(
        sections.iter().map(|own| number(&own["difference_s"])).sum::<f64>(),
        difference,
        1e-3,
    );
    let worst =
        sections.iter().max_by_key(|own| (1e3 * number(&own["difference_s"])) as i64).unwrap();
    assert!(number(&worst["b_min_kmh"]) < number(&worst["a_min_kmh"]) - 5.0, "{worst}");
    let plot = image::load_from_memory(&sandbox.read("out.png")).unwrap().into_rgb8();
    assert!(
        plot.pixels().filter(|own| own[0] > 200 && own[1] < 110).count() > 200,
        "the losses are red"
    );
    assert!(
        sandbox
            .refusal("compare talon stock slick.toml --plot slick.toml", &[])
            .contains("slick.toml")
    );
}

#[test]
fn the_search_s_tune_is_legal_and_faster_in_races_that_it_never_ran() {
    let sandbox = Sandbox::new();
    let said = sandbox.json("optimize talon --track Cinder -o best.toml", &[]);
    assert!(said["significant"] == true && number(&said["difference_s"]) < 0.0, "{said}");
    sandbox.ok("edit talon --tune best.toml -o BEST.BV4", &[]);
    let total = |edits: &str| {
        let race = |seed| {
            sandbox.json(
                &format!(
                    "simulate --track Cinder --laps 2 --difficulty hard --seed {seed} {edits}"
                ),
                &[],
            )
        };
        (1..=3).map(|seed| number(&race(seed)["cars"][0]["total_time"])).sum::<f64>()
    };
    let (stock, tuned) = (total(""), total("--tune best.toml"));
    assert!(tuned < 0.97 * stock, "{tuned} against {stock}");
    assert!(sandbox.refusal("optimize talon --vary body_mas -o x.toml", &[]).contains("body_mass"));
    assert!(
        sandbox
            .refusal("optimize talon --vary body_mass=-5..9 -o x.toml", &[])
            .contains("body_mass is -5")
    );
}

#[test]
fn a_search_in_the_lab_can_be_stopped_and_hands_over_its_best() {
    let mut game = Game::solo();
    let race = game.get::<Session>().lineup.race.clone();
    let search =
        Searching::start(game.get::<Lab>().bench.as_ref().unwrap(), &race, &Varied::usual())
            .unwrap();
    wait_for("a gain", || search.progress().filter(|own| own.gain() > 0.0).map(|_| ()));
    search.stop();
    let outcome = wait_for("its end", || search.outcome());
    assert!(outcome.contains("A lap now takes"), "{outcome}");
    game.get_mut::<Lab>().search = Some(search);
    game.frame(0.0);
    let bench = game.get::<Lab>().bench.as_ref().unwrap();
    assert!(*bench.setup() != bench.stock && bench.setup().garage_total() <= 300.0);
}

#[test]
fn the_dyno_and_the_telemetry_show_the_balance() {
    let balance = |sets: &[&str]| Dyno::measure(&tuned(sets)).understeer_deg.unwrap();
    assert!(balance(&[]) > 0.0 && balance(&["garage.sets_grip=0", "rear.side_grip=1.5"]) < 0.0);
    let sandbox = Sandbox::new();
    sandbox.ok(
        "simulate --track skidpad --opponents 0 --laps 3 --difficulty hard --telemetry t.csv",
        &[],
    );
    let mut table = csv::Reader::from_path(sandbox.path("t.csv")).unwrap();
    let rows = Vec::from_iter(
        table.deserialize::<std::collections::HashMap<String, String>>().map(Result::unwrap),
    );
    let value = |row: usize, key: &str| rows[row][key].parse::<f64>().unwrap();
    // It circles to the left, so the right wheels carry more.
    let turning =
        (value(202, "heading") - value(200, "heading")).rem_euclid(360.0).to_radians() / 0.1;
    assert_near(-value(201, "lateral_g") * 9.81, turning * value(201, "speed_kmh") / 3.6, 0.1);
    assert!(
        value(201, "load_fr") > value(201, "load_fl")
            && value(201, "travel_rr") > value(201, "travel_rl")
    );
    assert!(value(201, "slip_deg") > 0.0 && value(10, "longitudinal_g") > 0.5);
}

#[test]
fn a_spring_past_what_the_file_holds_is_saved_whole() {
    let sandbox = Sandbox::new();
    let said = sandbox
        .run("edit talon --set wheels.spring=90000 --set wheels.damper=40000 -o STIFF.BV4", &[]);
    assert!(said.status.success() && String::from_utf8_lossy(&said.stderr).contains("POD itself"));
    let car = Location::from(&sandbox.path("STIFF.BV4")).car().unwrap();
    assert_eq!(car.spec(&car.setup), tuned(&["wheels.spring=90000", "wheels.damper=40000"]));
}

#[test]
fn a_rewind_takes_an_edit_and_shows_the_earlier_try() {
    let mut game =
        Game::racing(Sandbox::new(), Mode::Race, |plan| (plan.opponents, plan.rules.laps) = (2, 1));
    game.get_mut::<Lab>().is_open = true;
    game.key(bevy::prelude::KeyCode::ArrowUp, true);
    game.run(11.0);
    let (time, place) = (game.get::<Race>().time(), game.car::<Motion>().position);
    lab::rewind(game.app.world_mut(), false);
    game.frame(0.0);
    game.run(0.5);
    let back = game.get::<Race>().time();
    assert!((3.0..4.2).contains(&(time - back)) && game.get::<Pace>().is_frozen, "{time} {back}");

    // Unchanged, it goes exactly as before, on top of its ghost.
    game.get_mut::<Pace>().extra_steps = ((time - back) * 120.0).round() as u32;
    game.frame(0.0);
    assert_eq!(game.car::<Motion>().position, place);

    let bench = game.get_mut::<Lab>().into_inner().bench.as_mut().unwrap();
    let mut heavy = bench.stock.clone();
    heavy.set("body_mass", 2000.0).unwrap();
    bench.edit(heavy, false);
    lab::rewind(game.app.world_mut(), true);
    assert_eq!(game.get::<Race>().time(), back);
    game.get_mut::<Pace>().extra_steps = 300;
    game.frame(0.0);
    let world = game.app.world_mut();
    let ghost = world
        .query_filtered::<&bevy::prelude::Transform, bevy::prelude::With<GhostCar>>()
        .single(world)
        .unwrap()
        .translation;
    let own = *game.car::<Motion>();
    assert!(
        game.car::<Vehicle>().spec.mass == 2000.0
            && (ghost - own.position).dot(own.forward()) > 10.0
    );
}

#[test]
fn a_rewound_lap_sets_no_record() {
    for rewinds in [false, true] {
        let mut game = Game::racing(Sandbox::new(), Mode::Race, |plan| {
            plan.track = Catalog::built_in().track("skidpad").unwrap();
            (plan.opponents, plan.rules.laps) = (0, 1);
        });
        game.get_mut::<Lab>().is_open = true;
        game.run(9.0);
        if rewinds {
            lab::rewind(game.app.world_mut(), false);
        }
        (game.get_mut::<Lab>().is_open, game.get_mut::<Pace>().is_frozen) = (false, false);
        game.drive_to_the_flag();
        assert_eq!(game.player::<Stopwatch>().set_lap_record, !rewinds);
    }
}
