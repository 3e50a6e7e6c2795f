//! The real program and the real gilrs, with virtual devices. `PODIUM_PADS` names the tool that makes them.
#![cfg(target_os = "linux")]

use std::fs::File;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::support::{Sandbox, wait_for};

struct Rig<'a> {
    home: &'a Sandbox,
    tool: Child,
}

impl<'a> Rig<'a> {
    /// Returns once the game has run its first frame.
    fn start(home: &'a Sandbox, models: &[&str], arguments: &str) -> Self {
        let tool = std::env::var_os("PODIUM_PADS").expect("PODIUM_PADS names the tool");
        // The first frame warns of the unknown key.
        let kept = std::fs::read_to_string(home.path("settings.toml"))
            .unwrap_or("version = 2\ndetail = 0".into());
        home.put(
            "settings.toml",
            format!("first_frame = true\n{}", kept.replace("first_frame = true\n", "")),
        );
        let log = File::create(home.path("log")).unwrap();
        let game = home.command(arguments, &[]);
        let mut command = Command::new(tool);
        command.args(models.iter().flat_map(|model| ["--plug", model]));
        command.arg("--").arg(game.get_program()).args(game.get_args());
        command.envs(game.get_envs().filter_map(|(name, value)| Some((name, value?))));
        command.current_dir(home.path("")).process_group(0);
        command.stdin(Stdio::piped()).stdout(log.try_clone().unwrap()).stderr(log);
        let mut rig = Self { home, tool: command.spawn().unwrap() };
        rig.repeat_until("", "log", |log| log.contains("first_frame"));
        rig
    }

    fn say(&mut self, commands: &str) {
        // The program may just have ended.
        let _ = writeln!(self.tool.stdin.as_mut().unwrap(), "{commands}");
    }

    fn text(&self, file: &str) -> String {
        std::fs::read_to_string(self.home.path(file)).unwrap_or_default()
    }

    fn repeat_until(&mut self, commands: &str, file: &str, is_done: impl Fn(&str) -> bool) {
        wait_for(&format!("{file} after {commands:?}"), || {
            let has_ended = self.tool.try_wait().unwrap().is_some();
            if is_done(&self.text(file)) {
                return Some(());
            }
            assert!(!has_ended, "{}", self.text("log"));
            self.say(commands);
            std::thread::sleep(Duration::from_millis(400));
            None
        });
    }

    /// Each car's last throttle, steering and speed, after a `drive --telemetry race.csv --for`.
    fn drive(&mut self, commands: &str) -> Vec<[f32; 3]> {
        self.repeat_until(commands, "race.csv", |rows| !rows.is_empty());
        let text = self.text("race.csv");
        let rows: Vec<Vec<_>> = text.lines().map(|line| line.split(',').collect()).collect();
        let column = |name| rows[0].iter().position(|own| *own == name).unwrap();
        let last = rows.iter().filter(|row| row[0] == rows[rows.len() - 1][0]);
        last.map(|row| {
            ["throttle", "steer", "speed_kmh"].map(|name| row[column(name)].parse().unwrap())
        })
        .collect()
    }
}

impl Drop for Rig<'_> {
    fn drop(&mut self) {
        let group = format!("-{}", self.tool.id());
        let _ = Command::new("kill").args(["--", &group]).stderr(Stdio::null()).status();
        let _ = self.tool.wait();
    }
}

const DRIVE: &str = "drive --opponents 0 --size 320x240 --telemetry race.csv --for 1.5";

#[test]
#[ignore = "needs virtual devices"]
fn a_pad_goes_from_the_title_into_a_race_and_feels_the_wall() {
    let home = Sandbox::new();
    let mut rig = Rig::start(&home, &["xbox"], "");
    rig.say("press 0 A; wait 0.3; press 0 A; axis 0 RT 1; wait 1; axis 0 LX 0.3 0.8");
    let is_jolt = |line: &str| line.contains("rumble 0 strong") && !line.contains("strong 0.00");
    rig.repeat_until("", "log", |log| log.lines().any(is_jolt));
}

#[test]
#[ignore = "needs virtual devices"]
fn a_pad_that_the_database_lacks_has_a_throttle() {
    let home = Sandbox::new();
    let mut rig = Rig::start(&home, &["generic"], DRIVE);
    let [throttle, steer, speed] = rig.drive("axis 0 RT 0.95 1; axis 0 LX -0.45 -0.5")[0];
    assert!(throttle > 0.9 && steer < -0.1 && speed > 30.0, "{throttle} {steer} {speed}");
}

#[test]
#[ignore = "needs virtual devices"]
fn a_wheel_and_separate_pedals_are_set_up_in_one_pass_and_then_drive() {
    let (home, models) = (Sandbox::new(), ["wheel", "pedals"]);
    let mut rig = Rig::start(&home, &models, "");
    let (up, accept) = ("axis 0 DY -1 0; wait 0.2", "press 0 B1; wait 0.3");
    rig.say(&[up, up, accept, up, up, accept, accept, "wait 2"].join("; "));
    for (action, slot, axis, way) in [
        ("steer_left", 0, "WHEEL", "-"),
        ("steer_right", 0, "WHEEL", ""),
        ("throttle", 1, "GAS", ""),
        ("brake", 1, "BRAKE", ""),
    ] {
        rig.say(&format!("axis {slot} {axis} {way}0.05 {way}0.5 {way}1 {way}0.5 0"));
        rig.repeat_until("", "settings.toml", |text| text.contains(action));
    }
    drop(rig);

    let mut rig = Rig::start(&home, &models, DRIVE);
    let [throttle, steer, speed] = rig.drive("axis 1 GAS 0.95 1; axis 0 WHEEL 0.09 0.1")[0];
    assert!(
        throttle > 0.9 && (0.15..0.35).contains(&steer) && speed > 30.0,
        "{throttle} {steer} {speed}"
    );
}

#[test]
#[ignore = "needs virtual devices"]
fn two_pads_each_move_only_their_own_car() {
    let home = Sandbox::new();
    let mut rig = Rig::start(&home, &["xbox", "ps4"], &format!("{DRIVE} --players 2"));
    let cars = rig.drive("axis 0 LX 0.95 1; axis 1 RT 0.95 1");
    let moved: Vec<_> = cars
        .iter()
        .map(|[throttle, steer, speed]| (*throttle > 0.9, *steer > 0.8, *speed > 30.0))
        .collect();
    assert_eq!(moved, [(false, true, false), (true, false, true)]);
}
