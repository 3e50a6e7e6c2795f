//! Finding games on a LAN, by multicast DNS. Nothing is sent until one of these is made.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};

use mdns_sd::{IfKind, Receiver, ServiceDaemon, ServiceEvent, ServiceInfo};

use crate::protocol::Name;

const SERVICE: &str = "_podium._udp.local.";
/// A list of more would help nobody.
const MAX_GAMES: usize = 50;

/// Why games cannot be announced or looked for.
#[derive(Debug, thiserror::Error)]
#[error("games cannot be found on this network: {0}")]
pub struct DiscoveryError(#[from] mdns_sd::Error);

struct Daemon(ServiceDaemon);

impl Daemon {
    /// A game that is announced listens on IPv4.
    fn start() -> Result<Self, DiscoveryError> {
        let daemon = Self(ServiceDaemon::new()?);
        daemon.0.disable_interface(IfKind::IPv6)?;
        Ok(daemon)
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        // It takes its announcements back as it stops.
        if let Ok(stopped) = self.0.shutdown() {
            let _ = stopped.recv_timeout(std::time::Duration::from_millis(500));
        }
    }
}

/// Tells those who search of a game, until it is dropped. It does not give the machine's name.
pub struct Announcement {
    _daemon: Daemon,
}

impl Announcement {
    /// `name` is what the list shows.
    pub fn start(name: &str, port: u16, has_password: bool) -> Result<Self, DiscoveryError> {
        let (id, name) = (format!("podium-{:08x}", fastrand::u32(..)), Name::new(name));
        let properties =
            [("name", name.as_str()), ("password", if has_password { "yes" } else { "no" })];
        let service =
            ServiceInfo::new(SERVICE, &id, &format!("{id}.local."), "", port, &properties[..])?;
        let daemon = Daemon::start()?;
        daemon.0.register(service.enable_addr_auto())?;
        Ok(Self { _daemon: daemon })
    }
}

/// A game on the LAN.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct FoundGame {
    /// As its host gave it.
    pub name: Name,
    /// Where to join it.
    pub address: SocketAddr,
    /// Whether it needs one.
    pub has_password: bool,
}

/// Looks for games, until it is dropped.
pub struct Search {
    events: Receiver<ServiceEvent>,
    games: BTreeMap<String, FoundGame>,
    _daemon: Daemon,
}

impl Search {
    /// The first answers take about a second.
    pub fn start() -> Result<Self, DiscoveryError> {
        let daemon = Daemon::start()?;
        Ok(Self { events: daemon.0.browse(SERVICE)?, games: BTreeMap::new(), _daemon: daemon })
    }

    /// Those that are there now.
    pub fn games(&mut self) -> Vec<FoundGame> {
        for event in self.events.drain() {
            match event {
                ServiceEvent::ServiceResolved(service) if self.games.len() < MAX_GAMES => {
                    let addresses = service.get_addresses_v4();
                    let Some(ip) =
                        addresses.into_iter().min_by_key(|own| (own.is_loopback(), *own))
                    else {
                        continue;
                    };
                    let game = FoundGame {
                        name: Name::new(service.get_property_val_str("name").unwrap_or_default()),
                        address: (ip, service.get_port()).into(),
                        has_password: service.get_property_val_str("password") != Some("no"),
                    };
                    self.games.insert(service.get_fullname().into(), game);
                }
                ServiceEvent::ServiceRemoved(_, name) => drop(self.games.remove(&name)),
                _ => {}
            }
        }
        self.games.values().cloned().collect()
    }
}

/// This machine's addresses that others on its networks can reach. It sends nothing to learn them.
pub fn own_addresses() -> Vec<IpAddr> {
    let all = if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|own| own.ip());
    all.filter(|own| own.is_ipv4() && !own.is_loopback()).collect()
}
