//! The built-in tracks and cars, generated from short descriptions as valid POD files.
//!
//! [`install`] lists them as an install of POD would. They are read as any other file is:
//!
//! ```
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! use podium_formats::{Depth, car::CarFile};
//!
//! let talon = podium_demo::install().iter().find(|file| file.path.ends_with("TALON.BV4"));
//! let file = CarFile::read(talon.ok_or("it is missing")?.bytes(), Depth::HighColour)?;
//! assert_eq!(file.car.name.to_string(), "Talon");
//! # Ok(())
//! # }
//! ```
//!
//! [`random_track`] and [`rough_track`] make a new track of each seed, to try a driver on, and
//! [`DesignFile`] one of anyone's design.

mod cars;
pub mod design_file;
mod identities;
mod lettering;
mod skid_pad;
mod tracks;

use std::sync::{LazyLock, OnceLock};

use podium_formats::list::{ListFile, ListedCar, ListedTrack};

use design_file::DesignFile;
pub use identities::identity;
pub use lettering::FONT;
pub use tracks::DESIGNS;

type Written = Result<Vec<u8>, podium_formats::Error>;

/// A file of the built-in install. It is generated when it is first read.
pub struct File {
    /// From the install's folder, with `/` between the parts.
    pub path: String,
    make: Box<dyn Fn() -> Written + Send + Sync>,
    bytes: OnceLock<Vec<u8>>,
}

impl File {
    fn new(path: String, make: impl Fn() -> Written + Send + Sync + 'static) -> Self {
        Self { path: format!("DATA/BINARY/{path}"), make: Box::new(make), bytes: OnceLock::new() }
    }

    /// Generated when first asked for.
    pub fn bytes(&self) -> &[u8] {
        self.bytes.get_or_init(|| (self.make)().expect("generated records fit their layouts"))
    }
}

/// The tracks, the cars and their lists.
pub fn install() -> &'static [File] {
    static FILES: LazyLock<Vec<File>> = LazyLock::new(|| {
        let tracks = DESIGNS.map(|(name, text)| {
            let track = || {
                DesignFile::import(text.as_bytes()).expect("the built-in designs have no faults")
            };
            File::new(track_path(name), move || track().write())
        });
        let cars = cars::DESIGNS.iter().map(|design| {
            File::new(format!("VOITURES/{}.BV4", design.name.to_uppercase()), move || {
                cars::build(design).write()
            })
        });
        let lists = [
            File::new("SCRIPTS/CIRCUITS.BIN".into(), track_list),
            File::new("SCRIPTS/VOITURES.BIN".into(), car_list),
        ];
        tracks.into_iter().chain(cars).chain(lists).collect()
    });
    &FILES
}

/// A track at the real game's scale. The seed also picks among the conventions that are unknown.
pub fn random_track(seed: u64) -> File {
    track_file(tracks::random(seed))
}

/// As [`random_track`], with what real roads hold: crests in bends, stairs, posts, a big jump, a
/// loop and a wall ride, wherever there is room for them.
pub fn rough_track(seed: u64) -> File {
    track_file(tracks::rough(seed))
}

/// A level field with circles on it. It is in no list, so no race is drawn for it.
pub fn skid_pad() -> File {
    File::new(track_path("SkidPad"), || skid_pad::build().write())
}

fn track_file(design: tracks::Design) -> File {
    File::new(track_path(&design.name), move || tracks::build(&design).write())
}

fn track_path(name: &str) -> String {
    format!("CIRCUITS/{}.BL4", name.to_uppercase())
}

fn track_list() -> Written {
    let listed = |(id, (name, _)): (u8, (&str, _))| ListedTrack {
        short_name: name.into(),
        long_name: name.to_uppercase().as_str().into(),
        flags: 3,
        id,
        laps: 3,
        splits: tracks::SPLITS as u8,
        ..Default::default()
    };
    ListFile { records: (0..).zip(DESIGNS).map(listed).collect(), leftover: Vec::new() }.write()
}

fn car_list() -> Written {
    let listed = |design: &cars::Design| ListedCar {
        file_name: design.name.to_uppercase().as_str().into(),
        shown_name: design.name.into(),
        ..Default::default()
    };
    ListFile { records: cars::DESIGNS.iter().map(listed).collect(), leftover: Vec::new() }.write()
}
