//! `podium export`.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use podium_assets::Location;
use podium_formats::{FileKind, PlainKind};
use podium_model::ghost::Ghost;
use podium_model::sound::Clip;
use podium_sound::Recorder;

use crate::files;
use crate::text::plain;

pub fn run(file: &Location, folder: &Path) -> Result<String> {
    match PlainKind::of(file.path()) {
        Some(PlainKind::Ghost) => return write_all(file, folder, paths(file)?),
        Some(_) => return write_all(file, folder, sounds(file)?),
        None => {}
    }
    let exported = match file.kind() {
        Ok(FileKind::Car(_)) => podium_builder::export_car(&file.car()?),
        _ => podium_builder::export_track(&file.track()?),
    };
    let exported = exported.with_context(|| file.to_string())?;
    let pages = (0..).zip(exported.pages).map(|(number, png)| (format!("page{number}.png"), png));
    write_all(file, folder, pages.chain([("glb".into(), exported.model)]).collect())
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

/// Each under the file's name and an ending of its own. Returns their paths, a line each.
fn write_all(file: &Location, folder: &Path, parts: Vec<(String, Vec<u8>)>) -> Result<String> {
    let stem = sanitize_filename::sanitize(file.stem());
    let paths: Vec<_> =
        parts.iter().map(|(ending, _)| folder.join(format!("{stem}.{ending}"))).collect();
    files::keep_apart(file.on_disk(), paths.iter().map(|path| path.as_path()))?;
    let mut written = String::new();
    for (path, (_, bytes)) in paths.iter().zip(parts) {
        files::write(path, &bytes)?;
        written += &(plain(path.display()) + "\n");
    }
    Ok(written)
}
