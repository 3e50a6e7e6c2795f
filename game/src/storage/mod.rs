//! What is kept between runs: settings, bindings, records, ghosts, replays, mods and championships.

mod bindings;
mod championship;
mod control_names;
pub(crate) mod files;
mod ghost;
mod keys;
mod merging;
mod migration;
pub(crate) mod mods;
pub(crate) mod pod_ghosts;
mod profiles;
mod reading;
mod record_list;
mod records;
pub(crate) mod replays;
mod saved_ghost;
mod settings;
mod store;
mod writer;

pub use bindings::{Action, Bindings, Device};
pub(crate) use bindings::{DeviceKind, PadBinding};
pub use championship::Championship;
pub(crate) use championship::Championships;
pub(crate) use championship::Contender;
pub(crate) use control_names::{Lettering, key_label};
pub use ghost::Ghost;
pub(crate) use ghost::GhostFrame;
pub(crate) use keys::{key_of, position_of, stored_name};
pub use profiles::Calendar;
pub(crate) use record_list::ListedRecord;
pub(crate) use records::RecordNote;
pub use records::{Record, RecordKey, Records};
pub(crate) use saved_ghost::SavedGhost;
pub(crate) use settings::RaceChoices;
pub use settings::Settings;
pub use store::Store;
