//! How QUIC is set up.

use std::any::Any;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use quinn::congestion::{Controller, ControllerFactory};
use quinn::crypto::rustls::QuicClientConfig;
use quinn::rustls::client::danger::{
    HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier,
};
use quinn::rustls::crypto::{self, WebPkiSupportedAlgorithms};
use quinn::rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer, ServerName, UnixTime};
use quinn::rustls::{self, DigitallySignedStruct, SignatureScheme};
use quinn::{ClientConfig, ServerConfig, TransportConfig};

use crate::limits::TIMEOUT;

/// In the certificate, which names no machine.
pub(super) const SERVER_NAME: &str = "podium";
/// More than a race sends during the longest blackout that a connection survives.
const CONGESTION_WINDOW: u64 = 1 << 20;
/// With no congestion control, this is what holds back a file that is being sent.
const STREAM_WINDOW: u32 = 128 << 10;
/// Often enough to tell within a second whether a player's old connection is dead.
const KEEP_ALIVE: Duration = Duration::from_millis(200);

#[allow(
    deprecated,
    reason = "the other provider needs cmake, for secrets that a race does not have"
)]
fn provider() -> crypto::CryptoProvider {
    crypto::ring::default_provider()
}

fn transport(streams: u8) -> Arc<TransportConfig> {
    let mut config = TransportConfig::default();
    config
        .max_concurrent_bidi_streams(streams.into())
        .max_concurrent_uni_streams(0_u8.into())
        .stream_receive_window(STREAM_WINDOW.into())
        .datagram_receive_buffer_size(Some(256 << 10))
        .datagram_send_buffer_size(16 << 10)
        .max_idle_timeout(TIMEOUT.try_into().ok())
        .keep_alive_interval(Some(KEEP_ALIVE))
        .initial_rtt(Duration::from_millis(100))
        .mtu_discovery_config(None)
        .congestion_controller_factory(Arc::new(FixedWindow));
    Arc::new(config)
}

/// A client may have the stream of messages, and one file on its way.
pub(super) fn server() -> io::Result<ServerConfig> {
    let made =
        rcgen::generate_simple_self_signed([SERVER_NAME.into()]).map_err(io::Error::other)?;
    let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
    let mut config = ServerConfig::with_single_cert(vec![made.cert.der().clone()], key.into())
        .map_err(io::Error::other)?;
    config.transport_config(transport(2)).max_incoming(256).incoming_buffer_size_total(1 << 20);
    Ok(config)
}

pub(super) fn client() -> io::Result<ClientConfig> {
    let provider = Arc::new(provider());
    let verifier = AnyCertificate(provider.signature_verification_algorithms);
    let tls = rustls::ClientConfig::builder_with_provider(provider)
        .with_protocol_versions(&[&rustls::version::TLS13])
        .map_err(io::Error::other)?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier))
        .with_no_client_auth();
    let tls = QuicClientConfig::try_from(tls).map_err(io::Error::other)?;
    let mut config = ClientConfig::new(Arc::new(tls));
    config.transport_config(transport(0));
    Ok(config)
}

/// The password shows who the server is, since its proof is bound to the connection's keys.
#[derive(Debug)]
struct AnyCertificate(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for AnyCertificate {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}

/// A race sends at a steady, low rate. The usual controllers would hold it back at each loss.
#[derive(Clone, Copy)]
struct FixedWindow;

impl Controller for FixedWindow {
    fn on_congestion_event(&mut self, _: Instant, _: Instant, _: bool, _: u64) {}

    fn on_mtu_update(&mut self, _: u16) {}

    fn window(&self) -> u64 {
        CONGESTION_WINDOW
    }

    fn initial_window(&self) -> u64 {
        CONGESTION_WINDOW
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Self)
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}

impl ControllerFactory for FixedWindow {
    fn build(self: Arc<Self>, _: Instant, _: u16) -> Box<dyn Controller> {
        Box::new(Self)
    }
}

/// Eight digits from the system's randomness. They are quick to enter with a pad, and at five
/// guesses a minute would take years to find.
pub fn random_password() -> String {
    let mut bytes = [0; 8];
    provider().secure_random.fill(&mut bytes).expect("the system has randomness");
    format!("{:08}", u64::from_le_bytes(bytes) % 100_000_000)
}
