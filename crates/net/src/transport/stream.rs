//! Messages on a stream, each after its length, and the reasons for which a connection ends.

use quinn::{Connection, ConnectionError, RecvStream, SendStream};
use tokio::io::AsyncReadExt;

use crate::protocol::{Message, Reason};

pub(crate) async fn write(stream: &mut SendStream, message: &impl Message) -> Result<(), Reason> {
    let bytes = message.encode();
    let length = u16::try_from(bytes.len()).map_err(|_| Reason::BadMessage)?;
    let framed = [&length.to_le_bytes(), bytes.as_slice()].concat();
    stream.write_all(&framed).await.map_err(|_| Reason::Lost)
}

pub(crate) async fn read<T: Message>(stream: &mut RecvStream) -> Result<T, Reason> {
    let length = usize::from(stream.read_u16_le().await.map_err(|_| Reason::Lost)?);
    if length > T::MAX_BYTES {
        return Err(Reason::BadMessage);
    }
    let mut bytes = vec![0; length];
    stream.read_exact(&mut bytes).await.map_err(|_| Reason::Lost)?;
    T::decode(&bytes)
}

/// Returns the other side's reason, if that has closed it first.
pub(crate) fn close(connection: &Connection, reason: Reason) -> Reason {
    let theirs = match connection.close_reason() {
        Some(ConnectionError::ApplicationClosed(close)) => {
            u8::try_from(close.error_code.into_inner()).ok().and_then(Reason::from_repr)
        }
        _ => None,
    };
    connection.close((reason as u8).into(), b"");
    theirs.unwrap_or(reason)
}
