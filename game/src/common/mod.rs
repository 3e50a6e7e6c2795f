//! Small parts that the rest share, and that know nothing of it.

pub(crate) mod background;
pub(crate) mod history;
pub(crate) mod images;
pub(crate) mod mode;
pub(crate) mod notices;
pub(crate) mod shortcuts;
pub(crate) mod text;
