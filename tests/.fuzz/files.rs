//! Whatever is read must write back unchanged, and must become a track or a car or be refused.
//! What a peer sends must be refused, or be a message that can be sent on.
//!
//! Raw bytes rarely pass the checksums, so the input is also taken as patches to valid streams.

#![no_main]

use std::sync::LazyLock;

use podium_formats::bank::{BankFile, Events, Resource, Resources, Split, Splits, Variant};
use podium_formats::car::CarFile;
use podium_formats::ghost::GhostFile;
use podium_formats::list::{ListFile, ListedCar, ListedTrack};
use podium_formats::track::TrackFile;
use podium_formats::{Depth, Edition, Envelope, FileKind, container};
use podium_model::car::{Car, Tune};
use podium_model::ghost::{Ghost, Moment, TrackName};
use podium_model::sound::Bank;
use podium_model::track::{Survey, Track};
use podium_net::protocol::{Inputs, Message, Snapshot, ToClient, ToServer};

const DEPTH: Depth = Depth::HighColour;
const EDITIONS: [Edition; 4] =
    [Edition::Retail, Edition::FirstOem, Edition::SixSeven, Edition::EightNine];

/// Without most of their pixels and faces, where a patch would find nothing new.
static TRACKS: LazyLock<[Vec<u8>; 4]> = LazyLock::new(|| {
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
    EDITIONS.map(|edition| {
        file.envelope = envelope("BL", edition);
        file.write().unwrap()
    })
});

static CARS: LazyLock<[Vec<u8>; 4]> = LazyLock::new(|| {
    let is_car =
        |file: &&podium_demo::File| FileKind::of(file.path.as_ref()) == Ok(FileKind::Car(DEPTH));
    let built_in = podium_demo::install().iter().find(is_car).unwrap();
    let mut file = CarFile::read(built_in.bytes(), DEPTH).unwrap();
    for piece in file.car.pieces.iter_mut().flatten() {
        piece.object.faces.truncate(2);
    }
    EDITIONS.map(|edition| {
        file.envelope = envelope("BV", edition);
        file.write().unwrap()
    })
});

static BANK: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let variants = vec![Variant { length: 64, rate: 8000, ..Default::default() }];
    let resource = Resource { kind: Resource::SAMPLE, variants, ..Default::default() };
    let split = Split { range_count: 1, ranges: vec![Default::default()], ..Default::default() };
    let mut bank = BankFile::default();
    bank.resources = Some(Resources {
        formats: vec![[16, 8000]],
        resources: vec![resource; 2],
        ..Default::default()
    });
    bank.splits = Some(Splits { splits: vec![split], ..Default::default() });
    bank.events = Some(Events {
        types: vec![Default::default()],
        events: vec![Default::default()],
        ..Default::default()
    });
    bank.samples = vec![7; 64];
    bank.write().unwrap()
});

static GHOST: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let moments = [0.0, 1.0, 2.0].map(|time| Moment { time, pose: Default::default() });
    let ghost = Ghost::new("Driver", "Car", TrackName::Index(0), moments.into());
    GhostFile::bundle(vec![ghost.stored()]).write().unwrap()
});

fn envelope(kind: &str, edition: Edition) -> Envelope {
    let name = format!("file.{kind}{}", edition.digit(DEPTH));
    let mut envelope = Envelope::new(container::Cipher::for_extension(name.as_ref()).unwrap());
    envelope.edition = edition;
    envelope
}

/// Each eight bytes are an offset and the word to put there.
fn patch(mut stream: Vec<u8>, patches: &[u8]) -> Vec<u8> {
    for patch in patches.as_chunks::<4>().0.chunks_exact(2) {
        let at = u32::from_le_bytes(patch[0]) as usize % (stream.len() - 4);
        stream[at..at + 4].copy_from_slice(&patch[1]);
    }
    stream
}

fn patched(file: &[u8], patches: &[u8]) -> Vec<u8> {
    let (cipher, stream) = container::unpack(file).unwrap();
    container::pack(cipher, patch(stream, patches)).unwrap()
}

fn try_plain(bytes: &[u8]) {
    if let Ok(file) = BankFile::read(bytes) {
        assert!(file.write().unwrap() == bytes, "the bank came back changed");
        Bank::new(file).sound(0);
    }
    if let Ok(file) = GhostFile::read(bytes) {
        assert!(file.write().unwrap() == bytes, "the ghost came back changed");
        for ghost in file.recordings.iter().filter_map(Ghost::of) {
            assert!(ghost.seconds().is_finite());
        }
    }
}

fn try_track(bytes: &[u8], edition: Edition) {
    let Ok(file) = TrackFile::read_as(bytes, DEPTH, edition) else { return };
    assert!(file.write().unwrap() == bytes, "the track came back changed");
    if let Ok(track) = Track::new(file) {
        Survey::of(&track);
    }
}

fn try_car(bytes: &[u8], edition: Edition) {
    let Ok(file) = CarFile::read_as(bytes, DEPTH, edition) else { return };
    assert!(file.write().unwrap() == bytes, "the car came back changed");
    if let Ok(car) = Car::new(file, None) {
        assert!(car.spec(&car.setup).top_speed().is_finite());
    }
}

fn try_message<T: Message + PartialEq>(bytes: &[u8]) {
    if let Ok(message) = T::decode(bytes) {
        assert!(T::decode(&message.encode()) == Ok(message), "the message came back changed");
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((choice, rest)) = input.split_first() else { return };
    let which = usize::from(choice / 8) % EDITIONS.len();
    let edition = EDITIONS[which];
    match choice % 8 {
        0..=2 => try_track(&patched(&TRACKS[which], rest), edition),
        3 | 4 => try_car(&patched(&CARS[which], rest), edition),
        5 => try_plain(&patch(BANK.clone(), rest)),
        6 => try_plain(&patch(GHOST.clone(), rest)),
        _ => {
            try_track(rest, edition);
            try_car(rest, edition);
            try_plain(rest);
            let _ = (ListFile::<ListedTrack>::read(rest), ListFile::<ListedCar>::read(rest));
            let _ = Tune::parse(rest);
            try_message::<ToServer>(rest);
            try_message::<ToClient>(rest);
            try_message::<Inputs>(rest);
            try_message::<Snapshot>(rest);
        }
    }
});
