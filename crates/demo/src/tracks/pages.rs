//! Paints a track's texture pages.

use glam::Vec2;
use podium_builder::canvas::{Canvas, Colour, Tile, band, rgb};
use podium_builder::noise::{blotches, hash, ramp};
use podium_model::Powers;

use super::design::Design;
use super::places::{Lake, Place};
use super::skins::{
    ADVERTS, BANNER, BEND_EDGE, BOOST, BRAKING_BOARDS, CHEQUERS, CHEVRONS, CONCRETE, CORNER_WALL,
    EDGE, FACADES, FOLIAGE, GROUND, LAKE, LAMP, LATTICE, LETTERS, LINING, MELT, NEON, PIT,
    PIT_SIGN, PLATES, ROAD, ROCK, SLIPPERY, STEEL, STRIPED, TIMBER, WALL,
};
use crate::lettering;

pub fn paint(design: &Design) -> Canvas {
    let mut canvas = Canvas::new(256, 11);
    roads(&mut canvas, design.place);
    land(&mut canvas, design.place);
    walls(&mut canvas, design.place);
    buildings(&mut canvas, design.place);
    signs(&mut canvas, design);
    canvas
}

/// Stains and fine grain, around 1.
fn grime(at: Vec2, depth: f32, seed: u32) -> f32 {
    1.0 + depth
        * (blotches(at, [4, 4], 3, seed) - 0.5
            + 0.35 * (hash((at.x * 256.0) as i32, (at.y * 256.0) as i32, seed) - 0.5))
}

fn roads(canvas: &mut Canvas, place: &Place) {
    let (road, white) = (rgb(place.road), rgb(0xE4E0D4));
    canvas.fill(ROAD.tile, |at| (place.paving)(place, at) * grime(at, 0.24, 1));
    canvas.fill(SLIPPERY.tile, |at| {
        (place.paving)(place, at).lerp(rgb(0x58B0E8), 0.55 + 0.4 * blotches(at, [8, 2], 4, 5))
    });
    canvas.fill(PIT.tile, |at| {
        let hatching =
            band((at.x - 0.5).abs(), 0.44, 0.04) * band(((at.x + at.y) * 6.0).fract(), 0.5, 0.25);
        (road * 1.25).lerp(
            rgb(0x38D878),
            hatching
                .max(band(at.x, 0.5, 0.035) * band(at.y, 0.5, 0.11))
                .max(band(at.x, 0.5, 0.15) * band(at.y, 0.5, 0.025)),
        ) * grime(at, 0.2, 6)
    });
    canvas.fill(BOOST.tile, |at| {
        let out = (at.x - 0.5).abs();
        let diamond = band((out + (at.y - 0.5).abs() * 0.8 - 0.26).abs(), 0.0, 0.07);
        rgb(0x10283C).lerp(rgb(0x50F0FF), diamond.max(band(out, 0.48, 0.02)))
    });
    canvas.fill(CHEQUERS.tile, |at| {
        if ((at.x * 16.0) as i32 + (at.y * 2.0) as i32) % 2 == 0 { white } else { rgb(0x1C1C20) }
    });
}

