use bevy::prelude::*;
use podium_sim::Sim;
use podium_sound::{Listener, RaceAudio, Recorder, Soundscape};
use podium_vehicle::{Motion, Vehicle};

use crate::support::{Sandbox, TRACK, assert_near, race_on};

/// The left channel of some steps of a soundscape.
fn render(recorder: &mut Recorder, heard: &Soundscape, steps: usize) -> Vec<f32> {
    (0..steps)
        .flat_map(|_| recorder.render(heard.clone()).iter().copied().step_by(2).collect::<Vec<_>>())
        .collect()
}

fn engine_at(rpm: f32) -> Soundscape {
    let mut heard = Soundscape::default();
    heard.voices[0].rpm = rpm;
    heard.voices[0].load = 1.0;
    heard.voices[0].gain = Vec2::ONE;
    heard
}

fn loudest_hertz(samples: &[f32]) -> u16 {
    let level = |hertz: u16| {
        (0..)
            .zip(samples)
            .map(|(at, &sample)| {
                Vec2::from_angle(at as f32 * f32::from(hertz) / 48_000.0 * std::f32::consts::TAU)
                    * sample
            })
            .sum::<Vec2>()
            .length()
    };
    (30..1000).step_by(2).max_by_key(|&hertz| level(hertz) as u32).unwrap()
}

#[test]
fn the_engines_pitch_follows_its_rpm() {
    let mut recorder = Recorder::new().unwrap();
    for (rpm, hertz) in [(2000.0, 100.0), (5000.0, 250.0), (9000.0, 450.0)] {
        let samples = render(&mut recorder, &engine_at(rpm), 45);
        assert_near(loudest_hertz(&samples[10_000..]), hertz, 0.03);
    }
}

#[test]
fn a_tunnel_echoes() {
    let [open, tunnel] = [false, true].map(|echoes| {
        let mut recorder = Recorder::new().unwrap();
        render(&mut recorder, &Soundscape { echoes, ..engine_at(6000.0) }, 90);
        render(&mut recorder, &Soundscape { echoes, ..default() }, 40)[12_000..]
            .iter()
            .map(|sample| sample.abs())
            .sum::<f32>()
    });
    assert!(tunnel > 10.0 * open + 1.0, "{tunnel} against {open}");
}

#[test]
fn a_passing_car_is_heard_on_its_side_and_drops_in_pitch() {
    let mut sim = Sim::new(&race_on(TRACK.clone(), |plan| plan.opponents = 0));
    for _ in 0..1200 {
        sim.step();
    }
    let (car, rpm) = (*sim.get::<Motion>(0), sim.get::<Vehicle>(0).engine.rpm());
    let from = |place: Vec3| {
        RaceAudio::default()
            .listen(
                &sim.world,
                &sim.cars,
                0,
                Some(Listener {
                    position: car.point(place),
                    right: car.right(),
                    velocity: Vec3::ZERO,
                }),
            )
            .voices[0]
    };
    let (ahead, behind, to_its_left) =
        (from(Vec3::X * 40.0), from(Vec3::NEG_X * 40.0), from(Vec3::NEG_Z * 10.0));
    assert!(ahead.rpm > 1.05 * rpm && behind.rpm < 0.95 * rpm);
    assert!(to_its_left.gain.y > 2.0 * to_its_left.gain.x && to_its_left.gain.y > ahead.gain.y);
}

#[test]
fn a_race_of_eight_is_loud_enough_and_never_clips() {
    let sandbox = Sandbox::new();
    let report = sandbox.json("simulate --laps 1 --grid 5 --audio race.wav", &[]);
    let samples: Vec<i16> = hound::WavReader::open(sandbox.path("race.wav"))
        .unwrap()
        .into_samples()
        .map(Result::unwrap)
        .collect();
    assert_near(
        samples.len() as f64 / 96_000.0,
        report["simulated_seconds"].as_f64().unwrap(),
        0.001,
    );
    let peak = samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap();
    assert!((8_000..30_000).contains(&peak), "{peak}");
}
