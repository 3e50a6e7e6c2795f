//! The view that cuts between cars and cameras, to where the race is closest.

use bevy::prelude::*;
use podium_race::{Laps, Race, Standing};
use podium_view::View;

use super::cameras;
use super::current::{Frame, Session};
use super::player::Player;

const SHOT_SECONDS: f64 = 6.0;
const SHOTS: [View; 5] = [View::Chase, View::Trackside, View::Chase, View::Trackside, View::Bonnet];
/// What a fight counts as further apart for each place that it is down the field, and for having
/// been shown last, in seconds.
const PLACE_COST: f64 = 0.12;
const REPEAT_COST: f64 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, direct.in_set(Frame::Show).before(cameras::aim));
}

fn direct(
    race: Res<Race>,
    session: Res<Session>,
    cars: Query<(Entity, &Standing, &Laps)>,
    mut players: Query<&mut Player>,
    mut shown: Local<Option<usize>>,
) {
    let shot = (race.time().max(0.0) / SHOT_SECONDS) as usize;
    let is_cut = shown.replace(shot) != Some(shot) || session.is_added();
    for mut player in players.iter_mut().filter(|player| player.is_directed) {
        player.view = SHOTS[shot % SHOTS.len()];
        if is_cut {
            let racing = cars
                .iter()
                .sort_by_key::<&Standing, _>(|standing| standing.position)
                .filter(|(.., laps)| laps.finished.is_none());
            let field: Vec<_> = racing.map(|(car, standing, _)| (car, standing.gap)).collect();
            player.car = closest_chaser(&field, player.car).unwrap_or(player.car);
        }
    }
}

/// `field` is in running order, each car with its gap to the leader.
fn closest_chaser(field: &[(Entity, f64)], last: Entity) -> Option<Entity> {
    let cost = |place: usize| {
        field[place].1 - field[place - 1].1
            + PLACE_COST * place as f64
            + REPEAT_COST * f64::from(field[place].0 == last)
    };
    let place = (1..field.len()).min_by(|&a, &b| cost(a).total_cmp(&cost(b)));
    field.get(place.unwrap_or(0)).map(|(car, _)| *car)
}

#[cfg(test)]
mod test {
    use super::*;

    #[test]
    fn it_follows_the_closest_fight_and_then_moves_on() {
        let cars = [1, 2, 3, 4].map(|index| Entity::from_raw_u32(index).unwrap());
        let field: Vec<_> = cars.into_iter().zip([0.0, 3.0, 3.2, 3.6]).collect();
        assert_eq!(closest_chaser(&field, cars[0]), Some(cars[2]));
        assert_eq!(closest_chaser(&field, cars[2]), Some(cars[3]));
        assert_eq!(closest_chaser(&field[..1], cars[2]), Some(cars[0]));
    }
}
