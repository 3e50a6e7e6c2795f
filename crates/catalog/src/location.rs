//! Where a file is, and reading it from there.

use std::fmt;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use podium_formats::bank::BankFile;
use podium_formats::car::CarFile;
use podium_formats::container::MAX_FILE_BYTES;
use podium_formats::ghost::GhostFile;
use podium_formats::track::TrackFile;
use podium_formats::{Depth, Edition, Error, FileKind};
use podium_model::Findings;
use podium_model::car::{Car, CarError, Tune, TuneError};
use podium_model::ghost::Ghost;
use podium_model::sound::Bank;
use podium_model::track::{Track, TrackError};

use crate::built_in;
use crate::lap_cache::LapCache;

/// Appended to a file's name, it names a model's choices, or the tune beside a car of format version 1.
pub const COMPANION: &str = ".podium.toml";

/// Why a file did not load.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Format(#[from] Error),
    #[error(transparent)]
    Track(#[from] TrackError),
    #[error(transparent)]
    Car(#[from] CarError),
    #[error(transparent)]
    Tune(#[from] TuneError),
    #[error("its companion tune ({COMPANION}): {0}")]
    Companion(TuneError),
    #[error(transparent)]
    Import(#[from] podium_builder::ImportError),
    #[error("its choices ({COMPANION}): {0}")]
    Choices(String),
    #[error("this is not a {0}")]
    NotA(&'static str),
    /// As an asset server has worded it.
    #[error("{0}")]
    Reported(String),
    #[error("the file is empty")]
    Empty,
}

/// A file that did not load, and why.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct LoadError {
    /// Which.
    pub file: Location,
    /// Why.
    pub cause: Cause,
}

/// Where a track, a car or a tune is.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Location {
    /// An index into the built-in install.
    BuiltIn(usize),
    /// A file.
    Disk(PathBuf),
    /// A file's name and its bytes.
    Memory(Arc<(PathBuf, Vec<u8>)>),
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let prefix = if matches!(self, Self::BuiltIn(_)) { "built-in " } else { "" };
        write!(formatter, "{prefix}{}", self.path().display())
    }
}

impl<P: AsRef<Path>> From<&P> for Location {
    fn from(path: &P) -> Self {
        Self::Disk(path.as_ref().into())
    }
}

impl Location {
    /// On disk, or within the built-in install.
    pub fn path(&self) -> &Path {
        match self {
            Self::BuiltIn(index) => {
                Path::new(built_in::files().nth(*index).map_or("", |(path, _)| path))
            }
            Self::Disk(path) => path,
            Self::Memory(file) => &file.0,
        }
    }

    /// `None` for what is built in or in memory.
    pub fn on_disk(&self) -> Option<&Path> {
        matches!(self, Self::Disk(_)).then(|| self.path())
    }

    /// The file's name without its extension.
    pub fn stem(&self) -> String {
        self.path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// By its name. A glTF model is read as the `.BL4` that it imports as.
    pub fn kind(&self) -> Result<FileKind, Error> {
        if self.is_model() {
            Ok(FileKind::Track(Depth::HighColour))
        } else {
            FileKind::of(self.path())
        }
    }

    /// Whether it is a `.glb` or a `.gltf`.
    pub fn is_model(&self) -> bool {
        podium_builder::is_model(self.path())
    }

    /// Where the choices that go with a model would be, or the tune that goes with a car.
    pub fn companion_path(&self) -> Option<PathBuf> {
        let mut name = self.on_disk()?.as_os_str().to_owned();
        name.push(COMPANION);
        Some(name.into())
    }

    /// Changes whenever the file or its companion is saved.
    pub fn stamp(&self) -> [Option<(SystemTime, u64)>; 2] {
        [self.on_disk().map(Path::to_path_buf), self.companion_path()].map(|path| {
            let metadata = path?.metadata().ok()?;
            Some((metadata.modified().ok()?, metadata.len()))
        })
    }

    /// What is odd about it, each after its name.
    pub fn name_findings(&self, findings: &Findings) -> impl Iterator<Item = String> {
        findings.all().iter().map(move |finding| format!("{self}: {}", finding.message))
    }

    /// Runs `parse` on the file's bytes, and puts the file's name to whatever goes wrong.
    pub fn read_with<T>(
        &self,
        parse: impl FnOnce(Vec<u8>) -> Result<T, Cause>,
    ) -> Result<T, LoadError> {
        self.bytes().and_then(parse).map_err(|cause| LoadError { file: self.clone(), cause })
    }

    /// Of a model, those of the track that it imports as.
    pub fn bytes(&self) -> Result<Vec<u8>, Cause> {
        match self {
            Self::BuiltIn(index) => {
                let (_, bytes) = built_in::files()
                    .nth(*index)
                    .ok_or(io::Error::from(io::ErrorKind::NotFound))?;
                Ok(bytes().to_vec())
            }
            Self::Memory(file) => Ok(file.1.clone()),
            Self::Disk(_) if self.is_model() => {
                Ok(self.import(&self.import_options()?)?.file.write()?)
            }
            Self::Disk(path) if path.metadata()?.len() > MAX_FILE_BYTES as u64 => {
                Err(Error::TooLarge.into())
            }
            Self::Disk(path) => {
                let mut bytes = Vec::new();
                std::fs::File::open(path)?.take(MAX_FILE_BYTES as u64).read_to_end(&mut bytes)?;
                Ok(bytes)
            }
        }
    }

    /// Reads it as a track. One that has no trails gets a lap from its road.
    pub fn track(&self) -> Result<Track, LoadError> {
        self.track_with(&LapCache::default())
    }

    /// As [`Self::track`], and a lap is looked for only if it is not in a cache.
    pub fn track_with(&self, cache: &LapCache) -> Result<Track, LoadError> {
        self.read_with(|bytes| parse_track(self.path(), &bytes, cache))
    }

    /// Reads it as a car, with its companion tune.
    pub fn car(&self) -> Result<Car, LoadError> {
        let companion = self.companion_path().filter(|path| path.exists());
        self.read_with(|bytes| {
            parse_car(
                self.path(),
                &bytes,
                companion.map(|path| Self::Disk(path).bytes()).transpose()?,
            )
        })
    }

    /// Reads it as a sound bank.
    pub fn bank(&self) -> Result<Bank, LoadError> {
        self.read_with(|bytes| Ok(Bank::new(BankFile::read(&bytes)?)))
    }

    /// Reads it as a `.ght` or a `.seq`. It has at least one race that can be shown.
    pub fn ghosts(&self) -> Result<Vec<Ghost>, LoadError> {
        self.read_with(|bytes| {
            let ghosts: Vec<_> =
                GhostFile::read(&bytes)?.recordings.iter().filter_map(Ghost::of).collect();
            if ghosts.is_empty() {
                Err(Cause::NotA("ghost that says where its car was, and when"))
            } else {
                Ok(ghosts)
            }
        })
    }

    /// Reads it as a tune.
    pub fn tune(&self) -> Result<Tune, LoadError> {
        // An editor empties a file before it writes it, and that must not reset a car.
        self.read_with(
            |bytes| if bytes.is_empty() { Err(Cause::Empty) } else { Ok(Tune::parse(&bytes)?) },
        )
    }
}

/// From a file's name and bytes. Those of a model are of the track that it imports as.
pub fn parse_track(name: &Path, bytes: &[u8], cache: &LapCache) -> Result<Track, Cause> {
    let named = Location::from(&name);
    let FileKind::Track(depth) = named.kind()? else { return Err(Cause::NotA("track")) };
    let mut track = Track::new(TrackFile::read_as(bytes, depth, Edition::of(name))?)?;
    track.identity = built_in::identity(&track, bytes);
    cache.complete(&mut track, bytes);
    Ok(track)
}

/// From a file's name and bytes, and those of its companion tune.
pub fn parse_car(name: &Path, bytes: &[u8], companion: Option<Vec<u8>>) -> Result<Car, Cause> {
    let FileKind::Car(depth) = FileKind::of(name)? else { return Err(Cause::NotA("car")) };
    let companion =
        companion.map(|bytes| Tune::parse(&bytes)).transpose().map_err(Cause::Companion)?;
    Ok(Car::new(CarFile::read_as(bytes, depth, Edition::of(name))?, companion.as_ref())?)
}
