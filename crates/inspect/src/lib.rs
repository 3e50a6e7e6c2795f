//! Checks POD's files, and measures what they show about Podium's guesses.
//!
//! An [`Inspector`] gives each file of an install a [`Verdict`]:
//!
//! ```no_run
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let catalog = podium_catalog::Catalog::open("GOG Games/POD GOLD".as_ref())?;
//! let (files, mut inspector) = (catalog.files.clone(), podium_inspect::Inspector::new(catalog));
//! for verdict in files.iter().map(|file| inspector.judge(file)).filter(|verdict| !verdict.ok) {
//!     println!("{}: {:?}", verdict.file, verdict.errors);
//! }
//! # Ok(())
//! # }
//! ```

mod matching;
mod report;
mod summaries;
mod verdict;

pub use matching::{MatchError, Matched, Matcher, car_of, install_around};
pub use report::owners_report;
pub use summaries::{bank_summary, ghost_summary};
pub use verdict::{Inspector, Verdict, units};