fn land(canvas: &mut Canvas, place: &Place) {
    let ([dark, light], [deep, middle, pale]) = (place.ground.map(rgb), place.rock.map(rgb));
    canvas.fill(GROUND.tile, |at| {
        let ground = dark.lerp(light, blotches(at, [4, 8], 5, 7));
        let street =
            band(at.x, 0.5, 0.012).max(band(at.y, 0.5, 0.012)) * f32::from(place.is_city());
        ground.lerp(rgb(0xFFA848), 0.8 * street)
    });
    canvas.fill(ROCK.tile, |at| {
        let at = at * Vec2::new(1.0, 2.0);
        let warped = at + Vec2::Y * 0.07 * blotches(at, [8, 2], 3, 9);
        let (stratum, bed) = (blotches(warped, [1, 8], 2, 10), warped.y * 12.0);
        let block = hash(
            (warped.x * 16.0 + 5.0 * hash(0, bed as i32 % 12, 3)) as i32 % 16,
            bed as i32 % 12,
            4,
        );
        let cracks = (0.68 + 0.3 * blotches(at, [32, 8], 3, 11) + 0.16 * block)
            * (1.0 - 0.25 * ramp(0.7, 1.0, bed.fract()));
        deep.lerp(middle, ramp(0.2, 0.5, stratum)).lerp(pale, ramp(0.5, 0.8, stratum)) * cracks
    });
    canvas.fill(MELT.tile, |at| {
        let vein = 1.0 - ramp(0.0, 0.16, (blotches(at, [4, 4], 3, 12) - 0.5).abs());
        (rgb(place.melt) * 0.55).lerp(rgb(place.melt) + 0.3, vein)
    });
    canvas.fill(LAKE.tile, |at| {
        let vein = ramp(0.09, 0.0, (blotches(at, [4, 4], 4, 19) - 0.5).abs());
        match place.lake {
            Some(Lake::Lava) => rgb(0xFFB020)
                .lerp(rgb(0xE03004), ramp(0.0, 0.6, 1.0 - vein))
                .lerp(rgb(0x401008), ramp(0.55, 0.7, blotches(at, [8, 8], 3, 20))),
            Some(Lake::Ice) => rgb(0x4C9CD0).lerp(rgb(0xE0F4FF), vein.squared().cubed()),
            _ => rgb(0x143830).lerp(rgb(0x2C5C48), blotches(at, [4, 16], 3, 20)),
        }
    });
    canvas.fill(FOLIAGE.tile, |at| {
        rgb(0x1C3C24).lerp(rgb(0x4C7C38), at.y * blotches(at, [16, 4], 2, 21))
    });
    canvas.fill(TIMBER.tile, |at| rgb(0x5C4430) * (0.6 + 0.6 * blotches(at, [16, 2], 3, 22)));
}

fn walls(canvas: &mut Canvas, place: &Place) {
    let (concrete, accent) = (rgb(place.concrete), rgb(place.accent));
    let slab = |at: Vec2| {
        concrete
            * grime(at, 0.3, 13)
            * (1.0 - 0.35 * ramp(0.6, 1.0, at.y))
            * (1.0 - 0.45 * band(at.x, 0.0, 0.012))
    };
    canvas.fill(WALL.tile, |at| slab(at).lerp(accent, band(at.y, 0.24, 0.08)));
    canvas.fill(CORNER_WALL.tile, |at| {
        slab(at).lerp(
            if at.x < 0.5 { accent } else { rgb(0xF0F0F0) } * grime(at, 0.2, 3),
            band(at.y, 0.4, 0.34),
        )
    });
    for (skin, is_bend) in [(EDGE, false), (BEND_EDGE, true)] {
        canvas.fill(skin.tile, |at| {
            (place.edging)(place, at, is_bend)
                .map_or(Colour::ZERO, |own| own.max(Colour::splat(0.06)))
        });
    }
    canvas.fill(LINING.tile, |at| {
        concrete
            * grime(at, 0.35, 14)
            * (0.85 - 0.4 * band(at.x, 0.5, 0.07) + 0.25 * band(at.x, 0.5, 0.04))
    });
    canvas.fill(CONCRETE.tile, |at| concrete * grime(at, 0.3, 15) * 0.9);
    canvas.fill(LAMP.tile, |at| rgb(place.lamp) * (1.1 - 0.5 * (at.x - 0.5).abs()));
    canvas.fill(NEON.tile, |at| accent + 0.45 * ramp(0.3, 0.0, (at.x - 0.5).abs()));
}

