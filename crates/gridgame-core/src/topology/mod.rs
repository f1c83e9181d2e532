//! Square and hex boards as graphs of cells.
//!
//! A [`Topology`] says which cells a board has and which of them touch. It holds no contents: the
//! layers do, indexed by the same [`Pos`]. Every [query](crate::query) works on all of them.
//!
//! | Topology | Board |
//! |---|---|
//! | [`Size`] | squares with four neighbours and hard edges |
//! | [`SquareMap`] | squares with a [`Diagonals`] policy, bounded or wrapped |
//! | [`HexMap`] | hexes in a rectangle, rhombus or hexagon, bounded or wrapped |
//!
//! ```
//! use gridgame_core::prelude::*;
//! use gridgame_core::topology::{HexLayout, HexMap};
//!
//! let map = HexMap::new(Size::new(5, 3), HexLayout::OddRows);
//! let mut ring = BitGrid::new(map.size());
//! ring.extend(map.ring(Pos::new(2, 1), 1));
//! assert_eq!(ring.to_ascii(), "..##.\n.#.#.\n..##.");
//! assert_eq!(map.distance(Pos::new(0, 0), Pos::new(4, 2)), 5);
//! ```

mod hex;
mod lattice;
mod square;

pub use hex::{HexLayout, HexMap};
pub use lattice::Lattice;
pub use square::{Diagonals, SquareMap};

use crate::Invalid;
use crate::grid::{Pos, Size};

/// Which cells a board has, and which of them touch. Its iterators borrow nothing.
///
/// A *cell* is a [`Pos`] that indexes the board's layers. An *offset* is a [`Pos`] on the board's
/// [`Lattice`], so on hexes it is axial and means the same wherever it is applied.
pub trait Topology: Copy {
    /// The size of the layers that hold the board.
    fn size(self) -> Size;

    /// The endless tiling that the board is cut from.
    fn lattice(self) -> Lattice;

    /// Where a cell lies on the lattice.
    fn point_of(self, pos: Pos) -> Pos;

    /// The cell at a point of the lattice, or `None` past an edge that does not wrap.
    fn cell_at(self, point: Pos) -> Option<Pos>;

    /// The two offsets after which a wrapped board repeats. An edge that does not wrap has zero.
    fn periods(self) -> [Pos; 2];

    /// The length of the shortest walk that covers `offset` on open ground.
    fn length(self, offset: Pos) -> u32;

    /// Calls `visit(next, length, toll)` for each of a cell's neighbours, which are at most eight.
    /// `toll` gives the price of entering a cell, or `None` for a wall. A step that is barred is
    /// visited too, with `None`, so that a search need not branch on walls.
    fn for_each_step(
        self,
        from: Pos,
        toll: impl Fn(Pos) -> Option<u32>,
        visit: impl FnMut(Pos, u32, Option<u32>),
    );

    /// Whether `pos` is a cell of the board.
    #[inline]
    fn contains(self, pos: Pos) -> bool {
        self.size().contains(pos)
    }

    /// Whether any edge is joined to the opposite one.
    #[inline]
    fn wraps(self) -> bool {
        self.periods() != [Pos::ZERO; 2]
    }

    /// Whether a diagonal step may brush past a wall.
    #[inline]
    fn cuts_corners(self) -> bool {
        false
    }

    /// Every cell, in reading order.
    #[inline]
    fn cells(self) -> impl Iterator<Item = Pos> + Clone {
        self.size().cells().filter(move |&pos| self.contains(pos))
    }

    /// The cell that is `offset` away from `pos`, if there is one.
    #[inline]
    fn shifted(self, pos: Pos, offset: impl Into<Pos>) -> Option<Pos> {
        self.cell_at(self.point_of(pos) + offset)
    }

    /// The shortest offset that leads from one cell to another.
    #[inline]
    fn offset(self, from: Pos, to: Pos) -> Pos {
        let direct = self.point_of(to) - self.point_of(from);
        if self.wraps() { nearest_image(self.lattice(), direct, self.periods()) } else { direct }
    }

    /// The fewest steps between two cells on open ground.
    #[inline]
    fn distance(self, a: Pos, b: Pos) -> u32 {
        self.lattice().steps(self.offset(a, b))
    }

    /// The cells that touch `pos`, in the order of [`Lattice::directions`].
    #[inline]
    fn neighbors(self, pos: Pos) -> impl Iterator<Item = Pos> + Clone {
        self.stencil(pos, self.lattice().directions().iter().copied())
    }

