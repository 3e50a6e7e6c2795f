//! The machines in a game.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use super::seats::Granted;
use crate::limits::MAX_NAME;
use crate::protocol::{FileRef, Line, MemberId, Name, Player, Seat, Status, ToClient};
use crate::transport::{Peer, RateLimit};

/// A connection that lives sends several packets in this time.
const SIGN_OF_LIFE: Duration = Duration::from_millis(1200);
/// More is left out, since each line goes to everyone.
const LINES_A_SECOND: f32 = 2.0;

pub(super) struct Member {
    pub id: MemberId,
    /// `None` for one that has dropped out of the race that is on.
    pub peer: Option<Peer>,
    pub address: IpAddr,
    /// As it asked for them.
    pub seats: Vec<Seat>,
    /// For each seat. No other player has the same.
    pub names: Vec<Name>,
    pub cars: Vec<Granted>,
    /// The last track that it looked for, and whether it has that.
    pub track: Option<(FileRef, bool)>,
    pub is_ready: bool,
    /// Its cars in the race that is on.
    pub numbers: Vec<usize>,
    pub has_loaded: bool,
    /// See [`Snapshot::needed_lead`](crate::protocol::Snapshot::needed_lead).
    pub needed_lead: Option<i32>,
    pub chat: RateLimit,
    /// Whether [`Self::cars`] is out of date.
    pub is_stale: bool,
}

impl Member {
    pub fn new(id: MemberId, peer: Peer, seats: Vec<Seat>, others: &[Self]) -> Self {
        let mut names: Vec<Name> = Vec::new();
        for seat in &seats {
            let wanted = if seat.name.is_empty() { "Player" } else { &seat.name };
            let numbered = (2..).map(|count| format!("{wanted:.*} {count}", MAX_NAME - 3));
            let taken = || others.iter().flat_map(|other| &other.names).chain(&names);
            let is_free =
                |name: &Name| taken().all(|own| own.to_lowercase() != name.to_lowercase());
            let free = [wanted.into()].into_iter().chain(numbered).map(Name::new).find(is_free);
            names.extend(free);
        }
        Self {
            id,
            address: peer.connection.remote_address().ip(),
            peer: Some(peer),
            seats,
            names,
            cars: Vec::new(),
            track: None,
            is_ready: false,
            numbers: Vec::new(),
            has_loaded: false,
            needed_lead: None,
            chat: RateLimit::new(LINES_A_SECOND),
            is_stale: true,
        }
    }

    /// All its players'.
    pub fn name(&self) -> String {
        Vec::from_iter(self.names.iter().map(|name| name.as_str())).join(" and ")
    }

    pub fn send(&self, message: ToClient) {
        self.peer.iter().for_each(|peer| peer.send(message.clone()));
    }

    pub fn tell(&self, text: &str) {
        self.send(ToClient::Chat(None, Line::new(text)));
    }

    pub fn status(&self, track: &FileRef) -> Status {
        match &self.track {
            _ if self.peer.is_none() => Status::Gone,
            _ if !self.numbers.is_empty() => Status::Racing,
            Some((own, true)) if own == track && self.is_ready => Status::Ready,
            Some((own, true)) if own == track => Status::NotReady,
            Some((own, false)) if own == track => Status::LacksTrack,
            _ => Status::Fetching,
        }
    }

    pub fn players(&self, track: &FileRef) -> impl Iterator<Item = Player> {
        let ping = self.peer.as_ref().map_or(0, |peer| peer.connection.rtt().as_millis());
        self.names.iter().zip(&self.cars).map(move |(name, car)| Player {
            member: self.id,
            name: name.clone(),
            car: Name::new(&car.participant.car.name),
            is_tuned: car.is_tuned,
            ping: ping.try_into().unwrap_or(u16::MAX),
            status: self.status(track),
        })
    }

    fn packets_received(&self) -> Option<u64> {
        self.peer.as_ref().map(Peer::packets_received)
    }
}

/// Someone who has given the password, and may be a member whose program was restarted.
pub(super) struct Arrival {
    pub peer: Peer,
    pub seats: Vec<Seat>,
    since: Instant,
    /// The members that it could be, with what had been heard from each when it came.
    namesakes: Vec<(MemberId, Option<u64>)>,
}

pub(super) enum Identity {
    Undecided,
    New,
    Returning(MemberId),
}

impl Arrival {
    pub fn new(peer: Peer, seats: Vec<Seat>, members: &[Member]) -> Self {
        let address = peer.connection.remote_address().ip();
        let could_be = |member: &&Member| {
            member.seats.iter().map(|own| &own.name).eq(seats.iter().map(|own| &own.name))
                && (member.peer.is_none() || member.address == address)
        };
        let namesakes =
            members.iter().filter(could_be).map(|own| (own.id, own.packets_received())).collect();
        Self { peer, seats, since: Instant::now(), namesakes }
    }

    pub fn identity(&self, members: &[Member]) -> Identity {
        let is_silent = |member: &&Member| {
            let heard = member.packets_received();
            self.namesakes
                .iter()
                .any(|&(id, then)| id == member.id && (heard.is_none() || heard == then))
        };
        match members.iter().filter(is_silent).min_by_key(|member| member.peer.is_some()) {
            None => Identity::New,
            Some(member) if member.peer.is_none() || self.since.elapsed() > SIGN_OF_LIFE => {
                Identity::Returning(member.id)
            }
            Some(_) => Identity::Undecided,
        }
    }
}
