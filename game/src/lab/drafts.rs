//! Edits that are not saved are kept for each car, and are back when the lab next opens on it.

use bevy::prelude::*;
use podium_assets::Location;
use podium_model::car::{Setup, Tune};

use super::bench::Bench;
use super::state::{Lab, take_car};
use crate::files;
use crate::notices::Notices;
use crate::session::{Frame, Session};
use crate::store::Store;

/// The edit as it was last seen while the lab was open on this race's car.
#[derive(Resource, Default)]
struct Seen(Option<Setup>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Seen>().add_systems(Update, keep.in_set(Frame::Show).after(take_car));
}

fn name(bench: &Bench) -> String {
    format!("drafts/{}.toml", bench.car.setup.fingerprint())
}

/// For an edit that has been saved, or undone.
pub(super) fn forget(bench: &Bench, store: &mut Store) {
    store.later(&name(bench), |path| {
        Ok(path.exists().then(|| std::fs::remove_file(path)).transpose().map(|_| ())?)
    });
}

fn restore(bench: &mut Bench, store: &Store) -> anyhow::Result<bool> {
    store.flush();
    let (path, mut setup) = (store.path(&name(bench)), bench.stock.clone());
    if path.exists() && *bench.setup() == bench.stock {
        Location::from(&path).tune()?.apply(&mut setup, &bench.car.name())?;
        return Ok(bench.edit(setup, false));
    }
    Ok(false)
}

fn keep(
    session: Res<Session>,
    lab: ResMut<Lab>,
    mut seen: ResMut<Seen>,
    mut store: ResMut<Store>,
    mut notices: ResMut<Notices>,
) {
    if session.is_added() && !session.is_restart {
        seen.0 = None;
    }
    let Lab { is_open: true, bench: Some(bench), .. } = lab.into_inner() else { return };
    match &seen.0 {
        None => match restore(bench, &store) {
            Ok(true) => notices.show("Your unsaved edits are back. Undo takes them away"),
            Ok(false) => {}
            Err(error) => notices.warn(format!("{error:#}")),
        },
        Some(seen) if seen == bench.setup() || bench.is_dragging => return,
        Some(_) if *bench.setup() == bench.stock => forget(bench, &mut store),
        Some(_) => {
            let tune = Tune::of_edit(&bench.car.name(), &bench.stock, bench.setup()).to_string();
            store.later(&name(bench), move |path| files::write(path, tune.as_bytes()));
        }
    }
    seen.0 = Some(bench.setup().clone());
}
