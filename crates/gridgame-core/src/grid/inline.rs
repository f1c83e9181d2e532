//! Storage in a fixed array.

use alloc::format;
use alloc::string::String;
use core::array;
use core::hint::select_unpredictable;
use core::ops::{Index, IndexMut};

use super::flags::unpack_flags;
use super::layer_state::{hash_flat_layer, shown_as_layer};
use super::{Bitboard, Dir, Grid, Layer, Pos, Size};
use crate::state::owned_bytes;
use crate::{Hasher, Invalid, State, Text};

/// A layer of `W` by `H` cells that lives inside its model, so that a snapshot allocates nothing.
///
/// ```
/// use gridgame_core::prelude::*;
///
/// let mut heights = InlineGrid::from_rows([[1u8, 5, 2], [7, 0, 3]]);
/// heights.paint(heights.select(|&height| height > 4), 4);
/// assert_eq!(heights.to_ascii(), "142\n403");
/// ```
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn select(&self, test: impl Fn(&T) -> bool) -> Bitboard<W, H> {
        let cells = self.as_slice();
        Bitboard::from_indexes(|index| test(&cells[index]))
    }
}

/// Work on many cells at once, without a branch for each.
impl<T: Copy, const W: usize, const H: usize> InlineGrid<T, W, H> {
    /// Writes `value` to all of `cells`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn paint(&mut self, cells: Bitboard<W, H>, value: T) {
        self.copy_cells(cells, &Self([[value; W]; H]));
    }

    /// Moves the values of `cells` one step, over whatever was there, and leaves `gap` behind.
    /// Values that leave the board are lost.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn slide(&mut self, cells: Bitboard<W, H>, dir: Dir, gap: T) {
        let arriving = self.seen_toward(dir.opposite());
        self.paint(cells, gap);
        self.copy_cells(cells.stepped(dir), &arriving);
    }

    /// The cells whose value equals that of their neighbour toward `dir`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn same_as(&self, dir: Dir) -> Bitboard<W, H>
    where
        T: PartialEq,
    {
        // Comparing along both axes by constants is quicker than along one by a variable.
        let (below, beside) = (self.same_as_later(W), self.same_as_later(1));
        let same = [below.stepped(Dir::Down), below, beside.stepped(Dir::Right), beside];
        same[dir as usize] & Bitboard::FULL.stepped(dir.opposite())
    }

    /// The cells that equal the one `places` later in reading order, going round at the end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn same_as_later(&self, places: usize) -> Bitboard<W, H>
    where
        T: PartialEq,
    {
        let cells = self.as_slice();
        Bitboard::from_indexes(|index| cells[index] == cells[(index + places) % (W * H)])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn copy_cells(&mut self, cells: Bitboard<W, H>, source: &Self) {
        let (bytes, source) = (cells.bits().to_le_bytes(), source.as_slice());
        for (index, cell) in self.as_mut_slice().iter_mut().enumerate() {
            let chosen = unpack_flags(bytes[index / 8])[index % 8] != 0;
            *cell = select_unpredictable(chosen, source[index], *cell);
        }
    }

    /// For each cell, its neighbour's value, or an arbitrary one at the edge.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn seen_toward(&self, dir: Dir) -> Self {
        let start = const { [W * H - W, W, W * H - 1, 1] }[dir as usize];
        let (twice, mut seen) = ([self.0; 2], *self);
        seen.as_mut_slice().copy_from_slice(&twice.as_flattened().as_flattened()[start..][..W * H]);
        seen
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

/// The form that [`InlineGrid::from_ascii`] reads, so that a board can be a setup key.
impl<T: Text + Clone, const W: usize, const H: usize> Text for InlineGrid<T, W, H> {
    fn to_text(&self) -> String {
        Grid::from_cells(Self::SIZE, self.as_slice().to_vec()).to_text()
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        Self::from_ascii(text)
    }
}
