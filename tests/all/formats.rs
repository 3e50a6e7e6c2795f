use std::sync::Arc;

use podium_formats::animation::{Key, SectorAnimation, SpritePart, SurfaceAnimations};
use podium_formats::car::CarFile;
use podium_formats::container::{self, Cipher};
use podium_formats::list::{ListFile, ListedCar, ListedTrack};
use podium_formats::track::TrackFile;
use podium_formats::{Depth, Envelope, Error, FileKind, Fx, Leftover, List, Section};
use podium_model::Severity;
use podium_model::car::Car;
use podium_model::track::{Survey, Track};
use podium_sim::{Pad, Sim};
use podium_vehicle::{Controls, Motion};

use crate::support::{CAR, DATA, TRACK, bytes_of, indexed, race_on};

/// The first built-in track with a fifth of its scenery, and one-colour pages that hold no structure to damage.
pub fn small_track() -> TrackFile {
    let mut file = TRACK.file.clone();
    for sector in file.world.sectors.iter_mut() {
        *sector = podium_formats::scenery::Sector {
            object: podium_formats::mesh::Object {
                faces: sector.object.faces.iter().take(60).cloned().collect(),
                ..sector.object.clone()
            },
            ..sector.clone()
        };
        let used = sector
            .object
            .faces
            .iter()
            .flat_map(|face| face.corners.used())
            .max()
            .map_or(0, |last| *last as usize + 1);
        sector.object.positions.truncate(used);
        sector.object.normals.truncate(used);
        sector.brightness.truncate(used);
    }
    file
}

#[test]
fn every_file_comes_back_byte_for_byte() {
    for file in &DATA.files {
        let bytes = bytes_of(file);
        let written = match file.kind().unwrap() {
            FileKind::Track(depth) => TrackFile::read(&bytes, depth).unwrap().write(),
            FileKind::Car(depth) => CarFile::read(&bytes, depth).unwrap().write(),
            FileKind::TrackList => ListFile::<ListedTrack>::read(&bytes).unwrap().write(),
            FileKind::CarList => ListFile::<ListedCar>::read(&bytes).unwrap().write(),
        };
        assert!(written.unwrap() == bytes, "{file}");
    }
}

#[test]
fn any_stream_survives_every_cipher() {
    let mut random = fastrand::Rng::with_seed(1);
    for (key, block_size) in [
        (0x0F7E, 0x4000),
        (0x5CA8, 0x4000),
        (0xD13F, 0x4000),
        (0x0F3A, 0x2000),
        (0xEA1E, 0x200),
        (0x1234, 0x800),
    ] {
        let stream: Vec<u8> = (0..random.usize(40_000..70_000)).map(|_| random.u8(..)).collect();
        let (cipher, read) = container::unpack(
            &container::pack(Cipher { key, block_size }, stream.clone()).unwrap(),
        )
        .unwrap();
        assert_eq!(cipher, Cipher { key, block_size });
        assert!(read[4..stream.len()] == stream[4..], "key {key:#x}");
    }
}

#[test]
fn random_cars_are_read_as_they_were_written() {
    for seed in 0..20 {
        let (mut random, mut file) = (fastrand::Rng::with_seed(seed), CAR.file.clone());
        let car = &mut file.car;
        car.name = podium_formats::Text((0..random.usize(..256)).map(|_| random.u8(..)).collect());
        car.parameters.state_490 = Leftover(std::array::from_fn(|_| random.u8(..)));
        car.torque_curve = (0..random.usize(..100)).map(|_| Fx(random.i32(..))).collect();
        car.faces_named = random.i32(0..2);
        for face in car.pieces.iter_mut().flatten().flat_map(|part| &mut part.object.faces) {
            face.leftover = random.i32(..);
            face.flags = random.u32(..);
            face.corners.indices[3] = random.i32(..);
        }
        assert!(
            CarFile::read(&file.write().unwrap(), Depth::HighColour).unwrap().car == file.car,
            "seed {seed}"
        );
    }
}

#[test]
fn random_tracks_are_read_as_they_were_written() {
    for seed in 0..8 {
        let (mut random, mut file) = (fastrand::Rng::with_seed(seed), small_track());
        let world = &mut file.world;
        let sprites = SpritePart {
            textures: world.sky.horizon.clone(),
            sprites: vec![[random.i32(..); 5]; 3],
            frames: vec![(Default::default(), List(vec![[7; 5]]))],
            ..Default::default()
        };
        world.animations.library[0].sprite_parts.extend((seed % 4 < 3).then_some(sprites));
        let morph = SectorAnimation {
            objects: List(vec![world.sectors[0].object.clone(); 2]),
            period: Fx(random.i32(..)),
            keys: vec![Key::default(); 2],
            ..Default::default()
        };
        world.surface_animations.push(SurfaceAnimations {
            name: SurfaceAnimations::SECTORS.into(),
            sectors: List(vec![morph]),
            ..Default::default()
        });
        world.surface_animation_words = random.i32(3..=4);
        world.event_total = random.i32(..);
        world.faces_named = random.i32(0..2);
        world.pits = if random.bool() {
            Section::new("neant", Default::default())
        } else {
            world.pits.clone()
        };
        file.envelope =
            Envelope::new(if seed % 2 == 0 { Cipher::TRACK } else { Cipher::ADD_ON_TRACK });
        let file = if seed % 4 == 3 { indexed(file) } else { file };
        let read = TrackFile::read(&file.write().unwrap(), file.depth).unwrap();
        assert!(TrackFile { envelope: file.envelope.clone(), ..read } == file, "seed {seed}");
    }
}

