//! Slips, odd files and odd surroundings, none of which may cost a user anything.

use podium::{Launch, Mode};
use podium_catalog::Catalog;
use podium_model::track::Difficulty;
use podium_sim::RacePlan;
use podium_storage::{Records, Settings, Store};

use crate::support::{CAR, Game, Sandbox, TRACK};

const SHORT: &str = "simulate --laps 1 --opponents 0";

#[test]
fn a_slip_in_the_settings_costs_one_line_and_is_named() {
    let home = Sandbox::new();
    let text = "version = one\nmiles\u{a0}=\u{a0}true\nmusic_volume = 0.5\nfulscreen = true\ndetail = 1\n[race]\ndifficulty = \"Hard\"\n";
    home.put("settings.toml", text);
    let mut store = Store::at(&home.path(""));
    let settings: Settings = store.load(Settings::FILE).unwrap();
    assert_eq!(
        (settings.miles, settings.music_volume, settings.detail, settings.race.difficulty),
        (true, 50, 1, Difficulty::Hard)
    );
    let said = store.messages.concat();
    assert!(
        said.contains("line 3 (music_volume = 0.5)") && said.contains("fulscreen, in line 4"),
        "{said}"
    );
    assert_eq!(home.read("settings.toml.damaged-1"), text.as_bytes());
}

#[test]
fn a_tune_with_no_break_spaces_reads_as_a_clean_one() {
    let sandbox = Sandbox::new();
    sandbox.put("pasted.toml", "body_mass\u{a0}=\u{202f}500\u{a0}\n");
    assert_eq!(
        sandbox.json("dyno Talon --tune pasted.toml", &[]),
        sandbox.json("dyno Talon --set body_mass=500", &[])
    );
}

#[test]
fn two_running_copies_keep_each_others_records() {
    let home = Sandbox::new();
    let mut games = [0, 1].map(|car| {
        let catalog = Catalog::built_in();
        let mut plan = RacePlan { opponents: 0, ..RacePlan::new(&catalog) };
        plan.participants[0].car = catalog.cars[car].clone();
        plan.rules.laps = 1;
        let launch = Launch {
            store: Store::at(&home.path("")),
            race: Some((Mode::Race, plan)),
            ..Launch::new(catalog)
        };
        let mut game = Game { app: launch.headless(), home: Sandbox::new() };
        game.settle();
        game
    });
    for game in &mut games {
        game.drive_to_the_flag();
        game.run(0.3);
    }
    assert_ne!(games[0].get::<Records>(), games[1].get::<Records>());
    assert_eq!(home.json("records", &[])["records"].as_array().unwrap().len(), 2);
}

#[test]
fn no_command_writes_over_its_input() {
    let (sandbox, track) = (Sandbox::new(), TRACK.file.write().unwrap());
    sandbox.put("t.bl4", &track);
    for words in [
        "unpack t.bl4 ./t.bl4",
        "simulate --track t.bl4 --telemetry t.bl4",
        "simulate --track t.bl4 --seq t.bl4",
        "check t.bl4 --report t.bl4",
        "fit t.bl4 -o t.bl4",
    ] {
        assert!(sandbox.refusal(words, &[]).contains("already reads or writes"), "{words}");
        assert!(sandbox.read("t.bl4") == track, "{words}");
    }
}

#[test]
fn an_image_of_two_million_by_one_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.put("car.bv4", CAR.file.write().unwrap());
    image::GrayImage::new(2_000_000, 1).save(sandbox.path("wide.png")).unwrap();
    assert!(
        sandbox.refusal("edit car.bv4 -o out.bv4 --page 0=wide.png", &[]).contains("limit of 8192")
    );
}

#[test]
fn every_kind_of_input_has_a_limit() {
    let sandbox = Sandbox::new();
    for (name, words) in [
        ("a.meg", "info {}"),
        ("a.ght", "info {}"),
        ("a.json", "drive --ghost {}"),
        ("a.replay", "replay {} --json"),
        ("a.csv", "simulate --controls {}"),
        ("a.glb", "import {} -o out.BL4"),
    ] {
        std::fs::File::create(sandbox.path(name)).unwrap().set_len(600 << 20).unwrap();
        let said = sandbox.refusal(words, &[name.as_ref()]);
        assert!(said.contains(name) && said.contains("MiB"), "{said}");
        std::fs::remove_file(sandbox.path(name)).unwrap();
    }
}

