//! The names of a model's objects and materials. They carry all that a track needs besides its
//! faces, because names are what every 3D program keeps. `docs/models.md` lists them.

use std::str::FromStr;

use podium_formats::mesh::Face;
use podium_model::track::{NAMED_SURFACES, Surface};

/// In an exported car. Each object in it is named `KEY=VALUE`.
pub(crate) const PHYSICS: &str = "physics";
/// The object under which an export keeps its courses, paths, opponents and sky.
pub(crate) const RACE_DATA: &str = "race data";
/// The material of what only shows where a marker is.
pub(crate) const MARKER: &str = "marker";
pub(crate) const LAMP: &str = "lamp";
/// By a light's kind.
pub(crate) const LAMP_SHAPES: [&str; 3] = ["column", "sphere", "cone"];
pub(crate) const DIRECTIONS: [&str; 2] = ["forward", "reverse"];
pub(crate) const LEVELS: [&str; 3] = ["easy", "medium", "hard"];
/// By a constraint's lowest bits, from 1.
pub(crate) const TRAIL_KINDS: [&str; 6] =
    ["least", "limit", "peaceful", "recovery", "pit", "start"];
pub(crate) const TRAIL_FLAGS: [(&str, u32); 4] =
    [("prefer", 0x10), ("ignore", 0x20), ("shortcut", 0x40), ("disabled", 0x80)];

/// A name such as `trail 2 skill=3 pit`: a kind, and words and values after it.
pub(crate) struct Words<'a>(Vec<&'a str>);

impl<'a> Words<'a> {
    /// Without the `.001` that Blender adds to a name that is taken.
    pub fn of(name: &'a str) -> Self {
        let is_count = |(start, end): &(&str, &str)| {
            let is_fraction = start.ends_with("grip=0");
            end.len() >= 3 && end.bytes().all(|byte| byte.is_ascii_digit()) && !is_fraction
        };
        let name = name.rsplit_once('.').filter(is_count).map_or(name, |(name, _)| name);
        Self(name.split_whitespace().collect())
    }

    pub fn kind(&self) -> String {
        self.0.first().map(|kind| kind.to_lowercase()).unwrap_or_default()
    }

    pub fn are(&self, words: &str) -> bool {
        self.0.join(" ").eq_ignore_ascii_case(words)
    }

    /// The one after the kind.
    pub fn number(&self) -> Option<u32> {
        self.0.get(1)?.parse().ok()
    }

    pub fn machine_number(&self) -> Option<u32> {
        self.number().filter(|_| self.kind() == "machine")
    }

    pub fn has(&self, word: &str) -> bool {
        self.0
            .iter()
            .any(|own| own.split('=').next().is_some_and(|own| own.eq_ignore_ascii_case(word)))
    }

    pub fn text(&self, key: &str) -> Option<&'a str> {
        let mut pairs = self.0.iter().filter_map(|word| word.split_once('='));
        pairs.find(|(own, _)| own.eq_ignore_ascii_case(key)).map(|(_, value)| value)
    }

    /// Numbers that are parted by commas. There are none if the key is absent.
    pub fn values<T: FromStr>(&self, key: &str) -> Result<Vec<T>, String> {
        let parse = |value: &str| {
            value.parse().map_err(|_| format!("{key}={value} is not a number that fits"))
        };
        self.text(key).into_iter().flat_map(|text| text.split(',')).map(parse).collect()
    }

    pub fn value<T: FromStr>(&self, key: &str) -> Result<Option<T>, String> {
        Ok(self.values(key)?.into_iter().next())
    }

    /// The words after the first `skipped` that are no values.
    pub fn label(&self, skipped: usize) -> String {
        let words: Vec<_> =
            self.0.iter().skip(skipped).filter(|word| !word.contains('=')).copied().collect();
        words.join(" ").chars().take(40).collect()
    }
}

/// The numbers of `checkpoint.2`, `Checkpoint.002` or `checkpoint 2.001`, by which it is sorted.
pub(crate) fn checkpoint_numbers(name: &str) -> Option<Vec<u32>> {
    let name = name.trim().to_lowercase();
    let parts = name.strip_prefix("checkpoint")?.split(['.', ' ', '_', '-']);
    parts.filter(|part| !part.is_empty()).map(|part| part.parse().ok()).collect()
}

/// The name of the material of a face with these flags, and with a surface of its track's own.
pub(crate) fn material(flags: u32, surface: Option<Surface>) -> String {
    let mut name = String::from(match (flags & Face::ROAD != 0, flags & Face::WALL != 0) {
        (true, true) => "road+wall",
        (true, false) => "road",
        (false, true) => "wall",
        (false, false) => "scenery",
    });
    for (key, value) in [
        ("surface", if surface.is_some() { 0 } else { flags >> Face::SURFACE_SHIFT & 255 }),
        ("detail", flags >> Face::DETAIL_SHIFT & 3),
    ] {
        if value != 0 {
            name += &format!(" {key}={value}");
        }
    }
    if let Some(Surface { grip, boost }) = surface {
        // In percent, because Blender takes decimals at the end of a name for a count.
        name += &format!(" grip={:.0}%{}", 100.0 * grip, if boost { " boost" } else { "" });
    }
    for (word, applies) in
        [(" hidden", flags & Face::VISIBLE == 0), (" chrome", flags & Face::CHROME != 0)]
    {
        name += if applies { word } else { "" };
    }
    name
}

