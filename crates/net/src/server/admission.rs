//! Who comes and goes, and what they say.

use std::time::Instant;

use podium_sim::MAX_CARS;

use super::members::{Arrival, Identity, Member};
use super::seats::offered;
use super::state::{Server, ServerEvent};
use crate::protocol::{MemberId, Name, Reason, ToClient, ToServer};
use crate::transport::{PeerEvent, PeerId};

impl Server {
    fn position_of(&self, peer: PeerId) -> Option<usize> {
        self.members.iter().position(|own| own.peer.as_ref().is_some_and(|own| own.id == peer))
    }

    pub(super) fn hear(&mut self, event: PeerEvent) {
        match event {
            PeerEvent::Joined(peer, seats) => {
                self.arrivals.push(Arrival::new(peer, seats, &self.members))
            }
            PeerEvent::Refused(address, reason) => {
                self.events.push(ServerEvent::Log(format!("{address} was refused: {reason}")))
            }
            PeerEvent::Left(peer, reason) => {
                self.arrivals.retain(|arrival| arrival.peer.id != peer);
                self.position_of(peer).into_iter().for_each(|at| self.part_with(at, reason));
            }
            PeerEvent::Message(peer, message) => {
                if let Some(at) = self.position_of(peer) {
                    self.obey(at, message);
                }
            }
            PeerEvent::Inputs(peer, inputs) => {
                let at = self.position_of(peer);
                let race = self.race.as_mut().filter(|race| race.number == inputs.race);
                if let Some((at, race)) = at.zip(race) {
                    let member = &mut self.members[at];
                    let needed = race.receive(&member.numbers, &inputs);
                    member.needed_lead = member.needed_lead.max(Some(needed));
                }
            }
        }
    }

    fn obey(&mut self, at: usize, message: ToServer) {
        let member = &mut self.members[at];
        match message {
            ToServer::Seats(seats) => {
                // The names stay, since a player who returns is known by them.
                for (own, mut seat) in member.seats.iter_mut().zip(seats) {
                    seat.name = own.name.clone();
                    member.is_stale |= std::mem::replace(own, seat) != *own;
                }
            }
            ToServer::Track(file, has_it) => member.track = Some((file, has_it)),
            ToServer::Ready(is_ready) => member.is_ready = is_ready,
            ToServer::Loaded(number) => {
                let race = self.race.as_ref().filter(|race| race.number == number);
                if let Some(race) = race.filter(|_| !member.has_loaded) {
                    member.has_loaded = true;
                    race.laps_so_far().for_each(|laps| member.send(laps));
                }
            }
            ToServer::Chat(line) => {
                if member.chat.allows(Instant::now()) && !line.is_empty() {
                    let said = ToClient::Chat(Some(member.names[0].clone()), line);
                    self.members.iter().for_each(|member| member.send(said.clone()));
                }
            }
        }
    }

    /// Its cars wait for it until the race is over.
    fn part_with(&mut self, at: usize, reason: Reason) {
        let member = &mut self.members[at];
        let name = member.name();
        member.peer.take().into_iter().for_each(|peer| peer.dismiss(reason));
        member.has_loaded = false;
        if member.numbers.is_empty() || reason == Reason::Removed {
            self.members.remove(at);
        }
        self.log(match reason {
            Reason::Left => format!("{name} left"),
            _ => format!("{name} left: {reason}"),
        });
    }

    /// Sends a machine's players away. Unless it is this one, it cannot join again.
    pub fn remove(&mut self, member: MemberId) {
        if let Some(at) = self.members.iter().position(|own| own.id == member) {
            self.banned.extend(Some(self.members[at].address).filter(|own| !own.is_loopback()));
            self.part_with(at, Reason::Removed);
        }
    }

    pub(super) fn admit(&mut self) {
        for arrival in std::mem::take(&mut self.arrivals) {
            let address = arrival.peer.connection.remote_address();
            let taken: usize = self.members.iter().map(|member| member.seats.len()).sum();
            let refusal = match arrival.identity(&self.members) {
                _ if self.banned.contains(&address.ip()) => Reason::Removed,
                Identity::Undecided => {
                    self.arrivals.push(arrival);
                    continue;
                }
                Identity::New if taken + arrival.seats.len() > MAX_CARS => Reason::Full,
                Identity::New => {
                    self.welcome(arrival, None);
                    continue;
                }
                Identity::Returning(id) => {
                    self.welcome(arrival, Some(id));
                    continue;
                }
            };
            self.hear(PeerEvent::Refused(address, refusal));
            arrival.peer.dismiss(refusal);
        }
    }

    fn welcome(&mut self, Arrival { peer, seats, .. }: Arrival, returning: Option<MemberId>) {
        let address = peer.connection.remote_address();
        let at = self.members.iter().position(|own| Some(own.id) == returning);
        let before = at.map(|at| self.members.remove(at));
        self.next_member += 1;
        let mut member = Member::new(self.next_member, peer, seats, &self.members);
        let verb = if before.is_some() { "came back" } else { "joined" };
        if let Some(before) = before {
            before.peer.into_iter().for_each(|peer| peer.dismiss(Reason::Replaced));
            (member.names, member.numbers) = (before.names, before.numbers);
        }
        let cars = offered(&self.settings, &self.catalog).map(|car| Name::new(&car.name));
        member.send(ToClient::Welcome { member: member.id, cars: cars.collect() });
        self.announce_race(&member);
        // Only the log has the address.
        let line = format!("{} {verb}", member.name());
        self.members.iter().for_each(|other| other.tell(&line));
        self.events.push(ServerEvent::Log(format!("{line} from {address}")));
        self.members.insert(at.unwrap_or(self.members.len()), member);
        self.sent = None;
    }

    /// Once a tick at most, however often a client changes its mind.
    pub(super) fn grant_cars(&mut self) {
        for member in self.members.iter_mut().filter(|member| member.is_stale) {
            let grant = |seat| self.cars.grant(seat, &self.settings, &self.catalog);
            match member.seats.iter().map(grant).collect::<Result<Vec<_>, _>>() {
                Ok(cars) => {
                    let told = Vec::from_iter(member.cars.iter().flat_map(|own| &own.refusals));
                    let refusals = cars.iter().flat_map(|own| &own.refusals);
                    refusals.filter(|own| !told.contains(own)).for_each(|own| member.tell(own));
                    member.cars = cars;
                }
                Err(error) => self.events.push(ServerEvent::Problem(error.to_string())),
            }
            member.is_stale = false;
        }
    }
}
