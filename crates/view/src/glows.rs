//! The halos of neon and lamps. POD has no flag for them, so any narrow face that is bright all over
//! has one.

use bevy::prelude::*;
use podium_formats::mesh::Face;
use podium_formats::scenery::Sector;
use podium_model::Powers;
use podium_model::picture::Picture;
use podium_model::polygon::{Paint, Polygon};
use podium_model::track::Track;
use podium_race::Race;

use crate::roots::Scenery;
use crate::scenery::Quality;
use crate::sprites::{Blend, Sprites};
use crate::stage::Stage;

/// In track units.
const WIDEST: f32 = 4.5;
const SEEN_WITHIN: f32 = 420.0;
/// What the strongest colour of each of a face's pixels must reach.
const BRIGHT: f32 = 0.87;
const MAX_GLOWS: usize = 20_000;

struct Glow {
    ends: [Vec3; 2],
    radius: f32,
    /// Linear.
    colour: Vec3,
}

impl Glow {
    fn of(face: &Polygon, sector: &Sector, pages: &[Picture]) -> Option<Self> {
        let is_lit = |corner: usize| {
            sector
                .brightness
                .get(face.vertex(corner))
                .is_none_or(|&own| own >= Sector::NEUTRAL_BRIGHTNESS)
        };
        let may_glow =
            face.face.has(Face::VISIBLE) && !face.face.has(Face::ROAD) && !face.is_shiny();
        if !may_glow || face.corners() < 4 || !(0..4).all(is_lit) {
            return None;
        }
        let [a, b, c, d] = [0, 1, 2, 3].map(|corner| face.position(corner));
        let (ends, width) = match a.distance(b) > a.distance(d) {
            true => ([a.midpoint(d), b.midpoint(c)], a.distance(d)),
            false => ([a.midpoint(b), c.midpoint(d)], a.distance(b)),
        };
        let middle = (0..4).map(|corner| face.uv(corner)).sum::<Vec2>() / 4.0;
        let pixel = |corner: usize| match face.paint() {
            Paint::Colour(colour) => colour,
            Paint::Page(page) => {
                let (page, at) = (&pages[page], middle.lerp(face.uv(corner), 0.25 * corner as f32));
                let along = |share: f32, size: usize| {
                    ((share * size as f32 / 256.0) as usize).min(size - 1)
                };
                page.at(along(at.x, page.width), along(at.y, page.height))
            }
        };
        let colours = [0, 1, 2, 3].map(|corner| Vec3::from(pixel(corner).map(f32::from)) / 255.0);
        (width < WIDEST && colours.iter().all(|own| own.max_element() >= BRIGHT)).then(|| Self {
            ends,
            radius: 0.7 + 1.1 * width,
            colour: (colours.iter().sum::<Vec3>() / 4.0).powf(3.0),
        })
    }

    fn all(track: &Track) -> Vec<Self> {
        let pages = Vec::from_iter(Picture::pages(&track.file.world.textures.block));
        let of_sector = |sector| {
            let sector: &Sector = sector;
            Polygon::all(&sector.object, pages.len())
                .filter_map(|face| Self::of(&face, sector, &pages))
        };
        track.file.world.sectors.iter().flat_map(of_sector).take(MAX_GLOWS).collect()
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, draw.in_set(Stage::Air).run_if(resource_exists::<Scenery>));
}

fn draw(
    (race, scenery, quality): (Res<Race>, Res<Scenery>, Res<Quality>),
    mut cameras: Query<&mut Sprites>,
    mut glows: Local<Vec<Glow>>,
) {
    if scenery.is_changed() {
        *glows = Glow::all(&race.track);
    }
    // Daylight drowns a halo.
    let strength =
        0.36 * (1.12 - scenery.environment.atmosphere.fog_colour.element_sum() / 3.0).squared();
    for mut sprites in cameras.iter_mut().filter(|_| quality.has_extras()) {
        let eye = sprites.eye();
        for &Glow { ends: [from, to], radius, colour } in glows.iter() {
            let (way, distance) = (from.midpoint(to) - eye.translation).normalize_and_length();
            // One that is close by would cover much of the picture.
            let fade = (2.0 - 2.0 * distance / SEEN_WITHIN).min(distance / 22.0 - 1.0).min(1.0);
            if fade <= 0.0 || way.dot(*eye.forward()) < 0.3 {
                continue;
            }
            let blend = Blend::Glow(colour * strength * fade);
            match from.distance(to) > 2.0 * radius {
                true => sprites.tube(from, to, radius, blend),
                false => sprites.puff(from.midpoint(to) - way * radius, 1.8 * radius, blend),
            }
        }
    }
}
