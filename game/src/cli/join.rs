//! `podium join`, and `podium servers`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use clap::Args;
use podium_catalog::{Catalog, Location};
use podium_net::discovery::Search;
use podium_net::limits::{MAX_NAME, MAX_TUNE};
use podium_net::protocol::{Name, Seat};
use podium_net::{Client, ClientEvent, ClientOptions};
use podium_storage::{Settings, Store};

use super::arguments::password;
use super::headless::Headless;
use super::output::{Outcome, as_table};
use super::overwriting::{self, Kind, optional};
use super::simulate::read_script;
use super::syntax::size;
use crate::app::launch::{Launch, play};
use crate::common::text::as_json;
use crate::session::Network;
use crate::ui::menu;

/// Most games answer within one.
const SEARCH: Duration = Duration::from_secs(3);

#[derive(Args)]
#[command(group = clap::ArgGroup::new("driver"))]
pub struct JoinArgs {
    /// The server's address or name; the port may be left out
    #[arg(value_name = "ADDRESS:PORT")]
    address: String,
    /// What the others see [default: the name in the settings]
    #[arg(long, value_parser = name)]
    name: Option<Name>,
    /// One of the server's cars [default: its first, or in a window the menu's]
    #[arg(long)]
    car: Option<String>,
    /// A TOML file of changed parameters, where the host allows tunes
    #[arg(long, value_name = "FILE")]
    tune: Option<PathBuf>,
    /// The size of the window, in pixels
    #[arg(long, value_name = "WxH", value_parser = size, conflicts_with = "headless")]
    size: Option<[u32; 2]>,
    /// Open no window, be ready at once, and exit after one race
    #[arg(long, requires = "driver")]
    headless: bool,
    /// Let the computer drive
    #[arg(long, group = "driver", requires = "headless")]
    autopilot: bool,
    /// Drive from a file with the columns time, throttle, brake, steer and respawn
    #[arg(long, value_name = "IN.csv", group = "driver", requires = "headless")]
    controls: Option<PathBuf>,
    /// Print JSON
    #[arg(long, requires = "headless")]
    json: bool,
    /// Write where each car was shown, 20 times a second
    #[arg(long, value_name = "OUT.csv", requires = "headless")]
    telemetry: Option<PathBuf>,
}

fn name(text: &str) -> Result<Name, String> {
    Name::try_from(text.to_owned()).map_err(|_| format!("expected at most {MAX_NAME} characters"))
}

fn seat(arguments: &JoinArgs, store: &Store) -> Result<Seat> {
    let stored =
        || Name::new(store.peek::<Settings>(Settings::FILE).unwrap_or_default().name_of(None));
    // A path is not for the server to see.
    let car = arguments.car.as_ref().map(|car| match std::path::Path::new(car).is_file() {
        true => Name::new(Location::from(car).stem()),
        false => Name::new(car),
    });
    let tune = |path: &PathBuf| match Location::from(path).tune()?.to_string() {
        text if text.len() > MAX_TUNE => {
            bail!("{}: it is past the limit of {MAX_TUNE} bytes", path.display())
        }
        text => Ok(text),
    };
    Ok(Seat {
        name: arguments.name.clone().unwrap_or_else(stored),
        car: car.unwrap_or_default(),
        garage: None,
        tune: arguments.tune.as_ref().map(tune).transpose()?,
    })
}

/// A refusal is one line on the terminal, and no window.
pub fn run(catalog: Catalog, arguments: JoinArgs) -> Result<Outcome> {
    let (store, address) = (Store::find(), arguments.address.clone());
    let script = arguments.controls.as_deref().map(read_script).transpose()?;
    let read = arguments.controls.iter().chain(&arguments.tune).map(PathBuf::as_path);
    overwriting::check(read, optional(&arguments.telemetry, Kind::Table))?;
    let seat = seat(&arguments, &store)?;
    let options = ClientOptions {
        address: address.clone(),
        password: password()?,
        seats: vec![seat.clone()],
        cache: store.received(),
    };
    let (start, mut client, mut early) =
        (Instant::now(), Client::connect(options, catalog.clone())?, Vec::new());
    let mut world = bevy::ecs::world::World::new();
    while client.lobby.is_none() {
        std::thread::sleep(Duration::from_millis(5));
        early.extend(client.poll(&mut world));
        if let Some(ClientEvent::Disconnected(reason)) = early.last() {
            return Err(*reason).context(address);
        }
    }
    if arguments.headless {
        let JoinArgs { json, telemetry, .. } = arguments;
        let joining = start.elapsed();
        return Headless { client, catalog, address, script, json, telemetry, joining }.race(early);
    }
    let network = Network::new(client, address.clone(), early);
    let ending = network.ending.clone();
    play(Launch { size: arguments.size, ..Launch::new(catalog) }, |world| {
        menu::enter_lobby(world, network, seat)
    })?;
    match ending.get() {
        Some(reason) => Err(*reason).context(address),
        None => Ok(Outcome { text: String::new(), passed: true }),
    }
}

pub fn servers(json: bool) -> Result<String> {
    let (mut search, start, mut games) = (Search::start()?, Instant::now(), Vec::new());
    while start.elapsed() < SEARCH {
        std::thread::sleep(Duration::from_millis(50));
        games = search.games();
    }
    if json {
        return Ok(as_json(&games)?);
    }
    let row = |game: &podium_net::discovery::FoundGame| {
        [
            game.name.to_string(),
            game.address.to_string(),
            if game.has_password { "yes" } else { "no" }.into(),
        ]
    };
    Ok(as_table(["Game", "Address", "Password"], games.iter().map(row)))
}
