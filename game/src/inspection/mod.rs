//! What `check` finds in each file, and the owner's report that is made of that.

mod plain;
mod report;
mod verdict;

pub use plain::{bank_summary, figure, ghost_summary};
pub use report::owners_report;
pub use verdict::{Inspector, Verdict, units};
