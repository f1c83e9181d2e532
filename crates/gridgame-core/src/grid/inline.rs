//! Storage in a fixed array.

use alloc::format;
use core::array;
use core::hint::select_unpredictable;
use core::ops::{Index, IndexMut};

use super::bitboard::unpack_flags;
use super::layer_state::{hash_flat_layer, shown_as_layer};
use super::{Bitboard, Grid, Layer, Pos, Size};
use crate::state::owned_bytes;
use crate::{Hasher, Invalid, State, Text};

/// A layer of `W` by `H` cells that lives inside its model, so that a snapshot allocates nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InlineGrid<T, const W: usize, const H: usize>([[T; W]; H]);

impl<T, const W: usize, const H: usize> InlineGrid<T, W, H> {
    /// The size of the board.
    pub const SIZE: Size = Size::new(W as i32, H as i32);

    /// A board of these rows.
    pub const fn from_rows(rows: [[T; W]; H]) -> Self {
        Self(rows)
    }

    /// A board whose cells are computed in reading order.
    #[inline]
    pub fn from_fn(mut value: impl FnMut(Pos) -> T) -> Self {
        Self(array::from_fn(|y| array::from_fn(|x| value(Pos::new(x as i32, y as i32)))))
    }

    /// Reads a board as [`Grid::from_ascii`] does.
    ///
    /// # Errors
    /// If the text is malformed, or is a board of another size.
    pub fn from_ascii(text: &str) -> Result<Self, Invalid>
    where
        T: Text + Clone,
    {
        let grid = Grid::<T>::from_ascii(text)?;
        if grid.size() != Self::SIZE {
            return Err(Invalid::new(format!("the board is {}, not {}", grid.size(), Self::SIZE)));
        }
        Ok(Self::from_fn(|pos| grid[pos].clone()))
    }

    /// The values, in reading order.
    #[inline]
    pub fn as_slice(&self) -> &[T] {
        self.0.as_flattened()
    }

    /// The values, in reading order.
    #[inline]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        self.0.as_flattened_mut()
    }

    /// The cells whose value passes `test`.
    #[inline]
    pub fn select(&self, test: impl Fn(&T) -> bool) -> Bitboard<W, H> {
        let cells = self.as_slice();
        Bitboard::from_indexes(|index| test(&cells[index]))
    }

    /// Writes `value` to all of `cells`.
    #[inline]
    pub fn paint(&mut self, cells: Bitboard<W, H>, value: T)
    where
        T: Copy,
    {
        let flags = cells.bits().to_le_bytes().map(unpack_flags);
        for (cell, &flag) in self.as_mut_slice().iter_mut().zip(flags.as_flattened()) {
            *cell = select_unpredictable(flag != 0, value, *cell);
        }
    }

    /// The cells whose value equals that of the cell `offset` away.
    #[inline]
    pub fn same_as(&self, offset: impl Into<Pos>) -> Bitboard<W, H>
    where
        T: PartialEq,
    {
        let (offset, cells) = (offset.into(), self.as_slice());
        let step = (offset.y * W as i32 + offset.x) as isize;
        let same = |index: usize| cells.get(index.wrapping_add_signed(step)) == Some(&cells[index]);
        Bitboard::from_indexes(same) & Bitboard::FULL.shifted(-offset)
    }
}

impl<T: Default, const W: usize, const H: usize> Default for InlineGrid<T, W, H> {
    #[inline]
    fn default() -> Self {
        Self::from_fn(|_| T::default())
    }
}

impl<T, const W: usize, const H: usize> Index<Pos> for InlineGrid<T, W, H> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, pos: Pos) -> &T {
        Self::SIZE.expect(pos);
        &self.0[pos.y as usize][pos.x as usize]
    }
}

impl<T, const W: usize, const H: usize> IndexMut<Pos> for InlineGrid<T, W, H> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        Self::SIZE.expect(pos);
        &mut self.0[pos.y as usize][pos.x as usize]
    }
}

impl<T: Clone, const W: usize, const H: usize> Layer for InlineGrid<T, W, H> {
    type Cell = T;

    #[inline]
    fn size(&self) -> Size {
        Self::SIZE
    }

    #[inline]
    #[track_caller]
    fn set(&mut self, pos: Pos, value: T) {
        self[pos] = value;
    }

    #[inline]
    fn fill(&mut self, value: T) {
        self.as_mut_slice().fill(value);
    }

    #[inline]
    fn values(&self) -> impl Iterator<Item = &T> {
        self.as_slice().iter()
    }
}

impl<T: State + Clone + PartialEq, const W: usize, const H: usize> State for InlineGrid<T, W, H> {
    shown_as_layer!();

    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        hash_flat_layer(Self::SIZE, self.as_slice(), hasher);
    }

    #[inline]
    fn heap_bytes(&self, earlier: Option<&Self>) -> usize {
        owned_bytes(self.as_slice(), earlier.map(Self::as_slice))
    }
}
