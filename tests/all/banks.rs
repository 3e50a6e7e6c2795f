use std::sync::Arc;

use bevy::prelude::*;
use podium::Mode;
use podium_catalog::{Catalog, Location};
use podium_formats::bank::{BankFile, Event, EventType, Events, Resource, Resources, Variant};
use podium_model::car::ENGINE_LIMIT;
use podium_model::sound::Bank;
use podium_sim::RacePlan;
use podium_sim::Sim;
use podium_sound::Recorder;
use podium_sound::{CarSounds, TrackBank};
use podium_vehicle::{Motion, Vehicle};

use crate::corpus::corpus;
use crate::support::{CAR, Game, Sandbox, assert_near, bytes_of};

/// Event 9 is a tone of 600 Hz, in 8 bits.
fn tone_bank() -> BankFile {
    let samples: Vec<u8> = (0..2000)
        .map(|at| (128.0 + 100.0 * (at as f32 * 0.06 * std::f32::consts::TAU).sin()) as u8)
        .collect();
    let variant = Variant { volume: 127, loops: 1, length: 2000, rate: 10_000, ..default() };
    let resource = Resource { id: 4, kind: Resource::SAMPLE, variants: vec![variant], ..default() };
    let mut bank = BankFile::default();
    bank.resources =
        Some(Resources { formats: vec![[8, 10_000]], resources: vec![resource], ..default() });
    bank.events = Some(Events {
        types: vec![EventType::default()],
        events: vec![Event { id: 9, parameters: [4, 0, 0], ..default() }],
        ..default()
    });
    bank.samples = samples;
    bank
}

/// A car with that tone for an engine, and a crash that names no event.
fn put_car(sandbox: &Sandbox, bank: &[u8]) -> Location {
    let mut file = CAR.file.clone();
    file.car.sounds = [-1; 15];
    (file.car.sounds[0], file.car.sounds[12]) = (9, 77);
    sandbox.put("pod/Resson/hum.Meg", bank);
    Location::Disk(sandbox.put("pod/VOITURES/HUM.BV4", file.write().unwrap()))
}

fn level(samples: &[f32], hertz: f32) -> f32 {
    let turned = (0..).zip(samples).map(|(at, &sample)| {
        Vec2::from_angle(at as f32 * hertz / 48_000.0 * std::f32::consts::TAU) * sample
    });
    turned.sum::<Vec2>().length() / samples.len() as f32
}

/// The loudest frequency of a range, with its level.
fn loudest(samples: &[f32], hertz: std::ops::Range<u16>, stride: usize) -> (f32, f32) {
    hertz
        .step_by(stride)
        .map(f32::from)
        .map(|hertz| (hertz, level(samples, hertz)))
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .unwrap()
}

/// Races alone with the files' banks. `listen` gets the last twentieth of each second.
fn hear(track: &Location, car: &Location, seconds: usize, mut listen: impl FnMut(&Sim, &[f32])) {
    let catalog = Catalog::built_in();
    let mut plan = RacePlan { opponents: 0, ..RacePlan::new(&catalog) };
    (plan.track.location, plan.participants[0].car.location) = (track.clone(), car.clone());
    let (mut sim, mut recorder) =
        (Sim::new(&plan.read(&catalog).unwrap().race), Recorder::new().unwrap());
    sim.world
        .entity_mut(sim.cars[0])
        .insert(CarSounds::new(&car.car().unwrap(), &car.bank_file().unwrap().bank().unwrap()));
    if let Some(bank) = track.bank_file() {
        sim.world.insert_resource(TrackBank(Arc::new(bank.bank().unwrap())));
    }
    for _ in 0..seconds {
        let mut samples = Vec::new();
        for _ in 0..120 {
            sim.step();
            samples.extend(recorder.hear(&sim).chunks(2).map(|both| both[0] + both[1]));
        }
        listen(&sim, &samples[45_600..]);
    }
}

fn assert_engine_follows_revs(track: &Location, car: &Location) {
    let mut errors = Vec::new();
    let mut pitches = Vec::new();
    hear(track, car, 20, |sim, samples| {
        let wanted = 1200.0 * sim.get::<Vehicle>(0).engine.speed / ENGINE_LIMIT;
        errors.push((loudest(samples, 100..1400, 4).0 / wanted - 1.0).abs());
        pitches.push(wanted);
    });
    errors.sort_by(f32::total_cmp);
    pitches.sort_by(f32::total_cmp);
    // A change of gear may fall within a few of the moments.
    assert!(errors[15] < 0.03 && pitches[19] > 1.5 * pitches[0], "{errors:?} at {pitches:?}");
}

#[test]
fn an_engines_sample_follows_the_revs() {
    let sandbox = Sandbox::new();
    assert_engine_follows_revs(
        &Catalog::built_in().tracks[0].location,
        &put_car(&sandbox, &tone_bank().write().unwrap()),
    );
}

