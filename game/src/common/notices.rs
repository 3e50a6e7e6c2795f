use std::sync::{Arc, OnceLock};

use bevy::prelude::*;

use crate::common::text::{plain, warn};

const MAX_NOTICES: usize = 4;

/// Messages that show for a while over any screen.
#[derive(Resource, Default)]
pub struct Notices {
    /// Each with the seconds that it has left.
    shown: Vec<(String, f32)>,
    /// Set to end the program with an error. It outlives the `App`.
    pub(crate) fatal: Arc<OnceLock<String>>,
}

impl Notices {
    /// For longer, the longer it is.
    pub fn show(&mut self, message: impl Into<String>) {
        let message = plain(message.into());
        self.shown.retain(|(shown, _)| *shown != message);
        self.shown.push((message.clone(), 3.0 + message.len() as f32 / 25.0));
        self.shown.drain(..self.shown.len().saturating_sub(MAX_NOTICES));
    }

    /// Also says it on standard error.
    pub fn warn(&mut self, message: impl Into<String>) {
        let message = message.into();
        warn(&message);
        self.show(message);
    }

    /// Those that are showing.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.shown.iter().map(|(message, _)| message.as_str())
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(Last, age);
}

fn age(mut notices: ResMut<Notices>, time: Res<Time<Real>>, mut exit: MessageWriter<AppExit>) {
    notices.shown.retain_mut(|(_, left)| {
        *left -= time.delta_secs().min(0.25);
        *left > 0.0
    });
    if notices.fatal.get().is_some() {
        exit.write(AppExit::error());
    }
}
