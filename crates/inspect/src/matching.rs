//! Finding the track and the car of one of POD's ghosts.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use podium_catalog::{Catalog, Entry, LoadError, Location};
use podium_model::ghost::Ghost;
use podium_model::track::Track;
use podium_sim::Comparison;

/// Why a ghost cannot be compared.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum MatchError {
    #[error("it was driven on none of the tracks in use")]
    NoTrack,
    #[error(transparent)]
    Car(#[from] LoadError),
}

/// The install that a file lies in, if it is inside `DATA`.
pub fn install_around(file: &Path) -> Option<Catalog> {
    let path = std::path::absolute(file).ok()?;
    let is_data =
        |folder: &&Path| folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("data"));
    Catalog::open(path.ancestors().take(4).find(is_data)?).ok()
}

/// A ghost with its track and a car.
pub struct Matched {
    /// The one whose road it follows.
    pub track: Entry,
    /// Whether it was driven the other way round.
    pub reverse: bool,
    /// Its own, or another.
    pub car: Entry,
    /// Whether the ghost's own car is absent.
    pub is_stand_in: bool,
    /// Ready to drive Podium's car there.
    pub comparison: Comparison,
}

/// Looks for ghosts' tracks, and reads each track once.
pub struct Matcher {
    /// Where it looks.
    pub catalog: Catalog,
    tracks: HashMap<Location, Option<Arc<Track>>>,
}

impl Matcher {
    /// It has read no track yet.
    pub fn new(catalog: Catalog) -> Self {
        Self { catalog, tracks: HashMap::new() }
    }

    /// The track that it names if it fits that, and else the first that it does.
    fn track(&mut self, ghost: &Ghost) -> Option<(Entry, Arc<Track>, bool)> {
        let named = self.catalog.listing.track_named(ghost.track);
        let (named, others): (Vec<_>, Vec<_>) =
            self.catalog.tracks.iter().partition(|entry| Some(&entry.location) == named);
        named.into_iter().chain(others).find_map(|entry| {
            let track = self
                .tracks
                .entry(entry.location.clone())
                .or_insert_with_key(|file| self.catalog.read_track(file).ok().map(Arc::new))
                .clone()?;
            ghost.direction_on(&track).map(|reverse| (entry.clone(), track, reverse))
        })
    }

    /// `car` takes the place of the ghost's own.
    pub fn find(&mut self, ghost: &Ghost, car: Option<Entry>) -> Result<Matched, MatchError> {
        let (track, loaded, reverse) = self.track(ghost).ok_or(MatchError::NoTrack)?;
        let car = car.or_else(|| car_of(ghost.car.as_str(), &self.catalog));
        let (is_stand_in, car) =
            (car.is_none(), car.unwrap_or_else(|| self.catalog.cars[0].clone()));
        let comparison = Comparison::new(ghost, loaded, reverse, Arc::new(car.location.car()?));
        Ok(Matched { track, reverse, car, is_stand_in, comparison })
    }
}

/// By a name from a file, which is never taken for a path.
pub fn car_of(name: &str, catalog: &Catalog) -> Option<Entry> {
    let name = name.split('.').next().unwrap_or_default().to_uppercase();
    catalog
        .cars
        .iter()
        .find(|car| car.location.stem().to_uppercase() == name || car.name.to_uppercase() == name)
        .cloned()
}