fn buildings(canvas: &mut Canvas, place: &Place) {
    let (metal, accent) = (rgb(place.metal), rgb(place.accent));
    let rusty = |at: Vec2, colour: Colour| {
        colour.lerp(
            rgb(0x5A3020),
            0.55 * ramp(0.55, 0.85, blotches(at, [16, 1], 3, 16)) * (1.0 - at.y),
        ) * grime(at, 0.2, 17)
    };
    canvas.fill(PLATES.tile, |at| {
        let joints =
            band((at.x * 8.0).fract(), 0.0, 0.04).max(band((at.y * 4.0).fract(), 0.0, 0.04));
        rusty(at, (metal * 1.25).lerp(accent, band(at.y, 0.19, 0.05))) * (1.0 - 0.3 * joints)
    });
    canvas.fill(STRIPED.tile, |at| {
        rusty(at, if (at.y * 2.0).fract() < 0.5 { accent } else { rgb(0xE4DCD4) })
    });
    canvas.fill(STEEL.tile, |at| rusty(at, metal * (0.8 - 0.3 * band(at.y, 0.03, 0.03))));
    canvas.fill(LATTICE.tile, |at| {
        let out = (at - 0.5).abs();
        if out.max_element() > 0.44 || (out.x - out.y).abs() < 0.035 {
            metal * 0.6 * grime(at, 0.4, 18)
        } else {
            Colour::ZERO
        }
    });
    for (style, lit) in [0xFFD488, 0x88E4FF, 0xFFB0E0, 0xF4F4DC].map(rgb).into_iter().enumerate() {
        let (panes, seed) =
            (Vec2::new([8.0, 4.0, 16.0, 8.0][style], [16.0, 16.0, 8.0, 8.0][style]), style as u32);
        canvas.fill(FACADES.tile.cell(style, 2, style / 2, 2), |at| {
            let (pane, within) = ((at * panes).as_ivec2(), (at * panes).fract());
            let wall = rgb(place.rock[style % 2]) * 0.75;
            let is_lit = hash(pane.x, pane.y, seed) < 0.65 * hash(0, pane.y, seed + 9);
            let window =
                if is_lit { lit * (0.5 + 0.5 * hash(pane.y, pane.x, seed)) } else { wall * 0.55 };
            if within.x > 0.25 && within.y > 0.4 { window } else { wall }
        });
    }
}

fn signs(canvas: &mut Canvas, design: &Design) {
    let (place, white) = (design.place, rgb(0xFFFFFF));
    let mut sign = |tile: Tile, text: &str, ground: Colour, ink: Colour| {
        canvas.fill(tile, |at| {
            (ground * (1.1 - 0.35 * at.y)).lerp(ink, band((at.y - 0.5).abs(), 0.44, 0.02))
        });
        lettering::letter(canvas, tile, text, 0.68, ink);
    };
    sign(
        BANNER.tile,
        &design.name.to_uppercase(),
        rgb(0x16161E),
        rgb(place.accent).lerp(white, 0.25),
    );
    sign(PIT_SIGN.tile, "REPAIR", rgb(0x0C5A30), white);
    for (row, (ground, ink)) in
        [(0xF0B418, 0x1A1410), (0x141C3C, 0x50F0FF), (0xC0186C, 0xFFFFFF)].into_iter().enumerate()
    {
        sign(ADVERTS.tile.cell(0, 1, row, 3), place.adverts[row], rgb(ground), rgb(ink));
    }
    for number in 0..3 {
        let tile = BRAKING_BOARDS.tile.cell(number, 3, 0, 1);
        canvas.fill(tile, |at| {
            rgb(0xD0D0D0).lerp(rgb(0xC01810), ramp(0.4, 0.42, (at - 0.5).abs().max_element()))
        });
        lettering::letter(canvas, tile, &(number + 1).to_string(), 0.8, rgb(0x141418));
    }
    canvas.fill(CHEVRONS.tile, |at| {
        let along = 1.0 - (2.0 * at.x - 1.0).abs();
        rgb(0x18181C).lerp(rgb(0xFFD020), band(along + 0.8 * (at.y - 0.5).abs(), 0.7, 0.16))
    });
    for (index, letter) in "WRONGWAY".chars().enumerate() {
        let tile = LETTERS.tile.cell(index, 4, index / 4, 2);
        canvas.fill(tile, |at| {
            if (at - 0.5).abs().element_sum() < 0.9 {
                rgb(0xE01810) * (1.1 - 0.4 * at.y)
            } else {
                Colour::ZERO
            }
        });
        lettering::letter(canvas, tile, &letter.to_string(), 0.9, white);
    }
}
