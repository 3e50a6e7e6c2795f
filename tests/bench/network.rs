//! Eight clients and a server as processes, through two bad connections on the loopback address.

use std::path::Path;
use std::process::Command;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use podium_net::Prediction;
use podium_net::protocol::{CarState, Input, STEPS_PER_SNAPSHOT, Snapshot};
use podium_sim::Sim;
use podium_vehicle::Controls;

use crate::bad_line::{BadLine, Faults};
use crate::processes::{Places, Running, places};
use crate::{Subject, print_figure, print_ratio};

/// A car is clear of others if none has been this near in the last second, in track units.
const CLEAR: f32 = 12.0;
/// About how far ahead a client runs at a round trip of 100 ms.
const LEAD_STEPS: u32 = 20;

pub fn compare(subject: &Subject, scratch: &Path) -> Result<()> {
    let [back, step] = going_back(subject)?;
    print_ratio("going back to a snapshot : a step", back, step);
    for (round_trip, jitter, loss) in [(100.0, 10.0, 0.02), (250.0, 40.0, 0.1)] {
        println!("{round_trip} ms round trip, {jitter} ms jitter, {}% loss", 100.0 * loss);
        race(subject, scratch, Faults { round_trip, jitter, loss, ..Faults::default() })?;
    }
    Ok(())
}

fn going_back(subject: &Subject) -> Result<[f64; 2]> {
    let setup = subject.plan()?.read(&subject.catalog)?.race;
    let (mut sim, mut prediction) = (Sim::new(&setup), Prediction::new(&setup, Vec::new()));
    let (mut seconds, snapshots) = ([0.0; 2], 1800);
    for _ in 0..snapshots {
        let start = Instant::now();
        (0..STEPS_PER_SNAPSHOT).for_each(|_| sim.step());
        seconds[1] += start.elapsed().as_secs_f64() / f64::from(STEPS_PER_SNAPSHOT);
        let car = |(number, &car)| {
            CarState::of(sim.world.entity(car), vec![Input::from(*sim.get::<Controls>(number))])
        };
        let (step, cars) =
            (sim.race().steps as u32, sim.cars.iter().enumerate().filter_map(car).collect());
        let start = Instant::now();
        prediction.roll_back(
            Snapshot { race: 0, step, needed_lead: None, cars, props: Vec::new() },
            step + LEAD_STEPS,
        );
        seconds[0] += start.elapsed().as_secs_f64();
    }
    Ok(seconds.map(|all| all / f64::from(snapshots)))
}

fn race(subject: &Subject, scratch: &Path, faults: Faults) -> Result<()> {
    let data = subject.file.ancestors().nth(2).unwrap_or(&subject.file);
    let command = |words: &str, name: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_podium"));
        command.args(words.split(' ')).args(["--json", "--telemetry"]).arg(scratch.join(name));
        command
            .env("PODIUM_HOME", scratch)
            .env("PODIUM_DATA", data)
            .env("PODIUM_PASSWORD", "bench");
        command
    };
    let serve = "serve --bind 127.0.0.1:0 --players 8 --laps 2 --difficulty hard";
    let mut server = Running::start(command(serve, "server.csv").arg("--track").arg(&subject.file));
    let line = BadLine::to(server.address(), faults);
    let mut clients = Vec::from_iter((0..8).map(|number| {
        let words = format!("join {} --headless --autopilot --name P{number}", line.address);
        Running::start(&mut command(&words, &format!("{number}.csv")))
    }));
    server.wait_for("race 1 starts");
    let count =
        || (Instant::now(), line.bytes.each_ref().map(|own| own.load(Relaxed)), usage(&server));
    let before = count();
    let reports = Vec::from_iter(clients.iter_mut().map(|client| client.reports(0).remove(0)));
    let after = count();
    let seconds = (after.0 - before.0).as_secs_f64();

    // It logs that only once it has written its telemetry.
    server.wait_for("P7 left");
    let real = places(&scratch.join("server.csv"));
    let mut errors: [Vec<f32>; 3] = Default::default();
    let figure = |report: &serde_json::Value, key: &str| {
        report["network"][key].as_f64().context("a figure is missing")
    };
    let (mut late, mut inputs, mut joining) = (0.0, 0.0, 0.0_f64);
    for (number, report) in reports.iter().enumerate() {
        ensure!(report["cars"] == reports[0]["cars"], "the results differ");
        sort_errors(
            &real,
            &places(&scratch.join(format!("{number}.csv"))),
            figure(report, "car")? as usize,
            &mut errors,
        );
        (late, inputs) =
            (late + figure(report, "late_inputs")?, inputs + figure(report, "inputs")?);
        joining = joining.max(figure(report, "join_seconds")?);
    }
    for (what, mut own) in
        ["own car, clear", "own car, near others", "other cars"].into_iter().zip(errors)
    {
        own.sort_by(f32::total_cmp);
        let error = own.get(own.len() * 99 / 100).context("nothing was shown")?;
        println!("{:<44}{error:>10.3} units", format!("  error of {what}"));
    }
    println!("{:<44}{:>10.2} %", "  late controls", 100.0 * late / inputs);
    print_figure("  the slowest join", joining, "s");
    for (what, way) in [("  traffic down, for one client", 1), ("  traffic up", 0)] {
        print_figure(what, (after.1[way] - before.1[way]) as f64 / seconds / 8e3, "kB/s");
    }
    if let Some((before, after)) = before.2.zip(after.2) {
        print_figure("  the server's share of a core", 100.0 * (after.0 - before.0) / seconds, "%");
        print_figure("  its peak memory", after.1, "MB");
    }
    Ok(())
}

/// Into those of a client's own car when it is clear, of that car otherwise, and of the others.
fn sort_errors(real: &Places, shown: &Places, own: usize, errors: &mut [Vec<f32>; 3]) {
    let is_crowded = |cars: &Vec<bevy::math::Vec3>| {
        cars.iter().filter(|car| car.distance(cars[own]) < CLEAR).count() > 1
    };
    for (&time, cars) in shown {
        let is_near = real.range(time.saturating_sub(20)..=time).any(|(_, cars)| is_crowded(cars));
        for (number, (shown, real)) in
            cars.iter().zip(real.get(&time).into_iter().flatten()).enumerate()
        {
            errors[if number == own { usize::from(is_near) } else { 2 }]
                .push(shown.distance(*real));
        }
    }
}

/// Its processor time in seconds, and its peak megabytes. Known only on Linux.
fn usage(program: &Running) -> Option<(f64, f64)> {
    let process = program.child.id().to_string();
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let ticks = stat.rsplit(')').next()?.split_whitespace().skip(11).take(2);
    Some((
        ticks.filter_map(|own| own.parse::<f64>().ok()).sum::<f64>() / 100.0,
        crate::peak_megabytes(&process)?,
    ))
}