#[test]
#[ignore = "needs the corpus"]
fn tones_engine_follows_the_revs_and_coils_hum_swells_as_it_passes() {
    let catalog = Catalog::open(&corpus("add-ons")).unwrap();
    let (coil, tone) =
        (catalog.track("COIL").unwrap().location, catalog.car("TONE").unwrap().location);
    assert_engine_follows_revs(&coil, &tone);
    let (speaker, mut heard) =
        (coil.track().unwrap().speakers().find(|speaker| speaker.sound != -1).unwrap(), Vec::new());
    hear(&coil, &tone, 70, |sim, samples| {
        heard.push((
            sim.get::<Motion>(0).position.distance(speaker.position),
            loudest(samples, 3900..6400, 10).1,
        ))
    });
    let (countdown, race) = heard.split_at_mut(5);
    race.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [near, middling, far] = [0, 8, race.len() - 1].map(|at| race[at].1);
    assert!(near > 2.0 * middling && middling > 2.0 * far, "{near} {middling} {far}");
    assert!(countdown.iter().all(|(_, level)| *level < far), "{countdown:?}");
    for file in [coil, tone].map(|owner| owner.bank_file().unwrap()) {
        assert!(file.bank().unwrap().file.write().unwrap() == bytes_of(&file), "{file}");
    }
}

#[test]
fn the_game_loads_a_cars_bank_and_one_that_is_damaged_stops_no_race() {
    for (bank, has_sounds) in [(tone_bank().write().unwrap(), true), (b"<html>".repeat(20), false)]
    {
        let home = Sandbox::new();
        let car = put_car(&home, &bank);
        let output = home
            .run("simulate --car pod/VOITURES/HUM.BV4 --opponents 0 --laps 1 --audio out.wav", &[]);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success() && said.contains("hum.Meg"), "{said}");
        assert_eq!(
            said.contains("crash is synthesized, because there is no event 77"),
            has_sounds,
            "{said}"
        );
        let game = Game::racing(home, Mode::Race, |plan| {
            (plan.participants[0].car.location, plan.opponents) = (car, 0)
        });
        let car = game.get::<podium::session::Session>().cars[0];
        assert_eq!(game.app.world().entity(car).contains::<CarSounds>(), has_sounds);
    }
}

#[test]
fn export_writes_a_banks_samples() {
    let sandbox = Sandbox::new();
    sandbox.put("hum.MEG", tone_bank().write().unwrap());
    sandbox.ok("export hum.MEG out", &[]);
    let wave = hound::WavReader::open(sandbox.path("out/hum.sound4.wav")).unwrap();
    assert_eq!((wave.spec().sample_rate, wave.len()), (10_000, 2000));
    assert_near(wave.into_samples::<i16>().map(Result::unwrap).max().unwrap(), 25_600, 0.02);
    assert!(sandbox.ok("info hum.MEG", &[]).contains("events.0.id = 9"));
}

/// Overwrites a few words, and sometimes cuts the end off.
pub fn damaged(bytes: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..bytes.len().min(1700) - 4);
        let word =
            [0, -1, 1, i32::MAX, i32::MIN, random.i32(..), random.i32(0..300)][random.usize(..7)];
        bytes[at..at + 4].copy_from_slice(&word.to_le_bytes());
    }
    bytes.truncate(if random.u8(..8) == 0 { random.usize(..bytes.len()) } else { usize::MAX });
    bytes
}

#[test]
fn damaged_banks_are_refused_or_come_back_whole() {
    let (bytes, mut read) = (tone_bank().write().unwrap(), 0);
    for seed in 0..3000 {
        let bytes = damaged(&bytes, &mut fastrand::Rng::with_seed(seed));
        let Ok(file) = BankFile::read(&bytes) else { continue };
        assert!(file.write().unwrap() == bytes, "seed {seed}");
        for (_, clip) in Bank::new(file).clips() {
            assert!(
                !clip.looped.is_empty() && clip.looped.end <= clip.samples.len(),
                "seed {seed}"
            );
        }
        read += 1;
    }
    assert!((1000..2900).contains(&read), "{read} were read");
}

#[test]
fn a_speaker_is_in_its_track_s_bank_only_with_bit_15() {
    let mut file = crate::support::TRACK.file.clone();
    let speaker = |sound: u16| podium_formats::scenery::Speaker {
        used: 1,
        sound: sound as i16,
        ..Default::default()
    };
    file.world.speakers.extend([speaker(9), speaker(0x8009), speaker(3)]);
    let (track, bank) = (podium_model::track::Track::new(file).unwrap(), Bank::new(tone_bank()));
    let plays: Vec<_> =
        track.speakers().map(|speaker| bank.sound(speaker.sound).is_some()).collect();
    assert_eq!(plays, [false, true, false]);
    assert!(TrackBank(bank.into()).faults(&track).is_empty());
}
