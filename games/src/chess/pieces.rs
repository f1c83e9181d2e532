//! The pieces, what they attack, and how a move is written.

use gridgame::board::{Kind, Leaps, Side, Square, Squares};
use gridgame::prelude::*;

pub const WHITE: Side = Side::First;
pub const BLACK: Side = Side::Second;

/// The row on which each side's king starts.
pub const HOME_ROW: [i32; 2] = [7, 0];

/// What a step forward adds to each side's row.
pub const FORWARD: [i32; 2] = [-1, 1];

/// Where pawns promote.
pub const END_ROWS: Squares = Squares::from_bits(Squares::row(0).bits() | Squares::row(7).bits());

static KNIGHT: Leaps = Leaps::symmetric(&[(1, 2)]);
static KING: Leaps = Leaps::symmetric(&[(0, 1), (1, 1)]);
static PAWN: [Leaps; 2] = [Leaps::new(&[(-1, -1), (1, -1)]), Leaps::new(&[(-1, 1), (1, 1)])];

#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];
    pub const PROMOTIONS: [Self; 4] = [Self::Queen, Self::Rook, Self::Bishop, Self::Knight];

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.letter(BLACK) == letter.to_ascii_lowercase())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn attacks(self, side: Side, from: Square, occupied: Squares) -> Squares {
        match self {
            Self::Pawn => PAWN[side].from(from),
            Self::Knight => KNIGHT.from(from),
            Self::Bishop => from.diagonal_slides(occupied),
            Self::Rook => from.straight_slides(occupied),
            Self::Queen => from.diagonal_slides(occupied) | from.straight_slides(occupied),
            Self::King => KING.from(from),
        }
    }
}

impl Kind for Role {
    #[inline]
    fn index(self) -> usize {
        self as usize
    }

    fn letter(self, side: Side) -> char {
        [b"PNBRQK", b"pnbrqk"][side][self.index()].into()
    }
}

/// Written as `e2e4` or `e7e8q`. Castling is the king's move, as in `e1g1`.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<Role>,
}

impl Text for Move {
    fn to_text(&self) -> String {
        let promotion = self.promotion.map(|role| role.letter(BLACK));
        format!("{}{}{}", self.from, self.to, String::from_iter(promotion))
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        let read = || {
            let square = |range| Square::from_text(text.get(range)?).ok();
            let promotion = match text.get(4..)? {
                "" => None,
                letter => Some(Role::from_letter(letter.parse().ok()?)?),
            };
            Some(Self { from: square(0..2)?, to: square(2..4)?, promotion })
        };
        read().ok_or_else(|| Invalid::expected("a move such as e2e4 or e7e8q", text))
    }
}
