//! From launch to the title, with many mods against none.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use bevy::prelude::*;
use podium::{Launch, Screen};
use podium_catalog::Catalog;
use podium_race::Race;
use podium_storage::Store;

use crate::{ROLE, Subject, median, print_ratio, time};

const MODS: usize = 500;

pub fn compare(subject: &Subject, scratch: &Path) -> Result<()> {
    let (empty, full) = (scratch.join("empty"), scratch.join("full"));
    let mods = Store::at(&full).mods();
    std::fs::create_dir_all(&mods)?;
    for file in [&subject.file, subject.catalog.cars[0].location.path()] {
        let first = scratch.join("first").with_extension(file.extension().unwrap_or_default());
        std::fs::copy(file, &first)?;
        for number in 0..MODS {
            std::fs::hard_link(
                &first,
                mods.join(format!("mod {number}"))
                    .with_extension(first.extension().unwrap_or_default()),
            )?;
        }
    }
    let launch = |home: &Path| {
        time(1, || {
            let status = Command::new(std::env::current_exe()?)
                .arg(&subject.file)
                .env(ROLE, "title")
                .env("PODIUM_HOME", home)
                .output()?
                .status;
            ensure!(status.success(), "the game did not reach its title");
            Ok(())
        })
    };
    // The first launch fills the driver's cache of shaders.
    launch(&empty)?;
    print_ratio(
        "launch, 500 tracks and 500 cars : none",
        median(7, || launch(&full))?,
        median(7, || launch(&empty))?,
    );
    Ok(())
}

/// Runs the game until its title has a race behind it.
pub fn title() -> f64 {
    let mut app = Launch::new(Catalog::built_in()).windowed();
    let leave = |mut exit: MessageWriter<AppExit>| _ = exit.write(AppExit::Success);
    app.add_systems(
        Update,
        leave.run_if(in_state(Screen::Title).and_then(resource_exists::<Race>)),
    );
    app.run();
    0.0
}
