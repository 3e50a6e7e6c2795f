//! Driving the edited track from any place on it.

use anyhow::{Context, Result};
use bevy::prelude::*;
use podium_builder::{FoundLaps, beacons};
use podium_catalog::Entry;
use podium_model::track::{Pose, Track};
use podium_race::DamageMode;
use podium_race::Rules;
use podium_sim::{ENDLESS_LAPS, RacePlan};
use podium_sim::{Participant, Role};
use podium_storage::{Settings, position_of};
use podium_vehicle::STEP_RATE;

use super::document::Document;
use super::state::{Editor, resume};
use crate::common::mode::Mode;
use crate::session::{self, Data, Frame, LoadNews, Pace};

/// Of the countdown, in seconds.
const SKIPPED: f64 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, follow_loading.after(Frame::Load).run_if(resource_exists::<Editor>));
}

/// Races a copy of the editor's track whose pole is at `pose`.
pub fn test_drive(world: &mut World, pose: Pose) -> Result<()> {
    let (document, editor) = (world.resource::<Document>(), world.resource::<Editor>());
    let mut file = document.file().clone();
    // Before the pole moves, or a lap would be looked for from there.
    FoundLaps::of(&Track::new(file.clone())?).write_into(&mut file);
    let course = if editor.reverse {
        file.reverse_course.as_mut().ok()
    } else {
        Some(&mut file.world.course)
    };
    course.context("the track's reverse course cannot be read")?.grid.0 = vec![beacons::slot(pose)];

    let data = world.resource::<Data>();
    let plan = RacePlan {
        track: Entry { name: document.name.clone(), location: document.in_memory(&file)? },
        participants: vec![Participant::new(
            Role::Player,
            data.cars[position_of(&data.cars, &world.resource::<Settings>().race.car).unwrap_or(0)]
                .clone(),
        )],
        opponents: 0,
        rules: Rules {
            laps: ENDLESS_LAPS,
            reverse: editor.reverse,
            damage: DamageMode::Off,
            ..default()
        },
        opponents_cars: Vec::new(),
    };
    world.resource_mut::<Editor>().is_driving = true;
    session::request(world, Mode::Lab, plan);
    Ok(())
}

fn follow_loading(
    mut news: MessageReader<LoadNews>,
    mut pace: ResMut<Pace>,
    mut commands: Commands,
) {
    for news in news.read().filter(|news| news.mode == Mode::Lab) {
        match news.has_started {
            true => pace.extra_steps = (SKIPPED * STEP_RATE) as u32,
            false => commands.queue(resume),
        }
    }
}
