//! A set of cells as one number.

use core::fmt::{self, Debug, Formatter};
use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Index, Not};

use super::flags::{sixteen_bits, unpack_flags};
use super::layer_state::{hash_flat_layer, shown_as_layer};
use super::{Dir, Layer, Pos, Size};
use crate::{Hasher, Rng, State};

/// A set of cells on a `W` by `H` board of at most 64, with `&`, `|`, `^` and `!`.
///
/// Bit `n` is the `n`th cell in reading order, and iterating gives the cells in that order.
///
/// ```
/// use gridgame_core::prelude::*;
///
/// let corner = Bitboard::<3, 2>::only(Pos::ZERO);
/// let pair = corner | corner.shifted(Dir::Right);
/// assert_eq!(pair.shifted(Dir::Down).to_ascii(), "...\n##.");
/// assert_eq!(pair.shifted(Dir::Left), corner);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bitboard<const W: usize, const H: usize>(u64);

impl<const W: usize, const H: usize> Bitboard<W, H> {
    /// The size of the board.
    pub const SIZE: Size = {
        assert!(W * H >= 1 && W * H <= 64, "a Bitboard has 1 to 64 cells: use a BitGrid");
        Size::new(W as i32, H as i32)
    };

    /// No cells.
    pub const EMPTY: Self = Self(0);

    /// All cells.
    pub const FULL: Self = Self(u64::MAX >> (64 - Self::SIZE.area()));

    const FIRST_ROW: u64 = u64::MAX >> (64 - W);
    const FIRST_COLUMN: u64 = Self::FULL.0 / Self::FIRST_ROW;
    /// For each direction, the cells that a step leaves on the board, and the rotation that takes it.
    const STEPS: [(u64, u32); 4] = [
        (Self::FULL.0 & !Self::FIRST_ROW, 64 - W as u32),
        (Self::FULL.0.unbounded_shr(W as u32), W as u32),
        (Self::FULL.0 & !Self::FIRST_COLUMN, 63),
        (Self::FULL.0 & !(Self::FIRST_COLUMN << (W - 1)), 1),
    ];

    /// The cells whose bits are set. Bits past the last cell are dropped.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits & Self::FULL.0)
    }

    /// The set as a number.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The set of one cell.
    ///
    /// # Panics
    /// If `pos` is off the board.
    #[inline]
    #[track_caller]
    pub fn only(pos: Pos) -> Self {
        Self(1 << Self::SIZE.index_of(pos))
    }

    /// The cells whose place in reading order passes `test`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn from_indexes(test: impl Fn(usize) -> bool) -> Self {
        let mut bits = 0;
        for start in (0..(W * H).div_ceil(16)).map(|chunk| 16 * chunk) {
            let sixteen = sixteen_bits(
                #[cfg_attr(not(debug_assertions), inline(always))]
                |index| start + index < W * H && test(start + index),
            );
            bits |= u64::from(sixteen) << start;
        }
        Self(bits)
    }

    /// Whether the set has no cell.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of cells in the set.
    #[inline]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The set moved by an offset or a [`Dir`]. Cells that leave the board are lost.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn shifted(self, offset: impl Into<Pos>) -> Self {
        let Pos { x, y } = offset.into();
        if x.unsigned_abs() >= W as u32 || y.unsigned_abs() >= H as u32 {
            return Self::EMPTY;
        }
        // Clearing what would leave first makes one rotation do for every direction.
        // Nothing can wrap, and saying so leaves no branch where the offset is not a constant.
        let staying = |all: u64, by: i32| {
            all.wrapping_shr(by.max(0) as u32) & all.wrapping_shl(by.min(0).unsigned_abs())
        };
        let down = y.wrapping_mul(W as i32);
        let columns = staying(Self::FIRST_ROW, x).wrapping_mul(Self::FIRST_COLUMN);
        let cells = self.0 & columns & staying(Self::FULL.0, down);
        Self(cells.rotate_left(down.wrapping_add(x) as u32))
    }

    /// The set moved by one cell. Where `dir` is not a constant, this is several times as quick as
    /// [`shifted`](Self::shifted).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn stepped(self, dir: Dir) -> Self {
        let (staying, turn) = Self::STEPS[dir as usize];
        Self((self.0 & staying).rotate_left(turn))
    }

    /// One of the cells, each equally likely, or `None` if there are none.
    #[inline]
    pub fn pick(self, rng: &mut Rng) -> Option<Pos> {
        let nth = (!self.is_empty()).then(|| rng.range(0..self.len()))?;
        Some(Self::SIZE.pos_at(nth_set_bit(self.0, nth) as usize))
    }
}

