//! `podium edit`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use image::imageops::FilterType;
use podium_assets::Location;
use podium_formats::FileKind;
use podium_formats::car::CarFile;
use podium_formats::list::{ListFile, ListedCar, ListedTrack};
use podium_formats::texture::TextureBlock;
use podium_formats::track::TrackFile;
use podium_model::picture::Picture;

use crate::files;
use crate::plan::Edits;

pub fn run(
    file: &Location,
    out: &Path,
    edits: &Edits,
    pages: &[(usize, PathBuf)],
) -> Result<String> {
    let (kind, bytes) = file.read_with(|bytes| Ok((file.kind()?, bytes)))?;
    if FileKind::of(out).is_ok_and(|other| other != kind) {
        bail!(
            "{}: its extension would make the game read it as another kind of file than {file}",
            out.display()
        );
    }
    let is_tuned = edits.tune.is_some() || !edits.sets.is_empty();
    let named = || file.to_string();
    let written = match kind {
        FileKind::Car(_) if is_tuned || file.companion_path().is_some_and(|path| path.exists()) => {
            let mut car = file.car()?;
            replace_pages(&mut car.file.car.textures, pages).with_context(named)?;
            let setup = edits.apply(&car, &car.setup)?;
            files::write_car(out, &car.save(&setup).with_context(named)?)?;
            for warning in setup.warnings(&car.setup).iter() {
                crate::text::warn(warning);
            }
            return Ok(String::new());
        }
        _ if is_tuned => bail!("{file}: --tune and --set change cars only"),
        FileKind::Car(depth) => {
            let mut car = CarFile::read(&bytes, depth).with_context(named)?;
            replace_pages(&mut car.car.textures, pages).with_context(named)?;
            files::write_car(
                out,
                &podium_model::car::SavedCar {
                    bytes: car.write().with_context(named)?,
                    companion: None,
                },
            )?;
            return Ok(String::new());
        }
        FileKind::Track(depth) => {
            let mut track = TrackFile::read(&bytes, depth).with_context(named)?;
            replace_pages(&mut track.world.textures.block, pages).with_context(named)?;
            track.write()
        }
        _ if !pages.is_empty() => bail!("{file}: a list has no texture pages"),
        FileKind::TrackList => ListFile::<ListedTrack>::read(&bytes).and_then(|list| list.write()),
        FileKind::CarList => ListFile::<ListedCar>::read(&bytes).and_then(|list| list.write()),
    };
    files::write(out, &written.with_context(named)?).map(|()| String::new())
}

/// An image is scaled to the page, and becomes black, which may mean clear, where it is transparent.
fn replace_pages(block: &mut TextureBlock, pages: &[(usize, PathBuf)]) -> Result<()> {
    for (number, path) in pages {
        ensure!(
            *number < block.pages.len(),
            "there is no page {number}: it has {} pages, counted from 0",
            block.pages.len()
        );
        let side = block.pages[*number].side;
        let decode = || image::ImageReader::open(path)?.with_guessed_format()?.decode();
        let image = decode()
            .with_context(|| path.display().to_string())?
            .resize_exact(side as u32, side as u32, FilterType::Triangle)
            .into_rgba8();
        let pixels = image
            .pixels()
            .map(
                |&image::Rgba([red, green, blue, alpha])| {
                    if alpha < 128 { [0; 3] } else { [red, green, blue] }
                },
            )
            .collect();
        block.pages[*number] = Picture { width: side, height: side, pixels }.encode(&block.palette);
    }
    Ok(())
}
