//! A server beside a player's own game.

use std::io;
use std::net::SocketAddr;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Mutex, PoisonError};
use std::thread::JoinHandle;

use super::options::GameSettings;
use super::state::{Server, ServerEvent};
use crate::protocol::MemberId;

enum Order {
    Change(Box<GameSettings>),
    Start,
    End,
    Remove(MemberId),
}

/// Runs a [`Server`] on a thread of its own, so that slow frames hold nobody up. The host's orders
/// never go over the network, where no client could be trusted with them.
pub struct Host {
    /// With the port that it really has.
    pub address: SocketAddr,
    running: Option<(Sender<Order>, JoinHandle<()>)>,
    problems: Mutex<Receiver<String>>,
}

impl Host {
    /// Dropping it closes the game.
    pub fn start(server: Server) -> io::Result<Self> {
        let (address, (orders, queue), (tell, problems)) = (server.address(), channel(), channel());
        let thread = std::thread::Builder::new()
            .name("server".into())
            .spawn(move || run(server, &queue, &tell))?;
        Ok(Self { address, running: Some((orders, thread)), problems: Mutex::new(problems) })
    }

    fn order(&self, order: Order) {
        // If the thread has panicked, the host's own client finds the server gone.
        let _ = self.running.as_ref().map(|(orders, _)| orders.send(order));
    }

    /// See [`Server::change`].
    pub fn change(&self, settings: GameSettings) {
        self.order(Order::Change(Box::new(settings)));
    }

    /// See [`Server::start_race`].
    pub fn start_race(&self) {
        self.order(Order::Start);
    }

    /// See [`Server::end_race`].
    pub fn end_race(&self) {
        self.order(Order::End);
    }

    /// See [`Server::remove`].
    pub fn remove(&self, member: MemberId) {
        self.order(Order::Remove(member));
    }

    /// What has gone wrong since the last call.
    pub fn take_problems(&self) -> Vec<String> {
        self.problems.lock().unwrap_or_else(PoisonError::into_inner).try_iter().collect()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        if let Some((orders, thread)) = self.running.take() {
            drop(orders);
            let _ = thread.join();
        }
    }
}

fn run(mut server: Server, orders: &Receiver<Order>, problems: &Sender<String>) {
    let mut next = None;
    loop {
        let order = next.take().map_or_else(|| orders.try_recv(), Ok);
        match order {
            Ok(Order::Change(settings)) => {
                // Reading a track takes a while, so those that the host has leafed past are skipped.
                next = orders.try_recv().ok();
                if !matches!(next, Some(Order::Change(_)))
                    && let Err(error) = server.change(*settings)
                {
                    let _ = problems.send(error.to_string());
                }
            }
            Ok(Order::Start) => server.start_race(),
            Ok(Order::End) => server.end_race(|_| {}),
            Ok(Order::Remove(member)) => server.remove(member),
            Err(TryRecvError::Disconnected) => return,
            Err(TryRecvError::Empty) => {
                for event in server.tick(|_| {}) {
                    if let ServerEvent::Problem(problem) = event {
                        let _ = problems.send(problem);
                    }
                }
            }
        }
    }
}
