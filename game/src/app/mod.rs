//! The program as a whole: its window, its platform and its screens.

pub(crate) mod launch;
pub(crate) mod platform;
pub(crate) mod screen;
pub(crate) mod screenshot;
