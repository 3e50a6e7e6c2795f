//! Racing over a network. It needs no window.

pub mod limits;
pub mod protocol;
