//! Released names that have been replaced.

/// The former name of [`BatchPaint`](crate::geometry::BatchPaint).
#[deprecated = "it is now `BatchPaint`"]
pub type Coat = crate::geometry::BatchPaint;
