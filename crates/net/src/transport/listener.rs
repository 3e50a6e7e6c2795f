//! The server's socket, with a task for each client.

use std::collections::HashMap;
use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use quinn::{Connection, Endpoint, Incoming, RecvStream, SendStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::guards::{RateLimit, WrongPasswords};
use super::io_thread::{IoThread, Stop};
use super::stream::{close, read, write};
use super::{config, handshake};
use crate::limits::{MAX_FILE, MAX_HANDSHAKES, MAX_PACKET_RATE, TIMEOUT};
use crate::protocol::{Hash, Inputs, Message, Reason, Seat, Snapshot, ToClient, ToServer};

/// For the last messages to arrive, over a bad connection too.
const FAREWELL: Duration = Duration::from_secs(4);
/// A client that falls this many messages behind is dropped.
const MAX_QUEUED: usize = 1024;
/// What one connection may fetch in all, in bytes.
const MAX_FETCHED: usize = 16 * MAX_FILE as usize;

/// Stands for one connection.
pub(crate) type PeerId = u64;

/// A client that has given the password.
pub(crate) struct Peer {
    pub id: PeerId,
    pub connection: Connection,
    outbox: mpsc::Sender<ToClient>,
}

impl Peer {
    pub fn send(&self, message: ToClient) {
        if let Err(mpsc::error::TrySendError::Full(_)) = self.outbox.try_send(message) {
            close(&self.connection, Reason::Lost);
        }
    }

    pub fn send_snapshot(&self, snapshot: &Snapshot) {
        // It is as if it had been lost on the way.
        let _ = self.connection.send_datagram(snapshot.encode().into());
    }

    pub fn dismiss(self, reason: Reason) {
        self.send(ToClient::Farewell(reason));
    }

    /// It grows for as long as the client lives.
    pub fn packets_received(&self) -> u64 {
        self.connection.stats().udp_rx.datagrams
    }
}

pub(crate) enum PeerEvent {
    Joined(Peer, Vec<Seat>),
    Refused(SocketAddr, Reason),
    Message(PeerId, ToServer),
    Inputs(PeerId, Inputs),
    Left(PeerId, Reason),
}

/// The only bytes that a client can ask for.
pub(crate) type SharedFiles = HashMap<Hash, Arc<[u8]>>;

struct Shared {
    password: String,
    wrong_passwords: Mutex<WrongPasswords>,
    files: Mutex<SharedFiles>,
    events: mpsc::Sender<PeerEvent>,
}

fn locked<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct Listener {
    pub address: SocketAddr,
    events: mpsc::Receiver<PeerEvent>,
    shared: Arc<Shared>,
    /// Last, so that no task still waits to tell of an event when it is stopped.
    _thread: IoThread,
}

impl Listener {
    pub fn bind(mut address: SocketAddr, password: String) -> io::Result<Self> {
        let (sender, events) = mpsc::channel(4096);
        let (wrong_passwords, files) = Default::default();
        let shared = Arc::new(Shared { password, wrong_passwords, files, events: sender });
        let thread = IoThread::start(|stop| {
            let endpoint = super::socket::endpoint(address, Some(config::server()?))?;
            address = endpoint.local_addr()?;
            Ok(listen(endpoint, shared.clone(), stop))
        })?;
        Ok(Self { address, events, shared, _thread: thread })
    }

    /// Those that are waiting now, so that a stream of them never holds up the race.
    pub fn take_events(&mut self) -> Vec<PeerEvent> {
        (0..self.events.len()).map_while(|_| self.events.try_recv().ok()).collect()
    }

    pub fn share(&self, files: SharedFiles) {
        *locked(&self.shared.files) = files;
    }
}

async fn listen(endpoint: Endpoint, shared: Arc<Shared>, mut stop: Stop) {
    let (handshakes, mut tasks, mut id) =
        (Arc::new(Semaphore::new(MAX_HANDSHAKES)), JoinSet::new(), 0);
    loop {
        let incoming = tokio::select! {
            Some(incoming) = endpoint.accept() => incoming,
            Some(_) = tasks.join_next() => continue,
            _ = &mut stop => break,
        };
        // Forged addresses can take only half of the places.
        let is_crowded = handshakes.available_permits() <= MAX_HANDSHAKES / 2;
        if is_crowded && !incoming.remote_address_validated() {
            let _ = incoming.retry();
        } else if let Ok(place) = handshakes.clone().try_acquire_owned() {
            id += 1;
            tasks.spawn(serve(incoming, id, place, shared.clone()));
        } else {
            incoming.refuse();
        }
    }
    let _ = timeout(FAREWELL, tasks.join_all()).await;
    endpoint.close((Reason::Closed as u8).into(), b"");
    let _ = timeout(Duration::from_millis(100), endpoint.wait_idle()).await;
}

async fn serve(incoming: Incoming, id: PeerId, place: OwnedSemaphorePermit, shared: Arc<Shared>) {
    let (address, deadline) = (incoming.remote_address(), tokio::time::Instant::now() + TIMEOUT);
    let Ok(Ok(connection)) = tokio::time::timeout_at(deadline, incoming).await else { return };
    let greeting = tokio::time::timeout_at(deadline, greet(&connection, &shared)).await;
    drop(place);
    let last = match greeting.unwrap_or(Err(Reason::Lost)) {
        Ok(((send, receive), seats)) => {
            let (outbox, queue) = mpsc::channel(MAX_QUEUED);
            let peer = Peer { id, connection: connection.clone(), outbox };
            let _ = shared.events.send(PeerEvent::Joined(peer, seats)).await;
            let rate = Mutex::new(RateLimit::new(MAX_PACKET_RATE));
            let client = Client { id, connection: &connection, shared: &shared, rate };
            let Err(reason) = tokio::select! {
                end = client.read_messages(receive) => end,
                end = client.read_inputs() => end,
                end = client.send_files() => end,
                end = client.write_messages(send, queue) => end,
            };
            PeerEvent::Left(id, close(&connection, reason))
        }
        Err(reason) => PeerEvent::Refused(address, close(&connection, reason)),
    };
    let _ = shared.events.send(last).await;
}

async fn greet(
    connection: &Connection,
    shared: &Shared,
) -> Result<(handshake::Streams, Vec<Seat>), Reason> {
    let address = connection.remote_address().ip();
    let judge = |is_right| locked(&shared.wrong_passwords).judge(address, is_right, Instant::now());
    let mut streams = handshake::as_server(connection, &shared.password, judge).await?;
    match read(&mut streams.1).await? {
        ToServer::Seats(seats) => Ok((streams, seats)),
        _ => Err(Reason::BadMessage),
    }
}

type Ending = Result<std::convert::Infallible, Reason>;

struct Client<'a> {
    id: PeerId,
    connection: &'a Connection,
    shared: &'a Shared,
    rate: Mutex<RateLimit>,
}

