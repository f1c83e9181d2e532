//! The pieces as drawings, so that they look the same in every renderer and need no font.

use gridgame::board::{Kind, Piece};
use gridgame::prelude::*;
use gridgame::view::board::draw_token;

use super::Role;

/// A piece is the union of its parts, measured in cells from the middle of its square.
enum Part {
    /// Middle and diameter.
    Disc(f32, f32, f32),
    /// Middle, width and height.
    Bar(f32, f32, f32, f32),
    /// A convex outline.
    Plate(&'static [(f32, f32)]),
}

use Part::{Bar, Disc, Plate};

/// The parts of a piece, and the lines that are drawn on them.
#[rustfmt::skip]
fn drawing(role: Role) -> (&'static [Part], &'static [Part]) {
    const FOOT: Part = Bar(0.0, 0.33, 0.56, 0.11);
    const HEM: Part = Bar(0.0, 0.27, 0.42, 0.022);
    match role {
        Role::Pawn => (&[
            Disc(0.0, -0.17, 0.24),
            Bar(0.0, -0.03, 0.29, 0.06),
            Plate(&[(-0.06, -0.05), (0.06, -0.05), (0.11, 0.2), (-0.11, 0.2)]),
            Plate(&[(-0.08, 0.12), (0.08, 0.12), (0.2, 0.29), (-0.2, 0.29)]),
            Bar(0.0, 0.33, 0.48, 0.11),
        ], &[]),
        Role::Knight => (&[
            Plate(&[(-0.01, -0.05), (0.02, -0.29), (0.12, -0.25), (0.2, -0.16), (0.25, -0.02),
                (0.26, 0.12), (0.24, 0.29), (0.0, 0.29)]),
            Plate(&[(0.03, -0.05), (0.1, 0.29), (-0.2, 0.29), (-0.17, 0.19), (-0.1, 0.11)]),
            Plate(&[(-0.12, -0.27), (0.03, -0.29), (0.08, -0.08), (-0.23, 0.07), (-0.29, 0.05),
                (-0.32, -0.02)]),
            Plate(&[(-0.11, -0.22), (-0.1, -0.38), (0.03, -0.26)]),
            FOOT,
        ], &[HEM, Disc(-0.1, -0.16, 0.055), Disc(-0.255, -0.005, 0.03)]),
        Role::Bishop => (&[
            Disc(0.0, -0.35, 0.09),
            Plate(&[(0.0, -0.32), (0.11, -0.22), (0.17, -0.11), (0.16, -0.01), (0.1, 0.07),
                (-0.1, 0.07), (-0.16, -0.01), (-0.17, -0.11), (-0.11, -0.22)]),
            Bar(0.0, 0.1, 0.31, 0.06),
            Plate(&[(-0.07, 0.1), (0.07, 0.1), (0.19, 0.29), (-0.19, 0.29)]),
            FOOT,
        ], &[HEM, Bar(0.0, -0.11, 0.14, 0.028), Bar(0.0, -0.11, 0.028, 0.14), Bar(0.0, 0.06, 0.22, 0.022)]),
        Role::Rook => (&[
            Bar(-0.18, -0.26, 0.1, 0.16),
            Bar(0.0, -0.26, 0.11, 0.16),
            Bar(0.18, -0.26, 0.1, 0.16),
            Plate(&[(-0.23, -0.24), (0.23, -0.24), (0.23, -0.17), (0.14, -0.1), (-0.14, -0.1),
                (-0.23, -0.17)]),
            Plate(&[(-0.14, -0.12), (0.14, -0.12), (0.16, 0.22), (-0.16, 0.22)]),
            Bar(0.0, 0.24, 0.42, 0.09),
            FOOT,
        ], &[HEM, Bar(0.0, -0.11, 0.29, 0.022), Bar(0.0, 0.19, 0.32, 0.022)]),
        Role::Queen => (&[
            Plate(&[(-0.34, -0.19), (-0.06, 0.14), (-0.22, 0.16)]),
            Plate(&[(-0.18, -0.28), (0.0, 0.14), (-0.17, 0.14)]),
            Plate(&[(0.0, -0.32), (0.09, 0.14), (-0.09, 0.14)]),
            Plate(&[(0.18, -0.28), (0.17, 0.14), (0.0, 0.14)]),
            Plate(&[(0.34, -0.19), (0.22, 0.16), (0.06, 0.14)]),
            Disc(-0.34, -0.2, 0.085), Disc(-0.18, -0.29, 0.085), Disc(0.0, -0.33, 0.085),
            Disc(0.18, -0.29, 0.085), Disc(0.34, -0.2, 0.085),
            Plate(&[(-0.24, 0.08), (0.24, 0.08), (0.19, 0.29), (-0.19, 0.29)]),
            FOOT,
        ], &[HEM, Bar(0.0, 0.17, 0.42, 0.022)]),
        Role::King => (&[
            Bar(0.0, -0.29, 0.06, 0.24),
            Bar(0.0, -0.32, 0.18, 0.06),
            Disc(0.0, -0.11, 0.17),
            Disc(-0.175, -0.01, 0.29),
            Disc(0.175, -0.01, 0.29),
            Plate(&[(-0.28, 0.08), (0.0, -0.08), (0.28, 0.08), (0.18, 0.29), (-0.18, 0.29)]),
            FOOT,
        ], &[HEM, Bar(0.0, 0.17, 0.44, 0.022), Bar(0.0, 0.06, 0.022, 0.22)]),
    }
}

pub fn draw_piece(scene: &mut Scene, pos: Pos, Piece { side, kind }: Piece<Role>) {
    const INK: Color = Color::rgb(0x15161c);
    if scene.is_terminal() {
        let glyph =
            [['♙', '♘', '♗', '♖', '♕', '♔'], ['♟', '♞', '♝', '♜', '♛', '♚']][side][kind.index()];
        return draw_token(scene, pos, [Color::WHITE, Color::BLACK][side], glyph);
    }
    let (parts, lines) = drawing(kind);
    let body = [Color::rgb(0xfbf8f0), Color::rgb(0x383b47)][side];
    let line = [INK, Color::rgb(0xc9ccd6)][side];
    // Filling over every part's outline leaves only the outline of the whole.
    for (parts, color, outlined) in [(parts, INK, true), (parts, body, false), (lines, line, false)]
    {
        for part in parts {
            let item = match *part {
                Disc(x, y, size) => scene.piece(pos, Shape::Circle, color).size(size).offset(x, y),
                Bar(x, y, width, height) => {
                    scene.piece(pos, Shape::Square, color).stretch(width, height).offset(x, y)
                }
                Plate(corners) => scene.piece(pos, Shape::Polygon(corners), color).size(1.0),
            };
            if outlined {
                item.outline(INK, 0.05);
            }
        }
    }
}
