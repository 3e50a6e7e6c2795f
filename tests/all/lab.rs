use podium::Mode;
use podium::lab::{Bench, Lab, SaveAs, Trial};
use podium::session::{Notices, Session};
use podium_catalog::{Catalog, Location};
use podium_formats::Depth;
use podium_formats::car::CarFile;
use podium_model::car::{Setup, Tune, TuneError};
use podium_sim::RacePlan;
use podium_vehicle::Vehicle;

use crate::support::{CAR, Game, Sandbox, index_colours, wait_for};

fn with(key: &str, value: f64) -> Setup {
    let mut setup = CAR.setup.clone();
    setup.set(key, value).unwrap();
    setup
}

fn bench_of(game: &mut Game) -> &mut Bench {
    game.get_mut::<Lab>().into_inner().bench.as_mut().unwrap()
}

fn applied(bytes: &[u8]) -> Result<Setup, TuneError> {
    let mut setup = CAR.setup.clone();
    Tune::parse(bytes)?.apply(&mut setup, &CAR.name()).map(|()| setup)
}

#[test]
fn tunes_load_as_people_type_them() {
    let utf16: Vec<u8> =
        "\u{FEFF}body_mass = 600".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        &b"body_mass = 600.0"[..],
        b"\xEF\xBB\xBFbody_mass=600\r\n",
        b"# mine\n  Body_Mass = \"600\"  \n\n",
        &utf16,
    ] {
        assert_eq!(applied(bytes), Ok(with("body_mass", 600.0)));
    }
    assert_eq!(applied(b"[steering]\nmax = 0.25"), Ok(with("steering.max", 0.25)));
    assert!(applied(b"sterring.max = 1").unwrap_err().to_string().contains("\"steering.max\""));
    assert!(
        ["body_mass = nan", "body_mass = 0", "body_mass = ", "version = 99"]
            .iter()
            .all(|text| applied(text.as_bytes()).is_err())
    );
}

#[test]
fn an_edit_takes_effect_on_the_next_step_and_a_drag_is_one_undo() {
    let mut game = Game::solo();
    for (mass, is_dragging) in [(600.0, true), (700.0, true), (700.0, false)] {
        bench_of(&mut game).edit(with("body_mass", mass), is_dragging);
    }
    for (step, mass) in [(0, 700.0), (-1, 540.0), (1, 700.0)] {
        bench_of(&mut game).go(step);
        game.frame(1.0 / 119.0);
        assert_eq!(game.car::<Vehicle>().spec.mass, mass);
    }
}

#[test]
fn files_saved_elsewhere_are_reloaded_as_a_step_unless_they_are_bad() {
    let home = Sandbox::new();
    let (car, tune) = (
        home.put("car.bv4", CAR.file.write().unwrap()),
        home.put("tune.toml", "steering.max = 0.25"),
    );
    let mut game = Game::racing(home, Mode::Lab, |plan| {
        plan.participants[0].car.location = (&car).into();
        plan.participants[0].edits.tune = Some((&tune).into());
        plan.opponents = 0;
    });
    let heavy = CAR.save(&with("body_mass", 3000.0)).unwrap();
    let saves: [(&str, &[u8], _); 5] = [
        ("tune.toml", b"steering.max = 0.125", (0.125, 540.0)),
        ("car.bv4", &heavy[..9000], (0.125, 540.0)),
        ("car.bv4", &heavy, (0.125, 3000.0)),
        ("tune.toml", b"", (0.125, 3000.0)),
        ("tune.toml", b"steering.max =", (0.125, 3000.0)),
    ];
    for (name, bytes, expected) in saves {
        game.home.put(name, bytes);
        game.run(0.6);
        assert_eq!(
            (game.car::<Vehicle>().spec.steering_max, game.car::<Vehicle>().spec.mass),
            expected
        );
    }
    assert!(
        ["car.bv4: the file is truncated", "tune.toml: line 1"]
            .iter()
            .all(|cause| game.get::<Notices>().iter().any(|notice| notice.contains(cause)))
    );
    assert_eq!(bench_of(&mut game).setup()["units.engine"], 1.0);
    bench_of(&mut game).go(-1);
    assert_eq!(bench_of(&mut game).setup()["body_mass"], 540.0);
}

#[test]
fn an_edit_is_saved_as_a_tune_and_as_both_twins() {
    let (home, catalog, mut twin) = (
        Sandbox::new(),
        Catalog::built_in(),
        CarFile { depth: Depth::Indexed, ..CAR.file.clone() },
    );
    index_colours(&mut twin.car.textures);
    home.put("game/car.BV3", twin.write().unwrap());
    let mut plan = RacePlan { opponents: 0, ..RacePlan::new(&catalog) };
    plan.participants[0].car.location =
        (&home.put("game/CAR.BV4", CAR.file.write().unwrap())).into();
    let (mut bench, edited) =
        (Bench::new(&plan.read(&catalog).unwrap().cars[0]), with("body_mass", 2000.0));
    bench.edit(edited.clone(), false);
    podium::lab::save(&bench, &mut plan.participants[0], SaveAs::Tune, &home.path("mine.toml"))
        .unwrap();
    assert_eq!(applied(&home.read("mine.toml")).as_ref(), Ok(&edited));
    podium::lab::save(
        &bench,
        &mut plan.participants[0],
        SaveAs::BothDepths,
        &home.path("out/mine.BV4"),
    )
    .unwrap();
    for name in ["out/mine.BV4", "out/mine.BV3"] {
        assert_eq!(Location::from(&home.path(name)).car().unwrap().setup, edited);
    }
}

#[test]
fn a_trial_compares_the_file_with_the_edit() {
    let mut game = Game::solo();
    let race = game.get::<Session>().lineup.race.clone();
    bench_of(&mut game).edit(with("garage.speed", 0.0), false);
    let trial = Trial::start(bench_of(&mut game), &race);
    let [file, edit] = wait_for("the trial", || trial.figures().cloned());
    let [before, after] = [&file, &edit].map(|own| own.laps.as_ref().unwrap());
    assert!(
        edit.dyno.top_speed_kmh < file.dyno.top_speed_kmh
            && after.verdict(before).ends_with("slower")
    );
}
