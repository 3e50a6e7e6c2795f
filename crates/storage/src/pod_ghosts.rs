//! POD's own ghosts: finding them, and making them ghosts that can be raced.

use podium_catalog::{Catalog, plain_files};
use podium_formats::PlainKind;
use podium_model::ghost::{Ghost as PodGhost, Moment};
use podium_model::track::{Route, Track};
use podium_sim::Ghost;
use podium_sim::GhostFrame;

use crate::{SavedGhost, Store};

/// Those of the install, of the mods and among the saved ghosts, and why any does not read.
pub fn all(catalog: &Catalog, store: &Store) -> (Vec<PodGhost>, Vec<String>) {
    let own = [store.mods(), store.path(SavedGhost::FOLDER)]
        .into_iter()
        .flat_map(|folder| plain_files(&folder));
    let (mut ghosts, mut warnings) = (Vec::new(), Vec::new());
    for (_, file) in
        catalog.plain_files().into_iter().chain(own).filter(|(kind, _)| *kind == PlainKind::Ghost)
    {
        match file.ghosts() {
            Ok(found) => ghosts.extend(found),
            Err(error) => warnings.push(error.to_string()),
        }
    }
    (ghosts, warnings)
}

/// `None` if it was not driven on this track.
pub fn to_race(ghost: &PodGhost, track: &Track, track_name: &str) -> Option<SavedGhost> {
    let reverse = ghost.direction_on(track)?;
    let route = track.course(reverse).ok().and_then(|course| course.route.as_ref());
    let mut laps = laps(ghost, route).into_iter();
    Some(SavedGhost {
        built_in: None,
        driver: if ghost.driver.is_empty() { "Ghost".into() } else { ghost.driver.clone() },
        track: track_name.into(),
        car: ghost.car.clone(),
        fingerprint: Some(track.fingerprint()),
        reverse,
        lap: laps.next()?,
        later_laps: laps.collect(),
        date: ghost.date.map(|(year, month, day)| format!("{year}-{month:02}-{day:02}")),
    })
}

/// Each from its own start. Without lap times, the whole race is one.
fn laps(ghost: &PodGhost, route: Option<&Route>) -> Vec<Ghost> {
    let mut distance: Option<f32> = None;
    let mut frame = |&Moment { time, pose }: &Moment| {
        if let Some(route) = route {
            let fix = distance.map_or_else(
                || route.locate(pose.position),
                |near| route.locate_near(pose.position, near.rem_euclid(route.length)),
            );
            let before = distance.unwrap_or(0.0);
            let gain = fix.map(|fix| route.advance(before.rem_euclid(route.length), fix.along));
            distance = gain
                .map(|gain| before + if distance.is_some() { gain.max(0.0) } else { gain })
                .or(distance);
        }
        GhostFrame {
            time,
            distance: distance.unwrap_or(0.0),
            position: pose.position.into(),
            rotation: pose.rotation.into(),
        }
    };
    let frames: Vec<_> = ghost.moments.iter().map(&mut frame).collect();
    let times = if ghost.lap_times.is_empty() { &[ghost.seconds()][..] } else { &ghost.lap_times };
    let (mut start, mut laps) = (0.0, Vec::new());
    for &seconds in times {
        let behind = route.map_or(0.0, |route| route.length) * laps.len() as f32;
        let [from, to] =
            [start, start + seconds].map(|time| frames.partition_point(|frame| frame.time < time));
        let own = frames[from.saturating_sub(1)..(to + 1).min(frames.len())].iter();
        let mut lap: Vec<_> = own
            .map(|frame| GhostFrame {
                time: frame.time - start,
                distance: frame.distance - behind,
                ..*frame
            })
            .collect();
        if let Some(last) = lap.last_mut() {
            last.time = last.time.min(seconds);
        }
        laps.extend((lap.len() > 1).then_some(Ghost { frames: lap }));
        start += seconds;
    }
    laps
}
