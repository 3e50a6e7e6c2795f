//! Whatever is read must write back unchanged, and must become a track or a car or be refused.
//!
//! Raw bytes rarely pass the checksums, so the input is also taken as patches to valid streams.

#![no_main]

use std::sync::LazyLock;

use podium_formats::car::CarFile;
use podium_formats::list::{ListFile, ListedCar, ListedTrack};
use podium_formats::track::TrackFile;
use podium_formats::{Depth, FileKind, container};
use podium_model::car::{Car, Tune};
use podium_model::track::{Survey, Track};

const DEPTH: Depth = Depth::HighColour;

/// Without most of their pixels and faces, where a patch would find nothing new.
static TRACK: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut file = TrackFile::read(podium_demo::random_track(1).bytes(), DEPTH).unwrap();
    let world = &mut file.world;
    for textures in [&mut world.textures, &mut world.sky.horizon, &mut world.sky.clouds] {
        textures.block.pages.clear();
    }
    for sector in world.sectors.iter_mut() {
        sector.object.faces.truncate(6);
        let used = sector.object.faces.iter().flat_map(|face| face.corners.used()).max();
        let used = used.map_or(0, |last| *last as usize + 1);
        sector.object.positions.truncate(used);
        sector.object.normals.truncate(used);
        sector.brightness.truncate(used);
    }
    file.write().unwrap()
});

static CAR: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let is_car =
        |file: &&podium_demo::File| FileKind::of(file.path.as_ref()) == Ok(FileKind::Car(DEPTH));
    let built_in = podium_demo::install().iter().find(is_car).unwrap();
    let mut file = CarFile::read(built_in.bytes(), DEPTH).unwrap();
    for piece in file.car.pieces.iter_mut().flatten() {
        piece.object.faces.truncate(2);
    }
    file.write().unwrap()
});

/// Each eight bytes are an offset and the word to put there.
fn patched(file: &[u8], patches: &[u8]) -> Vec<u8> {
    let (cipher, mut stream) = container::unpack(file).unwrap();
    for patch in patches.as_chunks::<4>().0.chunks_exact(2) {
        let at = u32::from_le_bytes(patch[0]) as usize % (stream.len() - 4);
        stream[at..at + 4].copy_from_slice(&patch[1]);
    }
    container::pack(cipher, stream).unwrap()
}

fn try_track(bytes: &[u8]) {
    let Ok(file) = TrackFile::read(bytes, DEPTH) else { return };
    assert!(file.write().unwrap() == bytes, "the track came back changed");
    if let Ok(track) = Track::new(file) {
        Survey::of(&track);
    }
}

fn try_car(bytes: &[u8]) {
    let Ok(file) = CarFile::read(bytes, DEPTH) else { return };
    assert!(file.write().unwrap() == bytes, "the car came back changed");
    if let Ok(car) = Car::new(file, None) {
        assert!(car.spec(&car.setup).top_speed().is_finite());
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((choice, rest)) = input.split_first() else { return };
    match choice % 4 {
        0 | 1 => try_track(&patched(&TRACK, rest)),
        2 => try_car(&patched(&CAR, rest)),
        _ => {
            try_track(rest);
            try_car(rest);
            let _ = (ListFile::<ListedTrack>::read(rest), ListFile::<ListedCar>::read(rest));
            let _ = Tune::parse(rest);
        }
    }
});
