//! Reading a track against ubipod, opening a race, and both against ten times the faces.

use std::process::Command;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use podium_formats::track::TrackFile;
use podium_formats::{FileKind, Fx};
use podium_model::track::Track;
use podium_sim::{RaceSetup, Sim};

use crate::stepping::step_time;
use crate::{Subject, print_figure, print_ratio, time};

/// Between the copies of a track's faces, in track units.
const STOREY: i32 = 1500;

pub fn compare(subject: &Subject) -> Result<()> {
    let FileKind::Track(depth) = FileKind::of(&subject.file)? else { bail!("this is not a track") };
    let read = || Ok(TrackFile::read(&std::fs::read(&subject.file)?, depth)?);
    let ours = time(101, read)?;
    match ubipod_time(subject)? {
        Some(theirs) => print_ratio("reading the track : ubipod", ours, theirs),
        None => print_figure("reading the track", ours * 1e3, "ms (PODIUM_SUMMARIZE is not set)"),
    }
    let plan = subject.plan()?;
    let open = time(21, || {
        let mut sim = Sim::new(&plan.read(&subject.catalog)?.race);
        sim.step();
        Ok(sim)
    })?;
    print_figure("from opening the files to the first step", open * 1e3, "ms");

    let race = plan.read(&subject.catalog)?.race;
    let load_and_step = |file: TrackFile| {
        let bytes = file.write()?;
        let load = || {
            let track = Arc::new(Track::new(TrackFile::read(&bytes, depth)?)?);
            anyhow::Ok(RaceSetup { track, ..race.clone() })
        };
        anyhow::Ok((time(11, || Ok(Sim::new(&load()?)))?, step_time(&load()?)?))
    };
    let (usual, large) = (load_and_step(read()?)?, load_and_step(stacked(read()?, 10))?);
    print_ratio("loading, ten times the faces : the usual", large.0, usual.0);
    print_ratio("a step, ten times the faces : the usual", large.1, usual.1);
    Ok(())
}

/// Without the start of Python and its imports, which a run with no file measures.
fn ubipod_time(subject: &Subject) -> Result<Option<f64>> {
    let Some(program) = std::env::var_os("PODIUM_SUMMARIZE") else { return Ok(None) };
    let starting = time(7, || Ok(Command::new(&program).output()?))?;
    let reading = time(7, || {
        let output = Command::new(&program).arg(&subject.file).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    })?;
    Ok(Some(reading - starting))
}

/// Each sector with copies of its faces high above it.
fn stacked(mut file: TrackFile, storeys: i32) -> TrackFile {
    for sector in &mut file.world.sectors.0 {
        let (ground_floor, brightness) = (sector.object.clone(), sector.brightness.clone());
        for storey in 1..storeys {
            let (object, rise) = (&mut sector.object, (storey * STOREY) << 16);
            let first = object.positions.len() as i32;
            let raised = ground_floor.positions.iter().map(|&[x, y, z]| [x, y, Fx(z.0 + rise)]);
            object.positions.0.extend(raised);
            object.normals.extend(&ground_floor.normals);
            sector.brightness.extend(&brightness);
            object.faces.extend(ground_floor.faces.iter().cloned().map(|mut face| {
                face.corners.indices = face.corners.indices.map(|index| index.wrapping_add(first));
                face
            }));
        }
    }
    file
}