#[test]
fn an_empty_data_variable_is_as_none() {
    assert!(
        Sandbox::new()
            .command(SHORT, &[])
            .env("PODIUM_DATA", "")
            .output()
            .unwrap()
            .status
            .success()
    );
}

#[test]
fn comments_and_remarks_among_controls_change_nothing() {
    let sandbox = Sandbox::new();
    let [clean, remarked] =
        ["time,throttle\n0,1\n", "sep=,\nMy first lap,,\n#Go!\ntime,throttle,note\n0,1,12\n"].map(
            |text| {
                sandbox.put("in.csv", text);
                sandbox.json(&format!("{SHORT} --controls in.csv"), &[])["cars"].clone()
            },
        );
    assert_eq!(clean, remarked);
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::File;
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::process::{Command, Stdio};

    use super::*;
    use crate::support::wait_for;

    #[test]
    fn a_link_is_written_through_and_a_pipe_into() {
        let sandbox = Sandbox::new();
        std::fs::set_permissions(sandbox.put("real.csv", "old"), PermissionsExt::from_mode(0o640))
            .unwrap();
        symlink("real.csv", sandbox.path("link.csv")).unwrap();
        sandbox.ok(&format!("{SHORT} --telemetry link.csv"), &[]);
        assert!(
            sandbox.path("link.csv").is_symlink() && sandbox.read("real.csv").starts_with(b"time,")
        );
        assert_eq!(
            sandbox.path("real.csv").metadata().unwrap().permissions().mode() & 0o777,
            0o640
        );

        let pipe = sandbox.path("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let reader = std::thread::spawn(move || std::fs::read(pipe).unwrap());
        sandbox.ok(&format!("{SHORT} --telemetry pipe"), &[]);
        assert!(sandbox.path("pipe").metadata().unwrap().file_type().is_fifo());
        assert!(reader.join().unwrap() == sandbox.read("real.csv"));
    }

    #[test]
    fn an_interrupted_command_leaves_the_old_file_and_no_other() {
        let sandbox = Sandbox::new();
        sandbox.put("out/race.csv", "old");
        let mut child =
            sandbox.command("simulate --laps 9999 --telemetry out/race.csv", &[]).spawn().unwrap();
        let is_writing = || {
            let mut open = std::fs::read_dir(format!("/proc/{}/fd", child.id())).ok()?.flatten();
            open.find(|file| {
                file.path().read_link().is_ok_and(|path| path.starts_with(sandbox.path("out")))
                    && file.path().is_file()
            })
        };
        wait_for("the telemetry", is_writing);
        child.kill().and_then(|()| child.wait()).unwrap();
        assert_eq!(
            (sandbox.path("out").read_dir().unwrap().count(), sandbox.read("out/race.csv")),
            (1, b"old".into())
        );
    }

    #[test]
    fn small_files_that_stand_for_much_are_refused_within_600_mb() {
        let sandbox = Sandbox::new();
        let packed = |parts: &[&str]| {
            let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
            std::io::Write::write_all(&mut packer, parts.concat().as_bytes()).unwrap();
            packer.finish().unwrap()
        };
        let ghost =
            include_str!("../samples/1/saved-ghost.json").replace("Pilot", &"W".repeat(1 << 20));
        let settings: String = (0..20_000).map(|number| format!("k{number}=1\n")).collect();
        let (replay, laps) =
            ("replay a --json", r#"{"version":1,"report":{"cars":[{"lap_times":["#);
        for (name, bytes, words) in [
            ("a", ghost.into_bytes(), "drive --ghost a"),
            (
                "a",
                packed(&[r#"{"version":1,"car_moments":[["#, &"[],".repeat(30 << 20), "[]]]}"]),
                replay,
            ),
            ("a", packed(&[laps, &"0,".repeat(45 << 20), "0]}]}}"]), replay),
            (
                "a",
                packed(&[r#"{"version":1,"fingerprint":""#, &"W".repeat(1 << 20), r#""}"#]),
                replay,
            ),
            ("settings.toml", settings.into_bytes(), "dyno talon --data="),
        ] {
            sandbox.put(name, bytes);
            let own = sandbox.command(words, &[]);
            let mut capped = Command::new("prlimit");
            capped.arg("--data=600000000").arg(own.get_program()).args(own.get_args());
            let output = capped
                .current_dir(sandbox.path(""))
                .env("PODIUM_HOME", sandbox.path(""))
                .output()
                .unwrap();
            let said = String::from_utf8(output.stderr).unwrap();
            assert!(said.contains("limit of") && said.len() < 400, "{words}: {said:.400}");
        }
    }

    #[test]
    fn a_full_standard_error_is_no_panic() {
        let full = || Stdio::from(File::options().write(true).open("/dev/full").unwrap());
        for (words, code) in
            [("info absent.bl4", 1), ("dyno Talon --set garage.speed=100", 0), ("--nonsense", 2)]
        {
            assert_eq!(
                Sandbox::new().command(words, &[]).stderr(full()).output().unwrap().status.code(),
                Some(code),
                "{words}"
            );
        }
    }

    #[test]
    fn escape_codes_in_names_do_not_reach_the_terminal() {
        let sandbox = Sandbox::new();
        let good = sandbox.put("pod/a\u{1b}[2J\u{9b}.bl4", TRACK.file.write().unwrap());
        let bad = sandbox.put("pod/b\u{1b}]0;x\u{7}.bl4", "<html>");
        for (words, path) in [
            ("check pod", &good),
            ("info {}", &bad),
            ("check pod --json", &good),
            ("simulate --laps 1 --opponents 0 --json --track {}", &good),
            ("export {} out", &good),
            ("simulate --laps 1 --opponents 0 --track {}", &good),
            ("dyno {}", &bad),
        ] {
            let output = sandbox.run(words, &[path]);
            let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert!(
                !said.is_empty()
                    && !said.contains(|letter: char| letter.is_control() && letter != '\n'),
                "{words}: {said:?}"
            );
        }
    }
}

#[test]
fn a_folder_in_the_settings_that_cannot_be_read_stops_a_command() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        (r#"data = "C:\Games\POD""#, "single quotes"),
        (r#"data = "C:\temp\new""#, "single quotes"),
        ("Data = 'pod'", "unknown"),
    ] {
        sandbox.put("settings.toml", format!("version = 1\n{line}\n"));
        let said = sandbox.refusal(&format!("{SHORT} --data="), &[]);
        assert!(
            said.contains("settings.toml") && said.contains("line 2") && said.contains(cause),
            "{said}"
        );
    }
}

#[test]
fn a_row_of_controls_is_never_swallowed() {
    let sandbox = Sandbox::new();
    for (rows, cause) in [
        ("0,1,\"go\n3,0,\n", "line 2: a quote is not closed"),
        ("0,1,\"go\n3,0,\"stop\"\n", "line 2: a quote is not closed"),
        ("0,1\n#ZAHL!,0\n", "line 3: time is \"#ZAHL!\""),
        ("0,1\n#SPILL!,0\n", "line 3: time is \"#SPILL!\""),
        ("# Set off\n########,0\n", "line 3: time is \"########\""),
    ] {
        sandbox.put("in.csv", format!("time,throttle,note\n{rows}"));
        let said = sandbox.refusal("simulate --controls in.csv", &[]);
        assert!(said.contains(cause), "{said}");
    }
    let [clean, noted] = [
        "time,throttle\n0,1\n2,0\n",
        "note,time,throttle\n#1,0,1\n# Slow, then \"stop\n\"two\nlines\",2,0\n",
    ]
    .map(|text| {
        sandbox.put("in.csv", text);
        sandbox.json(&format!("{SHORT} --controls in.csv"), &[])["cars"].clone()
    });
    assert_eq!(clean, noted);
}
