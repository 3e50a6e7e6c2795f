//! What the present version of each built-in track is known by, on every platform.

use podium_model::track::Identity;

/// Each is the fingerprint that its file has on Linux, under which records were first stored. A
/// design that comes to drive differently is a new version, and needs a new one.
const IDENTITIES: [(&str, Identity); 6] = [
    ("CINDER", Identity { geometry: "d5fc6632531572bb", details: "6ef2ebfe318fdcff" }),
    ("MERIDIAN", Identity { geometry: "444f0b8a4997b5a9", details: "8a1e64fd4dbd6b3e" }),
    ("RIME", Identity { geometry: "77580a8cc7601e15", details: "56cb82c8f2bea08f" }),
    ("BASALT", Identity { geometry: "0671947a126c2a9b", details: "9b93ee73480870bf" }),
    ("BLIGHT", Identity { geometry: "185f5763e35ef234", details: "845dd5d1edbb57f4" }),
    ("ZENITH", Identity { geometry: "7b1b4cbee6128038", details: "5bb0d04ce3353657" }),
];

/// For a file that is the built-in track of its name, wherever it lies. `stem` has no extension.
pub fn identity(stem: &str, bytes: &[u8]) -> Option<Identity> {
    let (name, identity) = IDENTITIES.iter().find(|(name, _)| name.eq_ignore_ascii_case(stem))?;
    let file =
        crate::install().iter().find(|file| file.path.ends_with(&crate::track_path(name)))?;
    (file.bytes() == bytes).then_some(*identity)
}
