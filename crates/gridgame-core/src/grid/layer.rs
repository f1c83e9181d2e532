//! What every storage can do.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::{ControlFlow, Index};

use super::{Pos, Size, format_rows};
use crate::State;

/// A value for each cell of a board. Indexing panics off the board; [`get`](Self::get) does not.
///
/// ```
/// use gridgame_core::prelude::*;
///
/// let mut dice = Grid::<Option<u8>>::from_ascii("..6\n2..")?;
/// dice.swap(Pos::new(0, 1), Pos::ZERO);
/// assert_eq!(dice.get(Pos::new(3, 0)), None);
/// assert_eq!(dice.find(None).count(), 4);
/// assert!(dice.pieces().eq([(Pos::ZERO, 2), (Pos::new(2, 0), 6)]));
/// # Ok::<(), Invalid>(())
/// ```
pub trait Layer: Index<Pos, Output = Self::Cell> {
    /// What a cell holds.
    type Cell;

    /// The size of the board.
    fn size(&self) -> Size;

    /// Writes a cell.
    ///
    /// # Panics
    /// If `pos` is off the board.
    fn set(&mut self, pos: Pos, value: Self::Cell);

    /// Writes every cell.
    fn fill(&mut self, value: Self::Cell);

    /// Whether `pos` is on the board.
    #[inline]
    fn contains(&self, pos: Pos) -> bool {
        self.size().contains(pos)
    }

    /// A cell's value, or `None` off the board.
    #[inline]
    fn get(&self, pos: Pos) -> Option<&Self::Cell> {
        self.contains(pos).then(|| &self[pos])
    }

    /// Exchanges two cells' values.
    #[inline]
    fn swap(&mut self, a: Pos, b: Pos)
    where
        Self::Cell: Clone,
    {
        let (first, second) = (self[a].clone(), self[b].clone());
        self.set(a, second);
        self.set(b, first);
    }

    /// Every cell and its value, in reading order.
    #[inline]
    fn iter(&self) -> impl Iterator<Item = (Pos, &Self::Cell)> {
        self.size().cells().map(|pos| (pos, &self[pos]))
    }

    /// Every value, in reading order.
    #[inline]
    fn values(&self) -> impl Iterator<Item = &Self::Cell> {
        self.iter().map(|(_, value)| value)
    }

    /// The cells that hold `value`, in reading order.
    #[inline]
    fn find(&self, value: Self::Cell) -> impl Iterator<Item = Pos>
    where
        Self::Cell: PartialEq,
    {
        self.iter().filter(move |(_, held)| **held == value).map(|(pos, _)| pos)
    }

    /// In a layer of `Option`s, each cell that holds something and what it holds, in reading order.
    #[inline]
    fn pieces<T: Copy>(&self) -> impl Iterator<Item = (Pos, T)>
    where
        Self: Layer<Cell = Option<T>>,
    {
        self.iter().filter_map(|(pos, &held)| Some((pos, held?)))
    }

    /// Visits the cells that differ in a layer of the same size, until `visit` breaks.
    fn visit_changes(
        &self,
        other: &Self,
        visit: &mut dyn FnMut(Pos) -> ControlFlow<()>,
    ) -> ControlFlow<()>
    where
        Self::Cell: PartialEq,
    {
        self.size().cells().filter(|&pos| self[pos] != other[pos]).try_for_each(visit)
    }

    /// The board as lines of [symbols](State::symbol), spaced out if any is longer than a letter.
    fn to_ascii(&self) -> String
    where
        Self::Cell: State,
    {
        let size = self.size();
        let row = |y| size.row(y).map(|pos| self[pos].symbol()).collect();
        format_rows(&(0..size.height).map(row).collect::<Vec<_>>())
    }
}