impl Client<'_> {
    fn count_packet(&self) -> Result<(), Reason> {
        if locked(&self.rate).allows(Instant::now()) { Ok(()) } else { Err(Reason::Flood) }
    }

    async fn pass_on(&self, event: PeerEvent) -> Result<(), Reason> {
        self.count_packet()?;
        // With nobody to take it, the server is closing, and has still to say so.
        let _ = self.shared.events.send(event).await;
        Ok(())
    }

    async fn read_messages(&self, mut stream: RecvStream) -> Ending {
        loop {
            self.pass_on(PeerEvent::Message(self.id, read(&mut stream).await?)).await?;
        }
    }

    async fn read_inputs(&self) -> Ending {
        loop {
            let bytes = self.connection.read_datagram().await.map_err(|_| Reason::Lost)?;
            self.pass_on(PeerEvent::Inputs(self.id, Inputs::decode(&bytes)?)).await?;
        }
    }

    async fn send_files(&self) -> Ending {
        let mut fetched = 0;
        while fetched <= MAX_FETCHED {
            let (mut send, mut receive) =
                self.connection.accept_bi().await.map_err(|_| Reason::Lost)?;
            self.count_packet()?;
            // The client gives a request up when the host picks another track.
            let Ok(hash) = read::<Hash>(&mut receive).await else { continue };
            let file = locked(&self.shared.files).get(&hash).cloned().unwrap_or_default();
            let _ = send.set_priority(-1);
            if send.write_all(&file).await.is_ok() {
                fetched += file.len();
            }
        }
        Err(Reason::BadMessage)
    }

    async fn write_messages(
        &self,
        mut stream: SendStream,
        mut queue: mpsc::Receiver<ToClient>,
    ) -> Ending {
        loop {
            let message = queue.recv().await.unwrap_or(ToClient::Farewell(Reason::Closed));
            write(&mut stream, &message).await?;
            if let ToClient::Farewell(reason) = message {
                // Closing at once would drop what is still on its way.
                let _ = timeout(FAREWELL, self.connection.closed()).await;
                return Err(reason);
            }
        }
    }
}
