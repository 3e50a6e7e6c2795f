//! The horizon, the clouds and the sun's flares.

use glam::Vec2;
use podium_formats::Fx;
use podium_formats::scenery::Sky;
use podium_model::Powers;

use crate::canvas::{Canvas, Colour, Tile, rgb};
use crate::noise::{blotches, ramp};

const PAGE: Tile = Tile::new(0, 0, 0, 256, 256);

/// What a sky is painted from. Colours are 0xRRGGBB.
#[derive(Debug, Clone, Copy)]
pub struct SkyDesign {
    /// At the horizon, overhead, of the clouds, and of the skyline.
    pub colours: [u32; 4],
    /// The skyline's height as a share of the panorama, at a share of the way round, in its far or near row.
    pub skyline: fn(f32, u32) -> f32,
    /// Of the sun's disc.
    pub sun_colour: u32,
    /// Where nothing more is seen.
    pub fog_distance: f32,
}

/// The whole sky of a track.
pub fn paint(place: &SkyDesign) -> Sky {
    let [haze, overhead, cloud, skyline] = place.colours.map(rgb);
    let mut horizon = Canvas::new(256, 1);
    for quarter in 0..4 {
        horizon.fill(PAGE.cell(0, 1, quarter, 4), |at| {
            let (round, height) = ((quarter as f32 + at.x) / 4.0, 1.0 - at.y);
            let streaks = ramp(0.5, 0.85, blotches(Vec2::new(round, at.y), [16, 8], 3, 30))
                * ramp(0.2, 0.6, height);
            let air = haze
                .lerp(overhead.lerp(cloud, 0.25), ramp(0.05, 1.1, height))
                .lerp(cloud, 0.5 * streaks);
            let behind = |colour: Colour, row: u32| {
                let hill = haze.lerp(skyline, (0.5 + 0.4 * row as f32) * ramp(0.06, 0.3, height));
                colour.lerp(hill, ramp(0.01, -0.01, height - (place.skyline)(round, row)))
            };
            behind(behind(air, 0), 1)
        });
    }
    let mut clouds = Canvas::new(128, 1);
    clouds.fill(PAGE, |at| {
        overhead.lerp(cloud, 0.85 * ramp(0.42, 0.85, blotches(at, [4, 4], 5, 31)))
    });
    Sky {
        fog_distance: Fx::nearest(place.fog_distance),
        fog_strength: 255,
        horizon_on: 1,
        horizon: horizon.named("HORIZON"),
        kind: 1,
        cloud_height: Fx::nearest(300.0),
        scroll_speed: 20,
        clouds: clouds.named("CLOUDS"),
        flares: flares().block().pages.swap_remove(0).pixels,
        sun_colour: place.sun_colour as i32,
        ..Sky::default()
    }
}

/// The sun itself, a disc, a ring and a spot.
fn flares() -> Canvas {
    let mut sheet = Canvas::new(128, 1);
    let profiles: [fn(f32) -> f32; 4] = [
        |out| ramp(0.2, 0.14, out).max(0.75 * (1.0 - out).max(0.0).cubed()),
        |out| 0.3 * ramp(0.9, 0.8, out),
        |out| 0.3 * ramp(0.16, 0.0, (out - 0.78).abs()),
        |out| 0.5 * ramp(0.7, 0.0, out),
    ];
    for (index, (profile, tint)) in
        profiles.into_iter().zip([0xFFFFFF, 0xFFB060, 0x80C0FF, 0xB0FFC0]).enumerate()
    {
        sheet.fill(PAGE.cell(index, 2, index / 2, 2), |at| {
            rgb(tint) * profile(2.0 * at.distance(Vec2::splat(0.5)))
        });
    }
    sheet
}
