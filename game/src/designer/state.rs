//! The design that is being drawn, with undo and redo.

use anyhow::{Result, bail};
use bevy::prelude::{Resource, Vec2};
use podium_catalog::Location;
use podium_demo::design_file::{DesignFile, Plan, Turn, Within};
use podium_storage::designs::Draft;
use podium_storage::mods::Mods;

use crate::common::history::History;

/// Turns snap to a grid of this many units.
const GRID: f32 = 10.0;

/// Present while a track is being drawn, and until another is.
#[derive(Resource)]
pub struct Designer {
    /// With what is still being dragged or typed.
    pub design: DesignFile,
    /// Whether the player has asked to race it.
    pub wants_race: bool,
    /// The track that it was last raced as.
    pub(crate) raced: Option<Location>,
    pub(super) selected: usize,
    original: DesignFile,
    history: History<DesignFile>,
    draft: Draft,
    /// And the design that it is of.
    plan: (Plan, DesignFile),
    /// The last that the turns made, which stays on show while they make none.
    pub(super) last_road: Plan,
}

pub(super) fn place_of(turn: &Turn) -> Vec2 {
    Vec2::new(turn.x.get(), turn.y.get())
}

impl Designer {
    /// Nothing is saved until it is changed or raced.
    pub fn new(draft: Draft, design: DesignFile) -> Self {
        let plan = design.plan();
        Self {
            wants_race: false,
            raced: None,
            selected: 0,
            original: design.clone(),
            history: History::default(),
            draft,
            last_road: plan.clone(),
            plan: (plan, design.clone()),
            design,
        }
    }

    /// The road and its faults, as the design is now.
    pub fn plan(&mut self) -> &Plan {
        if self.plan.1 != self.design {
            self.plan = (self.design.plan(), self.design.clone());
            if !self.plan.0.road.is_empty() {
                self.last_road = self.plan.0.clone();
            }
        }
        &self.plan.0
    }

    /// Snaps it to the grid.
    pub fn move_turn(&mut self, number: usize, to: Vec2) {
        let ([x, y], turn) =
            (((to / GRID).round() * GRID).to_array(), &mut self.design.turns[number]);
        (turn.x, turn.y) = (Within::clamped(x.into()), Within::clamped(y.into()));
    }

    /// On the straight that is nearest to it.
    pub fn add_turn(&mut self, place: Vec2) {
        let turns = &mut self.design.turns;
        let distance = |&after: &usize| {
            let [from, to] = [after, after + 1].map(|own| place_of(&turns[own % turns.len()]));
            let share = ((place - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
            from.lerp(to, share).distance(place).to_bits()
        };
        let after = (0..turns.len()).min_by_key(distance);
        let height = after.map(|after| turns[after].height).unwrap_or_default();
        self.selected = after.map_or(0, |after| after + 1);
        turns.insert(self.selected, Turn { height, radius: Within(60.0), ..Turn::default() });
        self.move_turn(self.selected, place);
    }

    /// Three always stay.
    pub fn remove_turn(&mut self, number: usize) {
        if self.design.turns.len() > 3 {
            self.design.turns.remove(number);
            self.selected = number.saturating_sub(1);
        }
    }

    fn last_step(&self) -> &DesignFile {
        self.history.done().last().unwrap_or(&self.original)
    }

    /// Makes one step of what has changed, and saves it.
    pub fn finish_change(&mut self, mods: &Mods) -> Result<()> {
        if self.design != *self.last_step() {
            self.history.push(self.design.clone());
            self.draft.save(&self.design, mods)?;
        }
        Ok(())
    }

    pub(super) fn can_go(&self, step: isize) -> bool {
        self.history.after(step).is_some()
    }

    /// Undoes (−1) or redoes (1) a step, if there is one.
    pub fn go(&mut self, step: isize, mods: &Mods) -> Result<()> {
        self.finish_change(mods)?;
        if self.history.go(step) {
            self.design = self.last_step().clone();
            self.selected = self.selected.min(self.design.turns.len().saturating_sub(1));
            self.draft.save(&self.design, mods)?;
        }
        Ok(())
    }

    pub(super) fn file_name(&self) -> Option<String> {
        Some(self.draft.path()?.file_name()?.to_string_lossy().into())
    }

    /// Saves it, and builds its track.
    pub fn track(&mut self, mods: &Mods) -> Result<Location> {
        if let Some(fault) = self.plan().faults.first() {
            bail!("It cannot be raced yet: {fault}");
        }
        let track = mods.track_of(self.draft.save(&self.design, mods)?)?;
        Ok(self.raced.insert(track).clone())
    }
}
