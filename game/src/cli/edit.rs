//! `podium edit`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use image::imageops::FilterType;
use podium_builder::{FoundLaps, pages, wear};
use podium_catalog::Location;
use podium_formats::bank::BankFile;
use podium_formats::car::{Car, CarFile};
use podium_formats::ghost::GhostFile;
use podium_formats::list::{ListFile, ListedCar, ListedTrack};
use podium_formats::texture::TextureBlock;
use podium_formats::track::TrackFile;
use podium_formats::{Edition, FileKind, PlainKind};
use podium_model::picture::Picture;
use podium_model::track::Track;
use podium_sim::Edits;
use podium_storage::files;

use super::overwriting::{self, Kind};
use super::sky::SkyArg;
use crate::common::images;
use crate::common::text::warn;

pub struct Changes {
    pub edits: Edits,
    pub name: Option<String>,
    pub pages: Vec<(usize, PathBuf)>,
    pub find_paths: bool,
    pub sky: Option<SkyArg>,
}

pub fn run(
    file: &Location,
    out: &Path,
    Changes { edits, name, pages, find_paths, sky }: &Changes,
) -> Result<String> {
    let is_tuned = edits.tune.is_some() || !edits.sets.is_empty();
    check_output(file, out, edits, pages)?;
    if let Some(kind) = PlainKind::of(file.path()) {
        ensure!(
            !is_tuned && name.is_none() && pages.is_empty() && !find_paths && sky.is_none(),
            "{file}: there is nothing to change in a sound bank or a ghost"
        );
        return rewrite_plain(file, kind, out);
    }
    let (kind, bytes) = file.read_with(|bytes| Ok((file.kind()?, bytes)))?;
    let edition = Edition::of(file.path());
    if FileKind::of(out).is_ok_and(|other| other != kind || Edition::of(out) != edition)
        || PlainKind::of(out).is_some()
    {
        bail!(
            "{}: its extension would make the game read it as another kind of file than {file}",
            out.display()
        );
    }
    ensure!(
        !podium_builder::is_model(out),
        "{}: `edit` writes POD's files, and `export` writes models",
        out.display()
    );
    ensure!(
        !find_paths && sky.is_none() || matches!(kind, FileKind::Track(_)),
        "{file}: {} changes tracks only",
        if *find_paths { "--find-paths" } else { "--sky" }
    );

    let named = || file.to_string();
    let written = match kind {
        FileKind::Car(_) if is_tuned || file.companion_path().is_some_and(|path| path.exists()) => {
            let mut car = file.car()?;
            change_looks(&mut car.file.car, name, pages).with_context(named)?;
            let setup = edits.apply(&car, &car.setup)?;
            files::write_car(out, &car.save(&setup).with_context(named)?)?;
            for warning in setup.warnings(&car.setup).into_iter().chain(setup.past_the_file()) {
                warn(warning);
            }
            return Ok(String::new());
        }
        _ if is_tuned => bail!("{file}: --tune and --set change cars only"),
        FileKind::Car(depth) => {
            let mut car = CarFile::read_as(&bytes, depth, edition).with_context(named)?;
            change_looks(&mut car.car, name, pages).with_context(named)?;
            files::write_car(out, &car.write().with_context(named)?)?;
            return Ok(String::new());
        }
        FileKind::Track(depth) => {
            let mut track = TrackFile::read_as(&bytes, depth, edition).with_context(named)?;
            if let Some(sky) = sky {
                sky.read()?.apply(&mut track);
            }
            replace_pages(pages::blocks_mut(&mut track.world), pages).with_context(named)?;
            name.iter().for_each(|name| track.world.project = name.as_str().into());
            if *find_paths {
                add_paths(&mut track, file).with_context(named)?;
            }
            track.write()
        }
        _ if !pages.is_empty() || name.is_some() => {
            bail!("{file}: a list has no texture pages, and no name")
        }
        FileKind::TrackList => ListFile::<ListedTrack>::read(&bytes).and_then(|list| list.write()),
        FileKind::CarList => ListFile::<ListedCar>::read(&bytes).and_then(|list| list.write()),
    };
    files::write(out, &written.with_context(named)?).map(|()| String::new())
}

