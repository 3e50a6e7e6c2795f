//! Points over several races. Players may come and go, so it knows drivers by their names.

use std::cmp::Reverse;

use podium_sim::{MAX_CARS, Participant, Report};
use podium_storage::Championship;

use crate::protocol::{Name, Table};

#[derive(Default)]
pub(super) struct Season {
    pub raced: usize,
    /// Leader first. A tie goes to the better place in the last race.
    standings: Vec<(Name, u32)>,
    /// The computer's drivers of the first round, who race the others too.
    pub rivals: Vec<Participant>,
}

impl Season {
    pub fn add(&mut self, report: &Report) {
        let mut cars: Vec<_> = report.cars.iter().collect();
        cars.sort_by_key(|car| Reverse(car.position));
        for car in cars {
            let name = Name::new(&car.driver);
            let before = self.place_of(&name).map_or(0, |at| self.standings.remove(at).1);
            self.standings.insert(0, (name, before + Championship::points_for(car.position)));
        }
        self.standings.sort_by_key(|(_, points)| Reverse(*points));
        self.raced += 1;
    }

    pub fn place_of(&self, name: &Name) -> Option<usize> {
        self.standings.iter().position(|(own, _)| own == name)
    }

    pub fn table(&self, rounds: usize) -> Table {
        let standings = self.standings.iter().take(MAX_CARS).cloned().collect();
        Table { raced: self.raced as u8, rounds: rounds as u8, standings }
    }
}
