//! Where pieces slide and leap on the 8x8 board. The compiler builds every table.

use super::{Square, Squares};
use crate::grid::Pos;

/// For each square, where a piece that jumps by fixed offsets can land. Keep it in a `static`.
///
/// ```
/// use gridgame_core::{board::*, prelude::*};
///
/// static KNIGHT: Leaps = Leaps::symmetric(&[(1, 2)]);
/// assert_eq!(KNIGHT.from(Square::from_text("a1")?).len(), 2);
/// # Ok::<(), Invalid>(())
/// ```
#[derive(Clone, Debug)]
pub struct Leaps([u64; 64]);

impl Leaps {
    /// Leaps by each of these `(x, y)` offsets.
    pub const fn new(offsets: &[(i32, i32)]) -> Self {
        Self([0; 64]).with(offsets, 1)
    }

    /// Leaps by each of these offsets, turned and mirrored in all eight ways.
    pub const fn symmetric(mut offsets: &[(i32, i32)]) -> Self {
        let mut leaps = Self([0; 64]);
        while let &[(x, y), ref rest @ ..] = offsets {
            let all = [(x, y), (-x, y), (x, -y), (-x, -y), (y, x), (-y, x), (y, -x), (-y, -x)];
            (leaps, offsets) = (leaps.with(&all, 1), rest);
        }
        leaps
    }

    /// Where a leap from `square` can land.
    #[inline]
    pub const fn from(&self, square: Square) -> Squares {
        Squares::from_bits(self.0[square.index()])
    }

    /// Adds each offset, repeated up to `times`.
    const fn with(mut self, mut offsets: &[(i32, i32)], times: i32) -> Self {
        while let &[step, ref rest @ ..] = offsets {
            let mut index = 0;
            while index < 64 {
                self.0[index] |= ray(Square::from_index(index), step, times, 0);
                index += 1;
            }
            offsets = rest;
        }
        self
    }
}

/// The squares that up to `times` steps reach, as far as the first that is `occupied`.
const fn ray(from: Square, (x, y): (i32, i32), times: i32, occupied: u64) -> u64 {
    match Square::at(Pos::new(from.pos().x + x, from.pos().y + y)) {
        Some(next) if times > 1 && next.only().bits() & occupied == 0 => {
            next.only().bits() | ray(next, (x, y), times - 1, occupied)
        }
        Some(next) => next.only().bits(),
        None => 0,
    }
}

const fn line((x, y): (i32, i32)) -> Leaps {
    Leaps([0; 64]).with(&[(x, y), (-x, -y)], 7)
}

static ROWS: Leaps = line((1, 0));
static COLUMNS: Leaps = line((0, 1));
static FALLING: Leaps = line((1, 1));
static RISING: Leaps = line((1, -1));

/// Slides along the top row, by column and by which of its six inner squares are occupied.
static ROW_SLIDES: [[u8; 64]; 8] = {
    let (mut slides, mut entry) = ([[0; 64]; 8], 0);
    while entry < 8 * 64 {
        let (from, occupied) = (Square::from_index(entry / 64), (entry as u64 % 64) << 1);
        let reach = ray(from, (1, 0), 7, occupied) | ray(from, (-1, 0), 7, occupied);
        slides[entry / 64][entry % 64] = reach as u8;
        entry += 1;
    }
    slides
};

impl Square {
    /// Where a slide along the row or column can end: up to and including an `occupied` square.
    #[inline]
    pub fn straight_slides(self, occupied: Squares) -> Squares {
        let row_start = self.index() & 56;
        let inner = (occupied.bits() >> row_start >> 1) as usize & 63;
        let along_row = u64::from(ROW_SLIDES[self.index() & 7][inner]) << row_start;
        Squares::from_bits(along_row) | self.slides(&COLUMNS, occupied)
    }

    /// Where a slide along a diagonal can end: up to and including an `occupied` square.
    #[inline]
    pub fn diagonal_slides(self, occupied: Squares) -> Squares {
        self.slides(&FALLING, occupied) | self.slides(&RISING, occupied)
    }

    /// The other squares in the same row or column.
    #[inline]
    pub fn straights(self) -> Squares {
        ROWS.from(self) | COLUMNS.from(self)
    }

    /// The other squares on the same diagonals.
    #[inline]
    pub fn diagonals(self) -> Squares {
        FALLING.from(self) | RISING.from(self)
    }

    /// The other squares of the row, column or diagonal that `other` is on, if there is one.
    #[inline]
    pub fn line_through(self, other: Self) -> Squares {
        let lines = [&ROWS, &COLUMNS, &FALLING, &RISING].map(|lines| lines.from(self));
        lines
            .into_iter()
            .fold(Squares::EMPTY, |found, line| if line.has(other) { line } else { found })
    }

    /// The squares strictly between two that share a row, column or diagonal.
    #[inline]
    pub fn between(self, other: Self) -> Squares {
        let span = Squares::from_bits(u64::MAX << self.index() ^ u64::MAX << other.index());
        self.line_through(other) & span & !other.only()
    }

    /// A subtraction borrows up to the first blocker, and mirroring the rows does the other half.
    #[inline]
    fn slides(self, lines: &Leaps, occupied: Squares) -> Squares {
        let (line, slider) = (lines.from(self), self.only().bits());
        let blockers = (occupied & line).bits();
        let upward = blockers.swap_bytes().wrapping_sub(slider.swap_bytes()).swap_bytes();
        Squares::from_bits(blockers.wrapping_sub(slider) ^ upward) & line
    }
}
