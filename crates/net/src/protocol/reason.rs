use serde::{Deserialize, Serialize};

/// Why a connection was refused, or has ended. Its number is QUIC's closing code, which every
/// version must understand, so the list only ever grows at its end.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, thiserror::Error, strum::FromRepr, Serialize, Deserialize,
)]
#[repr(u8)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Reason {
    #[error("the connection was closed")]
    Left,
    #[error("the server and the player have different versions of Podium")]
    OtherVersion,
    #[error("the password is wrong")]
    WrongPassword,
    #[error("the game needs a password")]
    PasswordNeeded,
    #[error("a password was given, but the server has none, so it may not be the one you mean")]
    NoPassword,
    #[error("too many wrong passwords came from this address; try again in a minute")]
    TooManyTries,
    #[error("the grid is full")]
    Full,
    #[error("the server is busy; try again in a moment")]
    Busy,
    #[error("removed by the host")]
    Removed,
    #[error("the host has closed the game")]
    Closed,
    #[error("the same player has joined again")]
    Replaced,
    #[error("a message was malformed, or past a limit")]
    BadMessage,
    #[error("more than 200 packets came in a second")]
    Flood,
    #[error("the connection was lost")]
    Lost,
    #[error("no server answers there; check the address, and that its UDP port is open")]
    NoAnswer,
    #[error("that is no address, or its name is unknown")]
    UnknownAddress,
    #[error("this computer would not open a UDP socket")]
    NoSocket,
}