    /// The cells of the board that a shape, given as offsets, covers when it is put at `origin`.
    #[inline]
    fn stencil(
        self,
        origin: Pos,
        offsets: impl IntoIterator<Item = Pos, IntoIter: Clone>,
    ) -> impl Iterator<Item = Pos> + Clone {
        let origin = self.point_of(origin);
        offsets.into_iter().filter_map(move |offset| self.cell_at(origin + offset))
    }

    /// The cells of the board along a straight line, both ends included.
    #[inline]
    fn line(self, from: Pos, to: Pos) -> impl Iterator<Item = Pos> + Clone {
        self.stencil(from, self.lattice().line(self.offset(from, to)))
    }

    /// The cells exactly `radius` steps from `center`, clockwise.
    #[inline]
    fn ring(self, center: Pos, radius: u32) -> impl Iterator<Item = Pos> + Clone {
        self.lattice().ring(radius).filter_map(move |offset| {
            // On a wrapped board several offsets lead to one cell, and only the shortest counts.
            let shortest = |&pos: &Pos| !self.wraps() || self.offset(center, pos) == offset;
            self.shifted(center, offset).filter(shortest)
        })
    }

    /// The cells within `radius` steps of `center`, in a spiral from it: ring after ring.
    #[inline]
    fn range(self, center: Pos, radius: u32) -> impl Iterator<Item = Pos> + Clone {
        (0..=radius.min(span(self.size()))).flat_map(move |radius| self.ring(center, radius))
    }

    /// The cell that `pos` comes to when it is turned about `center`: see [`Lattice::rotated`].
    #[inline]
    fn rotated(self, pos: Pos, center: Pos, turns: i32) -> Option<Pos> {
        self.shifted(center, self.lattice().rotated(self.offset(center, pos), turns))
    }

    /// The mirror image of `pos` in a line through `center`: see [`Lattice::reflected`].
    #[inline]
    fn reflected(self, pos: Pos, center: Pos, axis: i32) -> Option<Pos> {
        self.shifted(center, self.lattice().reflected(self.offset(center, pos), axis))
    }
}

/// More steps than lie between any two cells of a board.
#[inline]
pub(crate) fn span(size: Size) -> u32 {
    (size.width + size.height) as u32
}

/// Whether a cell is clear of the edges of its layers.
#[cfg_attr(not(debug_assertions), inline(always))]
fn is_inland(size: Size, pos: Pos) -> bool {
    pos.x > 0 && pos.y > 0 && size.contains(pos.wrapping_add(Pos::new(1, 1)))
}

/// The shortest among `offset` and its copies one period away.
fn nearest_image(lattice: Lattice, offset: Pos, [across, down]: [Pos; 2]) -> Pos {
    let images = Size::new(3, 3).cells().map(|at| offset + across * (at.x - 1) + down * (at.y - 1));
    let nearness = |&image: &Pos| (lattice.steps(image), Lattice::Four.steps(image));
    images.min_by_key(nearness).unwrap_or(offset)
}

/// Which edges of a board are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    /// Left to right, as on a map of the world.
    Horizontal,
    /// Top to bottom.
    Vertical,
    /// Every edge to the opposite one.
    Both,
}

impl Wrap {
    /// The columns and rows after which a board repeats, or zero where it does not.
    fn period(self, size: Size) -> Result<Pos, Invalid> {
        let along = |side: i32, joined: bool| match side {
            _ if !joined => Ok(0),
            3.. => Ok(side),
            _ => Err(Invalid::new(alloc::format!(
                "a {size} board is too narrow to wrap: 3 is least"
            ))),
        };
        let across = along(size.width, self != Self::Vertical)?;
        Ok(Pos::new(across, along(size.height, self != Self::Horizontal)?))
    }
}

/// Brings a position that left the board back across the edges that have a period.
#[cold]
fn wrap_around(size: Size, period: Pos, pos: Pos) -> Option<Pos> {
    let along = |value: i32, period: i32| value.checked_rem_euclid(period).unwrap_or(value);
    Some(Pos::new(along(pos.x, period.x), along(pos.y, period.y))).filter(|&pos| size.contains(pos))
}

/// Implements `State` for a small value, given the plain data that tells it from any other.
macro_rules! plain_state {
    ($type:ty, |$this:ident| $data:expr, $label:expr) => {
        impl $crate::State for $type {
            #[inline]
            fn hash_into(&self, hasher: &mut $crate::Hasher) {
                let $this = self;
                $crate::State::hash_into(&$data, hasher);
            }

            fn form(&self) -> $crate::state::Form<'_> {
                $crate::state::Form::Value
            }

            fn label(&self) -> alloc::string::String {
                let $this = self;
                $label
            }
        }
    };
}

pub(crate) use plain_state;
