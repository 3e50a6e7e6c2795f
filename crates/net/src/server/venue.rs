//! The track of the next race, read once.

use std::sync::Arc;

use podium_catalog::{Catalog, Entry, Location};
use podium_model::track::Track;
use podium_race::Rules;
use podium_sim::PlanError;

use crate::files::Offer;

#[derive(Clone)]
pub(super) struct Venue {
    pub entry: Entry,
    pub offer: Offer,
    pub track: Arc<Track>,
}

impl Venue {
    /// From the very bytes that are sent.
    pub fn read(entry: &Entry, catalog: &Catalog) -> Result<Self, PlanError> {
        let offer = Offer::of(entry, catalog)?;
        let file = Location::Memory(Arc::new((entry.location.path().into(), offer.bytes.to_vec())));
        Ok(Self { entry: entry.clone(), track: Arc::new(catalog.read_track(&file)?), offer })
    }

    pub fn check(&self, rules: &Rules) -> Result<(), PlanError> {
        let track = self.entry.location.clone();
        let course = self.track.course(rules.reverse);
        course.map(drop).map_err(|reason| PlanError::NoReverse { track, reason: reason.into() })
    }
}
