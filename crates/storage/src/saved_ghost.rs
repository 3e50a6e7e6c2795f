//! A ghost in a file of its own, to be kept or sent to a friend.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use podium_model::Fingerprint;
use podium_model::track::{NEAR_ROUTE, Track};
use serde::{Deserialize, Serialize};

use super::reading::{self, Reading};
use crate::built_in;
use crate::files;
use crate::store::Store;
use podium_model::text::{clock, plain};
use podium_sim::Ghost;

/// The longest lap that is recorded takes about 2.
const MAX_MEBIBYTES: u64 = 16;
const MAX_NAME_LETTERS: usize = 256;

/// A record's ghost from a released version has only its frames.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "their names say it")]
pub struct SavedGhost {
    #[serde(default)]
    pub driver: String,
    #[serde(default)]
    pub track: String,
    #[serde(default)]
    pub car: String,
    /// Of the track's geometry.
    pub fingerprint: Option<String>,
    #[serde(default)]
    pub reverse: bool,
    /// `flatten` would first copy all else that a file holds, at many times its size.
    #[serde(rename = "frames", with = "frames")]
    pub lap: Ghost,
    /// One of POD's holds a whole race.
    #[serde(skip)]
    pub later_laps: Vec<Ghost>,
    #[serde(skip)]
    pub date: Option<String>,
    /// The identity of the built-in track that it names and follows, whichever platform made it.
    #[serde(skip)]
    pub built_in: Option<Fingerprint>,
}

mod frames {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use podium_sim::Ghost;

    pub fn serialize<S: Serializer>(lap: &Ghost, serializer: S) -> Result<S::Ok, S::Error> {
        lap.frames.serialize(serializer)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Ghost, D::Error> {
        Vec::deserialize(deserializer).map(|frames| Ghost { frames })
    }
}

impl SavedGhost {
    /// In the store.
    pub const FOLDER: &str = "saved ghosts";

    /// A saved ghost, or that of a record.
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = files::read(path, MAX_MEBIBYTES)?;
        let attempt = || match reading::parse::<Self>(&bytes, false, 1)? {
            Reading::Found(mut ghost, _) => {
                ensure!(ghost.lap.frames.len() > 1, "it holds no lap");
                let names = [&ghost.driver, &ghost.track, &ghost.car];
                ensure!(
                    names.iter().all(|name| name.chars().count() <= MAX_NAME_LETTERS),
                    "a name in it is past the limit of {MAX_NAME_LETTERS} letters"
                );
                // A record's ghost is named by the record's key.
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                if let [track, way @ ("forward" | "reverse"), ..] =
                    stem.split('-').collect::<Vec<_>>()[..]
                    && ghost.fingerprint.is_none()
                    && u64::from_str_radix(track, 16).is_ok()
                {
                    (ghost.fingerprint, ghost.reverse) = (Some(track.into()), way == "reverse");
                }
                ghost.built_in = built_in::track_of(&ghost.lap, ghost.reverse, Some(&ghost.track));
                if ghost.driver.is_empty() {
                    ghost.driver = "Ghost".into();
                }
                Ok(ghost)
            }
            Reading::Damaged(cause) => {
                bail!("this is not a ghost of Podium's, or it is damaged ({cause})")
            }
            Reading::Absent => bail!("it is not there"),
        };
        attempt().with_context(|| path.display().to_string())
    }

    /// At once.
    pub fn write(&self, path: &Path) -> Result<()> {
        files::write(path, reading::text_of(path, self)?.as_bytes())
    }

    fn is_of(&self, track: &str) -> bool {
        self.fingerprint.iter().chain(&self.built_in).any(|own| own == track)
    }

    /// Whether it was driven on this course.
    pub fn is_for(&self, track: &str, reverse: bool) -> bool {
        self.is_of(track) && self.reverse == reverse
    }

    /// One that names no track is of this one if it follows its route.
    pub fn recognize(&mut self, track: &Track) {
        let follows = |&reverse: &bool| {
            let route = track.course(reverse).ok().and_then(|course| course.route.as_ref());
            route.is_some_and(|route| self.lap.follows(route, NEAR_ROUTE))
        };
        if let Some(reverse) =
            [false, true].into_iter().filter(|_| self.fingerprint.is_none()).find(follows)
        {
            (self.fingerprint, self.reverse) = (Some(track.fingerprint()), reverse);
        }
    }

    /// Why it is not for a race on a track of this name.
    pub fn mismatch(&self, name: &str, track: &str) -> String {
        match self.track.as_str() {
            _ if self.is_of(track) => {
                let [own, other] = if self.reverse {
                    ["in reverse", "forwards"]
                } else {
                    ["forwards", "in reverse"]
                };
                format!("it was driven {own}, and this race is {other}")
            }
            "" => format!("it was not driven on {name} as that is now"),
            own if own.eq_ignore_ascii_case(name) => {
                format!("{name} has changed since it was driven")
            }
            own => format!("it was driven on {own}, and not on {name}"),
        }
    }

    /// What it drives beside a lap, counted from 0. After its last lap it repeats its flying ones.
    pub fn lap_beside(&self, lap: usize) -> &Ghost {
        let later = lap.checked_sub(1).and_then(|lap| lap.checked_rem(self.later_laps.len()));
        later.map_or(&self.lap, |later| &self.later_laps[later])
    }

    /// Its driver and its best lap.
    pub fn label(&self) -> String {
        let best = self.later_laps.iter().map(Ghost::seconds).fold(self.lap.seconds(), f32::min);
        plain(format!("{}  {}", self.driver, clock(best.into())))
    }

    /// Its name in the store.
    pub fn file(&self) -> String {
        let (way, time) = (
            if self.reverse { " reverse" } else { "" },
            clock(self.lap.seconds().into()).replace(':', "m"),
        );
        let name = sanitize_filename::sanitize(format!(
            "{:.40}{way} - {:.40} - {time} - {:.40}",
            self.track, self.car, self.driver
        ));
        format!("{}/{name}.json", Self::FOLDER)
    }
}

impl Store {
    /// Another running copy may have stored a better one since.
    pub fn keep_if_faster(&mut self, file: &str, ghost: SavedGhost) {
        self.update_later(file, move |stored: &mut SavedGhost| {
            if stored.lap.frames.is_empty()
                || ghost.lap.seconds() < stored.lap.seconds() + Ghost::FRAME_SECONDS
            {
                *stored = ghost;
            }
        });
    }
}

#[cfg(test)]
mod test {
    use super::*;

    fn sample(name: &str) -> SavedGhost {
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/samples/1");
        SavedGhost::read(&samples.join(name)).unwrap()
    }

    #[test]
    fn format_version_1_opens_whole_and_fits_only_its_course() {
        let ghost = sample("saved-ghost.json");
        assert_eq!(ghost.file(), "saved ghosts/Rime reverse - Talon - 0m00.050 - Pilot.json");
        assert!(ghost.is_for("77580a8cc7601e15", true));
        assert!(!ghost.is_for("77580a8cc7601e15", false) && !ghost.is_for("another", true));
    }

    #[test]
    fn the_ghost_of_a_record_can_be_raced_as_a_file() {
        let ghost = sample("ghost.json");
        assert_eq!((ghost.driver.as_str(), ghost.lap.frames.len()), ("Ghost", 2));
    }
}
