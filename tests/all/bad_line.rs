//! A bad connection on the loopback address, between clients and one server.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

/// Times are in milliseconds, and the rest are shares of the packets.
#[derive(Clone, Copy, Default)]
pub struct Faults {
    pub round_trip: f64,
    /// Up to this much more or less, each way. It reorders.
    pub jitter: f64,
    pub loss: f64,
    pub repeat: f64,
    pub corrupt: f64,
}

/// It stops when it is dropped.
pub struct BadLine {
    pub address: SocketAddr,
    pub is_cut: AtomicBool,
    /// From the clients, and to them.
    pub bytes: [AtomicU64; 2],
}

/// The socket that it came by, where from, and its bytes.
type Packet = (usize, SocketAddr, Vec<u8>);

fn open(
    number: usize,
    packets: Sender<Packet>,
    line: Weak<BadLine>,
    socket: UdpSocket,
) -> UdpSocket {
    let reader = socket.try_clone().unwrap();
    reader.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
    std::thread::spawn(move || {
        let mut buffer = [0; 2048];
        while line.strong_count() > 0 {
            if let Ok((length, from)) = reader.recv_from(&mut buffer) {
                let _ = packets.send((number, from, buffer[..length].to_vec()));
            }
        }
    });
    socket
}

fn bound() -> UdpSocket {
    UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap()
}

impl BadLine {
    pub fn to(server: SocketAddr, faults: Faults) -> Arc<Self> {
        assert!(server.ip().is_loopback());
        let front = bound();
        let (is_cut, bytes) = Default::default();
        let line = Arc::new(Self { address: front.local_addr().unwrap(), is_cut, bytes });
        let weak = Arc::downgrade(&line);
        std::thread::spawn(move || relay(front, server, faults, &weak));
        line
    }
}

fn relay(front: UdpSocket, server: SocketAddr, faults: Faults, weak: &Weak<BadLine>) {
    let ((sender, packets), mut random) = (channel(), fastrand::Rng::with_seed(1));
    // The first faces the clients, and each client has one of the others towards the server.
    let mut sockets = vec![(open(0, sender.clone(), weak.clone(), front), server)];
    let (mut numbers, mut due) = (HashMap::new(), BinaryHeap::<Reverse<(Instant, Packet)>>::new());
    while let Some(line) = weak.upgrade() {
        while due.peek().is_some_and(|own| own.0.0 <= Instant::now()) {
            let Reverse((_, (socket, to, bytes))) = due.pop().unwrap();
            let _ = sockets[socket].0.send_to(&bytes, to);
        }
        let wait = due.peek().map_or(Duration::from_millis(100), |own| own.0.0 - Instant::now());
        let (socket, from, mut bytes) = match packets.recv_timeout(wait) {
            Err(RecvTimeoutError::Timeout) => continue,
            packet => packet.unwrap(),
        };
        let (through, to) = match socket {
            0 => {
                let number = *numbers.entry(from).or_insert(sockets.len());
                if number == sockets.len() {
                    sockets.push((open(number, sender.clone(), weak.clone(), bound()), from));
                }
                (number, server)
            }
            _ => (0, sockets[socket].1),
        };
        line.bytes[usize::from(socket > 0)].fetch_add(bytes.len() as u64, Relaxed);
        if line.is_cut.load(Relaxed) || random.f64() < faults.loss {
            continue;
        } else if random.f64() < faults.corrupt && !bytes.is_empty() {
            let at = random.usize(..bytes.len());
            bytes[at] ^= random.u8(1..);
        }
        for _ in 0..=usize::from(random.f64() < faults.repeat) {
            let delay = faults.round_trip / 2.0 + faults.jitter * (2.0 * random.f64() - 1.0);
            let at = Instant::now() + Duration::from_secs_f64(delay.max(0.0) / 1e3);
            due.push(Reverse((at, (through, to, bytes.clone()))));
        }
    }
}
