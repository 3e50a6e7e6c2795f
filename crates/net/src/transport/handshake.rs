//! The version and the password.
//!
//! By SPAKE2, both sides come to the same key only if they have the same password, which never
//! travels. Each proves that it has the key, and the client does so first, so that every guess is
//! one that the server counts.

use quinn::{Connection, RecvStream, SendStream};
use serde::{Deserialize, Serialize};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::stream::{read, write};
use crate::protocol::{Hash, Message, Reason, VERSION};

/// The first message of every version.
#[derive(Serialize, Deserialize)]
struct Version(u32);

impl Message for Version {}

#[derive(Serialize, Deserialize)]
struct KeyShare {
    has_password: bool,
    share: Vec<u8>,
}

impl Message for KeyShare {}

pub(super) type Streams = (SendStream, RecvStream);

/// What the client and the server must each send.
async fn exchange(
    connection: &Connection,
    (send, receive): &mut Streams,
    password: &str,
    is_server: bool,
) -> Result<([blake3::Hash; 2], bool), Reason> {
    let (secret, [client, server]) = (Password::new(password), [b"client", b"server"]);
    let start = if is_server { Spake2::<Ed25519Group>::start_b } else { Spake2::start_a };
    let (state, share) = start(&secret, &Identity::new(client), &Identity::new(server));
    write(send, &KeyShare { has_password: !password.is_empty(), share }).await?;
    let theirs: KeyShare = read(receive).await?;
    let key = state.finish(&theirs.share).map_err(|_| Reason::BadMessage)?;
    // Whoever stands between the two has other connections, and so other bindings.
    let mut binding = [0; 32];
    connection
        .export_keying_material(&mut binding, b"podium password", b"")
        .map_err(|_| Reason::Lost)?;
    let proof = |side: &[u8; 6]| blake3::keyed_hash(&binding, &[side, key.as_slice()].concat());
    Ok(([client, server].map(proof), theirs.has_password))
}

pub(super) async fn as_client(
    connection: &Connection,
    password: &str,
    version: u32,
) -> Result<Streams, Reason> {
    let mut streams = connection.open_bi().await.map_err(|_| Reason::Lost)?;
    write(&mut streams.0, &Version(version)).await?;
    let ([own, servers], is_locked) = exchange(connection, &mut streams, password, false).await?;
    match (is_locked, password.is_empty()) {
        (true, true) => return Err(Reason::PasswordNeeded),
        (false, false) => return Err(Reason::NoPassword),
        _ => write(&mut streams.0, own.as_bytes()).await?,
    }
    let proof: Hash = read(&mut streams.1).await?;
    if servers == proof { Ok(streams) } else { Err(Reason::WrongPassword) }
}

/// `judge` is told whether the password was right, and has the last word.
pub(super) async fn as_server(
    connection: &Connection,
    password: &str,
    judge: impl FnOnce(bool) -> Result<(), Reason>,
) -> Result<Streams, Reason> {
    let mut streams = connection.accept_bi().await.map_err(|_| Reason::Lost)?;
    let Version(VERSION) = read(&mut streams.1).await? else { return Err(Reason::OtherVersion) };
    let ([clients, own], _) = exchange(connection, &mut streams, password, true).await?;
    judge(clients == read::<Hash>(&mut streams.1).await?)?;
    write(&mut streams.0, own.as_bytes()).await?;
    Ok(streams)
}
