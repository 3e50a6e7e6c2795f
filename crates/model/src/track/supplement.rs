//! What POD's format cannot say about a track. It travels as TOML after the file's last entry.

use podium_formats::track::TrackFile;
use serde::{Deserialize, Serialize};

use super::{OFF_ROAD, Surface};

const VERSION: i64 = 1;
const MAX_BYTES: usize = 64 << 10;
/// The numbers that a track may give a meaning of its own.
const OWN_NUMBERS: std::ops::Range<u8> = 16..OFF_ROAD;

/// Why a supplement cannot be read.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("what Podium keeps after its last entry: {0}")]
pub struct SupplementError(String);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct OwnSurface {
    number: u8,
    #[serde(flatten)]
    surface: Surface,
}

/// A track's own surfaces, and the names of its opponents' cars.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Supplement {
    /// By difficulty and driver. An empty name leaves the choice to the driver's number.
    pub cars: [Vec<String>; 3],
    #[serde(rename = "surface", skip_serializing_if = "Vec::is_empty")]
    surfaces: Vec<OwnSurface>,
}

impl Supplement {
    /// It is empty for a file that has none.
    pub fn of(file: &TrackFile) -> Result<Self, SupplementError> {
        let Some(bytes) = &file.supplement else { return Ok(Self::default()) };
        if bytes.len() > MAX_BYTES {
            return Err(SupplementError(format!("it may have {} KiB", MAX_BYTES >> 10)));
        }
        let damaged = |error: toml::de::Error| SupplementError(error.message().into());
        let mut table: toml::Table = toml::from_slice(bytes).map_err(damaged)?;
        if let Some(version) = table.remove("version").filter(|own| *own != VERSION.into()) {
            return Err(SupplementError(format!(
                "it is of version {version}, from a newer Podium"
            )));
        }
        let own: Self = table.try_into().map_err(damaged)?;
        let odd = own.surfaces().find(|(_, surface)| !Surface::GRIPS.contains(&surface.grip));
        match odd {
            Some((number, Surface { grip, .. })) => {
                Err(SupplementError(format!("surface {number} has a grip of {grip}")))
            }
            None => Ok(own),
        }
    }

    /// An empty one leaves no trace in the file.
    pub fn store(&self, file: &mut TrackFile) {
        let text = toml::to_string(self).ok().filter(|_| *self != Self::default());
        file.supplement = text.map(|text| format!("version = {VERSION}\n{text}").into_bytes());
    }

    /// The track's own, with their numbers.
    pub fn surfaces(&self) -> impl Iterator<Item = (u8, Surface)> {
        self.surfaces.iter().map(|own| (own.number, own.surface))
    }

    /// `None` for a number that has its [usual](Surface::usual) meaning.
    pub fn surface(&self, number: u8) -> Option<Surface> {
        self.surfaces().find(|own| own.0 == number).map(|own| own.1)
    }

    /// The number of a surface. A new one takes a number that is not `in_use`, if any is left.
    pub fn number_for(&mut self, surface: Surface, in_use: impl Fn(u8) -> bool) -> Option<u8> {
        if let Some((number, _)) = self.surfaces().find(|own| own.1 == surface) {
            return Some(number);
        }
        let number = OWN_NUMBERS.rev().find(|&number| !in_use(number))?;
        self.surfaces.retain(|own| own.number != number);
        self.surfaces.push(OwnSurface { number, surface });
        Some(number)
    }
}
