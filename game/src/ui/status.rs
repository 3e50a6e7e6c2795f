//! What may show over any screen: notices, loading, and the frame's statistics.

use bevy::prelude::{Local, Mesh3d, Query, Real, Res, Result, Time, ViewVisibility, With};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align2, Id, LayerId, Order, vec2};

use crate::input::{Action, Inputs};
use crate::session::{Loading, Mode, Notices, Pace};
use crate::ui::theme::{AMBER, Brush, GREEN, WHITE};

#[derive(Default)]
pub struct Statistics {
    are_shown: bool,
    frame_seconds: f32,
}

pub fn draw(
    mut contexts: EguiContexts,
    (notices, loading): (Res<Notices>, Option<Res<Loading>>),
    (pace, time): (Res<Pace>, Res<Time<Real>>),
    players: Query<&Inputs>,
    meshes: Query<&ViewVisibility, With<Mesh3d>>,
    mut statistics: Local<Statistics>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let brush = Brush {
        painter: context.layer_painter(LayerId::new(Order::Tooltip, Id::new("status"))),
        ..Brush::new(context)
    };
    let mut at = brush.screen.center_bottom() - vec2(0.0, 70.0);
    for notice in notices.iter() {
        at.y = brush.paragraph(at, Align2::CENTER_BOTTOM, 620.0, WHITE, notice).top() - 4.0;
    }
    if let Some(loading) = loading.filter(|loading| loading.request.mode != Mode::Attract) {
        brush.paragraph(
            brush.screen.center(),
            Align2::CENTER_CENTER,
            620.0,
            AMBER,
            &format!("Loading {}", loading.request.plan.track.name),
        );
    }
    statistics.are_shown ^= players.iter().any(|inputs| inputs.began(Action::Statistics));
    statistics.frame_seconds += (time.delta_secs() - statistics.frame_seconds) * 0.1;
    if statistics.are_shown {
        // Each visible mesh is one draw call at most, as Bevy joins those that are alike.
        let draws = meshes.iter().filter(|visibility| visibility.get()).count();
        let text = format!(
            "frame {:.1} ms    step {:.0} µs    draw calls: up to {draws}",
            statistics.frame_seconds * 1e3,
            pace.step_cost * 1e6
        );
        brush.paragraph(brush.screen.center_top(), Align2::CENTER_TOP, 620.0, GREEN, &text);
    }
    Ok(())
}
