//! Released names that have been replaced.

/// The former name of [`PlacedBeacon`](crate::PlacedBeacon).
#[deprecated = "it is now `PlacedBeacon`"]
pub type Gate = crate::PlacedBeacon;