const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// The place of the `nth` set bit, counted from 0, found without a branch to mispredict.
#[inline]
pub(crate) fn nth_set_bit(bits: u64, nth: u32) -> u32 {
    /// How many bytes of running totals are at most `nth`.
    fn passed(totals: u64, nth: u64) -> u32 {
        let marks = (nth.wrapping_mul(LOW_BITS) | (0x80 * LOW_BITS)).wrapping_sub(totals);
        ((marks >> 7 & LOW_BITS).wrapping_mul(LOW_BITS) >> 56) as u32
    }
    let pairs = bits.wrapping_sub(bits >> 1 & (0x55 * LOW_BITS));
    let fours = (pairs & (0x33 * LOW_BITS)).wrapping_add(pairs >> 2 & (0x33 * LOW_BITS));
    let totals = (fours.wrapping_add(fours >> 4) & (0x0f * LOW_BITS)).wrapping_mul(LOW_BITS);
    let start = (passed(totals, nth.into()) << 3) & 63;
    let within = u64::from(nth).wrapping_sub(totals << 8 >> start & 0xff);
    let flags = u64::from_le_bytes(*unpack_flags((bits >> start) as u8));
    start | passed(flags.wrapping_mul(LOW_BITS), within)
}

/// Iterating takes the cells out of a copy of the set, in reading order.
impl<const W: usize, const H: usize> IntoIterator for Bitboard<W, H> {
    type Item = Pos;
    type IntoIter = Cells<W, H>;

    #[inline]
    fn into_iter(self) -> Cells<W, H> {
        Cells(self.0)
    }
}

/// The cells of a [`Bitboard`].
#[derive(Clone, Debug)]
pub struct Cells<const W: usize, const H: usize>(u64);

impl<const W: usize, const H: usize> Iterator for Cells<W, H> {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        let index = (self.0 != 0).then(|| self.0.trailing_zeros())?;
        self.0 &= self.0 - 1;
        Some(Bitboard::<W, H>::SIZE.pos_at(index as usize))
    }
}

impl<const W: usize, const H: usize> FromIterator<Pos> for Bitboard<W, H> {
    fn from_iter<I: IntoIterator<Item = Pos>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, pos| set | Self::only(pos))
    }
}

macro_rules! set_operator {
    ($op:ident $method:ident, $assign:ident $assign_method:ident) => {
        impl<const W: usize, const H: usize> $op for Bitboard<W, H> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<const W: usize, const H: usize> $assign for Bitboard<W, H> {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                self.0.$assign_method(other.0);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign);
set_operator!(BitOr bitor, BitOrAssign bitor_assign);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign);

impl<const W: usize, const H: usize> Not for Bitboard<W, H> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::from_bits(!self.0)
    }
}

impl<const W: usize, const H: usize> Index<Pos> for Bitboard<W, H> {
    type Output = bool;

    #[inline]
    #[track_caller]
    fn index(&self, pos: Pos) -> &bool {
        if (*self & Self::only(pos)).is_empty() { &false } else { &true }
    }
}

impl<const W: usize, const H: usize> Layer for Bitboard<W, H> {
    type Cell = bool;

    #[inline]
    fn size(&self) -> Size {
        Self::SIZE
    }

    #[inline]
    #[track_caller]
    fn set(&mut self, pos: Pos, value: bool) {
        let index = Self::SIZE.index_of(pos);
        self.0 = self.0 & !(1 << index) | u64::from(value) << index;
    }

    #[inline]
    fn fill(&mut self, value: bool) {
        *self = if value { Self::FULL } else { Self::EMPTY };
    }
}

impl<const W: usize, const H: usize> State for Bitboard<W, H> {
    shown_as_layer!();

    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        let flags = self.0.to_le_bytes().map(|byte| *unpack_flags(byte));
        hash_flat_layer(Self::SIZE, &flags.as_flattened()[..W * H], hasher);
    }
}

impl<const W: usize, const H: usize> Debug for Bitboard<W, H> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
