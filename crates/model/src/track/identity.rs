//! What records, ghosts and replays know a track by.

use glam::Vec3;

use super::{Track, ground};
use crate::car::Hull;
use crate::{Fingerprint, axes};

/// Stands in for the fingerprints of a built-in track, which is known by its name and version and
/// not by its bits.
#[derive(Debug, Clone, Copy)]
pub struct Identity {
    /// For its solid faces, its beacons, its grids and the places of its props.
    pub geometry: &'static str,
    /// For its pits, and all else about its props.
    /// `None` for a copy in which those differ.
    pub details: Option<&'static str>,
    /// Whether its file is not the built-in one, such as a repainted one.
    pub is_copy: bool,
}

impl Track {
    /// Covers the solid faces, the props, the beacons and the grids, and not the looks.
    pub fn fingerprint(&self) -> Fingerprint {
        self.identity.map_or_else(|| self.geometry_fingerprint(), |own| own.geometry.into())
    }

    /// Of what decides lap times and is in neither [`Self::fingerprint`] nor a setup's.
    pub fn fingerprint_of_details(&self, hull: Hull) -> Fingerprint {
        let own = self
            .identity
            .and_then(|own| own.details)
            .map_or_else(|| self.details_fingerprint(), String::from);
        // Coarsely, because the last bits of a generated car's body differ with the platform.
        let hull = [hull.centre, hull.half_extents]
            .into_iter()
            .flat_map(|axes| (axes * 64.0).round().to_array());
        crate::fingerprint(own.bytes().map(i64::from).chain(hull.map(|number| number as i64)))
    }

    /// That of a built-in track, for this one if it has the same geometry.
    pub fn identity_as_copy_of(&self, original: &Self, identity: Identity) -> Option<Identity> {
        let details = identity
            .details
            .filter(|_| self.details_fingerprint() == original.details_fingerprint());
        (self.geometry_fingerprint() == original.geometry_fingerprint()).then_some(Identity {
            details,
            is_copy: true,
            ..identity
        })
    }

    fn details_fingerprint(&self) -> Fingerprint {
        let props = self.props.iter().flat_map(|prop| {
            let ([x, y, z], mass) =
                (prop.placement.matrix3.to_cols_array_2d(), prop.mass.unwrap_or(0.0));
            [
                x,
                y,
                z,
                prop.centre.into(),
                prop.half_extents.into(),
                [mass, prop.blocks_cars.into(), 0.0],
            ]
        });
        let pits = self.pits.iter().flat_map(|pit| pit.corners).map(Into::into);
        crate::fingerprint(
            props.chain(pits).flatten().map(|number| (number * 1024.0).round() as i64),
        )
    }

    fn geometry_fingerprint(&self) -> Fingerprint {
        let courses = [false, true].into_iter().filter_map(|reverse| self.course(reverse).ok());
        let marks = courses.flat_map(|course| {
            course
                .beacons
                .iter()
                .flat_map(|beacon| beacon.corners)
                .chain(course.grid.iter().map(|slot| slot.position))
        });
        let props = self.props.iter().map(|prop| Vec3::from(prop.placement.translation));
        // Records are stored under this, so it goes by the file and not by what is made of it.
        let (gentle, steep): (Vec<_>, Vec<_>) =
            ground::solids_of(&self.file.world).into_iter().partition(|solid| solid.is_gentle());
        let corners = gentle.iter().chain(&steep).flat_map(|solid| solid.triangle.corners);
        let points = corners.chain(props).chain(marks);
        let words =
            points.flat_map(|point| axes::stored_vector(point).map(|axis| i64::from(axis.0)));
        let numbers = gentle.iter().map(|solid| i64::from(solid.triangle.surface));
        let is_used =
            |number: u8| gentle.iter().chain(&steep).any(|own| own.triangle.surface == number);
        let meanings = (self.supplement.surfaces().filter(|own| is_used(own.0)))
            .flat_map(|(number, own)| [number.into(), own.grip.to_bits().into(), own.boost.into()]);
        crate::fingerprint(words.chain(numbers).chain(meanings))
    }
}
