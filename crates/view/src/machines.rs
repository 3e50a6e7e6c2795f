//! A track's moving objects, which events start and stop, and whose frames have events of their own.

use bevy::prelude::*;
use podium_assets::AnimatedObject;
use podium_model::guesses::ANIMATION_FRAMES_PER_SECOND;
use podium_model::track::Action;
use podium_race::{AnimationCue, AnimationCues, Race};

use crate::roots::Scenery;
use crate::stage::Stage;

#[derive(Component)]
struct FrameEvents {
    chains: Vec<(i32, Vec<Action>)>,
    /// The frame that was last shown.
    frame: i32,
}

pub(crate) fn plugin(app: &mut App) {
    let systems = (insert_events, run_frame_events, cue_machines).chain();
    app.add_systems(Update, systems.in_set(Stage::Place).run_if(resource_exists::<Scenery>));
}

fn insert_events(
    race: Res<Race>,
    machines: Query<(Entity, &AnimatedObject), Added<AnimatedObject>>,
    mut commands: Commands,
) {
    for (entity, machine) in &machines {
        let chains = race.track.machine_events(machine.0);
        commands
            .entity(entity)
            .try_insert_if(FrameEvents { frame: -1, chains: chains.clone() }, || {
                !chains.is_empty()
            });
    }
}

/// Whether going on from one frame to another comes to a third, also round the end.
fn comes_to(frame: i32, from: i32, to: i32) -> bool {
    if from <= to { from < frame && frame <= to } else { from < frame || frame <= to }
}

fn run_frame_events(
    mut cues: ResMut<AnimationCues>,
    mut machines: Query<(&mut FrameEvents, &AnimationPlayer)>,
) {
    for (mut events, player) in &mut machines {
        let Some((_, playing)) =
            player.playing_animations().find(|(_, playing)| !playing.is_paused())
        else {
            continue;
        };
        let now = (playing.seek_time() * ANIMATION_FRAMES_PER_SECOND) as i32;
        let before = std::mem::replace(&mut events.frame, now);
        let reached = events.chains.iter().filter(|(frame, _)| comes_to(*frame, before, now));
        for &action in reached.flat_map(|(_, chain)| chain) {
            cues.follow(action);
        }
    }
}

fn cue_machines(
    mut cues: ResMut<AnimationCues>,
    mut machines: Query<(&AnimatedObject, &mut AnimationPlayer, Option<&mut FrameEvents>)>,
) {
    let cues = std::mem::take(&mut cues.0);
    for (machine, mut player, events) in &mut machines {
        match cues.get(&machine.0) {
            Some(AnimationCue::Restart) => {
                if let Some(mut events) = events {
                    events.frame = -1;
                }
                player.rewind_all().resume_all()
            }
            Some(AnimationCue::Resume) => player.resume_all(),
            Some(AnimationCue::Stop) => player.pause_all(),
            None => continue,
        };
    }
}

#[cfg(test)]
mod test {
    use super::*;

    #[test]
    fn each_frame_is_come_to_once_a_turn() {
        let reached =
            |from, to| (0..6).filter(|&frame| comes_to(frame, from, to)).collect::<Vec<_>>();
        assert_eq!(
            [reached(-1, 0), reached(0, 0), reached(0, 3), reached(3, 1)],
            [vec![0], vec![], vec![1, 2, 3], vec![0, 1, 4, 5]]
        );
    }
}
