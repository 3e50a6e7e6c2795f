//! The command line, with one file for each command.

mod arguments;
mod check;
mod compare;
mod container;
mod demo;
mod dyno;
mod edit;
mod export;
mod fit;
mod headless;
mod import;
mod import_car;
mod info;
mod join;
mod lab_syntax;
mod optimize;
mod output;
mod overwriting;
mod play;
mod plot;
mod records;
mod serve;
mod simulate;
mod sky;
mod sweep;
mod syntax;
mod testing;

use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use podium_catalog::Location;
use podium_storage::replays;

use crate::app::platform;
use crate::common::mode::Mode;
use crate::common::text::as_json;
use syntax::{Cli, Command};

use output::Outcome;
use play::Live;

/// Runs a command line, whose first word is the program's name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    platform::join_terminal();
    let cli = Cli::try_parse_from(arguments).unwrap_or_else(|error| {
        if error.use_stderr() {
            platform::show_if_unseen(&error.to_string());
        }
        error.exit()
    });
    let printed = dispatch(cli).and_then(|outcome| {
        match std::io::stdout().write_all(outcome.text.as_bytes()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(outcome.passed),
        }
    });
    match printed {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            platform::tell_fatal(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn dispatch(Cli { data, command }: Cli) -> Result<Outcome> {
    let catalog = || arguments::find_data(data.as_deref());
    let named = |file: &Path| arguments::find_file(file, data.as_deref());

    let text = match command {
        // The menu says so too, and is where another folder is picked.
        None => {
            play::menu(catalog().or_else(
                |error| match error.is::<arguments::UnreadableFolder>() {
                    true => arguments::find_data(Some("demo".as_ref())),
                    false => Err(error),
                },
            )?)?
        }
        Some(Command::Drive { race, window, live, lab, players, ghosts }) => {
            let players = players.into();
            play::race(
                catalog()?,
                Live {
                    mode: Mode::Race,
                    race,
                    window,
                    outputs: live,
                    opens_lab: lab,
                    shows_overlays: false,
                    players,
                    ghosts,
                },
            )?
        }
        Some(Command::Watch { race, window, live, overlays, lab }) => {
            let ghosts = Vec::new();
            play::race(
                catalog()?,
                Live {
                    mode: Mode::Watch,
                    race,
                    window,
                    outputs: live,
                    opens_lab: lab,
                    shows_overlays: overlays,
                    players: 1,
                    ghosts,
                },
            )?
        }
        Some(Command::Replay { file, json: true, .. }) => as_json(&replays::read(&file)?.report)?,
        Some(Command::Replay { file, window, overlays, .. }) => {
            play::replay(catalog()?, &file, window, overlays)?
        }
        Some(Command::Records { json }) => records::run(&catalog()?, json)?,
        Some(Command::Simulate(arguments)) => simulate::run(&catalog()?, arguments)?,
        Some(Command::Serve(arguments)) => serve::run(&catalog()?, arguments)?,
        Some(Command::Join(arguments)) => return join::run(catalog()?, arguments),
        Some(Command::Servers { json }) => join::servers(json)?,
        Some(Command::Dyno { car, edits, json }) => {
            dyno::run(&catalog()?.car(&car)?, &edits.read()?, json)?
        }
        Some(Command::Info { file, json }) => info::run(&named(&file)?, json)?,
        Some(Command::Check { paths, report, json }) => {
            return check::run(&paths, data.as_deref(), report.as_deref(), json);
        }
        Some(Command::Fit(arguments)) => {
            let file = named(&arguments.ghost)?;
            fit::run(&file, catalog()?, arguments)?
        }
        Some(Command::Edit { file, out, edits, name, find_paths, sky, pages }) => edit::run(
            &named(&file)?,
            &out,
            &edit::Changes { edits: edits.read()?, name, pages, find_paths, sky },
        )?,
        Some(Command::Export { file, dir, force }) => export::run(&named(&file)?, &dir, force)?,
        Some(Command::Import(arguments))
            if arguments.out.extension().is_some_and(|own| own.eq_ignore_ascii_case("BV4")) =>
        {
            import_car::run(&catalog()?, arguments)?
        }
        Some(Command::Import(arguments)) => import::run(arguments)?,
        Some(Command::Editor { track, size }) => play::editor(catalog()?, track, size)?,
        Some(Command::Sweep(arguments)) => sweep::run(&catalog()?, arguments)?,
        Some(Command::Compare(arguments)) => compare::run(&catalog()?, arguments)?,
        Some(Command::Optimize(arguments)) => optimize::run(&catalog()?, arguments)?,
        Some(Command::Unpack { file, out }) => container::unpack(&Location::from(&file), &out)?,
        Some(Command::Pack { stream, out, key, block }) => {
            container::pack(&Location::from(&stream), &out, key, block)?
        }
        Some(Command::Demo { dir, random, rough }) => demo::run(&dir, random, rough)?,
        Some(Command::Keys) => dyno::keys(),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "podium", &mut script);
            String::from_utf8(script)?
        }
    };
    Ok(Outcome { text, passed: true })
}
