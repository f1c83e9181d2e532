//! A cell of the 8x8 board, as one byte.

use alloc::string::{String, ToString};
use core::fmt::{self, Debug, Display, Formatter};

use crate::grid::{Bitboard, Pos};
use crate::state::Form;
use crate::{Hasher, Invalid, State, Text};

/// A set of [`Square`]s.
pub type Squares = Bitboard<8, 8>;

/// A cell of an 8x8 board, which cannot be off it. Its text form is `a8` at the top left and `h1`
/// at the bottom right.
///
/// ```
/// use gridgame_core::{board::Square, prelude::*};
///
/// let square = Square::from_text("c7")?;
/// assert_eq!(square.pos(), Pos::new(2, 1));
/// assert!(square.only().has(square));
/// # Ok::<(), Invalid>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square at a cell, or `None` off the board.
    #[inline]
    pub const fn at(pos: Pos) -> Option<Self> {
        if Squares::SIZE.contains(pos) { Some(Self((pos.y << 3 | pos.x) as u8)) } else { None }
    }

    /// The square at a place in reading order, counted modulo 64.
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u8 & 63)
    }

    /// The square's place in reading order.
    #[inline]
    pub const fn index(self) -> usize {
        // The mask changes nothing, but spares a table of 64 its bounds check.
        self.0 as usize & 63
    }

    /// The square's column and row.
    #[inline]
    pub const fn pos(self) -> Pos {
        Pos::new(self.0 as i32 & 7, self.index() as i32 >> 3)
    }

    /// The set of this square alone.
    #[inline]
    pub const fn only(self) -> Squares {
        Squares::from_bits(1 << self.index())
    }

    /// The square halfway to `other`, which is an even number of columns and rows away.
    #[inline]
    pub const fn halfway_to(self, other: Self) -> Self {
        Self::from_index((self.index() + other.index()) / 2)
    }
}

impl Squares {
    /// The squares of the colour of `a1`.
    pub const DARK: Self = Self::from_bits(0x55aa_55aa_55aa_55aa);

    /// The squares of row `y`, counted modulo 8 from the top.
    #[inline]
    pub const fn row(y: i32) -> Self {
        Self::from_bits(0xff << ((y & 7) << 3))
    }

    /// Whether a square is in the set.
    #[inline]
    pub const fn has(self, square: Square) -> bool {
        self.bits() >> square.index() & 1 != 0
    }

    /// Whether the two sets share a square.
    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        self.bits() & other.bits() != 0
    }

    /// Whether the set has two squares or more.
    #[inline]
    pub const fn has_several(self) -> bool {
        self.bits() & self.bits().wrapping_sub(1) != 0
    }

    /// The squares of the set that pass `test`.
    #[inline]
    pub fn filter(self, mut test: impl FnMut(Square) -> bool) -> Self {
        let kept = |bits, square: Square| bits | u64::from(test(square)) << square.index();
        Self::from_bits(self.squares().fold(0, kept))
    }

    /// The squares in the set, in reading order.
    #[inline]
    pub fn squares(self) -> impl ExactSizeIterator<Item = Square> + Clone {
        Remaining(self.bits())
    }
}

#[derive(Clone)]
struct Remaining(u64);

impl Iterator for Remaining {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let square = (self.0 != 0).then(|| Square(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(square)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Remaining {}

impl From<Square> for Pos {
    #[inline]
    fn from(square: Square) -> Self {
        square.pos()
    }
}

impl Display for Square {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.0 % 8), 8 - self.0 / 8)
    }
}

impl Debug for Square {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Text for Square {
    fn to_text(&self) -> String {
        self.to_string()
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        match *text.to_ascii_lowercase().as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Ok(Self((b'8' - rank) * 8 + (file - b'a'))),
            _ => Err(Invalid::expected("a square from a1 to h8", text)),
        }
    }
}

impl State for Square {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        self.0.hash_into(hasher);
    }

    fn form(&self) -> Form<'_> {
        Form::Value
    }

    fn label(&self) -> String {
        self.to_string()
    }
}
