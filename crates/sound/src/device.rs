//! The sound device, which may be absent, die and come back.

use std::sync::Mutex;
use std::thread::JoinHandle;

use bevy::prelude::*;
use kira::DefaultBackend;

use crate::Mixer;
use crate::hearing::{Heard, Playback};

/// A device that takes no sound for this many seconds is dead.
const PATIENCE: f32 = 1.0;
/// Between tries at opening one.
const RETRY_SECONDS: f32 = 2.0;

/// A change in whether there is sound.
#[derive(Message, Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeviceNews {
    /// None could be opened at the start.
    Absent,
    /// It has stopped taking sound.
    Lost,
    /// It works again.
    Back,
}

enum Link {
    /// On a thread, because a sound server may take seconds to answer.
    Opening(JoinHandle<Option<Mixer<DefaultBackend>>>),
    Open {
        mixer: Box<Mixer<DefaultBackend>>,
        pulse: u64,
        silent_seconds: f32,
    },
    Closed {
        seconds: f32,
    },
}

#[derive(Resource)]
struct Device {
    link: Mutex<Link>,
    last_news: Option<DeviceNews>,
}

/// Plays on the default sound device what [`plugin`](crate::plugin) hears.
pub fn device_plugin(app: &mut App) {
    app.add_message::<DeviceNews>()
        .insert_resource(Device { link: Mutex::new(Link::opening()), last_news: None })
        .add_systems(Last, play);
}

impl Link {
    fn opening() -> Self {
        // A driver may never answer, which must not take one of a pool's threads for good.
        Self::Opening(std::thread::spawn(|| {
            hush_driver();
            Mixer::new().ok()
        }))
    }

    /// The link a frame later, and what there is to tell of it.
    fn later(self, frame: f32, last_news: Option<DeviceNews>) -> (Self, Option<DeviceNews>) {
        match self {
            Self::Opening(thread) if thread.is_finished() => match thread.join().ok().flatten() {
                Some(mixer) => {
                    (Self::Open { mixer: Box::new(mixer), pulse: 0, silent_seconds: 0.0 }, None)
                }
                None => (Self::Closed { seconds: 0.0 }, last_news.or(Some(DeviceNews::Absent))),
            },
            Self::Open { mixer, pulse, .. } if mixer.pulse() != pulse => (
                Self::Open { pulse: mixer.pulse(), mixer, silent_seconds: 0.0 },
                Some(DeviceNews::Back),
            ),
            // Dropping the mixer ends the stream, which would spin on a dead server.
            Self::Open { silent_seconds, .. } if silent_seconds > PATIENCE => {
                (Self::Closed { seconds: 0.0 }, Some(DeviceNews::Lost))
            }
            Self::Open { mixer, pulse, silent_seconds } => {
                (Self::Open { mixer, pulse, silent_seconds: silent_seconds + frame }, None)
            }
            Self::Closed { seconds } if seconds > RETRY_SECONDS => (Self::opening(), None),
            Self::Closed { seconds } => (Self::Closed { seconds: seconds + frame }, None),
            opening => (opening, None),
        }
    }
}

/// ALSA would complain on the terminal at every try. This holds for the calling thread only.
fn hush_driver() {
    #[cfg(target_os = "linux")]
    drop(alsa::Output::local_error_handler());
}

fn play(
    mut device: ResMut<Device>,
    heard: Res<Heard>,
    mut playback: ResMut<Playback>,
    time: Res<Time<Real>>,
    mut news: MessageWriter<DeviceNews>,
    mut applied: Local<Option<Playback>>,
) {
    let Device { link, last_news } = &mut *device;
    let Ok(link) = link.get_mut() else { return };
    let before = std::mem::replace(link, Link::Closed { seconds: 0.0 });
    let (now, state) = before.later(time.delta_secs().min(0.25), *last_news);
    *link = now;
    if let Some(state) = state.filter(|&state| Some(state) != *last_news) {
        if last_news.is_some() || state != DeviceNews::Back {
            news.write(state);
        }
        *last_news = Some(state);
    }
    let Link::Open { mixer, .. } = link else {
        *applied = None;
        return;
    };
    if applied.as_ref().is_none_or(|applied| applied.music != playback.music)
        && let Err(error) = mixer.set_music(playback.music.as_deref())
    {
        playback.music_failure = Some(format!("{error:#}"));
    }
    if applied.as_ref() != Some(&playback) {
        mixer.set_volumes(playback.effects_volume, playback.music_volume);
        *applied = Some(playback.clone());
    }
    mixer.play_with(heard.0.clone(), heard.1.clone());
}

#[cfg(test)]
mod test {
    use super::*;

    #[test]
    fn a_device_is_sought_again_whether_it_died_or_was_never_there() {
        for news in [DeviceNews::Lost, DeviceNews::Absent] {
            let later = |seconds| Link::Closed { seconds }.later(0.1, Some(news)).0;
            assert!(matches!(later(0.0), Link::Closed { .. }));
            let Link::Opening(thread) = later(RETRY_SECONDS + 0.1) else { panic!("{news:?}") };
            thread.join().unwrap();
        }
    }
}
