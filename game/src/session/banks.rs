//! Gives a race the sounds of its track's and its cars' banks.

use std::sync::Arc;

use anyhow::Result;
use bevy::prelude::*;
use podium_catalog::Location;
use podium_model::sound::Bank;
use podium_race::Race;
use podium_sim::LinedUpCar;
use podium_sound::{CarSounds, TrackBank};

/// `load` reads a bank. Returns what will not be heard, and why.
pub fn insert(
    world: &mut World,
    track: &Location,
    cars: &[(Entity, LinedUpCar)],
    load: impl Fn(&World, &Location) -> Result<Arc<Bank>>,
) -> Vec<String> {
    let mut warnings = Vec::new();
    let bank_of = |world: &World, owner: &Location, warnings: &mut Vec<String>| {
        let file = owner.bank_file()?;
        let bank = load(world, &file)
            .inspect_err(|error| warnings.push(format!("{error:#}; its sounds are left out")))
            .ok()?;
        Some((file, bank))
    };
    world.remove_resource::<TrackBank>();
    if let Some((file, bank)) = bank_of(world, track, &mut warnings) {
        let bank = TrackBank(bank);
        warnings.extend(
            bank.faults(&world.resource::<Race>().track)
                .iter()
                .map(|fault| format!("{file}: {fault}")),
        );
        world.insert_resource(bank);
    }
    for (car, LinedUpCar { file: owner, model, .. }) in cars {
        if let Some((file, bank)) = bank_of(world, owner, &mut warnings) {
            let sounds = CarSounds::new(model, &bank);
            warnings.extend(sounds.faults().iter().map(|fault| format!("{file}: {fault}")));
            world.entity_mut(*car).insert(sounds);
        }
    }
    warnings.sort();
    warnings.dedup();
    warnings
}
