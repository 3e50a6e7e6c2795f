//! POD's ghosts: whose race each was, where, and how the car moved.

use glam::{Mat3, Quat, Vec3};
use podium_formats::Fx;
use podium_formats::ghost::{self as stored, Channel};

use crate::track::{Pose, Track};
use crate::{axes, guesses};

/// Bits of a stored track word.
const BY_ID: u32 = 1 << 31;
const REVERSE: u32 = 1 << 30;
/// A ghost is on a track if this share of its frames is this near to the road.
const ON_ROAD: (f32, f32) = (0.7, 2.0);

/// How a ghost names its track.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum TrackName {
    /// By its place in the list of tracks.
    Index(usize),
    /// By its id and version in that list, and whether it was raced in reverse.
    Id(u8, u8, bool),
}

/// Where a car was.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Moment {
    /// In real seconds from the green light.
    pub time: f32,
    /// Of its origin.
    pub pose: Pose,
}

/// One car's race.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Ghost {
    /// The name that was entered.
    pub driver: String,
    /// The name of its file.
    pub car: String,
    /// Where it was driven.
    pub track: TrackName,
    /// Year, month and day.
    pub date: Option<(u16, u8, u8)>,
    /// As a car's file orders it.
    pub garage: Option<[u8; 5]>,
    /// Of up to three laps, in real seconds.
    pub lap_times: Vec<f32>,
    /// Each later than the last.
    pub moments: Vec<Moment>,
}

fn real_seconds(stored: Fx) -> f32 {
    stored.to_f32() / guesses::GAME_SECOND
}

impl Ghost {
    /// One with no date, garage or lap times.
    pub fn new(driver: &str, car: &str, track: TrackName, moments: Vec<Moment>) -> Self {
        Self {
            driver: driver.into(),
            car: car.into(),
            track,
            date: None,
            garage: None,
            lap_times: Vec::new(),
            moments,
        }
    }

    /// The first player of a recording. `None` if it does not say where a car was, and when.
    pub fn of(recording: &stored::Recording) -> Option<Self> {
        let mut times: Vec<_> =
            recording.keys(Channel::TIME).map(|[time]| real_seconds(time)).collect();
        if times.is_empty() {
            let mut clock = 0.0;
            for [interval] in recording.keys(Channel::INTERVAL) {
                clock += interval.to_f64() / f64::from(guesses::GAME_SECOND);
                times.push(clock as f32);
            }
        }
        let mut moments: Vec<Moment> = Vec::new();
        for (time, words) in times.into_iter().zip(recording.keys::<9>(Channel::POSE)) {
            let [position, forward, left] =
                [0, 3, 6].map(|at| axes::vector(&[words[at], words[at + 1], words[at + 2]]));
            if moments.last().is_none_or(|last| time > last.time) {
                moments.push(Moment {
                    time,
                    pose: Pose::facing(
                        position,
                        forward,
                        forward.cross(left).normalize_or(Vec3::Y),
                    ),
                });
            }
        }
        let (info, player) =
            (&recording.info, recording.info.players.first().cloned().unwrap_or_default());
        let text =
            |text: &dyn ToString| text.to_string().replace(char::is_control, " ").trim().to_owned();
        let [id, version, ..] = info.track.to_le_bytes();
        (moments.len() > 1).then(|| Self {
            driver: text(&player.name),
            car: text(&player.car),
            track: if info.track & BY_ID == 0 {
                TrackName::Index(info.track as usize)
            } else {
                TrackName::Id(id, version, info.track & REVERSE != 0)
            },
            date: (player.year != 0).then_some((player.year, player.moment[4], player.moment[3])),
            garage: player.garage().filter(|garage| garage.iter().all(|&setting| setting <= 100)),
            lap_times: info
                .times
                .iter()
                .skip(3)
                .take(3)
                .copied()
                .map(real_seconds)
                .take_while(|&time| time > 0.0)
                .collect(),
            moments,
        })
    }

    /// As POD stores it, with its wheels at rest.
    pub fn stored(&self) -> stored::Recording {
        let game_seconds = |seconds: f32| Fx::nearest(seconds * guesses::GAME_SECOND);
        let mut player = stored::Player {
            car: self.car.as_str().into(),
            name: self.driver.as_str().into(),
            ..Default::default()
        };
        if let Some((year, month, day)) = self.date {
            player.year = year;
            player.moment = [0, 0, 0, day, month];
        }
        if let Some(garage) = self.garage {
            player.set_garage(garage);
        }
        let mut times = [Fx(0); 17];
        times[0] = game_seconds(self.seconds());
        for (stored, &time) in times[2..5].iter_mut().zip(&self.lap_times) {
            *stored = game_seconds(time);
        }
        let frame = |moment: &Moment| {
            let Mat3 { x_axis, z_axis, .. } =
                Mat3::from_quat(Quat::normalize(moment.pose.rotation));
            let mut frame = [Fx(0); 16];
            frame[0] = game_seconds(moment.time);
            frame[7..].copy_from_slice(
                [moment.pose.position, x_axis, -z_axis].map(axes::stored_vector).as_flattened(),
            );
            frame
        };
        let track = match self.track {
            TrackName::Index(index) => index as u32,
            TrackName::Id(id, version, reverse) => {
                BY_ID | u32::from_le_bytes([id, version, 0, 0]) | if reverse { REVERSE } else { 0 }
            }
        };
        stored::Recording::new(
            track,
            player,
            times,
            &self.moments.iter().map(frame).collect::<Vec<_>>(),
        )
    }

    /// Of the whole race.
    pub fn seconds(&self) -> f32 {
        match self.lap_times.len() {
            1 | 2 => self.lap_times.iter().sum(),
            _ => self.moments.last().map_or(0.0, |last| last.time),
        }
    }

    /// Whether it was driven in reverse, if it was driven on this track at all. It goes by the road,
    /// because how a ghost names its track is a guess, and a track may be in no list.
    pub fn direction_on(&self, track: &Track) -> Option<bool> {
        let samples: Vec<_> = self
            .moments
            .iter()
            .step_by(self.moments.len() / 100 + 1)
            .map(|moment| moment.pose)
            .collect();
        let is_on_road = |pose: &&Pose| {
            track.ground.floor_under(pose.position, pose.up(), ON_ROAD.1, ON_ROAD.1).is_some()
        };
        if (samples.iter().filter(is_on_road).count() as f32) < ON_ROAD.0 * samples.len() as f32 {
            return None;
        }
        let Some(route) = &track.forward().route else {
            return Some(matches!(self.track, TrackName::Id(.., true)));
        };
        let along = |pose: &Pose| {
            route.locate(pose.position).map_or(0.0, |fix| fix.direction.dot(pose.forward()))
        };
        Some(samples.iter().map(along).sum::<f32>() < 0.0)
    }
}
