//! What the present version of each built-in track is known by, on every platform.

use podium_formats::Depth;
use podium_formats::track::TrackFile;
use podium_model::track::{Identity, Track};

/// Of the geometry and of the details. They are only names, and those of the first six are the hashes
/// under which Linux first stored records. A design that comes to drive differently needs a new one.
const IDENTITIES: [(&str, &str, &str); 8] = [
    ("CINDER", "d5fc6632531572bb", "6ef2ebfe318fdcff"),
    ("MERIDIAN", "444f0b8a4997b5a9", "8a1e64fd4dbd6b3e"),
    ("RIME", "77580a8cc7601e15", "56cb82c8f2bea08f"),
    ("BASALT", "0671947a126c2a9b", "9b93ee73480870bf"),
    ("BLIGHT", "185f5763e35ef234", "845dd5d1edbb57f4"),
    ("ZENITH", "7b1b4cbee6128038", "5bb0d04ce3353657"),
    ("MIRAGE", "8a9b727bcacd52a9", "8a9b727bcacd52a9"),
    ("THICKET", "2c54fe9654930119", "2c54fe9654930119"),
];

/// For a track that drives as a built-in one does, whatever its file is called. `bytes` are that file's.
pub fn identity(track: &Track, bytes: &[u8]) -> Option<Identity> {
    let project = track.file.world.project.to_string();
    let &(name, geometry, details) =
        IDENTITIES.iter().find(|(name, ..)| name.eq_ignore_ascii_case(&project))?;
    let identity = Identity { geometry, details: Some(details), is_copy: false };
    let file =
        crate::install().iter().find(|file| file.path.ends_with(&crate::track_path(name)))?;
    if file.bytes() == bytes {
        return Some(identity);
    }
    let original = Track::new(TrackFile::read(file.bytes(), Depth::HighColour).ok()?).ok()?;
    track.identity_as_copy_of(&original, identity)
}
