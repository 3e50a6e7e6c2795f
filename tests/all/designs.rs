use bevy::math::Vec2;
use podium::Screen;
use podium::designer::Designer;
use podium::session::Session;
use podium_demo::design_file::{DesignFile, Within};
use podium_model::track::Track;
use podium_storage::mods::Mods;

use crate::support::{Game, Sandbox, assert_races_well};

const SAMPLE: &str = include_str!("../samples/1/design.toml");

fn line_of(start: &str) -> usize {
    1 + SAMPLE.lines().position(|line| line.starts_with(start)).unwrap()
}

#[test]
fn the_designs_that_demo_writes_import_as_the_built_in_tracks() {
    let sandbox = Sandbox::new();
    sandbox.ok("demo game", &[]);
    for (name, _) in podium_demo::DESIGNS {
        let name = name.to_uppercase();
        sandbox.ok(&format!("import game/designs/{name}.toml -o OUT.BL4"), &[]);
        assert!(
            sandbox.read("OUT.BL4")
                == sandbox.read(&format!("game/DATA/BINARY/CIRCUITS/{name}.BL4")),
            "{name}"
        );
    }
}

#[test]
fn a_design_of_version_1_races_both_ways_however_it_was_saved() {
    let sandbox = Sandbox::new();
    sandbox.put("a.toml", SAMPLE);
    assert_eq!(sandbox.json("import a.toml -o A.BL4", &[])["reverse"], true);
    for flags in ["", "--reverse"] {
        assert_races_well(&sandbox, &sandbox.path("A.BL4"), flags);
    }
    let windows = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n").replace(" = ", "\u{a0}= "));
    sandbox.put("b.TOML", Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes)));
    sandbox.ok("import b.TOML -o B.BL4", &[]);
    assert!(sandbox.read("A.BL4") == sandbox.read("B.BL4"));
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let sandbox = Sandbox::new();
    let turn_2 = line_of("x = 700") - 1;
    for (from, to, line, cause) in [
        ("wall_ride", "wallride", line_of("wall_ride"), "did you mean `wall_ride`?"),
        ("swamp", "Swanp", line_of("place"), "did you mean `swamp`?"),
        ("gap = 30", "gpa = 30", line_of("jump"), "did you mean `gap`?"),
        ("width = 44", "width = nan", line_of("width"), "not from 24 to 56"),
        ("width = 44", "width = '44'", line_of("width"), "expected a number"),
        ("name = \"", "name = \"A name that is far too long ", line_of("name"), "1 to 20"),
        ("radius = 120\n", "", turn_2, "missing key `radius`"),
        (
            "radius = 120",
            "radius = 40",
            turn_2,
            "turn 2: a wall ride or a shortcut needs a radius of 80",
        ),
        ("offset = 150", "offset = -380", turn_2, "turn 2: the loop is too near the wall ride"),
        ("offset = 450", "offset = 900", turn_2, "turn 2: the post does not fit"),
        ("height = 20", "height = 290", turn_2, "turn 2: the road after it is too steep"),
        (
            "x = 700\ny = 700",
            "x = 700\ny = -700",
            line_of("[[turn]]"),
            "its bend runs into the next",
        ),
    ] {
        sandbox.put("a.toml", SAMPLE.replacen(from, to, 1));
        let refusal = sandbox.refusal("import a.toml -o A.BL4", &[]);
        assert!(refusal.contains("a.toml: line ") && refusal.contains(cause), "{refusal}");
        assert!(to.starts_with('x') || refusal.contains(&format!("line {line}:")), "{refusal}");
    }
    sandbox.put("a.toml", SAMPLE.replace("version = 1", "version = 2\nlava = true"));
    assert!(sandbox.refusal("import a.toml -o A.BL4", &[]).contains("version 2"));
    assert!(!sandbox.path("A.BL4").exists());
}

#[test]
fn roads_may_cross_only_with_headroom() {
    let faults = |height: f64| {
        let mut design = DesignFile::new("Eight");
        let corners = [(-900.0, 500.0), (-900.0, -500.0), (900.0, 500.0), (900.0, -500.0)];
        design.turns.truncate(4);
        for (number, (turn, (x, y))) in design.turns.iter_mut().zip(corners).enumerate() {
            (turn.x, turn.y) = (Within(x), Within(y));
            turn.height = Within(if matches!(number, 1 | 2) { height } else { 0.0 });
        }
        design.plan().faults
    };
    assert_eq!(faults(30.0), []);
    assert!(faults(10.0)[0].place.unwrap().length() < 100.0);
}

