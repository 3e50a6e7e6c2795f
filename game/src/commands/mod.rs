//! What each command does.

mod check;
mod container;
mod demo;
mod dyno;
mod edit;
mod export;
mod info;
mod simulate;

use std::path::Path;

use anyhow::{Context, Result};
use clap::CommandFactory;
use comfy_table::{Table, presets};
use podium_assets::{Catalog, Location};
use podium_race::Rules;

use crate::cli::{Cli, Command, EditArgs, RaceArgs, WindowArgs};
use crate::plan::{Edits, RacePlan};
use crate::store::{Settings, Store};
use crate::{Launch, Mode};

/// What a command has to say on standard output, and whether it ends well.
pub struct Outcome {
    pub text: String,
    pub passed: bool,
}

pub fn run(Cli { data, command }: Cli) -> Result<Outcome> {
    let catalog = || find_data(data.as_deref());
    let text = match command {
        None => play(Launch::new(catalog()?))?,
        Some(Command::Drive { race, window, lab }) => {
            play(Launch { opens_lab: lab, ..launch(catalog()?, Mode::Race, race, window)? })?
        }
        Some(Command::Watch { race, window, overlays, lab }) => play(Launch {
            opens_lab: lab,
            shows_overlays: overlays,
            ..launch(catalog()?, Mode::Watch, race, window)?
        })?,
        Some(Command::Simulate(arguments)) => simulate::run(&catalog()?, arguments)?,
        Some(Command::Dyno { car, edits, json }) => {
            dyno::run(&catalog()?.car(&car)?, &edits.read()?, json)?
        }
        Some(Command::Info { file, json }) => info::run(&Location::from(&file), json)?,
        Some(Command::Check { paths, json }) if paths.is_empty() => {
            return check::run(catalog()?.files, json);
        }
        Some(Command::Check { paths, json }) => return check::run(check::files_in(&paths)?, json),
        Some(Command::Edit { file, out, edits, pages }) => {
            edit::run(&Location::from(&file), &out, &edits.read()?, &pages)?
        }
        Some(Command::Export { file, dir }) => export::run(&Location::from(&file), &dir)?,
        Some(Command::Unpack { file, out }) => container::unpack(&Location::from(&file), &out)?,
        Some(Command::Pack { stream, out, key, block }) => {
            container::pack(&Location::from(&stream), &out, key, block)?
        }
        Some(Command::Demo { dir, random }) => demo::run(&dir, random)?,
        Some(Command::Keys) => dyno::keys(),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "podium", &mut script);
            String::from_utf8(script)?
        }
    };
    Ok(Outcome { text, passed: true })
}

fn play(launch: Launch) -> Result<String> {
    crate::play(launch).map(|()| String::new())
}

fn launch(catalog: Catalog, mode: Mode, race: RaceArgs, window: WindowArgs) -> Result<Launch> {
    let plan = race.plan(&catalog)?;
    // A bad file is one line on the terminal, and no window.
    plan.read(&catalog)?;
    let screenshot = window.screenshot.map(|path| (path, window.at));
    Ok(Launch {
        race: Some((mode, plan)),
        size: window.size,
        screenshot,
        view: window.camera,
        ..Launch::new(catalog)
    })
}

/// The folder that was named, the remembered one, an installed game or the built-in content.
fn find_data(named: Option<&Path>) -> Result<Catalog> {
    let open = |folder: &Path| {
        if folder == Path::new("demo") { Ok(Catalog::built_in()) } else { Catalog::open(folder) }
    };
    let remembered = || {
        open(&Store::find().peek::<Settings>(Settings::FILE)?.data?)
            .inspect_err(|error| crate::warn(format_args!("the remembered folder {error}")))
            .ok()
    };
    let catalog = match named {
        Some(folder) => open(folder)?,
        None => remembered().or_else(Catalog::installed).unwrap_or_else(Catalog::built_in),
    };
    catalog.warnings.iter().for_each(crate::warn);
    Ok(catalog)
}

impl EditArgs {
    fn read(&self) -> Result<Edits> {
        Ok(Edits {
            tune: self.tune.as_ref().map(Location::from),
            sets: self
                .sets
                .iter()
                .map(|set| set.parse())
                .collect::<Result<_, _>>()
                .context("--set")?,
        })
    }
}

impl RaceArgs {
    fn plan(&self, catalog: &Catalog) -> Result<RacePlan> {
        let usual = RacePlan::new(catalog);
        Ok(RacePlan {
            track: self.track.as_deref().map_or(Ok(usual.track), |track| catalog.track(track))?,
            car: self.car.as_deref().map_or(Ok(usual.car), |car| catalog.car(car))?,
            edits: self.edits.read()?,
            slot: usize::from(self.grid - 1),
            opponents: self.opponents.into(),
            rules: Rules {
                laps: self.laps,
                reverse: self.reverse,
                difficulty: self.difficulty,
                damage: self.damage,
                seed: self.seed,
            },
            ..usual
        })
    }
}

fn as_json(value: &impl serde::Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(value)? + "\n")
}

fn as_table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows = rows.into_iter().map(|row| row.map(|cell| cell.replace(char::is_control, " ")));
    Table::new().load_preset(presets::NOTHING).set_header(header).add_rows(rows).trim_fmt() + "\n"
}
