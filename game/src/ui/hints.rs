//! The keys or buttons that a player has, on the device in that player's hands.

use bevy::prelude::{Query, Res, Result, With};
use bevy_egui::EguiContexts;
use bevy_egui::egui::vec2;
use podium_model::Powers;
use podium_race::{Human, Race};
use podium_sim::replay::Playing;
use podium_storage::Settings;
use podium_view::Overlay;

use super::hud;
use crate::common::mode::Mode;
use crate::input::{self, Action, Claim, Devices, PlayerDevices};
use crate::session::{LabCar, Pace, Player, Session};
use crate::ui::theme::{AMBER, Brush, GREY, WHITE};

/// A player sees the keys for this long after the green light, in seconds.
const HINT_SECONDS: f64 = 2.0;

pub fn draw(
    mut contexts: EguiContexts,
    (session, race, playing): (Res<Session>, Res<Race>, Option<Res<Playing>>),
    (settings, devices): (Res<Settings>, Res<Devices>),
    (pace, overlay): (Res<Pace>, Res<Overlay>),
    players: Query<(&Player, &PlayerDevices)>,
    humans: Query<(), With<Human>>,
    lab_cars: Query<(), With<LabCar>>,
) -> Result {
    let whole = Brush::new(contexts.ctx_mut()?);
    for (player, player_devices) in players.iter().filter(|(player, _)| !player.is_tuning) {
        let hint = |actions: &[Action], meaning: &str| {
            let labels: Option<Vec<_>> = actions
                .iter()
                .map(|&action| input::label(player_devices, action, &devices, &settings))
                .collect();
            let labels = labels?.join(" / ").replace("/ D-pad ", "/ ").replace("/ Stick ", "/ ");
            Some(format!("[{labels}] {meaning}"))
        };
        let hints = match session.mode {
            Mode::Watch => vec![
                hint(&[Action::PreviousCar, Action::NextCar], "car"),
                hint(&[Action::Camera], "camera"),
                hint(&[Action::Slower, Action::Faster], "slower / faster"),
                hint(&[Action::Freeze], if pace.is_frozen { "play" } else { "freeze" }),
                hint(&[Action::Overlays], "overlay"),
                match playing {
                    Some(_) => hint(&[Action::SteerLeft, Action::SteerRight], "seek"),
                    None => hint(
                        &[Action::TakeOver],
                        if humans.contains(player.car) { "hand back" } else { "take over" },
                    ),
                },
            ],
            _ if race.time() < HINT_SECONDS => vec![
                hint(&[Action::Throttle], "throttle"),
                hint(&[Action::Brake], "brake"),
                hint(&[Action::Camera], "camera"),
                hint(&[Action::Respawn], "respawn"),
                hint(&[Action::TakeOver], "start again")
                    .filter(|_| session.mode == Mode::TimeAttack),
                hint(&[Action::Lab], "lab").filter(|_| lab_cars.contains(player.car)),
            ],
            _ => Vec::new(),
        };
        let hints: Vec<_> = hints.into_iter().flatten().collect();
        let (place, scale) = hud::part(&whole, player_devices.seat, players.count());
        whole.within(place, scale, |brush| {
            let foot = brush.screen.center_bottom() - vec2(0.0, 13.0);
            if player_devices.claim == Claim::Nothing {
                brush.banner(
                    brush.screen.center(),
                    30.0,
                    brush.screen.width(),
                    AMBER,
                    "PLUG IN A PAD TO DRIVE",
                );
            } else if !hints.is_empty() {
                brush.banner(
                    foot,
                    9.0 + 5.0 / scale.squared().max(0.5),
                    brush.screen.width() - 80.0,
                    GREY.lerp_to_gamma(WHITE, 0.6),
                    &hints.join("     "),
                );
            }
            if session.mode == Mode::Watch {
                let view = if player.is_directed {
                    "director's view".into()
                } else {
                    format!("{} camera", player.view)
                };
                let speed = if pace.is_frozen {
                    Some("frozen".into())
                } else {
                    (pace.speed != 1.0).then(|| format!("{}× speed", pace.speed))
                };
                let overlay = (*overlay != Overlay::Off).then(|| format!("overlay: {}", *overlay));
                let state: Vec<_> = [Some(view), speed, overlay].into_iter().flatten().collect();
                brush.banner(
                    brush.screen.center_top() + vec2(0.0, 40.0),
                    15.0,
                    420.0,
                    WHITE,
                    &state.join("   ·   ").to_uppercase(),
                );
            }
        });
    }
    Ok(())
}
