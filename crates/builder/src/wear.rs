//! Paint that is scratched and then burnt.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};
use podium_formats::car::Car;
use podium_model::picture::{Picture, Rgb};
use podium_model::polygon::{Paint, Polygon};

use crate::canvas::{Colour, rgb};
use crate::noise::{blotches, ramp};
use crate::shape::Facet;

/// On faces with no picture, in track units: how soon the wear repeats, and how finely it is sampled.
const WEAR_PERIOD: f32 = 1.5;
const WEAR_SPACING: f32 = 0.15;

/// `wear` is from 0 to 1, and `at` in shares of a page.
pub fn worn(colour: Colour, at: Vec2, wear: f32) -> Colour {
    let scratch =
        ramp(0.8 - 0.2 * wear, 0.84 - 0.2 * wear, blotches(at, [16, 2], 2, 3)) * wear.sqrt();
    let soot =
        ramp(0.75 - 0.45 * wear, 0.95 - 0.3 * wear, blotches(at, [2, 2], 4, 8)) * wear.sqrt();
    colour.lerp(rgb(0x9A9CA0), scratch).lerp(rgb(0x16120F), 0.85 * soot)
}

/// State 0 is intact, 1 damaged and 2 ruined. Black stays, because it may mean clear.
fn worn_pixel(colour: Rgb, at: Vec2, state: usize) -> Rgb {
    let worn = worn(Vec3::from(colour.map(f32::from)) / 255.0, at, state as f32 / 2.0);
    if colour == [0; 3] { colour } else { (worn * 255.0).round().to_array().map(|own| own as u8) }
}

/// Of a face with no picture: the mean over all of it, or a large one would be one black blot.
pub(crate) fn worn_colour(colour: Rgb, face: &Facet, state: usize) -> Rgb {
    let [a, b, c] = [0, 1, 2].map(|corner| face.corners[corner].position);
    let side = (a.distance(b).max(a.distance(c)) / WEAR_SPACING).ceil().clamp(1.0, 12.0) as u8;
    let shares = (0..side).map(|step| (f32::from(step) + 0.5) / f32::from(side));
    let places = shares
        .clone()
        .flat_map(|out| shares.clone().map(move |on| a.lerp(b.lerp(c, on), out.sqrt())));
    let worn = |place: Vec3| {
        let at = Vec2::new(place.x, place.z + place.y) / WEAR_PERIOD;
        Vec3::from(worn_pixel(colour, at, state).map(f32::from))
    };
    let mean = places.map(worn).sum::<Vec3>() / f32::from(side * side);
    mean.round().to_array().map(|own| own as u8)
}

/// A page as it is in a state from 0, intact, to 2, ruined.
pub fn worn_page(page: &Picture, state: usize) -> Picture {
    let size = Vec2::new(page.width as f32, page.height as f32);
    Picture::from_fn(page.width, page.height, |x, y| {
        worn_pixel(page.at(x, y), 2.0 * Vec2::new(x as f32, y as f32) / size, state)
    })
}

/// Each page of a car's intact body, with a page that only takes its place in a worn state, and that state.
pub fn worn_pages(car: &Car) -> BTreeSet<(usize, usize, usize)> {
    let pages = |state: usize| {
        let faces = car.pieces[state]
            .iter()
            .flat_map(|own| Polygon::all(&own.object, car.textures.pages.len()));
        let pages = faces
            .filter_map(|own| if let Paint::Page(page) = own.paint() { Some(page) } else { None });
        pages.collect::<BTreeSet<_>>()
    };
    let intact = pages(0);
    let pairs = |state: usize| {
        let worn = pages(state);
        let (gone, new) = (
            Vec::from_iter(intact.difference(&worn).copied()),
            Vec::from_iter(worn.difference(&intact).copied()),
        );
        // Which stands for which is known only where they go one for one.
        let is_known = gone.len() == new.len();
        gone.into_iter()
            .zip(new)
            .filter(move |_| is_known)
            .map(move |(intact, worn)| (intact, worn, state))
    };
    [1, 2].into_iter().flat_map(pairs).collect()
}
