//! The extent of a board, and ways to walk it.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::{self, Display, Formatter};

use super::{Dir, Pos};
use crate::state::Form;
use crate::{Hasher, Invalid, State};

/// A board's width and height. Its iterators borrow nothing, so a loop may write to the board.
///
/// ```
/// use gridgame_core::prelude::*;
///
/// let size = Size::new(3, 2);
/// assert_eq!(size.cells().count(), 6);
/// assert_eq!(size.neighbors(Pos::ZERO).count(), 2);
/// assert!(size.column(2).eq([Pos::new(2, 0), Pos::new(2, 1)]));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// Cells in a row.
    pub width: i32,
    /// Cells in a column.
    pub height: i32,
}

impl Size {
    /// The longest side that a board may have.
    pub const MAX_SIDE: i32 = 1 << 14;

    /// A size that the program chose. For one from a file or a player, use
    /// [`checked`](Self::checked).
    ///
    /// # Panics
    /// If a side is negative or longer than [`MAX_SIDE`](Self::MAX_SIDE).
    #[inline]
    pub const fn new(width: i32, height: i32) -> Self {
        let limit = Self::MAX_SIDE as u32;
        assert!(width as u32 <= limit && height as u32 <= limit, "a board's side is out of range");
        Self { width, height }
    }

    /// A size that came from outside the program.
    ///
    /// # Errors
    /// If a side is not from 1 to [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn checked<N: TryInto<i32> + Display + Copy>(width: N, height: N) -> Result<Self, Invalid> {
        let max = Self::MAX_SIDE;
        let side = |length: N| length.try_into().ok().filter(|side| (1..=max).contains(side));
        let size = side(width).zip(side(height)).map(|(width, height)| Self { width, height });
        size.ok_or_else(|| {
            Invalid::new(format!("a board is 1 to {max} cells a side, not {width}x{height}"))
        })
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether `pos` is on the board.
    #[inline]
    pub const fn contains(self, pos: Pos) -> bool {
        (pos.x as u32) < self.width as u32 && (pos.y as u32) < self.height as u32
    }

    /// A cell's place in reading order.
    ///
    /// # Panics
    /// If `pos` is off the board.
    #[inline]
    #[track_caller]
    pub fn index_of(self, pos: Pos) -> usize {
        self.expect(pos);
        self.wrapping_index_of(pos)
    }

    /// [`index_of`](Self::index_of) a cell that is known to be on the board.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn wrapping_index_of(self, pos: Pos) -> usize {
        (pos.y as usize).wrapping_mul(self.width as usize).wrapping_add(pos.x as usize)
    }

    /// The cell at a place in reading order.
    #[inline]
    pub const fn pos_at(self, index: usize) -> Pos {
        let (index, width) = (index as u32, self.width as u32);
        Pos::new((index % width) as i32, (index / width) as i32)
    }

    #[inline]
    #[track_caller]
    pub(crate) fn expect(self, pos: Pos) {
        #[cold]
        #[track_caller]
        fn off_board(size: Size, pos: Pos) -> ! {
            panic!("cell {pos} is off the {size} board")
        }
        if !self.contains(pos) {
            off_board(self, pos);
        }
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Pos> + Clone {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Pos::new(x, y)))
    }

    /// The cells of a row, from the left.
    #[inline]
    pub fn row(self, y: i32) -> Lane {
        self.ray(Pos::new(0, y), Dir::Right)
    }

    /// The cells of a column, from the top.
    #[inline]
    pub fn column(self, x: i32) -> Lane {
        self.ray(Pos::new(x, 0), Dir::Down)
    }

    /// The cells from `start` to the edge, repeating a `step` such as a [`Dir`].
    #[inline]
    pub fn ray(self, start: Pos, step: impl Into<Pos>) -> Lane {
        Lane { size: self, next: start, step: step.into() }
    }

    /// The rows or columns along which things move toward `dir`, each starting at the edge that
    /// they move to.
    #[inline]
    pub fn lanes(self, dir: Dir) -> impl Iterator<Item = Lane> + Clone {
        let edge = match dir {
            Dir::Up => self.row(0),
            Dir::Down => self.row(self.height - 1),
            Dir::Left => self.column(0),
            Dir::Right => self.column(self.width - 1),
        };
        edge.map(move |start| self.ray(start, dir.opposite()))
    }

    /// The cells on the board that share a side with `pos`, in the order of [`Dir::ALL`].
    #[inline]
    pub fn neighbors(self, pos: Pos) -> impl Iterator<Item = Pos> + Clone {
        Dir::ALL.into_iter().map(move |dir| pos + dir).filter(move |&next| self.contains(next))
    }
}

/// The cells along a straight line, as far as the edge of the board.
#[derive(Clone, Debug)]
pub struct Lane {
    size: Size,
    next: Pos,
    step: Pos,
}

impl Iterator for Lane {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        let pos = Some(self.next).filter(|&pos| self.size.contains(pos))?;
        self.next += self.step;
        Some(pos)
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl State for Size {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        [self.width as u16, self.height as u16].hash_into(hasher);
    }

    fn form(&self) -> Form<'_> {
        Form::Value
    }

    fn label(&self) -> String {
        self.to_string()
    }
}
