//! Boards of squares.

use alloc::format;
use core::hint::select_unpredictable;

use super::{Lattice, Topology, Wrap, is_inland, plain_state, wrap_around};
use crate::Invalid;
use crate::grid::{Pos, Size};

/// When a step may go from corner to corner, given the two cells that it passes between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Diagonals {
    /// Never: a cell has four neighbours.
    Never,
    /// If both are open, so that no corner is cut.
    BothOpen,
    /// If at least one is open, so that nothing slips between two walls.
    OneOpen,
    /// Whatever they hold.
    Always,
}

/// A board of squares.
///
/// ```
/// use gridgame_core::prelude::*;
/// use gridgame_core::topology::{Diagonals, SquareMap, Wrap};
///
/// let map = SquareMap::new(Size::new(10, 8), Diagonals::BothOpen).wrapped(Wrap::Horizontal)?;
/// assert_eq!(map.distance(Pos::new(0, 0), Pos::new(8, 1)), 2);
/// assert_eq!(map.neighbors(Pos::new(0, 0)).count(), 5);
/// # Ok::<(), Invalid>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SquareMap {
    size: Size,
    diagonals: Diagonals,
    period: Pos,
    straight: u32,
    diagonal: u32,
}

impl SquareMap {
    /// A board with hard edges, on which every step has length 1.
    #[inline]
    pub const fn new(size: Size, diagonals: Diagonals) -> Self {
        Self { size, diagonals, period: Pos::ZERO, straight: 1, diagonal: 1 }
    }

    /// Sets the lengths of the two kinds of step. 5 and 7 are within 1% of true geometry; 2378 and
    /// 3363 are within one part in twenty million.
    ///
    /// # Panics
    /// Unless `straight` is from 1 to 10,000, and `diagonal` from once to twice that.
    pub const fn with_lengths(self, straight: u32, diagonal: u32) -> Self {
        assert!(matches!(straight, 1..=10_000), "a straight step is 1 to 10,000 long");
        assert!(
            straight <= diagonal && diagonal <= 2 * straight,
            "a diagonal is 1 to 2 steps long"
        );
        Self { straight, diagonal, ..self }
    }

    /// Joins opposite edges.
    ///
    /// # Errors
    /// If they are fewer than 3 cells apart, so that a cell's neighbours would not be distinct.
    pub fn wrapped(self, wrap: Wrap) -> Result<Self, Invalid> {
        Ok(Self { period: wrap.period(self.size)?, ..self })
    }

    /// [`Topology::for_each_step`], given the cell at each offset.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn steps(
        self,
        cell: impl Fn(Pos) -> Option<Pos>,
        toll: impl Fn(Pos) -> Option<u32>,
        mut visit: impl FnMut(Pos, u32, Option<u32>),
    ) {
        // A macro, because a closure that is called eight times would not be inlined.
        macro_rules! step {
            ($x:expr, $y:expr, $length:expr, $allowed:expr) => {
                if let Some(next) = cell(Pos::new($x, $y)) {
                    let toll = select_unpredictable($allowed, toll(next), None);
                    visit(next, $length, toll);
                    u8::from(toll.is_some())
                } else {
                    0
                }
            };
        }
        let Self { straight, diagonal, .. } = self;
        let (right, down) = (step!(1, 0, straight, true), step!(0, 1, straight, true));
        let (left, up) = (step!(-1, 0, straight, true), step!(0, -1, straight, true));
        let needed = match self.diagonals {
            Diagonals::Never => return,
            Diagonals::BothOpen => 2,
            Diagonals::OneOpen => 1,
            Diagonals::Always => 0,
        };
        step!(1, 1, diagonal, right + down >= needed);
        step!(-1, 1, diagonal, left + down >= needed);
        step!(-1, -1, diagonal, left + up >= needed);
        step!(1, -1, diagonal, right + up >= needed);
    }
}

impl Topology for SquareMap {
    #[inline]
    fn size(self) -> Size {
        self.size
    }

    #[inline]
    fn lattice(self) -> Lattice {
        if self.diagonals == Diagonals::Never { Lattice::Four } else { Lattice::Eight }
    }

    #[inline]
    fn point_of(self, pos: Pos) -> Pos {
        pos
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cell_at(self, point: Pos) -> Option<Pos> {
        if self.size.contains(point) {
            Some(point)
        } else if self.period == Pos::ZERO {
            None
        } else {
            wrap_around(self.size, self.period, point)
        }
    }

    #[inline]
    fn periods(self) -> [Pos; 2] {
        [Pos::new(self.period.x, 0), Pos::new(0, self.period.y)]
    }

    #[inline]
    fn cuts_corners(self) -> bool {
        matches!(self.diagonals, Diagonals::OneOpen | Diagonals::Always)
    }

    #[inline]
    fn length(self, offset: Pos) -> u32 {
        let (x, y) = (offset.x.unsigned_abs(), offset.y.unsigned_abs());
        let never = self.diagonals == Diagonals::Never;
        let corner = if never { self.straight } else { self.diagonal - self.straight };
        x.max(y) * self.straight + x.min(y) * corner
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn for_each_step(
        self,
        from: Pos,
        toll: impl Fn(Pos) -> Option<u32>,
        visit: impl FnMut(Pos, u32, Option<u32>),
    ) {
        if is_inland(self.size, from) {
            self.steps(|offset| Some(from.wrapping_add(offset)), toll, visit);
        } else {
            self.steps(|offset| self.cell_at(from + offset), toll, visit);
        }
    }
}

plain_state!(
    SquareMap,
    |map| (map.size, map.diagonals as u8, map.period, [map.straight, map.diagonal]),
    format!("{} squares", map.size)
);

/// Squares with four neighbours and hard edges.
impl Topology for Size {
    #[inline]
    fn size(self) -> Size {
        self
    }

    #[inline]
    fn lattice(self) -> Lattice {
        Lattice::Four
    }

    #[inline]
    fn point_of(self, pos: Pos) -> Pos {
        pos
    }

    #[inline]
    fn cell_at(self, point: Pos) -> Option<Pos> {
        self.contains(point).then_some(point)
    }

    #[inline]
    fn periods(self) -> [Pos; 2] {
        [Pos::ZERO; 2]
    }

    #[inline]
    fn length(self, offset: Pos) -> u32 {
        Lattice::Four.steps(offset)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn for_each_step(
        self,
        from: Pos,
        toll: impl Fn(Pos) -> Option<u32>,
        visit: impl FnMut(Pos, u32, Option<u32>),
    ) {
        SquareMap::new(self, Diagonals::Never).for_each_step(from, toll, visit);
    }
}
