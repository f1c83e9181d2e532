//! Parts that the views of board games share.
//!
//! | Part | For |
//! |---|---|
//! | [`Route`] | entering a move cell by cell, by click, drag or keyboard, with marks for the choices |
//! | [`Chequerboard`] | light and dark squares with coordinates, turned to face the player |
//! | [`draw_stone`] | a shaded stone |
//! | [`draw_token`] | a piece as a terminal shows it |

mod chequerboard;
mod route;

pub use chequerboard::Chequerboard;
pub use route::{Picked, Route};

use gridgame_core::grid::Pos;

use crate::{Color, Scene, Shape};

/// Draws a piece for a terminal: `glyph` on a tile of `color`, or alone in that colour where the
/// cells are too small for a tile.
pub fn draw_token(scene: &mut Scene, pos: Pos, color: Color, glyph: char) {
    let has_room = scene.camera.scale() >= 6.0;
    if has_room {
        scene.piece(pos, Shape::Square, color).size(0.67);
    }
    scene.piece(pos, Shape::Circle, if has_room { color.ink() } else { color }).glyph(glyph);
}

/// Draws a stone that is `size` cells across, which is a [token](draw_token) in a terminal.
pub fn draw_stone(scene: &mut Scene, pos: Pos, color: Color, size: f32, glyph: char) {
    const SHADES: u8 = 5;
    if scene.is_terminal() {
        return draw_token(scene, pos, color, glyph);
    }
    let shadow = scene.piece(pos, Shape::Circle, Color::BLACK.faded(0.3));
    shadow.size(size).offset(0.03, 0.05);
    // Ever smaller and paler discs toward the light make it look round.
    for shade in 0..SHADES {
        let share = f32::from(shade) / f32::from(SHADES);
        let lit = color.mix(Color::BLACK, 0.12).mix(color.mix(Color::WHITE, 0.2), share);
        let shift = -0.2 * share * size;
        let disc = scene.piece(pos, Shape::Circle, lit).size(size * (1.0 - 0.85 * share));
        disc.offset(shift, shift);
    }
}
