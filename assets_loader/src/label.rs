use std::fmt;

/// The sub-assets of a track or a car, as in `pod://0.bl4#Page3`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Label {
    /// An `Image`. The file's own pages come first, and then those of its props.
    Page(usize),
    Material(usize),
    Mesh(usize),
    /// The `AnimationClip` of an entry of the library, and the `AnimationGraph` that holds it.
    Clip(usize),
    Graph(usize),
    Horizon,
    Clouds,
    Flares,
    /// A `WorldAsset`: a track's sectors and machines, or a car's body and wheels.
    Scene,
    /// A `WorldAsset`: the beacons of one direction, and the props.
    Furniture {
        reverse: bool,
    },
    /// A `WorldAsset` that faces a camera whose child it is.
    WrongWay,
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
