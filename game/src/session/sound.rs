//! The game's side of [`podium_sound`]: its volumes, its music and what it has to tell the player.

use bevy::prelude::*;
use podium_sound::{DeviceNews, Playback};
use podium_storage::Settings;

use crate::common::mode::Mode;
use crate::common::notices::Notices;
use crate::common::text::warn;
use crate::session::{Data, Session};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(podium_sound::plugin)
        .add_message::<DeviceNews>()
        .add_systems(Update, (set_playback, tell));
}

fn set_playback(
    settings: Res<Settings>,
    data: Res<Data>,
    session: Option<Res<Session>>,
    mut playback: ResMut<Playback>,
) {
    let share = |percent: u8| f32::from(percent.min(100)) / 100.0;
    playback.effects_volume = share(settings.effects_volume);
    playback.music_volume = share(settings.music_volume);
    playback.is_background = session.is_some_and(|session| session.mode == Mode::Attract);
    playback.uses_banks = !settings.synthesized_sounds;
    if data.is_changed() {
        playback.music = data.music.clone();
    }
}

fn tell(
    mut news: MessageReader<DeviceNews>,
    mut playback: ResMut<Playback>,
    mut notices: ResMut<Notices>,
) {
    if let Some(failure) = playback.music_failure.take() {
        notices.warn(failure);
    }
    for news in news.read() {
        match news {
            DeviceNews::Lost => {
                notices.warn("the sound device has stopped; the sound will return when it does")
            }
            DeviceNews::Back => notices.show("The sound is back"),
            _ => warn("no sound device could be opened, so the game is silent until there is one"),
        }
    }
}
