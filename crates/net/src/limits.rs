//! What a peer may send. One that goes past a limit is dropped, and the others race on.

use std::time::Duration;

/// In bytes.
pub const MAX_DATAGRAM: usize = 1200;
/// In bytes.
pub const MAX_MESSAGE: usize = 16 << 10;
/// Of a track or a car that is sent, in bytes.
pub const MAX_FILE: u32 = 32 << 20;
/// Datagrams and messages from one client in a second.
pub const MAX_PACKET_RATE: f32 = 200.0;
/// At one time.
pub const MAX_HANDSHAKES: usize = 16;
/// From one address in a minute.
pub const MAX_WRONG_PASSWORDS: usize = 5;
/// In characters.
pub const MAX_NAME: usize = 32;
/// In characters.
pub const MAX_CHAT: usize = 200;
/// Of a tune's text, in bytes.
pub const MAX_TUNE: usize = 8 << 10;
/// At one machine.
pub const MAX_SEATS: usize = 4;
/// So that the results fit in a message.
pub const MAX_LAPS: u32 = 200;
/// How many of its cars a server offers.
pub const MAX_OFFERED_CARS: usize = 100;
/// Six hours. A race is ended there.
pub const MAX_STEPS: u32 = 6 * 3600 * 120;
/// A connection that is silent for this long is lost.
pub const TIMEOUT: Duration = Duration::from_secs(10);