/// Overwrites some words outside `spared`, and repairs the checksums.
pub fn mutated(file: &[u8], spared: std::ops::Range<usize>, random: &mut fastrand::Rng) -> Vec<u8> {
    let (cipher, mut stream) = container::unpack(file).unwrap();
    for _ in 0..random.usize(1..6) {
        let at = std::iter::repeat_with(|| random.usize(4..stream.len() - 4))
            .find(|at| !spared.contains(at))
            .unwrap();
        let word =
            [0, -1, 1, i32::MAX, i32::MIN, random.i32(..), random.i32(0..300)][random.usize(..7)];
        stream[at..at + 4].copy_from_slice(&word.to_le_bytes());
    }
    container::pack(cipher, stream).unwrap()
}

#[test]
fn mutated_tracks_are_refused_or_raced() {
    let (bytes, mut raced) = (small_track().write().unwrap(), 0);
    for seed in 0..120 {
        let Ok(file) = TrackFile::read(
            &mutated(&bytes, 1000..1_150_000, &mut fastrand::Rng::with_seed(seed)),
            Depth::HighColour,
        ) else {
            continue;
        };
        let Ok(track) = Track::new(file) else { continue };
        Survey::of(&track);
        let mut sim = Sim::new(&race_on(Arc::new(track), |plan| plan.opponents = 1));
        while sim.race().time() < 10.0 {
            sim.step();
        }
        assert!(sim.get::<Motion>(0).position.is_finite(), "seed {seed}");
        raced += 1;
    }
    assert!(
        (20..120).contains(&raced),
        "{raced} were raced, so the mutations miss either the reader or the race"
    );
}

#[test]
fn cars_with_mutated_parameters_are_refused_or_driven() {
    let (bytes, mut driven) = (CAR.file.write().unwrap(), 0);
    for seed in 0..200 {
        let Ok(file) = CarFile::read(
            &mutated(&bytes, 1700..bytes.len() - 20_000, &mut fastrand::Rng::with_seed(seed)),
            Depth::HighColour,
        ) else {
            continue;
        };
        let Ok(car) = Car::new(file, None) else { continue };
        let mut pad = Pad::flat(car.spec(&car.setup));
        pad.run(1.0, Controls { throttle: 1.0, steer: 0.5, ..Controls::default() });
        assert!(pad.get::<Motion>().position.is_finite(), "seed {seed}");
        driven += 1;
    }
    assert!((20..200).contains(&driven), "{driven} were driven");
}

#[test]
fn a_damaged_container_is_told_by_its_fault() {
    let mut bytes = CAR.file.write().unwrap();
    assert_eq!(CarFile::read(&[], Depth::HighColour), Err(Error::Empty));
    assert!(matches!(
        CarFile::read(&bytes[..bytes.len() - 100], Depth::HighColour),
        Err(Error::Truncated { .. })
    ));
    assert_eq!(
        TrackFile::read(&bytes, Depth::HighColour).err(),
        Some(Error::WrongKind { expected: "track", found: "car" })
    );
    bytes[0x8010] ^= 1;
    assert_eq!(
        CarFile::read(&bytes, Depth::HighColour).err(),
        Some(Error::Checksum { block: 2, offset: 0x8000 })
    );
}

#[test]
fn a_fault_in_one_face_trail_or_chain_drops_only_that() {
    let mut file = TRACK.file.clone();
    file.world.sectors[3].object.faces[0].corners.indices[0] = 1 << 20;
    file.world.course.easy_paths.trails.sections[1][0].point_count = 1 << 20;
    file.world.course.beacons.events[2].next = 2;
    let track = Track::new(file).unwrap();
    let faults: Vec<_> = track.findings.of(Severity::Fault).collect();
    assert_eq!(faults.len(), 3, "{faults:?}");
    assert!(
        ["vertex index", "loops", "a trail takes"]
            .iter()
            .all(|words| faults.iter().any(|fault| fault.contains(words))),
        "{faults:?}"
    );
    let setup = race_on(Arc::new(track), |plan| {
        plan.opponents = 0;
        plan.rules.laps = 1;
    });
    assert!(Sim::new(&setup).run(|_| {}).cars[0].finished);
}
