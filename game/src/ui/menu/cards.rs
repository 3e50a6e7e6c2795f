//! What the menus show of the chosen track and car.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::*;
use podium_catalog::Catalog;
use podium_catalog::Location;
use podium_model::Fingerprint;
use podium_model::car::{Car, Setup};
use podium_model::track::{Course, Difficulty, Paths, Track, Trail, TrailKind};
use podium_sim::Participant;
use podium_sim::RacePlan;
use podium_sim::trial::{LapTimes, TimeTrial};
use podium_storage::{Championship, RecordKeys, Settings};

use super::stack::Menu;
use super::{choices, rounds};
use crate::app::screen::Screen;
use crate::common::background::Background;
use crate::common::mode::Mode;
use crate::session::Data;
use crate::ui::showroom::Showroom;

/// On a screen from −1 to 1.
const MODEL_IN_SETUP: Vec2 = Vec2::new(0.42, -0.42);
const MODEL_IN_GARAGE: Vec2 = Vec2::new(0.42, 0.1);

/// A course seen from above.
#[derive(Debug, Clone, Default)]
pub struct Outline {
    /// Its roads.
    pub lines: Vec<Vec<Vec2>>,
    /// Of those.
    pub bounds: Rect,
    /// The pole.
    pub start: Vec2,
}

impl Outline {
    /// It has no lines if the course has no trails.
    pub fn of(course: &Course) -> Self {
        let lines = course.paths(Difficulty::Hard).map_or_else(|_| Vec::new(), roads);
        let bounds =
            lines.iter().flatten().fold(Rect::EMPTY, |bounds, &point| bounds.union_point(point));
        Self { lines, bounds, start: course.grid[0].position.xz() }
    }
}

/// Each goes on to the nearest start of a line that follows, so that the map has no gaps.
fn roads(paths: &Paths) -> Vec<Vec<Vec2>> {
    let lines_of = |section| paths.racing_lines(section).map(|trail| &paths.trails[trail]);
    let joined = |trail: &Trail| {
        let end = trail.points[trail.points.len() - 1];
        let starts = trail.next.iter().copied().flat_map(lines_of).map(|next| &next.points[0]);
        let onward = starts.min_by(|a, b| a.distance(end).total_cmp(&b.distance(end)));
        trail.points.iter().chain(onward).map(|point| point.xz()).collect()
    };
    let pit_lanes = paths.trails.iter().filter(|trail| trail.kind == TrailKind::Pit);
    (0..paths.sections.len()).flat_map(lines_of).chain(pit_lanes).map(joined).collect()
}

/// What is shown of a track.
pub struct TrackCard {
    /// Its map.
    pub outline: Outline,
    /// In track units.
    pub length: Option<f32>,
    /// What its ghosts know it by.
    pub fingerprint: Fingerprint,
    track: Arc<Track>,
    /// Why it cannot be raced in reverse.
    pub no_reverse: Option<String>,
}

/// Each file is read once for as long as these screens are open.
#[derive(Resource, Default)]
pub struct Cards {
    /// The race that Start would begin.
    pub plan: Option<RacePlan>,
    /// The number of the participant whose car is shown.
    shown: usize,
    /// The computer's laps, by track, direction and the car's values. They are driven in the garage.
    laps: HashMap<(Location, bool, Fingerprint), Background<Option<LapTimes>>>,
    /// By track, car and direction.
    keys: HashMap<(Location, Location, bool), RecordKeys>,
    tracks: HashMap<Location, Result<TrackCard, String>>,
    cars: HashMap<Location, Result<Arc<Car>, String>>,
}

impl Cards {
    /// The one whose car is shown.
    pub fn participant(&self) -> Option<&Participant> {
        self.plan.as_ref()?.participants.get(self.shown)
    }

    /// The plan's, or why it cannot be read.
    pub fn track(&self) -> Option<&Result<TrackCard, String>> {
        self.tracks.get(&self.plan.as_ref()?.track.location)
    }

    /// The plan's, or why it cannot be read.
    pub fn car(&self) -> Option<&Result<Arc<Car>, String>> {
        self.cars.get(&self.participant()?.car.location)
    }

    /// Of the plan's records.
    pub(crate) fn record_key(&self) -> Option<&RecordKeys> {
        let plan = self.plan.as_ref()?;
        self.keys.get(&(
            plan.track.location.clone(),
            self.participant()?.car.location.clone(),
            plan.rules.reverse,
        ))
    }

    /// The car as it came, and as it is.
    fn setups(&self) -> Option<[(Setup, (Location, bool, Fingerprint)); 2]> {
        let (plan, car) = (self.plan.as_ref()?, self.car()?.as_ref().ok()?);
        let keyed = |setup: Setup| {
            let key = (plan.track.location.clone(), plan.rules.reverse, setup.fingerprint());
            (setup, key)
        };
        Some([car.setup.clone(), self.participant()?.stock(car)].map(keyed))
    }

