//! The files of the built-in install. Without the `built-in` feature there are none.

#[cfg(feature = "built-in")]
pub(crate) fn files() -> impl ExactSizeIterator<Item = (&'static str, impl Fn() -> &'static [u8])> {
    podium_demo::install().iter().map(|file| (file.path.as_str(), || file.bytes()))
}

#[cfg(not(feature = "built-in"))]
pub(crate) fn files() -> impl ExactSizeIterator<Item = (&'static str, fn() -> &'static [u8])> {
    std::iter::empty()
}

#[cfg(feature = "built-in")]
pub(crate) use podium_demo::identity;

#[cfg(not(feature = "built-in"))]
pub(crate) fn identity(
    _: &podium_model::track::Track,
    _: &[u8],
) -> Option<podium_model::track::Identity> {
    None
}

#[cfg(feature = "built-in")]
pub(crate) fn skid_pad() -> Option<crate::Location> {
    let file = podium_demo::skid_pad();
    Some(crate::Location::Memory(std::sync::Arc::new((
        file.path.clone().into(),
        file.bytes().into(),
    ))))
}

#[cfg(not(feature = "built-in"))]
pub(crate) fn skid_pad() -> Option<crate::Location> {
    None
}
