use std::cmp::Reverse;

use bevy::prelude::Resource;
use podium_model::track::Difficulty;
use serde::{Deserialize, Serialize};

/// By position. POD's table is unknown, so this one is a guess.
const POINTS: [u32; 8] = [10, 8, 6, 5, 4, 3, 2, 1];

/// One car's driver, through a whole championship.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Contender {
    /// As it is shown.
    pub name: String,
    /// The name of its file, in capitals.
    pub car: String,
    /// Whether a player drives it. The players come first.
    pub is_human: bool,
    /// The computer's, from 0 to 5.
    pub skill: i32,
}

/// A championship, as far as it has got.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Championship {
    /// The name of the cup that it is for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cup: Option<String>,
    /// The names of their files in capitals, one for each round.
    pub tracks: Vec<String>,
    /// Of each race.
    pub laps: u32,
    /// Of each race.
    pub difficulty: Difficulty,
    /// Whether the tracks that allow it are raced the other way round.
    pub reverse: bool,
    /// Whether knocks damage the cars.
    pub damage: bool,
    /// Whether they wear the whole car.
    pub global_damage: bool,
    /// In order of car number.
    pub contenders: Vec<Contender>,
    /// For each round that has been raced, each contender's position from 1.
    pub results: Vec<Vec<usize>>,
}

/// What the file holds.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Championships {
    /// The one that was saved last.
    #[serde(flatten)]
    pub latest: Championship,
    /// Those that other running copies had under way.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    others: Vec<Championship>,
}

impl Championships {
    /// `before` is the one that it continues or replaces.
    pub fn put(&mut self, before: Option<&Championship>, now: Championship) {
        self.others.push(std::mem::replace(&mut self.latest, now));
        self.others.retain(|own| !own.is_over() && Some(own) != before && *own != self.latest);
    }

    /// Those that can be continued, the latest first.
    pub fn under_way(&self) -> impl Iterator<Item = &Championship> {
        let all = [&self.latest].into_iter().chain(self.others.iter().rev());
        all.filter(|own| own.is_valid() && !own.is_over())
    }
}

impl Championship {
    /// Its name in the [`Store`](super::Store).
    pub const FILE: &str = "championship.json";

    /// Whether every round has been raced.
    pub fn is_over(&self) -> bool {
        self.results.len() >= self.tracks.len()
    }

    /// A contender's, in one round.
    pub fn points_in(&self, round: usize, contender: usize) -> u32 {
        let position = self.results.get(round).and_then(|positions| positions.get(contender));
        position.copied().map_or(0, Self::points_for)
    }

    /// For a position from 1.
    pub fn points_for(position: usize) -> u32 {
        POINTS.get(position.wrapping_sub(1)).copied().unwrap_or(0)
    }

    /// A contender's, in all.
    pub fn points(&self, contender: usize) -> u32 {
        (0..self.results.len()).map(|round| self.points_in(round, contender)).sum()
    }

    /// The contenders, leader first. A tie goes to the best results, and then to the last race.
    pub fn standings(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.contenders.len()).collect();
        order.sort_by_cached_key(|&contender| {
            let mut rounds: Vec<_> =
                (0..self.results.len()).map(|round| self.points_in(round, contender)).collect();
            let last = rounds.last().copied();
            rounds.sort_by_key(|&points| Reverse(points));
            Reverse((self.points(contender), rounds, last))
        });
        order
    }

    /// The best place of any player in the standings, from 0.
    pub fn best_place(&self) -> Option<usize> {
        self.standings().iter().position(|&number| self.contenders[number].is_human)
    }

    /// Each contender's slot for the next round. The leader has the pole, and in the first round
    /// the players start from the back.
    pub fn grid(&self) -> Vec<usize> {
        let mut order = self.standings();
        if self.results.is_empty() {
            order.sort_by_key(|&contender| self.contenders[contender].is_human);
        }
        (0..order.len())
            .filter_map(|contender| order.iter().position(|&placed| placed == contender))
            .collect()
    }

    /// Whether it can be raced, which one that was edited by hand may not.
    pub fn is_valid(&self) -> bool {
        let players = self.contenders.iter().take_while(|contender| contender.is_human).count();
        let others_are_computers =
            self.contenders[players..].iter().all(|contender| !contender.is_human);
        (1..=4).contains(&players)
            && others_are_computers
            && self.contenders.len() <= POINTS.len()
            && self.laps > 0
            && !self.tracks.is_empty()
    }
}

#[cfg(test)]
mod test {
    use super::*;

    fn after(results: &[[usize; 3]]) -> Championship {
        let contender =
            |is_human| Contender { name: String::new(), car: String::new(), is_human, skill: 3 };
        Championship {
            cup: None,
            tracks: vec![String::new(); 3],
            laps: 1,
            difficulty: Difficulty::Easy,
            reverse: false,
            damage: true,
            global_damage: false,
            contenders: [true, false, false].map(contender).into(),
            results: results.iter().map(Vec::from).collect(),
        }
    }

    #[test]
    fn the_player_starts_last_and_then_by_the_standings() {
        assert_eq!(after(&[]).grid(), [2, 0, 1]);
        assert_eq!(after(&[[1, 3, 2]]).grid(), [0, 2, 1]);
    }

    #[test]
    fn a_tie_goes_to_the_better_result_and_then_to_the_last_race() {
        let tied = after(&[[2, 1, 3], [2, 3, 1]]);
        assert_eq!([0, 1, 2].map(|contender| tied.points(contender)), [16; 3]);
        assert_eq!(tied.standings(), [2, 1, 0]);
    }
}
