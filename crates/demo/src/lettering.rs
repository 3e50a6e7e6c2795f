//! Words on texture pages.

use ab_glyph::{Font, FontRef, ScaleFont};
use glam::Vec2;
use podium_builder::canvas::{Canvas, Colour, Tile};

/// Oxanium, under the SIL Open Font License. It letters the signs, and the game's screens.
pub static FONT: &[u8] = include_bytes!("../fonts/Oxanium-Bold.ttf");

/// Centred, `height` of the tile high, and narrowed if it would not fit.
pub fn letter(canvas: &mut Canvas, tile: Tile, text: &str, height: f32, colour: Colour) {
    let font = FontRef::try_from_slice(FONT).expect("the embedded font is sound");
    let (corner, size) = canvas.in_pixels(tile);
    let mut scale = ab_glyph::PxScale::from(height * size.y);
    let advance = |scale, letter| font.as_scaled(scale).h_advance(font.glyph_id(letter));
    let width = |scale| text.chars().map(|letter| advance(scale, letter)).sum::<f32>();
    scale.x *= (0.88 * size.x / width(scale)).min(1.25);
    let mut pen = corner + Vec2::new(size.x - width(scale), size.y + 0.69 * scale.y) / 2.0;
    for letter in text.chars() {
        if let Some(glyph) =
            font.outline_glyph(font.glyph_id(letter).with_scale_and_position(scale, (pen.x, pen.y)))
        {
            let origin = glyph.px_bounds().min;
            glyph.draw(|x, y, coverage| {
                let at = Vec2::new(origin.x + x as f32, origin.y + y as f32)
                    .clamp(corner, corner + size - 1.0);
                let pixel = canvas.pixel_mut(tile.page, at);
                *pixel = pixel.lerp(colour, coverage.min(1.0));
            });
        }
        pen.x += advance(scale, letter);
    }
}
