//! Edits that are not saved are kept, and are back when the lab next opens on that car with that tune.

use std::path::Path;

use anyhow::Result;
use bevy::prelude::*;
use podium_catalog::Location;
use podium_model::car::{Setup, Tune};
use podium_storage::mods::Mods;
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
    car_name: String,
    /// What its file holds, unless another running copy has written there.
    bytes: Vec<u8>,
}

impl Draft {
    fn of(bench: &Bench) -> Self {
        let (car, opened) = (bench.car.setup.fingerprint(), bench.setup().clone());
        let tune = if opened == bench.stock {
            String::new()
        } else {
            format!("-{}", opened.fingerprint())
        };
        Self {
            name: format!("drafts/{car}{tune}.toml"),
            seen: opened.clone(),
            opened,
            car_name: bench.car.name(),
            bytes: Vec::new(),
        }
    }

    /// For an edit that has been saved, or undone.
    pub fn forget(&self, store: &mut Store) {
        self.replace(store, |path| {
            Ok(path.exists().then(|| std::fs::remove_file(path)).transpose().map(|_| ())?)
        });
    }

    /// The edits of another running copy first become a tune among the mods.
    fn replace(&self, store: &mut Store, job: impl FnOnce(&Path) -> Result<()> + Send + 'static) {
        let (own, mods) = (self.bytes.clone(), Mods::of(store));
        let name = format!("{} unsaved", self.car_name);
        store.later(&self.name, move |path| {
            if files::holds_other_than(path, &own) {
                files::write(&mods.free_path(&name, "toml"), &std::fs::read(path)?)?;
            }
            job(path)
        });
    }

    fn restore(&mut self, bench: &mut Bench, store: &Store) -> Result<bool> {
        store.flush();
        let (path, mut setup) = (store.path(&self.name), bench.stock.clone());
        if !path.exists() {
            return Ok(false);
        }
        Location::from(&path).tune()?.apply(&mut setup, &bench.car.name())?;
        self.bytes = std::fs::read(path)?;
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
        let bytes = tune.clone().into_bytes();
        draft.replace(&mut store, move |path| files::write(path, tune.as_bytes()));
        draft.bytes = bytes;
    }
}