#[test]
fn any_design_has_a_fault_or_makes_a_track_with_a_lap() {
    let (mut random, mut built) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..120 {
        let mut design = DesignFile::parse(SAMPLE.as_bytes()).unwrap();
        design.name = ["A", "Ünï 東京 🏁", "a/../b\n", &"é".repeat(20)][random.usize(..4)].into();
        for _ in 0..random.usize(1..5) {
            let (at, other) = (random.usize(..design.turns.len()), design.turns[0].clone());
            let (turn, value) = (&mut design.turns[at], f64::from(random.i32(-30..=30)));
            match random.u8(..7) {
                0 => turn.x = Within(100.0 * value),
                1 => turn.y = Within(100.0 * value),
                2 => turn.radius = Within::clamped(value * value),
                3 => turn.shortcut = true,
                4 => turn.crests.push(Default::default()),
                5 => design.turns.insert(at, other),
                _ => drop(design.turns.remove(at)),
            }
        }
        if let Ok(file) = design.build() {
            file.write().unwrap();
            assert!(Track::new(file).unwrap().forward().route.is_some(), "{design:?}");
            built += 1;
        }
    }
    assert!((5..100).contains(&built), "{built}");
}

fn change(game: &mut Game, edit: impl FnOnce(&mut Designer, &Mods)) {
    game.app.world_mut().resource_scope::<Designer, _>(|world, mut designer| {
        edit(&mut designer, world.resource());
        designer.finish_change(world.resource()).unwrap();
    });
}

#[test]
fn a_new_track_is_drawn_kept_and_raced_against_opponents() {
    let mut game = Game::at_title(Sandbox::new());
    ["Workshop", "New track"].into_iter().for_each(|label| game.choose(label));
    change(&mut game, |designer, _| designer.add_turn(Vec2::new(-152.0, 141.0)));
    let drawn = game.get::<Designer>().design.clone();
    assert_eq!((drawn.turns[4].x.0, drawn.turns[4].y.0), (-150.0, 140.0));

    change(&mut game, |designer, _| designer.move_turn(1, Vec2::new(-300.0, -300.0)));
    game.get_mut::<Designer>().wants_race = true;
    game.settle();
    assert_eq!(game.screen(), Screen::Designer);

    change(&mut game, |designer, mods| designer.go(-1, mods).unwrap());
    assert_eq!(DesignFile::parse(&game.home.read("mods/My track.toml")).unwrap(), drawn);
    game.get_mut::<Designer>().wants_race = true;
    game.frame(0.01);
    game.settle();
    let plan = &game.get::<Session>().plan;
    assert_eq!(
        (game.screen(), plan.track.location.stem(), plan.opponents),
        (Screen::Race, "My track".into(), 7)
    );
    game.strike(bevy::input::keyboard::KeyCode::Escape);
    game.choose("Back to the design");
    assert_eq!(game.screen(), Screen::Designer);
}

#[test]
fn a_design_among_the_mods_is_a_track_and_what_was_typed_in_it_stays() {
    let (home, typed) = (Sandbox::new(), format!("# Mine\n{SAMPLE}"));
    home.put("mods/Sample.toml", &typed);
    let report = home.json("simulate --track sample --laps 1 --opponents 0", &[]);
    assert_eq!(report["cars"][0]["finished"], true);

    let mut game = Game::at_title(home);
    ["Workshop", "Designs", "Sample"].into_iter().for_each(|label| game.choose(label));
    assert!(game.get::<Mods>().tunes.is_empty());
    for width in [50.0, 52.0] {
        change(&mut game, |designer, _| designer.design.width = Within(width));
    }
    assert_eq!(game.home.read("mods/Sample.toml"), typed.as_bytes());
    assert_eq!(DesignFile::parse(&game.home.read("mods/Sample 2.toml")).unwrap().width.0, 52.0);
}
