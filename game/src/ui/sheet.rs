//! A table on a plate of its own.

use bevy_egui::egui::{Align2, Color32, Rect, vec2};

use crate::common::text::plain;
use crate::ui::theme::{AMBER, Brush, FAINT, GREY, INK, PLATE, WHITE, rect};

const PADDING: f32 = 24.0;
pub const WIDEST: f32 = 820.0;

/// It is filled from the top down.
pub struct Sheet<'a> {
    brush: &'a Brush,
    /// What is left of it.
    pub room: Rect,
    /// Where each column begins, in shares of the width.
    pub columns: &'a [f32],
    /// From one line to the next.
    pub pitch: f32,
}

impl<'a> Sheet<'a> {
    pub fn new(brush: &'a Brush, room: Rect, title: &str, note: &str, columns: &'a [f32]) -> Self {
        let whole = room.with_max_x(room.right().min(room.left() + WIDEST));
        brush.painter.rect_filled(whole, 4.0, PLATE);
        let room = whole.shrink(PADDING);
        brush.fitted(
            room.min,
            Align2::LEFT_TOP,
            30.0,
            0.55 * room.width(),
            AMBER,
            &plain(title).to_uppercase(),
        );
        brush.fitted(
            room.right_top() + vec2(0.0, 10.0),
            Align2::RIGHT_TOP,
            15.0,
            0.42 * room.width(),
            GREY,
            &note.to_uppercase(),
        );
        Self { brush, room: room.with_min_y(room.top() + 44.0), columns, pitch: 35.0 }
    }

    /// The next strip of it.
    pub fn take(&mut self, height: f32) -> Rect {
        let strip = rect(self.room.min, self.room.width(), height);
        self.room.min.y += height;
        strip
    }

    fn cells(&self, line: Rect, size: f32, ink: Color32, cells: &[String]) {
        let ends = self.columns.iter().skip(1).chain([&1.0]);
        for ((cell, &from), to) in cells.iter().zip(self.columns).zip(ends) {
            let room = (to - from) * line.width() - 10.0;
            self.brush.fitted(
                line.lerp_inside(vec2(from, 0.5)),
                Align2::LEFT_CENTER,
                size,
                room,
                ink,
                &plain(cell).to_uppercase(),
            );
        }
    }

    pub fn header(&mut self, names: &[&str]) {
        let line = self.take(26.0);
        self.cells(line, 13.0, GREY, &names.iter().map(|&name| name.into()).collect::<Vec<_>>());
    }

    /// A line with a colour is marked by it.
    pub fn line(&mut self, mark: Option<Color32>, cells: &[String]) {
        let line = self.take(self.pitch).shrink2(vec2(0.0, 2.0));
        self.brush.plate(line, mark.unwrap_or(FAINT.gamma_multiply(0.5)));
        self.cells(line, 19.0, if mark.is_some() { INK } else { WHITE }, cells);
    }

    pub fn remark(&mut self, colour: Color32, text: &str) {
        if self.room.height() > 10.0 {
            let line = self.take(23.0);
            self.brush.fitted(
                line.left_center(),
                Align2::LEFT_CENTER,
                17.0,
                line.width(),
                colour,
                &plain(text),
            );
        }
    }
}