/// A file may be edited in place. Any other that is replaced loses its companion tune too.
fn check_output(
    file: &Location,
    out: &Path,
    edits: &Edits,
    pages: &[(usize, PathBuf)],
) -> Result<()> {
    let source = file.on_disk().filter(|own| !overwriting::is_same(own, out));
    let images = pages.iter().map(|(_, image)| image.as_path());
    let inputs = images.chain(edits.tune.as_ref().and_then(Location::on_disk)).chain(source);
    let (kind, companion) =
        (Kind::of(file.path()).filter(|_| !file.is_model()), Location::from(&out).companion_path());
    overwriting::check(
        inputs,
        [(out, kind.unwrap_or(Kind::Pod))]
            .into_iter()
            .chain(overwriting::optional(&companion, Kind::Toml)),
    )
}

fn rewrite_plain(file: &Location, kind: PlainKind, out: &Path) -> Result<String> {
    ensure!(
        FileKind::of(out).is_err() && PlainKind::of(out).is_none_or(|other| other == kind),
        "{}: its extension would make the game read it as another kind of file than {file}",
        out.display()
    );
    let written = file.read_with(|bytes| match kind {
        PlainKind::Ghost => Ok(GhostFile::read(&bytes)?.write()?),
        _ => Ok(BankFile::read(&bytes)?.write()?),
    })?;
    files::write(out, &written).map(|()| String::new())
}

/// Fails only if no lap at all is found where one is lacking.
fn add_paths(track: &mut TrackFile, file: &Location) -> Result<()> {
    let found = FoundLaps::of(&Track::new(track.clone())?);
    for (reverse, failure) in found.failures() {
        let message =
            format!("there is no {} lap: {failure}", if reverse { "reverse" } else { "forward" });
        ensure!(found.any(), message);
        warn(format_args!("{file}: {message}"));
    }
    if !found.any() {
        warn(format_args!("{file}: it has its own racing lines, which stay as they are"));
    }
    found.write_into(track);
    Ok(())
}

/// The damaged looks follow a page that has changed, unless they are given too.
fn change_looks(car: &mut Car, name: &Option<String>, images: &[(usize, PathBuf)]) -> Result<()> {
    name.iter().for_each(|name| car.name = name.as_str().into());
    let before = car.textures.pages.clone();
    replace_pages(vec![&mut car.textures], images)?;
    for (intact, worn, state) in wear::worn_pages(car) {
        let TextureBlock { pages, palette, .. } = &mut car.textures;
        if pages[intact] != before[intact] && images.iter().all(|(number, _)| *number != worn) {
            pages[worn] =
                wear::worn_page(&Picture::of_page(&pages[intact], palette), state).encode(palette);
        }
    }
    Ok(())
}

/// Pages are numbered through all the blocks. An image is scaled to its page.
fn replace_pages(mut blocks: Vec<&mut TextureBlock>, images: &[(usize, PathBuf)]) -> Result<()> {
    let count: usize = blocks.iter().map(|block| block.pages.len()).sum();
    for (number, path) in images {
        let mut all = blocks.iter_mut().flat_map(|TextureBlock { pages, palette, .. }| {
            pages.iter_mut().zip(std::iter::repeat(&*palette))
        });
        let (page, palette) = all.nth(*number).with_context(|| {
            format!("there is no page {number}: it has {count} pages, counted from 0")
        })?;
        let image = images::read(path)?;
        let (side, own) = (page.side as u32, Picture::of_page(page, palette));
        let picture =
            pages::picture_of(&image.resize_exact(side, side, FilterType::Triangle).into_rgba8());
        // A palette may hold a colour twice, and a page that is put back must not change.
        if picture != own {
            *page = picture.encode(palette);
        }
    }
    Ok(())
}
