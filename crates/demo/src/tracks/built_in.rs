//! The built-in tracks. Records go by a track's geometry, so that of a released one stays.

/// Each one's name, and the text of its design.
pub const DESIGNS: [(&str, &str); 8] = [
    ("Cinder", include_str!("../../designs/cinder.toml")),
    ("Meridian", include_str!("../../designs/meridian.toml")),
    ("Rime", include_str!("../../designs/rime.toml")),
    ("Basalt", include_str!("../../designs/basalt.toml")),
    ("Blight", include_str!("../../designs/blight.toml")),
    ("Zenith", include_str!("../../designs/zenith.toml")),
    ("Mirage", include_str!("../../designs/mirage.toml")),
    ("Thicket", include_str!("../../designs/thicket.toml")),
];
