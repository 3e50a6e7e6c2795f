//! Starting a race, running it, and going back to the lobby.

use podium_catalog::{Entry, Location};
use podium_sim::replay::Recording;
use podium_sim::{Lineup, MAX_CARS, Participant, RacePlan, Role, Sim};

use super::championship::Season;
use super::members::Member;
use super::options::{ServerError, StartRule};
use super::race::ServerRace;
use super::state::{Server, ServerEvent};
use crate::files::Offer;
use crate::protocol::{Entrant, Name, Snapshot, Start, Status, ToClient};
use crate::transport::SharedFiles;

impl Server {
    fn status(&self, member: &Member) -> Status {
        member.status(&self.venue.offer.file)
    }

    fn ready(&self) -> impl Iterator<Item = &Member> {
        let has_cars = |own: &Member| own.cars.len() == own.seats.len();
        self.members.iter().filter(move |own| self.status(own) == Status::Ready && has_cars(own))
    }

    pub(super) fn start_if_due(&mut self) {
        let is_waited_for =
            |member| matches!(self.status(member), Status::Fetching | Status::NotReady);
        let is_due = match self.options.start {
            StartRule::AllReady => !self.members.iter().any(is_waited_for),
            StartRule::Ready(count) => {
                self.ready().map(|own| own.seats.len()).sum::<usize>() >= count
            }
            StartRule::ByHost => false,
        };
        if is_due {
            self.start_race();
        }
    }

    /// With those who are ready, if any are and no race is on. The others watch.
    pub fn start_race(&mut self) {
        if self.race.is_none()
            && self.ready().next().is_some()
            && let Err(error) = self.line_up()
        {
            for member in &mut self.members {
                member.is_ready = false;
                // The cause may hold a path.
                member.tell("The race could not be started");
            }
            self.events.push(ServerEvent::Problem(error.to_string()));
        }
    }

    fn plan(&self) -> RacePlan {
        let players = self.ready().flat_map(|member| member.names.iter().zip(&member.cars));
        let named = players.map(|(name, car)| Participant {
            name: Some(name.to_string()),
            ..car.participant.clone()
        });
        let mut plan = RacePlan {
            track: self.venue.entry.clone(),
            rules: self.next_rules(),
            participants: named.chain(self.season.rivals.clone()).take(MAX_CARS).collect(),
            opponents: if self.season.raced == 0 { self.settings.opponents } else { 0 },
            opponents_cars: Vec::new(),
        };
        let beside = plan.opponents.min(MAX_CARS - plan.participants.len());
        plan.start_from(self.settings.first_slot.min(beside));
        if self.season.raced > 0 {
            // The leader has the pole.
            let mut order: Vec<_> = plan.participants.iter_mut().collect();
            let place = |own: &Participant| self.season.place_of(&Name::new(own.name.as_ref()?));
            order.sort_by_key(|own| place(own).unwrap_or(usize::MAX));
            order.into_iter().zip(0..).for_each(|(own, slot)| own.slot = slot);
        }
        plan
    }

    fn line_up(&mut self) -> Result<(), ServerError> {
        if self.season.raced >= self.settings.tracks.len() {
            self.season = Season::default();
        }
        let mut lineup = self.plan().line_up(&self.catalog, self.venue.track.clone(), |file| {
            Ok(std::sync::Arc::new(file.car()?))
        })?;
        tell_drivers_apart(&mut lineup);
        let (mut entrants, mut files) =
            (Vec::new(), SharedFiles::from_iter(self.venue.offer.shared()));
        for (entrant, car) in lineup.race.entrants.iter().zip(&lineup.cars) {
            let offer = Offer::of(&entry(&entrant.car, &car.file), &self.catalog)
                .map_err(podium_sim::PlanError::from)?;
            files.extend(offer.shared());
            entrants.push(Entrant {
                driver: Name::new(&entrant.driver.name),
                car: offer.file,
                values: car.edited.iter().map(|(_, value)| value).collect(),
                hull: [car.model.hull.centre.into(), car.model.hull.half_extents.into()],
                slot: entrant.slot as u8,
                is_player: entrant.is_human,
                is_tuned: car.edited != car.stock,
            });
        }
        self.listener.share(files);
        self.events.extend(lineup.changes.iter().cloned().map(ServerEvent::Problem));
        self.races_started += 1;
        let mut race = ServerRace::new(self.races_started as u8, lineup, entrants);
        if self.options.records {
            let recording = Recording::new(&mut race.sim.world, &race.sim.cars);
            race.sim.world.insert_resource(recording);
        }
        let (racers, mut numbers) = (Vec::from_iter(self.ready().map(|own| own.id)), 0..);
        for member in self.members.iter_mut().filter(|own| racers.contains(&own.id)) {
            member.numbers = numbers.by_ref().take(member.seats.len()).collect();
        }
        let line = format!("race {} starts on {}", self.races_started, self.venue.offer.file.name);
        self.events.push(ServerEvent::Log(line));
        (self.race, self.sent) = (Some(race), None);
        self.members.iter().for_each(|member| self.announce_race(member));
        Ok(())
    }

