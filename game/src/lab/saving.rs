//! Saving the lab's edit.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use podium_assets::{Catalog, Location};
use podium_formats::FileKind;
use podium_model::car::Tune;

use super::bench::Bench;
use crate::files;
use crate::plan::{Edits, RacePlan};

/// What the lab can write.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SaveAs {
    /// The edits alone.
    Tune,
    /// A car file that holds them.
    Car,
    /// The car, and its twin in the other colour depth beside it.
    BothDepths,
}

/// Returns what to tell the user. The plan then follows the saved file, so that another program's
/// changes to it are reloaded and no edit is applied twice.
pub fn save(bench: &Bench, plan: &mut RacePlan, what: SaveAs, path: &Path) -> Result<String> {
    let (car, setup, name) = (&bench.car, bench.setup(), path.display());
    if what == SaveAs::Tune {
        ensure!(
            FileKind::of(path).is_err(),
            "{name}: a tune is not one of the game's files; end its name in .toml"
        );
        files::write(path, Tune::of_edit(&car.name(), &car.setup, setup).to_string().as_bytes())?;
        plan.edits = Edits { tune: Some(Location::from(&path)), sets: Vec::new() };
        return Ok(format!("Saved {name}"));
    }
    ensure!(
        FileKind::of(path) == Ok(FileKind::Car(car.file.depth)),
        "{name}: its name must end in .BV{}",
        car.file.depth.digit()
    );
    let mut saves = vec![(path.to_owned(), car.save(setup)?)];
    if what == SaveAs::BothDepths {
        let twin_file = Catalog::twin(&plan.car.location)
            .context("the car has no twin in the other colour depth")?;
        let twin = twin_file.car()?;
        let mut edited = twin.setup.clone();
        Tune::of_edit(&twin.name(), &car.setup, setup).apply(&mut edited, &twin.name())?;
        saves.push((
            path.with_extension(twin_file.path().extension().unwrap_or_default()),
            twin.save(&edited)?,
        ));
    }
    for (path, saved) in &saves {
        files::write_car(path, saved)?;
    }
    if plan
        .car
        .location
        .on_disk()
        .is_some_and(|own| own.canonicalize().ok() == path.canonicalize().ok())
    {
        plan.edits = Edits::default();
        plan.garage = None;
    }
    Ok(format!(
        "Saved {}",
        saves.iter().map(|(path, _)| path.display().to_string()).collect::<Vec<_>>().join(" and ")
    ))
}
