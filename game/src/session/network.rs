//! The game over a network that this machine is in, and the pace of its race.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bevy::prelude::*;
use podium_catalog::{Catalog, Entry};
use podium_net::discovery::Announcement;
use podium_net::protocol::Reason;
use podium_net::{Client, ClientEvent, Grid, Host, RemoteRace};

use super::current::Frame;
use super::pace::{self, Pace};
use crate::common::notices::Notices;

const MAX_LINES: usize = 30;
/// In steps: further behind, the race takes extra ones, and further ahead it waits.
const SLACK: [f64; 2] = [6.0, -12.0];
/// The share by which it runs faster for each step that it is behind.
const GAIN: f64 = 0.02;

/// A server of this player's own.
pub(crate) struct Hosting {
    pub host: Host,
    pub password: String,
    pub _announcement: Option<Announcement>,
}

/// Present while this machine is in a game, or is joining one.
#[derive(Resource)]
pub struct Network {
    /// Before the host, so that it leaves first.
    pub client: Client,
    pub(crate) hosting: Option<Hosting>,
    /// As it was typed.
    pub(crate) address: String,
    /// The newest last. Each says whether a player said it.
    pub chat: VecDeque<(bool, String)>,
    /// Why the game ended, if this player did not end it. It outlives the `App`.
    pub(crate) ending: Arc<OnceLock<Reason>>,
    unread: Vec<ClientEvent>,
}

/// What the menus follow.
#[derive(Message, Clone)]
pub(crate) enum NetworkNews {
    Race(Arc<Grid>),
    Results,
    Disconnected,
}

impl Network {
    /// `unread` are those that the client has given already.
    pub(crate) fn new(client: Client, address: String, unread: Vec<ClientEvent>) -> Self {
        Self { client, hosting: None, address, chat: default(), ending: default(), unread }
    }

    fn add_line(&mut self, is_said: bool, line: String) {
        self.chat.push_back((is_said, line));
        self.chat.drain(..self.chat.len().saturating_sub(MAX_LINES));
    }
}

/// So many tracks from one on, going round those that are on offer.
pub(crate) fn calendar(catalog: &Catalog, first: &Entry, rounds: usize) -> Vec<Entry> {
    let after = catalog.tracks.iter().position(|own| own == first).map_or(0, |at| at + 1);
    let onward = catalog.tracks.iter().cycle().skip(after).take(rounds * catalog.tracks.len());
    let others = onward.filter(|own| !catalog.listing.hides(&own.location));
    [first].into_iter().chain(others).take(rounds).cloned().collect()
}

pub(super) fn plugin(app: &mut App) {
    let keep_time = keep_time.after(Frame::Load).before(pace::take_extra_steps);
    app.add_plugins(podium_net::plugin)
        .add_message::<NetworkNews>()
        .add_systems(PreUpdate, poll.run_if(resource_exists::<Network>))
        .add_systems(Update, keep_time.run_if(resource_exists::<RemoteRace>));
}

fn poll(world: &mut World) {
    let Some(mut network) = world.remove_resource::<Network>() else { return };
    let (mut events, is_racing) =
        (std::mem::take(&mut network.unread), world.contains_resource::<RemoteRace>());
    events.extend(network.client.poll(world));
    for problem in network.hosting.iter().flat_map(|own| own.host.take_problems()) {
        world.resource_mut::<Notices>().warn(problem);
    }
    for event in events {
        match event {
            ClientEvent::Chat(name, text) => {
                let line = name.as_ref().map_or(text.to_string(), |name| format!("{name}: {text}"));
                if is_racing {
                    world.resource_mut::<Notices>().show(&line);
                }
                network.add_line(name.is_some(), line);
            }
            ClientEvent::LacksTrack(name, error) => {
                world.resource_mut::<Notices>().warn(format!("{name}: {error}"))
            }
            ClientEvent::Race(grid) => drop(world.write_message(NetworkNews::Race(grid.into()))),
            ClientEvent::Results(..) => drop(world.write_message(NetworkNews::Results)),
            ClientEvent::Disconnected(reason) => {
                network.ending.get_or_init(|| reason);
                world.resource_mut::<Notices>().warn(format!("{}: {reason}", network.address));
                world.write_message(NetworkNews::Disconnected);
                return;
            }
        }
    }
    world.insert_resource(network);
}

fn keep_time(race: Res<RemoteRace>, time: Res<Time<Fixed>>, mut pace: ResMut<Pace>) {
    let due = race.steps_due().map(|due| due - time.overstep_fraction_f64());
    pace.is_frozen = due.is_none_or(|due| due < SLACK[1]);
    pace.extra_steps = due.filter(|&due| due > SLACK[0]).map_or(0, |due| due as u32);
    let left = due.unwrap_or(0.0) - f64::from(pace.extra_steps);
    pace.speed = (1.0 + GAIN * left).max(0.5) as f32;
}

/// What a player should know of a race that does not move as it should.
pub(crate) fn trouble(race: &RemoteRace) -> Option<&'static str> {
    match race.silence() {
        _ if race.is_over() => None,
        None => Some("Waiting for the others"),
        Some(silence) => (silence > Duration::from_secs(1)).then_some("The server does not answer"),
    }
}
