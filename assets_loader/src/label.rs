use std::fmt;

use bevy::asset::AssetPath;

/// The sub-assets of a track or a car, as in `CIRCUITS/BELTANE.BL4#Page3`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Label {
    /// An `Image`. The file's own pages come first, and then those of its props.
    Page(usize),
    /// A [`PodMaterial`](crate::PodMaterial).
    Material(usize),
    /// The `Mesh` of one batch.
    Mesh(usize),
    /// The `AnimationClip` of an entry of the library, and the `AnimationGraph` that holds it.
    Clip(usize),
    /// The `AnimationGraph` that holds the clip of the same number.
    Graph(usize),
    /// An `Image` of the panorama.
    Horizon,
    /// An `Image` that tiles.
    Clouds,
    /// An `Image` of the sun's four flares.
    Flares,
    /// A `WorldAsset`: a track's sectors and machines, or a car's body and wheels.
    Scene,
    /// A `WorldAsset`: the beacons of one direction, and the props.
    Furniture {
        /// Whether they are of the reverse race.
        reverse: bool,
    },
    /// A `WorldAsset` that faces a camera whose child it is.
    WrongWay,
}

impl Label {
    /// The path of this part of a file, as in `Label::Scene.from_asset("CIRCUITS/BELTANE.BL4")`.
    pub fn from_asset(self, path: impl Into<AssetPath<'static>>) -> AssetPath<'static> {
        path.into().with_label(self.to_string())
    }
}

impl fmt::Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Page(number) => write!(formatter, "Page{number}"),
            Self::Material(number) => write!(formatter, "Material{number}"),
            Self::Mesh(number) => write!(formatter, "Mesh{number}"),
            Self::Clip(number) => write!(formatter, "Clip{number}"),
            Self::Graph(number) => write!(formatter, "Graph{number}"),
            Self::Furniture { reverse } => {
                write!(formatter, "Furniture{}", if *reverse { "Reverse" } else { "Forward" })
            }
            other => write!(formatter, "{other:?}"),
        }
    }
}
