//! From what is stored and who has joined to the race that is asked for.

use bevy::prelude::*;
use podium_catalog::Entry;
use podium_model::car::is_legal_garage;
use podium_race::DamageMode;
use podium_race::Rules;
use podium_sim::{ENDLESS_LAPS, Edits, MAX_CARS, RacePlan};
use podium_sim::{Participant, Role};
use podium_storage::mods::Mods;
use podium_storage::{Settings, position_of, stored_name};

use crate::common::mode::Mode;
use crate::input::{Claim, KeySet, PlayerDevices};
use crate::session::{Data, Request, Seat};

/// The devices of those who have joined the split screen, by seat.
#[derive(Resource, Default)]
pub(crate) struct JoinedPlayers(pub Vec<Claim>);

/// Those who will drive: the seats of the split screen, or `None` for a lone player.
pub(super) fn seats(world: &World) -> Vec<Option<usize>> {
    seats_of(world.resource::<JoinedPlayers>().0.len())
}

pub(super) fn seats_of(players: usize) -> Vec<Option<usize>> {
    if players < 2 { vec![None] } else { (0..players).map(Some).collect() }
}

/// The first, if none has that name.
pub(super) fn chosen(entries: &[Entry], name: &str) -> usize {
    position_of(entries, name).unwrap_or(0)
}

/// The one that a lone player has chosen, if it is still there.
pub(super) fn tune(world: &World) -> Option<&Entry> {
    let tunes = &world.resource::<Mods>().tunes;
    position_of(tunes, &world.resource::<Settings>().tune).map(|at| &tunes[at])
}

pub(super) fn car_of(world: &World, seat: Option<usize>) -> Entry {
    let cars = &world.resource::<Data>().cars;
    let at = match seat.map(|seat| (seat, &world.resource::<Settings>().players[seat].car)) {
        None => chosen(cars, &world.resource::<Settings>().race.car),
        Some((seat, name)) if name.is_empty() => seat % cars.len(),
        Some((_, name)) => chosen(cars, name),
    };
    cars[at].clone()
}

/// Those that the player has picked for the rivals, and that are still there.
pub(super) fn rival_cars(world: &World) -> Vec<Option<Entry>> {
    let cars = &world.resource::<Data>().cars;
    let picked = world.resource::<Settings>().rival_cars.iter();
    picked.map(|name| position_of(cars, name).map(|at| cars[at].clone())).collect()
}

/// A player in a car, with the garage that the player has set for it.
pub(super) fn participant(world: &World, seat: Option<usize>, car: Entry) -> Participant {
    let settings = world.resource::<Settings>();
    let garages =
        seat.map_or(&world.resource::<Settings>().garages, |seat| &settings.players[seat].garages);
    let garage = garages.get(&stored_name(&car)).copied().filter(is_legal_garage);
    Participant {
        name: Some(settings.name_of(seat)),
        garage,
        ..Participant::new(Role::Player, car)
    }
}

/// The race that the settings describe.
pub(super) fn plan(world: &World, mode: Mode) -> RacePlan {
    let (catalog, choices, seats) =
        (world.resource::<Data>(), &world.resource::<Settings>().race, seats(world));

    let (opponents, laps) = match mode {
        Mode::Race | Mode::Watch => {
            (usize::from(choices.opponents).min(MAX_CARS - seats.len()), choices.laps.max(1).into())
        }
        Mode::TimeAttack | Mode::Lab => (0, ENDLESS_LAPS),
        Mode::Attract => (MAX_CARS - 1, ENDLESS_LAPS),
    };
    let is_show = mode == Mode::Attract;
    let track = catalog.tracks[chosen(&catalog.tracks, &choices.track)].clone();
    let is_one_way = world.resource::<Data>().listing.is_one_way(&track.location);
    let tune =
        tune(world).filter(|_| !is_show && seats.len() == 1).map(|tune| tune.location.clone());
    let participant = |&seat: &Option<usize>| {
        let own = participant(world, seat, car_of(world, seat));
        let edits = Edits { tune: tune.clone(), sets: Vec::new() };
        Participant { name: own.name.filter(|_| mode.has_player()), edits, ..own }
    };
    let rules = Rules {
        laps,
        reverse: choices.reverse && !is_show && !is_one_way,
        difficulty: choices.difficulty,
        damage: DamageMode::of(
            choices.damage && !is_show && mode != Mode::Lab,
            world.resource::<Settings>().global_damage,
        ),
        ..default()
    };
    let seated = seats.iter().take(if mode.has_player() { seats.len() } else { 1 });
    let mut plan = RacePlan {
        track,
        rules,
        participants: seated.map(participant).collect(),
        opponents,
        opponents_cars: rival_cars(world),
    };
    // A race is won from the back.
    plan.start_from(if mode == Mode::Race { opponents } else { 0 });
    plan.reseed();
    plan
}

/// The seats have the devices that joined, if as many did.
pub(super) fn seated(world: &World, mode: Mode, plan: RacePlan) -> Request {
    let (mut request, party) = (Request::new(mode, plan), &world.resource::<JoinedPlayers>().0);
    let players = request.seats.len();
    for (seat, Seat { player_devices, manual_gears, .. }) in
        request.seats.iter_mut().enumerate().filter(|_| players > 1)
    {
        *manual_gears = Some(world.resource::<Settings>().players[seat].manual_gears);
        if party.len() == players {
            let has_all_keys = party[seat] == Claim::Keys(KeySet::Arrows)
                && !party.contains(&Claim::Keys(KeySet::Letters));
            *player_devices = PlayerDevices {
                seat,
                claim: if has_all_keys { Claim::Keys(KeySet::Whole) } else { party[seat] },
                takes_any: false,
            };
        }
    }
    request.draws_seeds = true;
    request
}

pub(super) fn request(world: &World, mode: Mode) -> Request {
    seated(world, mode, plan(world, mode))
}
