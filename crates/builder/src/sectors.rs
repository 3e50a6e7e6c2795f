//! Parting a track's faces into sectors, and what each of them sees.

use glam::Vec3;
use podium_formats::List;
use podium_formats::scenery::Visibility;

use crate::shape::Shape;

/// A sector for each hub, with the faces that are nearest to it.
pub fn split(shape: Shape, hubs: &[Vec3]) -> Vec<Shape> {
    let mut sectors = vec![Shape::default(); hubs.len().max(1)];
    for facet in shape.0 {
        let middle = facet.middle();
        let nearest = (0..hubs.len()).min_by_key(|&hub| hubs[hub].distance_squared(middle) as u32);
        sectors[nearest.unwrap_or(0)].0.push(facet);
    }
    sectors
}

/// The lists of so many sectors. `sees` gets the one that is seen from, and another.
pub fn visibility(count: usize, sees: impl Fn(usize, usize) -> bool) -> List<Visibility> {
    let list = |from: usize| {
        let seen = (0..count).filter(|&to| to != from && sees(from, to));
        let sectors: Vec<_> = seen.map(|sector| sector as i32).collect();
        Visibility { count: sectors.len() as i32, sectors }
    };
    (0..count).map(list).collect()
}