    /// Their laps, once those are driven.
    pub(crate) fn estimate(&self) -> Option<[&LapTimes; 2]> {
        let [came, now] = self.setups()?.map(|(_, key)| self.laps.get(&key)?.get()?.as_ref());
        Some([came?, now?])
    }

    fn drive_laps(&mut self) -> Option<()> {
        let (setups, car) = (self.setups()?, self.car()?.clone().ok()?);
        let track = self.track()?.as_ref().ok()?.track.clone();
        // A setting that was only passed on the way is not driven.
        self.laps
            .retain(|key, laps| laps.get().is_some() || setups.iter().any(|own| own.1 == *key));
        for (setup, key) in setups {
            let trial =
                TimeTrial { track: track.clone(), reverse: key.1, difficulty: Difficulty::Hard };
            let car = car.clone();
            self.laps.entry(key).or_insert_with(|| {
                Background::start(move || trial.measure(&[car.spec(&setup)]).remove(0))
            });
        }
        Some(())
    }

    fn read(&mut self, plan: RacePlan, shown: usize, catalog: &Catalog) {
        let own = &plan.participants[shown];
        self.tracks.entry(plan.track.location.clone()).or_insert_with_key(|file| {
            let track = catalog.read_track(file).map_err(|error| error.to_string())?;
            let course = track.forward();
            Ok(TrackCard {
                outline: Outline::of(course),
                length: course.route.as_ref().map(|route| route.length),
                fingerprint: track.fingerprint(),
                no_reverse: track.course(true).err().map(str::to_owned),
                track: track.into(),
            })
        });
        let car = self
            .cars
            .entry(own.car.location.clone())
            .or_insert_with_key(|file| file.car().map(Arc::new).map_err(|error| error.to_string()));
        if let (Ok(card), Ok(car)) = (&self.tracks[&plan.track.location], car) {
            let race = (plan.track.location.clone(), own.car.location.clone(), plan.rules.reverse);
            self.keys
                .entry(race)
                .or_insert_with(|| RecordKeys::new(&card.track, plan.rules.reverse, car));
        }
        self.plan = Some(plan);
        self.shown = shown;
    }
}

/// The race that the top screen is about, whose car is shown, and where.
fn in_view(world: &World) -> Option<(RacePlan, usize, Option<Vec2>)> {
    let menu = world.resource::<Menu>();
    let is_alone = choices::seats(world).len() == 1;
    let (seat, place) = match menu.screen() {
        Screen::Setup(_) | Screen::Championship => (None, is_alone.then_some(MODEL_IN_SETUP)),
        Screen::Garage(seat) => (*seat, Some(MODEL_IN_GARAGE)),
        Screen::Seat(seat) => (Some(*seat), Some(MODEL_IN_GARAGE)),
        Screen::Ghosts | Screen::NextRace => (None, None),
        _ => return None,
    };
    if menu.screens().any(|screen| *screen == Screen::Table) {
        let request = rounds::next(world, world.get_resource::<Championship>()?).ok()?;
        let shown = request.seats.get(seat.unwrap_or(0))?.car;
        return Some((request.plan, shown, place));
    }
    let mode = menu
        .screens()
        .find_map(|screen| if let Screen::Setup(mode) = screen { Some(*mode) } else { None });
    let mut plan = choices::plan(world, mode.unwrap_or(Mode::Race));
    // A seat may be set up before a second player has joined.
    plan.participants = vec![choices::participant(world, seat, choices::car_of(world, seat))];
    if menu.screens().any(|screen| *screen == Screen::Championship) {
        let (catalog, settings) = (world.resource::<Data>(), world.resource::<Settings>());
        let own = settings
            .own_tracks
            .first()
            .filter(|_| settings.calendar == podium_storage::Calendar::Own);
        plan.track = own
            .and_then(|name| rounds::track(name, catalog).ok())
            .unwrap_or(catalog.tracks[0].clone());
    }
    Some((plan, 0, place))
}

pub(super) fn prepare(world: &mut World) {
    let view = in_view(world);
    world.resource_mut::<Showroom>().wanted = view.as_ref().and_then(|(plan, shown, place)| {
        Some((plan.participants[*shown].car.location.clone(), (*place)?))
    });
    match view {
        Some((plan, shown, _)) => world.resource_scope(|world, mut cards: Mut<Cards>| {
            cards.read(plan, shown, world.resource::<Data>());
            if matches!(world.resource::<Menu>().screen(), Screen::Garage(_)) {
                cards.drive_laps();
            }
        }),
        None => world.insert_resource(Cards::default()),
    }
}
