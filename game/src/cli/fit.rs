//! `podium fit`.

use anyhow::{Context, Result, ensure};
use podium_catalog::{Catalog, Location};
use podium_formats::FileKind;
use podium_inspect::{Matcher, install_around};
use podium_model::car::Tune;
use podium_storage::files;

use super::output::as_table;
use super::overwriting::{self, Kind};
use crate::cli::syntax::FitArgs;
use crate::common::text::figure;
use crate::common::text::plain;

pub fn run(file: &Location, mut catalog: Catalog, arguments: FitArgs) -> Result<String> {
    let out = arguments.out.as_path();
    overwriting::check(file.on_disk(), [(out, Kind::Toml)])?;
    ensure!(
        FileKind::of(out).is_err(),
        "{}: a tune is not one of the game's files; end its name in .toml",
        out.display()
    );
    let ghosts = file.ghosts()?;
    let ghost = ghosts
        .get(usize::from(arguments.recording) - 1)
        .with_context(|| format!("{file}: it has only {} recordings", ghosts.len()))?;
    if let Some(around) = install_around(file.path()) {
        catalog.tracks.splice(..0, around.tracks);
        catalog.cars.splice(..0, around.cars);
    }
    let car = arguments.car.map(|car| catalog.car(&car)).transpose()?;
    if let Some(track) = arguments.track {
        catalog.tracks = vec![catalog.track(&track)?];
    }
    let matched = Matcher::new(catalog).find(ghost, car).with_context(|| file.to_string())?;
    ensure!(
        !matched.is_stand_in,
        "{file}: its car, {}, is not among those in use; name one with --car",
        ghost.car
    );
    overwriting::check(matched.car.location.on_disk(), [(out, Kind::Toml)])?;
    let (comparison, car) = (&matched.comparison, matched.car.location.car()?);
    let (before, (setup, after)) = (comparison.drive(&comparison.setup), comparison.fit());
    ensure!(
        before.top_speed_kmh.is_some(),
        "{}: the computer cannot drive it, so there is nothing to fit",
        matched.track.name
    );
    files::write(out, Tune::of_edit(&car.name(), &car.setup, &setup).to_string().as_bytes())?;
    let rows = comparison.ghost.beside(&before).into_iter().zip(comparison.ghost.beside(&after));
    let rows = rows.map(|((heading, [ghost, before]), (_, [_, after]))| {
        [heading, figure(ghost), figure(before), figure(after)]
    });
    let heading = plain(format_args!("{} on {}", matched.car.name, matched.track.name));
    Ok(as_table([&heading, "Ghost", "Podium", "With the tune"], rows))
}
