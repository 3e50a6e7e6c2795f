//! Edits that are not saved are kept, and are back when the lab next opens on that car with that tune.

use bevy::prelude::*;
use podium_catalog::Location;
use podium_model::car::{Setup, Tune};
use podium_storage::{Store, files};

use super::bench::Bench;
use super::state::{Lab, take_car};
use crate::common::notices::Notices;
use crate::session::Frame;

/// Of a car that the lab has been opened on.
pub(super) struct Draft {
    /// In the store.
    name: String,
    /// The car as the lab opened on it, and as it was last seen.
    opened: Setup,
    seen: Setup,
}

impl Draft {
    fn of(bench: &Bench) -> Self {
        let (car, opened) = (bench.car.setup.fingerprint(), bench.setup().clone());
        let tune = if opened == bench.stock {
            String::new()
        } else {
            format!("-{}", opened.fingerprint())
        };
        Self { name: format!("drafts/{car}{tune}.toml"), seen: opened.clone(), opened }
    }

    /// For an edit that has been saved, or undone.
    pub fn forget(&self, store: &mut Store) {
        store.later(&self.name, |path| {
            Ok(path.exists().then(|| std::fs::remove_file(path)).transpose().map(|_| ())?)
        });
    }

    fn restore(&self, bench: &mut Bench, store: &Store) -> anyhow::Result<bool> {
        store.flush();
        let (path, mut setup) = (store.path(&self.name), bench.stock.clone());
        if !path.exists() {
            return Ok(false);
        }
        Location::from(&path).tune()?.apply(&mut setup, &bench.car.name())?;
        Ok(bench.edit(setup, false))
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, keep.in_set(Frame::Show).after(take_car));
}

fn keep(lab: ResMut<Lab>, mut store: ResMut<Store>, mut notices: ResMut<Notices>) {
    let Lab { is_open: true, bench: Some(bench), draft, .. } = lab.into_inner() else { return };
    let Some(draft) = draft else {
        let own = draft.insert(Draft::of(bench));
        match own.restore(bench, &store) {
            Ok(true) => notices.show("Your unsaved edits are back. Undo takes them away"),
            Ok(false) => {}
            Err(error) => notices.warn(format!("{error:#}")),
        }
        return own.seen.clone_from(bench.setup());
    };
    if draft.seen == *bench.setup() || bench.is_dragging {
        return;
    }
    draft.seen.clone_from(bench.setup());
    if draft.seen == draft.opened {
        draft.forget(&mut store);
    } else {
        let tune = Tune::of_edit(&bench.car.name(), &bench.stock, bench.setup()).to_string();
        store.later(&draft.name, move |path| files::write(path, tune.as_bytes()));
    }
}
