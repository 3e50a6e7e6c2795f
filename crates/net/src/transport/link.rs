//! A client's connection.

use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::{Duration, Instant};

use quinn::{Connection, ConnectionError, Endpoint, RecvStream, SendStream};
use tokio::runtime::Handle;
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::io_thread::{IoThread, Stop};
use super::stream::{close, read, write};
use super::{config, handshake, socket};
use crate::DEFAULT_PORT;
use crate::limits::TIMEOUT;
use crate::protocol::{Message, Reason, Snapshot, ToClient, ToServer, VERSION};

pub(crate) enum LinkEvent {
    Connected(Connection),
    Message(ToClient),
    /// With when it came.
    Snapshot(Snapshot, Instant),
    /// The last.
    Closed(Reason),
}

pub(crate) struct Link {
    events: mpsc::Receiver<LinkEvent>,
    outbox: mpsc::UnboundedSender<ToServer>,
    thread: IoThread,
}

impl Link {
    pub fn open(address: String, password: String) -> io::Result<Self> {
        Self::open_as(address, password, VERSION)
    }

    pub(super) fn open_as(address: String, password: String, version: u32) -> io::Result<Self> {
        let ((sender, events), (outbox, queue)) = (mpsc::channel(256), mpsc::unbounded_channel());
        let call = Call { address, password, version, config: config::client()?, events: sender };
        let thread = IoThread::start(|stop| Ok(call.run(queue, stop)))?;
        Ok(Self { events, outbox, thread })
    }

    /// It waits until the password has been accepted.
    pub fn send(&self, message: ToServer) {
        // The link has told why it ended.
        let _ = self.outbox.send(message);
    }

    pub fn take_events(&mut self) -> Vec<LinkEvent> {
        (0..self.events.len()).map_while(|_| self.events.try_recv().ok()).collect()
    }

    pub fn runtime(&self) -> &Handle {
        &self.thread.runtime
    }
}

/// An address or a name, with or without a port. A server listens on IPv4 unless it is told not to.
async fn resolve(address: &str) -> Option<SocketAddr> {
    let address = address.trim();
    if let Ok(ip) = address.trim_matches(['[', ']']).parse::<IpAddr>() {
        return Some((ip, DEFAULT_PORT).into());
    }
    let whole =
        if address.contains(':') { address.into() } else { format!("{address}:{DEFAULT_PORT}") };
    tokio::net::lookup_host(whole).await.ok()?.min_by_key(SocketAddr::is_ipv6)
}

/// For a server on this machine, nothing is opened to the outside.
fn local_address(server: SocketAddr) -> SocketAddr {
    let ip: IpAddr = match (server.is_ipv4(), server.ip().is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    };
    (ip, 0).into()
}

struct Call {
    address: String,
    password: String,
    version: u32,
    config: quinn::ClientConfig,
    events: mpsc::Sender<LinkEvent>,
}

impl Call {
    async fn run(self, queue: mpsc::UnboundedReceiver<ToServer>, mut stop: Stop) {
        let connected = tokio::select! {
            connected = self.connect() => connected,
            _ = &mut stop => return,
        };
        let reason = match connected {
            Ok((endpoint, connection)) => {
                let reason = tokio::select! {
                    Err(reason) = self.talk(&connection, queue) => reason,
                    _ = &mut stop => Reason::Left,
                };
                let reason = close(&connection, reason);
                let _ = timeout(Duration::from_millis(100), endpoint.wait_idle()).await;
                reason
            }
            Err(reason) => reason,
        };
        let _ = self.events.send(LinkEvent::Closed(reason)).await;
    }

    async fn connect(&self) -> Result<(Endpoint, Connection), Reason> {
        let server = resolve(&self.address).await.ok_or(Reason::UnknownAddress)?;
        let endpoint =
            socket::endpoint(local_address(server), None).map_err(|_| Reason::NoSocket)?;
        let connecting = endpoint
            .connect_with(self.config.clone(), server, config::SERVER_NAME)
            .map_err(|_| Reason::UnknownAddress)?;
        match timeout(TIMEOUT, connecting).await {
            Ok(Ok(connection)) => Ok((endpoint, connection)),
            Ok(Err(ConnectionError::ConnectionClosed(_))) => Err(Reason::Busy),
            _ => Err(Reason::NoAnswer),
        }
    }

    async fn talk(
        &self,
        connection: &Connection,
        queue: mpsc::UnboundedReceiver<ToServer>,
    ) -> Result<Infallible, Reason> {
        let greeting = handshake::as_client(connection, &self.password, self.version);
        let (send, receive) = timeout(TIMEOUT, greeting).await.map_err(|_| Reason::NoAnswer)??;
        let _ = self.events.send(LinkEvent::Connected(connection.clone())).await;
        // The messages decide, so that none that has arrived is left unread.
        tokio::select! {
            end = self.read_messages(receive) => end,
            Err(Reason::BadMessage) = self.read_snapshots(connection) => Err(Reason::BadMessage),
            Err(Reason::BadMessage) = write_messages(send, queue) => Err(Reason::BadMessage),
        }
    }

    async fn read_messages(&self, mut stream: RecvStream) -> Result<Infallible, Reason> {
        loop {
            match read(&mut stream).await? {
                ToClient::Farewell(reason) => return Err(reason),
                message => {
                    self.events.send(LinkEvent::Message(message)).await.map_err(|_| Reason::Left)?
                }
            }
        }
    }

    async fn read_snapshots(&self, connection: &Connection) -> Result<Infallible, Reason> {
        loop {
            let bytes = connection.read_datagram().await.map_err(|_| Reason::Lost)?;
            // With no room it is dropped, and a later one takes its place.
            let _ = self
                .events
                .try_send(LinkEvent::Snapshot(Snapshot::decode(&bytes)?, Instant::now()));
        }
    }
}

async fn write_messages(
    mut stream: SendStream,
    mut queue: mpsc::UnboundedReceiver<ToServer>,
) -> Result<(), Reason> {
    while let Some(message) = queue.recv().await {
        write(&mut stream, &message).await?;
    }
    // Dropping the stream would look like a fault, before the connection is closed in good order.
    std::future::pending().await
}
