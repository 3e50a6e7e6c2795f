//! What a spectator sees besides the HUD: the overlays' legend and a replay's timeline.

use bevy::prelude::{Res, Result, Single};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align2, Color32, pos2, vec2};
use podium_race::{COUNTDOWN, Race};
use podium_sim::replay::Playing;
use podium_vehicle::STEP_RATE;
use podium_view::Overlay;

use crate::common::text::clock;
use crate::lab::panel;
use crate::session::Player;
use crate::ui::theme::{AMBER, Brush, GREEN, PLATE, RED, WHITE, rect};

/// A replay holds where the cars went, and not what their drivers meant.
const AIM: &str = "The point it steers for";
const LEGEND: [(Overlay, Color32, &str); 11] = [
    (Overlay::Drivers, GREEN, "A driver's line, flat out"),
    (Overlay::Drivers, Color32::YELLOW, "The same, at middling speed"),
    (Overlay::Drivers, RED, "The same, where it is slow"),
    (Overlay::Drivers, WHITE, AIM),
    (Overlay::Graph, Color32::from_rgb(0, 191, 255), "A racing line of the file"),
    (Overlay::Graph, Color32::from_rgb(238, 130, 238), "A pit or recovery line"),
    (Overlay::Graph, Color32::GOLD, "The graph's links"),
    (Overlay::Beacons, WHITE, "The finish beacon"),
    (Overlay::Beacons, Color32::YELLOW, "A split beacon"),
    (Overlay::Beacons, Color32::CYAN, "A section beacon"),
    (Overlay::Beacons, Color32::MAGENTA, "Any other beacon"),
];

pub fn draw_legend(
    mut contexts: EguiContexts,
    overlay: Res<Overlay>,
    player: Single<&Player>,
    replay: Option<Res<Playing>>,
) -> Result {
    let brush = Brush::new(contexts.ctx_mut()?);
    let right = brush.screen.right() - 34.0 - if player.is_tuning { panel::WIDTH } else { 0.0 };
    let shown = LEGEND
        .iter()
        .filter(|&&(part, _, meaning)| overlay.shows(part) && (replay.is_none() || meaning != AIM));
    for (line, (_, colour, meaning)) in shown.enumerate() {
        let plate = rect(pos2(right - 204.0, 186.0 + 21.0 * line as f32), 204.0, 19.0);
        brush.plate(plate, PLATE);
        brush.plate(rect(plate.left_center() + vec2(10.0, -2.0), 18.0, 4.0), *colour);
        brush.text(
            plate.left_center() + vec2(36.0, 0.0),
            Align2::LEFT_CENTER,
            13.0,
            WHITE,
            meaning,
        );
    }
    Ok(())
}

pub fn draw_timeline(mut contexts: EguiContexts, race: Res<Race>, playing: Res<Playing>) -> Result {
    let (brush, last) = (Brush::new(contexts.ctx_mut()?), playing.replay().last_step());
    let bar =
        rect(brush.screen.left_bottom() + vec2(250.0, -44.0), brush.screen.width() - 540.0, 6.0);
    brush.bar(bar, race.steps as f32 / last.max(1) as f32, AMBER);
    brush.text(bar.left_top() - vec2(0.0, 4.0), Align2::LEFT_BOTTOM, 16.0, AMBER, "REPLAY");
    let times = format!(
        "{} / {}",
        clock(race.time()),
        clock(last as f64 / STEP_RATE - f64::from(COUNTDOWN))
    );
    brush.text(bar.right_top() - vec2(0.0, 4.0), Align2::RIGHT_BOTTOM, 16.0, WHITE, times);
    Ok(())
}
