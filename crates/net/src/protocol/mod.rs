//! What a server and its clients say to each other. Neither trusts the other, so all that is
//! decoded has been checked.

mod input;
mod lobby;
mod messages;
mod reason;
mod snapshot;
#[cfg(test)]
mod test;
mod text;

pub use input::{Input, Inputs, REPEATED_TICKS, STEPS_PER_TICK};
pub use lobby::{FileRef, Hash, Lobby, MemberId, Player, Seat, Source, Status, Table};
pub use messages::{Entrant, InputCounts, News, Start, ToClient, ToServer};
pub use reason::Reason;
pub use snapshot::{BodyState, CarState, MAX_PROPS, STEPS_PER_SNAPSHOT, Snapshot};
pub use text::{Line, Name, Text};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::limits::MAX_MESSAGE;

/// It rises with every change to a message, to the physics or to the built-in content.
pub const VERSION: u32 = 1;

/// A whole datagram, or a whole message of a stream.
pub trait Message: Serialize + DeserializeOwned {
    /// When it is encoded.
    const MAX_BYTES: usize = MAX_MESSAGE;

    /// Whether it keeps the limits that its types do not.
    fn is_valid(&self) -> bool {
        true
    }

    /// Its bytes.
    fn encode(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("every list in a message has a known length")
    }

    /// From exactly its bytes.
    fn decode(bytes: &[u8]) -> Result<Self, Reason> {
        match (bytes.len() <= Self::MAX_BYTES).then(|| postcard::take_from_bytes::<Self>(bytes)) {
            Some(Ok((message, []))) if message.is_valid() => Ok(message),
            _ => Err(Reason::BadMessage),
        }
    }
}

/// A request for a mod.
impl Message for Hash {}