    pub(super) fn announce_race(&self, member: &Member) {
        let Some(race) = &self.race else { return };
        for (number, entrant) in (0..).zip(&race.entrants) {
            member.send(ToClient::Entrant(number, entrant.clone()));
        }
        member.send(ToClient::Start(Start {
            race: race.number,
            track: self.venue.offer.file.clone(),
            rules: race.lineup.race.rules,
            own_cars: member.numbers.iter().map(|&number| number as u8).collect(),
        }));
    }

    pub(super) fn run_race(&mut self, observe: &mut dyn FnMut(&Sim)) {
        let Some(race) = &mut self.race else { return };
        let is_loading =
            |own: &Member| !own.numbers.is_empty() && own.peer.is_some() && !own.has_loaded;
        if race.may_wait() && self.members.iter().any(is_loading) {
            return;
        }
        let (news, snapshot) = (race.tick(observe), race.snapshot());
        for member in self.members.iter_mut().filter(|member| member.has_loaded) {
            news.iter().for_each(|own| member.send(own.clone()));
            if let Some((peer, snapshot)) = member.peer.as_ref().zip(snapshot.clone()) {
                peer.send_snapshot(&Snapshot {
                    needed_lead: member.needed_lead.take(),
                    ..snapshot
                });
            }
        }
        if race.is_decided() {
            self.end_race(observe);
        }
    }

    /// With the places as they stand, if it is not decided. `observe` sees any last steps.
    pub fn end_race(&mut self, mut observe: impl FnMut(&Sim)) {
        let Some(mut race) = self.race.take() else { return };
        race.conclude(&mut observe);
        let report = race.report();
        // The names of a track's events are for its author, and may be of any length.
        let sent = podium_sim::Report {
            unknown_events: Default::default(),
            track: String::new(),
            ..report.clone()
        };
        self.members.retain(|member| member.peer.is_some());
        for member in &mut self.members {
            member.send(ToClient::Results(sent.clone(), race.counts(&member.numbers)));
            member.is_ready &= std::mem::take(&mut member.numbers).is_empty();
            member.has_loaded = false;
        }
        let (track, rounds) = (self.venue.entry.clone(), self.settings.tracks.len());
        if rounds > 1 {
            if self.season.raced == 0 {
                self.season.rivals = rivals(&race.lineup);
            }
            self.season.add(&report);
        }
        if let Err(error) = self.go_to(&self.settings.tracks[self.season.raced % rounds].clone()) {
            self.events.push(ServerEvent::Problem(error.to_string()));
        }
        self.sent = None;
        self.events.push(ServerEvent::Log(format!("race {} is over", self.races_started)));
        self.events.push(ServerEvent::Finished(Box::new(race.finished(track))));
    }
}

fn entry(name: &str, file: &Location) -> Entry {
    Entry { name: name.into(), location: file.clone() }
}

/// Everyone is to see the same names, and a player may have taken one of the roster's.
fn tell_drivers_apart(lineup: &mut Lineup) {
    let mut taken = Vec::new();
    for (number, entrant) in lineup.race.entrants.iter_mut().enumerate() {
        let name = Name::new(&entrant.driver.name);
        let name = if taken.contains(&name) {
            Name::new(format!("{name:.28} #{}", number + 1))
        } else {
            name
        };
        (entrant.driver.name, entrant.car) =
            (name.to_string(), Name::new(&entrant.car).to_string());
        taken.push(name);
    }
}

fn rivals(lineup: &Lineup) -> Vec<Participant> {
    let computers = lineup.race.entrants.iter().zip(&lineup.cars).filter(|(own, _)| !own.is_human);
    let rival = |(entrant, car): (&podium_sim::Entrant, &podium_sim::LinedUpCar)| Participant {
        name: Some(entrant.driver.name.clone()),
        skill: entrant.driver.skill,
        ..Participant::new(Role::Rival, entry(&entrant.car, &car.file))
    };
    computers.map(rival).collect()
}
