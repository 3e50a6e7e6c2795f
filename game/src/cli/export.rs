//! `podium export`.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use podium_catalog::Location;
use podium_formats::{FileKind, PlainKind};
use podium_model::ghost::Ghost;
use podium_model::sound::Clip;
use podium_sound::Recorder;
use podium_storage::{Store, files};

use super::overwriting::{self, Kind};
use crate::common::text::plain;

/// Returns the paths that it has written, a line each.
pub fn run(file: &Location, folder: &Path, force: bool) -> Result<String> {
    let stem = sanitize_filename::sanitize(file.stem());
    let named =
        |(ending, bytes): (String, Vec<u8>)| (folder.join(format!("{stem}.{ending}")), bytes);
    let parts: Vec<_> = parts(file)?.into_iter().map(named).collect();
    let outputs =
        parts.iter().map(|(path, _)| (path.as_path(), Kind::of(path).unwrap_or(Kind::Bytes)));
    overwriting::check(file.on_disk(), outputs)?;
    for (path, bytes) in parts.iter().filter(|_| !force) {
        ensure!(
            !files::holds_other_than(path, bytes),
            "{}: a different file of this name is there, so nothing was written; --force replaces it",
            path.display()
        );
    }
    parts
        .iter()
        .map(|(path, bytes)| files::write(path, bytes).map(|()| plain(path.display()) + "\n"))
        .collect()
}

/// Each with the ending of its name.
fn parts(file: &Location) -> Result<Vec<(String, Vec<u8>)>> {
    match PlainKind::of(file.path()) {
        Some(PlainKind::Ghost) => return paths(file),
        Some(_) => return sounds(file),
        None => {}
    }
    let exported = match file.kind() {
        Ok(FileKind::Car(_)) => podium_builder::export_car(&file.car()?),
        _ => podium_builder::export_track(&file.track_with(&Store::find().lap_cache())?),
    };
    let exported = exported.with_context(|| file.to_string())?;
    let pages = (0..).zip(exported.pages).map(|(number, png)| (format!("page{number}.png"), png));
    Ok(pages.chain([("glb".into(), exported.model)]).collect())
}

/// Each of a bank's samples as WAV, by the id of its resource.
fn sounds(file: &Location) -> Result<Vec<(String, Vec<u8>)>> {
    let wave = |(id, clip): (u16, &Clip)| {
        let format =
            hound::WavSpec { channels: 1, sample_rate: clip.rate as u32, ..Recorder::FORMAT };
        let mut bytes = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut bytes, format)?;
        clip.samples.iter().try_for_each(|&sample| writer.write_sample(sample))?;
        writer.finalize()?;
        Ok((format!("sound{id}.wav"), bytes.into_inner()))
    };
    let sounds = file.bank()?.clips().map(wave).collect::<Result<Vec<_>>>()?;
    ensure!(!sounds.is_empty(), "{file}: it has no samples");
    Ok(sounds)
}

/// Where each of a ghost's cars was and when, as CSV in the axes of an exported track.
fn paths(file: &Location) -> Result<Vec<(String, Vec<u8>)>> {
    let table = |(number, ghost): (usize, &Ghost)| {
        let mut table = csv::Writer::from_writer(Vec::new());
        table.write_record(["time", "x", "y", "z"])?;
        ghost.moments.iter().try_for_each(|moment| {
            table.serialize((moment.time, moment.pose.position.to_array()))
        })?;
        Ok((format!("recording{number}.csv"), table.into_inner()?))
    };
    (1..).zip(&file.ghosts()?).map(table).collect()
}