/// The flags that a material's name gives, and whether it leaves road and wall to the slope.
pub(crate) fn flags(material: &str) -> Result<(u32, bool), String> {
    let words = Words::of(material);
    let kinds = [
        ("road+wall", Face::ROAD | Face::WALL),
        ("road", Face::ROAD),
        ("wall", Face::WALL),
        ("scenery", 0),
    ];
    let kind = kinds
        .into_iter()
        .find(|(start, _)| words.kind().starts_with(start))
        .map(|(_, flags)| flags);
    let mut flags = kind.unwrap_or(0);
    flags |= u32::from(surface_number(&words)?) << Face::SURFACE_SHIFT;
    flags |= u32::from(words.value::<u8>("detail")?.unwrap_or(0).min(3)) << Face::DETAIL_SHIFT;
    flags |= if words.has("hidden") { 0 } else { Face::VISIBLE };
    flags |= if words.has("chrome") { Face::CHROME } else { 0 };
    Ok((flags, kind.is_none()))
}

fn surface_number(words: &Words) -> Result<u8, String> {
    let Some(text) = words.text("surface") else { return Ok(0) };
    let named = NAMED_SURFACES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    named.map(|own| own.1).or(text.parse().ok()).ok_or_else(|| {
        let names = NAMED_SURFACES.map(|own| own.0).join(", ");
        format!("surface={text} is neither a number up to 255 nor one of {names}")
    })
}

/// What a name with `boost` or `grip=` asks for. `usual` is the surface that it has otherwise.
pub(crate) fn own_surface(name: &str, usual: Surface) -> Result<Option<Surface>, String> {
    let grip = |text: &str| {
        let (number, unit) = text.strip_suffix('%').map_or((text, 1.0), |own| (own, 100.0));
        let grip = number.replace(',', ".").parse().ok().map(|own: f32| own / unit);
        let (least, most) = Surface::GRIPS.into_inner();
        grip.filter(|own| Surface::GRIPS.contains(own))
            .ok_or(format!("grip={text} is not from {least} to {most}"))
    };
    let words = Words::of(name);
    let (grip, boost) = (
        words.text("grip").map(grip).transpose()?,
        words.has("boost") && words.has("grip") || is_named(name, "boost"),
    );
    Ok((boost || grip.is_some()).then(|| Surface { grip: grip.unwrap_or(usual.grip), boost }))
}

/// Whether a name is a word such as `pit`, with nothing beside it but values and words for road.
/// `Pit_Lane.001` is, and `pit wall` is not.
pub(crate) fn is_named(name: &str, word: &str) -> bool {
    let mut letters =
        Words::of(name).label(0).to_lowercase().replace(|own: char| !own.is_alphabetic(), "");
    for beside in ["road", "lane", "stop", "strip", "pad", "zone", "chrome", "hidden"] {
        letters = letters.replace(beside, "");
    }
    letters.strip_prefix(word).is_some_and(|rest| ["", "s", "er"].contains(&rest))
}

#[cfg(test)]
mod test {
    use super::*;

    #[test]
    fn a_material_keeps_its_flags_under_a_name_that_blender_has_counted_up() {
        for own in [0x1, 0x9, 0x20, 0x29, 0x3_2089] {
            assert_eq!(flags(&format!("{}.012", material(own, None))), Ok((own, false)));
        }
        assert_eq!(flags("ROAD_dirt"), Ok((Face::VISIBLE | Face::ROAD, false)));
        assert_eq!(flags("Material.001"), Ok((Face::VISIBLE, true)));
        assert_eq!(flags("road surface=Ice"), flags("road surface=3"));
        assert!(flags("road surface=jam").unwrap_err().contains("surface=jam"));
    }

    #[test]
    fn pits_boosts_and_grips_are_known_as_people_type_them() {
        for name in ["pit", "Pit_Lane.001", "PITS", "pitlane", "road pit", "PitStop 2"] {
            assert!(is_named(name, "pit"), "{name}");
        }
        assert!(
            ["pit wall", "cockpit", "Pit building", "pitch"]
                .iter()
                .all(|own| !is_named(own, "pit"))
        );
        let grip =
            |name: &str| own_surface(name, Surface::default()).map(|own| own.map(|own| own.grip));
        for name in
            ["mud grip=0.5", "mud GRIP=50%", "mud grip=0,5", "mud grip=0.5.001", "mud grip=0.500"]
        {
            assert_eq!(grip(name), Ok(Some(0.5)), "{name}");
        }
        assert!(grip("mud grip=50").is_err() && grip("mud grip=nan").is_err());
    }

    #[test]
    fn checkpoints_sort_as_people_number_them() {
        let names =
            ["checkpoint", "Checkpoint.001", "checkpoint.1.001", "checkpoint 2", "CHECKPOINT_10"];
        assert!(names.map(|name| checkpoint_numbers(name).unwrap()).is_sorted());
        assert_eq!(checkpoint_numbers("checkpoint arch"), None);
    }
}
