//! Storage in one vector.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::{ControlFlow, Index, IndexMut};

use super::layer_state::{hash_flat_layer, shown_as_layer};
use super::{Layer, Pos, Size, ascii, format_rows};
use crate::state::buffer_bytes;
use crate::{Hasher, Invalid, State, Text};

/// A layer of any size, stored in reading order.
///
/// ```
/// use gridgame_core::prelude::*;
///
/// let mut heights = Grid::<u8>::from_ascii("123\n456")?;
/// heights[Pos::new(1, 0)] = 20;
/// assert_eq!(heights.to_ascii(), " 1 20  3\n 4  5  6");
/// # Ok::<(), Invalid>(())
/// ```
#[derive(Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A board with `value` in every cell.
    pub fn new(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, cells: alloc::vec![value; size.area()] }
    }

    /// A board whose cells are computed in reading order.
    pub fn from_fn(size: Size, value: impl FnMut(Pos) -> T) -> Self {
        let mut cells = Vec::with_capacity(size.area());
        cells.extend(size.cells().map(value));
        Self { size, cells }
    }

    /// A board of these cells, which are in reading order.
    ///
    /// # Panics
    /// If their number does not fit `size`.
    pub fn from_cells(size: Size, cells: Vec<T>) -> Self {
        assert_eq!(cells.len(), size.area(), "the cells do not fill a {size} board");
        Self { size, cells }
    }

    /// Reads one row a line: a letter for each cell, or words with spaces between them. Blank
    /// lines and indentation are ignored.
    ///
    /// # Errors
    /// If the rows differ in length or a cell is malformed. The error names the row.
    pub fn from_ascii(text: &str) -> Result<Self, Invalid>
    where
        T: Text,
    {
        ascii::parse(text, T::from_text)
    }

    /// A board of the same size, with `convert` applied to each value.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, cells: self.cells.iter().map(convert).collect() }
    }

    /// The values, in reading order.
    #[inline]
    pub fn as_slice(&self) -> &[T] {
        &self.cells
    }

    /// The values, in reading order.
    #[inline]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.cells
    }
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self { size: Size::default(), cells: Vec::new() }
    }
}

impl<T: Clone> Clone for Grid<T> {
    fn clone(&self) -> Self {
        Self { size: self.size, cells: self.cells.clone() }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.size = source.size;
        self.cells.clone_from(&source.cells);
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, pos: Pos) -> &T {
        &self.cells[self.size.index_of(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        &mut self.cells[self.size.index_of(pos)]
    }
}

impl<T: Clone> Layer for Grid<T> {
    type Cell = T;

    #[inline]
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    #[track_caller]
    fn set(&mut self, pos: Pos, value: T) {
        self[pos] = value;
    }

    #[inline]
    fn fill(&mut self, value: T) {
        self.cells.fill(value);
    }

    #[inline]
    fn values(&self) -> impl Iterator<Item = &T> {
        self.cells.iter()
    }

    fn visit_changes(
        &self,
        other: &Self,
        visit: &mut dyn FnMut(Pos) -> ControlFlow<()>,
    ) -> ControlFlow<()>
    where
        T: PartialEq,
    {
        let width = self.size.width.max(1) as usize;
        let rows = (0..).zip(self.cells.chunks(width).zip(other.cells.chunks(width)));
        let changed = rows.filter(|(_, (a, b))| a != b).flat_map(|(y, _)| self.size.row(y));
        changed.filter(|&pos| self[pos] != other[pos]).try_for_each(visit)
    }
}

impl<T: State + Clone + PartialEq> State for Grid<T> {
    shown_as_layer!();

    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        hash_flat_layer(self.size, &self.cells, hasher);
    }

    fn heap_bytes(&self, earlier: Option<&Self>) -> usize {
        buffer_bytes(&self.cells, earlier.map(Self::as_slice))
    }
}

/// The form that [`Grid::from_ascii`] reads, so that a board can be a setup key.
impl<T: Text> Text for Grid<T> {
    fn to_text(&self) -> String {
        let rows = self.cells.chunks(self.size.width.max(1) as usize);
        format_rows(&rows.map(|row| row.iter().map(T::to_text).collect()).collect::<Vec<_>>())
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        Self::from_ascii(text)
    }
}
