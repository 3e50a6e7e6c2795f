//! What the menus show of the chosen track and car.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::*;
use podium_catalog::Catalog;
use podium_catalog::{Entry, Location};
use podium_model::Fingerprint;
use podium_model::car::{Car, Setup};
use podium_model::track::{Difficulty, Track};
use podium_sim::Participant;
use podium_sim::RacePlan;
use podium_sim::trial::{LapTimes, TimeTrial};
use podium_storage::{Championship, RecordKeys};

use super::outline::{Outline, features};
use super::stack::Menu;
use super::{choices, rounds};
use crate::app::screen::Screen;
use crate::common::background::Background;
use crate::common::mode::Mode;
use crate::session::{Data, Medals};
use crate::ui::showroom::Showroom;

/// On a screen from −1 to 1.
const MODEL_IN_SETUP: Vec2 = Vec2::new(0.42, -0.42);
const MODEL_IN_GARAGE: Vec2 = Vec2::new(0.42, 0.1);
/// That are kept in memory while a list is gone through.
const MAX_TRACKS: usize = 12;

/// What is shown of a track.
pub struct TrackCard {
    /// Its map.
    pub outline: Outline,
    /// What is on it.
    pub features: Vec<&'static str>,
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
    /// The tracks of the cup or the championship that is in view.
    pub calendar: Vec<Entry>,
    /// For a time attack, with the track, the car and the direction that they are for.
    medals: Option<((Location, Location, bool), Medals)>,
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

    /// Those of the plan's time attack.
    pub(crate) fn medals(&self) -> Option<&Medals> {
        let (race, medals) = self.medals.as_ref()?;
        (Some(race) == self.race().as_ref()).then_some(medals)
    }

    fn race(&self) -> Option<(Location, Location, bool)> {
        let (plan, car) = (self.plan.as_ref()?, &self.participant()?.car);
        Some((plan.track.location.clone(), car.location.clone(), plan.rules.reverse))
    }

    /// One set at a time, so that those of the tracks that are only passed do not pile up.
    fn drive_medals(&mut self) -> Option<()> {
        let (race, track) = (self.race()?, self.track()?.as_ref().ok()?.track.clone());
        track.course(race.2).ok()?;
        if self.medals.as_ref().is_none_or(|(last, medals)| *last != race && medals.are_driven()) {
            let medals = Medals::measure(track, race.2, self.car()?.as_ref().ok()?);
            self.medals = Some((race, medals));
        }
        Some(())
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
        if self.tracks.len() > MAX_TRACKS {
            self.tracks.retain(|file, _| *file == plan.track.location);
        }
        self.tracks.entry(plan.track.location.clone()).or_insert_with_key(|file| {
            let track = catalog.read_track(file).map_err(|error| error.to_string())?;
            let course = track.forward();
            Ok(TrackCard {
                outline: Outline::of(course),
                features: features(&track),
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
fn in_view(world: &World, calendar: &[Entry]) -> Option<(RacePlan, usize, Option<Vec2>)> {
    let menu = world.resource::<Menu>();
    let is_alone = choices::seats(world).len() == 1;
    let (seat, place) = match menu.screen() {
        Screen::Setup(_) | Screen::Championship | Screen::Cups => {
            (None, is_alone.then_some(MODEL_IN_SETUP))
        }
        Screen::Garage(seat) => (*seat, Some(MODEL_IN_GARAGE)),
        Screen::Seat(seat) => (Some(*seat), Some(MODEL_IN_GARAGE)),
        Screen::Ghosts | Screen::NextRace | Screen::Rivals | Screen::Table => (None, None),
        _ if menu.focused()?.tracks.is_empty() => return None,
        Screen::Browse(None) | Screen::Medals | Screen::TrackList | Screen::Editable => {
            (None, None)
        }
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
    if let Some(track) = calendar.first() {
        plan.track = track.clone();
    }
    Some((plan, 0, place))
}

/// The tracks that the top screen is about, if they are not those of one race.
fn calendar(world: &World) -> Vec<Entry> {
    let menu = world.resource::<Menu>();
    match menu.focused().filter(|row| !row.tracks.is_empty()) {
        Some(row) => row.tracks.clone(),
        None if menu.screens().any(|screen| *screen == Screen::Cups) => {
            world.resource::<Cards>().calendar.clone()
        }
        None if menu.screens().any(|screen| *screen == Screen::Championship) => {
            rounds::calendar(world)
        }
        None => Vec::new(),
    }
}

/// The cars of the first three, once a championship is over.
fn podium(world: &World) -> Vec<(Location, usize)> {
    let is_shown = *world.resource::<Menu>().screen() == Screen::Table;
    let Some(over) = world.get_resource::<Championship>().filter(|own| is_shown && own.is_over())
    else {
        return Vec::new();
    };
    let car = |number: usize| {
        let name = &over.contenders[number].car;
        let earlier_twins = over.contenders[..number].iter().filter(|own| own.car == *name).count();
        Some((rounds::car(name, world.resource::<Data>()).ok()?.location, earlier_twins))
    };
    over.standings().into_iter().take(3).map_while(car).collect()
}

pub(super) fn prepare(world: &mut World) {
    let calendar = calendar(world);
    let (view, podium) = (in_view(world, &calendar), podium(world));
    let mut room = world.resource_mut::<Showroom>();
    match &view {
        Some((plan, shown, Some(place))) => {
            room.show_one(plan.participants[*shown].car.location.clone(), *place)
        }
        _ => room.cars = podium,
    }
    let screen = world.resource::<Menu>().screen().clone();
    match view {
        Some((plan, shown, _)) => world.resource_scope(|world, mut cards: Mut<Cards>| {
            cards.read(plan, shown, world.resource::<Data>());
            cards.calendar = calendar;
            match screen {
                Screen::Garage(_) => cards.drive_laps(),
                Screen::Setup(Mode::TimeAttack) => cards.drive_medals(),
                _ => None,
            };
        }),
        None if matches!(screen, Screen::Browse(_)) => world.resource_mut::<Cards>().plan = None,
        None => world.insert_resource(Cards::default()),
    }
}
