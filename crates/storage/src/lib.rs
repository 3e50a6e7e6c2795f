//! What is kept between runs: settings, bindings, records, ghosts, replays, mods and championships.
//!
//! Each format has a version, and no write can lose the file that it replaces. It needs no window,
//! so a server and the commands use it as the game does. Its errors are worded for a player.
//!
//! ```no_run
//! use podium_storage::{Records, Store};
//!
//! let records: Records = Store::find().peek(Records::FILE).unwrap_or_default();
//! for own in records.list(&podium_catalog::Catalog::built_in()) {
//!     println!("{:?}: {:?}", own.track, own.best_lap);
//! }
//! ```

mod bindings;
mod built_in;
mod championship;
mod control_names;
pub mod designs;
pub mod files;
mod keys;
mod merging;
mod migration;
mod model_cars;
pub mod mods;
pub mod pod_ghosts;
mod profiles;
mod reading;
mod record_list;
mod records;
pub mod replays;
mod saved_ghost;
mod settings;
mod store;
mod trophies;
mod writer;

pub use bindings::{Action, Bindings, Device, DeviceKind, PadBinding};
pub use championship::{Championship, Championships, Contender};
pub use control_names::{Lettering, key_label};
pub use keys::{key_of, position_of, stored_name};
pub use profiles::{Calendar, MedalGhosts, WayArrow};
pub use reading::Skipped;
pub use record_list::ListedRecord;
pub use records::{Record, RecordKey, RecordKeys, RecordNote, Records};
pub use saved_ghost::SavedGhost;
pub use settings::{RaceChoices, Settings};
pub use store::Store;
pub use trophies::{Medal, Trophies};
