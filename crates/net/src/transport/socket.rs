//! The UDP socket under QUIC.
//!
//! quinn's own asks Windows for congestion marks, and does not open where those are missing, as
//! under Wine. So on Windows it gets a plain one.

use std::io::{self, IoSliceMut};
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use quinn::udp::{RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, Endpoint, EndpointConfig, ServerConfig, TokioRuntime, UdpPoller};
use tokio::io::ReadBuf;
use tokio::net::UdpSocket;

/// It must be called within a runtime.
pub(super) fn endpoint(address: SocketAddr, server: Option<ServerConfig>) -> io::Result<Endpoint> {
    let socket = std::net::UdpSocket::bind(address)?;
    if cfg!(windows) {
        plain_endpoint(socket, server)
    } else {
        Endpoint::new(EndpointConfig::default(), server, socket, Arc::new(TokioRuntime))
    }
}

fn plain_endpoint(
    socket: std::net::UdpSocket,
    server: Option<ServerConfig>,
) -> io::Result<Endpoint> {
    socket.set_nonblocking(true)?;
    let sender = socket.try_clone()?;
    let socket = Arc::new(PlainSocket { receiver: UdpSocket::from_std(socket)?, sender });
    Endpoint::new_with_abstract_socket(
        EndpointConfig::default(),
        server,
        socket,
        Arc::new(TokioRuntime),
    )
}

#[derive(Debug)]
struct PlainSocket {
    receiver: UdpSocket,
    /// The same socket, outside the runtime, since a send never waits.
    sender: std::net::UdpSocket,
}

/// [`PlainSocket::try_send`] never asks to wait.
#[derive(Debug)]
struct AlwaysWritable;

impl UdpPoller for AlwaysWritable {
    fn poll_writable(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}

impl AsyncUdpSocket for PlainSocket {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(AlwaysWritable)
    }

    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        // A datagram that cannot be sent is lost like any other.
        let _ = self.sender.send_to(transmit.contents, transmit.destination);
        Ok(())
    }

    fn poll_recv(
        &self,
        context: &mut Context,
        buffers: &mut [IoSliceMut<'_>],
        received: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let mut buffer = ReadBuf::new(&mut buffers[0]);
        // Windows reports an oversized datagram, and a peer that has gone, as errors of the socket.
        let Ok(addr) = ready!(self.receiver.poll_recv_from(context, &mut buffer)) else {
            context.waker().wake_by_ref();
            return Poll::Pending;
        };
        let len = buffer.filled().len();
        received[0] = RecvMeta { addr, len, stride: len, ..RecvMeta::default() };
        Poll::Ready(Ok(1))
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.receiver.local_addr()
    }
}

#[cfg(test)]
mod test {
    use super::*;
    use crate::limits::TIMEOUT;
    use crate::transport::config;

    #[test]
    fn plain_sockets_carry_a_stream_past_an_oversized_datagram() {
        let bound = || std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
        let trial = async {
            let server = plain_endpoint(bound(), Some(config::server().unwrap())).unwrap();
            let (client, address) =
                (plain_endpoint(bound(), None).unwrap(), server.local_addr().unwrap());
            bound().send_to(&[0; 9000], address).unwrap();
            let calling =
                client.connect_with(config::client().unwrap(), address, config::SERVER_NAME);
            let (caller, callee) =
                tokio::join!(calling.unwrap(), async { server.accept().await.unwrap().await });
            let (caller, callee) = (caller.unwrap(), callee.unwrap());
            let (mut send, _receive) = caller.open_bi().await.unwrap();
            send.write_all(&[7; 10_000]).await.unwrap();
            send.finish().unwrap();
            callee.accept_bi().await.unwrap().1.read_to_end(20_000).await.unwrap()
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        assert_eq!(
            runtime.block_on(async { tokio::time::timeout(TIMEOUT, trial).await }).unwrap(),
            [7; 10_000]
        );
    }
}
