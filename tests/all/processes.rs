//! A server or a client as a process of its own, and the telemetry that it leaves.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use bevy::math::Vec3;
use tempfile::NamedTempFile;

const PATIENCE: Duration = Duration::from_secs(400);

/// It is killed when it is dropped.
pub struct Running {
    pub child: Child,
    /// Standard output and standard error.
    outputs: [NamedTempFile; 2],
}

fn wait<T>(mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let answer @ Some(_) = ask() {
            return answer;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    None
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let outputs = [0; 2].map(|_| NamedTempFile::new().unwrap());
        let [out, err] = outputs.each_ref().map(|own| own.reopen().unwrap());
        Self {
            child: command.stdin(Stdio::null()).stdout(out).stderr(err).spawn().unwrap(),
            outputs,
        }
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.outputs[1]).unwrap()
    }

    /// The rest of the first line of its log that holds some words, once there is one.
    pub fn wait_for(&mut self, words: &str) -> String {
        let found = wait(|| {
            let has_ended = self.child.try_wait().unwrap().is_some();
            let rest = self
                .log()
                .split_once(words)
                .and_then(|(_, rest)| Some(rest.split_once('\n')?.0.to_owned()));
            (has_ended || rest.is_some()).then_some(rest)
        });
        found.flatten().unwrap_or_else(|| panic!("it never said \"{words}\": {}", self.log()))
    }

    pub fn address(&mut self) -> SocketAddr {
        self.wait_for("listening on ").parse().unwrap()
    }

    pub fn status(&mut self) -> Option<i32> {
        let status = wait(|| self.child.try_wait().unwrap());
        status.unwrap_or_else(|| panic!("it did not end: {}", self.log())).code()
    }

    /// What it has printed, once it has ended with this status.
    pub fn reports(&mut self, status: i32) -> Vec<serde_json::Value> {
        assert_eq!(self.status(), Some(status), "{}", self.log());
        let text = std::fs::read_to_string(&self.outputs[0]).unwrap();
        serde_json::Deserializer::from_str(&text).into_iter().map(Result::unwrap).collect()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

/// Each car's place, by twentieths of a second.
pub type Places = BTreeMap<u32, Vec<Vec3>>;

pub fn places(telemetry: &Path) -> Places {
    let mut places = Places::new();
    for row in csv::Reader::from_path(telemetry).unwrap().records().map(Result::unwrap) {
        let [time, car, x, y, z] =
            [0, 1, 2, 3, 4].map(|column| row[column].parse::<f32>().unwrap());
        let cars = places.entry((20.0 * time).round() as u32).or_default();
        if cars.len() == car as usize {
            cars.push(Vec3::new(x, y, z));
        }
    }
    places
}
