//! How hard a driver tries.

use podium_model::track::{Difficulty, Opponent};

use crate::plan::Effort;
use crate::tuning::LEVELS;

#[derive(Clone)]
pub(crate) struct Character {
    pub roster: Opponent,
    pub effort: Effort,
    /// How far it strays from a trail to straighten the line, in track units.
    pub freedom: f32,
    /// The chance of a mistake in each second of a bend.
    pub carelessness: f32,
    /// The share of its speed that it keeps in a mistake.
    pub speed_kept: f32,
    level: usize,
    /// How far it is below its best in this race, from 0 to 1.
    day: f32,
    is_steady: bool,
    lap: Option<usize>,
}

impl Character {
    pub fn new(roster: Opponent, difficulty: Difficulty, random: &mut fastrand::Rng) -> Self {
        let level = difficulty as usize;
        let [skilled, unskilled] = LEVELS.carelessness_by_skill;
        let carelessness = skilled + (unskilled - skilled) * lack_of_skill(&roster);
        let mut character = Self {
            roster,
            effort: Effort::UTMOST,
            freedom: LEVELS.freedom[level],
            carelessness: LEVELS.carelessness[level] * carelessness,
            speed_kept: LEVELS.speed_kept[level],
            level,
            day: random.f32(),
            is_steady: false,
            lap: None,
        };
        character.find_form(0, random);
        character
    }

    /// Its form is drawn for each lap, and owes nothing to its place in the race.
    pub fn find_form(&mut self, laps_done: usize, random: &mut fastrand::Rng) {
        if self.lap.replace(laps_done) == Some(laps_done) {
            return;
        }
        if !self.is_steady {
            self.take_form(random.f32());
        }
    }

    /// Gives it a middling form for good, and no mistakes.
    pub fn steady(&mut self) {
        (self.is_steady, self.day, self.carelessness) = (true, 0.5, 0.0);
        self.take_form(0.5);
    }

    /// `lap` is how far it is below its best in this lap, from 0 to 1.
    fn take_form(&mut self, lap: f32) {
        let unskilled = lack_of_skill(&self.roster);
        let [by_skill, by_day, by_lap] = LEVELS.form_shares;
        let off_form = by_skill * unskilled + by_day * self.day + by_lap * lap;
        let [timidity, loss] = LEVELS.off_form;
        self.effort = Effort {
            timidity: LEVELS.timidity[self.level] + timidity * off_form,
            cornering: LEVELS.cornering[self.level] * (1.0 - loss * off_form),
            braking: LEVELS.braking[self.level] * (1.0 - loss * off_form),
        };
    }
}

/// From 0 for the best driver to 1.
fn lack_of_skill(roster: &Opponent) -> f32 {
    (5 - roster.skill.clamp(0, 5)) as f32 / 5.0
}
