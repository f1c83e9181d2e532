//! Boards of hexes.

use alloc::format;

use super::{Lattice, Topology, Wrap, is_inland, nearest_image, plain_state, wrap_around};
use crate::Invalid;
use crate::grid::{Pos, Size};

/// How the columns and rows of a layer lie on a plane of hexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HexLayout {
    /// Axial, with pointy tops: each row starts half a cell right of the one above. A rhombus.
    Pointy,
    /// Axial, with flat tops: each column starts half a cell below the one before. A rhombus.
    Flat,
    /// Pointy tops, with the odd rows pushed right ("odd-r").
    OddRows,
    /// Pointy tops, with the even rows pushed right ("even-r").
    EvenRows,
    /// Flat tops, with the odd columns pushed down ("odd-q").
    OddColumns,
    /// Flat tops, with the even columns pushed down ("even-q").
    EvenColumns,
}

impl HexLayout {
    /// All six.
    pub const ALL: [Self; 6] = [
        Self::Pointy,
        Self::Flat,
        Self::OddRows,
        Self::EvenRows,
        Self::OddColumns,
        Self::EvenColumns,
    ];

    /// Whether a hex has a corner at the top, so that rows are straight.
    #[inline]
    pub const fn is_pointy(self) -> bool {
        matches!(self, Self::Pointy | Self::OddRows | Self::EvenRows)
    }

    /// The axial coordinates of a column and row: `x` is q and `y` is r.
    #[inline]
    pub fn to_axial(self, pos: Pos) -> Pos {
        pos - self.stagger(pos)
    }

    /// The column and row at these axial coordinates.
    #[inline]
    pub fn from_axial(self, axial: Pos) -> Pos {
        axial + self.stagger(axial)
    }

    /// Shifts round down, as they must for negative coordinates; division would not.
    #[inline]
    const fn stagger(self, Pos { x, y }: Pos) -> Pos {
        match self {
            Self::Pointy | Self::Flat => Pos::ZERO,
            Self::OddRows => Pos::new(y >> 1, 0),
            Self::EvenRows => Pos::new((y + 1) >> 1, 0),
            Self::OddColumns => Pos::new(0, x >> 1),
            Self::EvenColumns => Pos::new(0, (x + 1) >> 1),
        }
    }

    /// The columns and rows from a cell to each of its neighbours.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn neighborhood(self, pos: Pos) -> &'static [Pos; 6] {
        /// For each layout, that of a cell on an even line and that of one on an odd line.
        static NEIGHBORHOODS: [[[Pos; 6]; 2]; 6] = {
            let (mut table, mut entry) = ([[[Pos::ZERO; 6]; 2]; 6], 0);
            while entry < 6 * 2 * 6 {
                let (layout, line, side) = (HexLayout::ALL[entry / 12], entry / 6 % 2, entry % 6);
                let (cell, step) =
                    (Pos::new(line as i32, line as i32), Lattice::Hex.directions()[side]);
                let (here, there) = (layout.stagger(cell), layout.stagger(cell.wrapping_add(step)));
                table[layout as usize][line][side] =
                    Pos::new(step.x + there.x - here.x, step.y + there.y - here.y);
                entry += 1;
            }
            table
        };
        let line = if self.is_pointy() { pos.y } else { pos.x };
        &NEIGHBORHOODS[self as usize][line as usize % 2]
    }
}

/// A board of hexes.
///
/// ```
/// use gridgame_core::prelude::*;
/// use gridgame_core::topology::{HexLayout, HexMap, Wrap};
///
/// let island = HexMap::hexagon(2, HexLayout::Pointy);
/// assert_eq!(island.cells().count(), 19);
/// let globe = island.wrapped(Wrap::Both)?;
/// assert!(globe.cells().all(|pos| globe.neighbors(pos).count() == 6));
/// # Ok::<(), Invalid>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HexMap {
    size: Size,
    layout: HexLayout,
    /// The radius, if the board is a hexagon within its layers.
    hexagon: Option<u32>,
    /// The columns and rows after which the board repeats, or zero where it does not.
    period: Pos,
}

impl HexMap {
    /// A board that fills its layers: a rhombus in an axial layout, and otherwise a rectangle.
    #[inline]
    pub const fn new(size: Size, layout: HexLayout) -> Self {
        Self { size, layout, hexagon: None, period: Pos::ZERO }
    }

    /// The cells within `radius` steps of the cell `radius,radius`. The corners of its layers are
    /// not on the board.
    ///
    /// # Panics
    /// If the board would be wider than [`Size::MAX_SIDE`].
    pub const fn hexagon(radius: u32, layout: HexLayout) -> Self {
        let side = radius.saturating_mul(2).saturating_add(1) as i32;
        Self { hexagon: Some(radius), ..Self::new(Size::new(side, side), layout) }
    }

    /// Joins opposite edges.
    ///
    /// # Errors
    /// If they are fewer than 3 cells apart, if an odd number of staggered rows or columns lies
    /// between them, or if a hexagon is not joined on all sides.
    pub fn wrapped(self, wrap: Wrap) -> Result<Self, Invalid> {
        let (size, period) = (self.size, wrap.period(self.size)?);
        let refuse = |need| Err(Invalid::new(format!("to wrap, a {size} hex board needs {need}")));
        match self.layout {
            _ if self.hexagon.is_some() && wrap != Wrap::Both => refuse("all six sides joined"),
            _ if self.hexagon.is_some() => Ok(Self { period, ..self }),
            HexLayout::OddRows | HexLayout::EvenRows if period.y % 2 == 1 => {
                refuse("an even height")
            }
            HexLayout::OddColumns | HexLayout::EvenColumns if period.x % 2 == 1 => {
                refuse("an even width")
            }
            _ => Ok(Self { period, ..self }),
        }
    }

    /// How the board lies in its layers.
    #[inline]
    pub const fn layout(self) -> HexLayout {
        self.layout
    }

    #[inline]
    fn center(self, radius: u32) -> Pos {
        self.layout.to_axial(Pos::new(radius as i32, radius as i32))
    }

    /// Whether a cell, given both ways, is on the board.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn holds(self, pos: Pos, point: Pos) -> bool {
        let within = |radius| Lattice::Hex.steps(point - self.center(radius)) <= radius;
        self.size.contains(pos) && self.hexagon.is_none_or(within)
    }

    #[cold]
    fn cell_across_edge(self, point: Pos) -> Option<Pos> {
        let Some(radius) = self.hexagon else {
            return wrap_around(self.size, self.period, self.layout.from_axial(point));
        };
        let mut offset = point - self.center(radius);
        while Lattice::Hex.steps(offset) > radius {
            offset = nearest_image(Lattice::Hex, offset, self.periods());
        }
        Some(self.layout.from_axial(self.center(radius) + offset))
    }
}

impl Topology for HexMap {
    #[inline]
    fn size(self) -> Size {
        self.size
    }

    #[inline]
    fn lattice(self) -> Lattice {
        Lattice::Hex
    }

    #[inline]
    fn point_of(self, pos: Pos) -> Pos {
        self.layout.to_axial(pos)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cell_at(self, point: Pos) -> Option<Pos> {
        let pos = self.layout.from_axial(point);
        if self.holds(pos, point) {
            Some(pos)
        } else if self.wraps() {
            self.cell_across_edge(point)
        } else {
            None
        }
    }

    fn periods(self) -> [Pos; 2] {
        match self.hexagon.filter(|_| self.wraps()).map(|radius| radius as i32) {
            Some(radius) => [Pos::new(2 * radius + 1, -radius), Pos::new(radius, radius + 1)],
            None => [(self.period.x, 0), (0, self.period.y)].map(|far| self.point_of(far.into())),
        }
    }

    #[inline]
    fn length(self, offset: Pos) -> u32 {
        Lattice::Hex.steps(offset)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn for_each_step(
        self,
        from: Pos,
        toll: impl Fn(Pos) -> Option<u32>,
        mut visit: impl FnMut(Pos, u32, Option<u32>),
    ) {
        let point = self.point_of(from);
        let inside = |radius| Lattice::Hex.steps(point - self.center(radius)) < radius;
        if is_inland(self.size, from) && self.hexagon.is_none_or(inside) {
            for &offset in self.layout.neighborhood(from) {
                let next = from.wrapping_add(offset);
                visit(next, 1, toll(next));
            }
        } else {
            self.neighbors(from).for_each(|next| visit(next, 1, toll(next)));
        }
    }

    #[inline]
    fn contains(self, pos: Pos) -> bool {
        self.holds(pos, self.point_of(pos))
    }

    #[inline]
    fn wraps(self) -> bool {
        self.period != Pos::ZERO
    }
}

plain_state!(
    HexMap,
    |map| (map.size, map.layout as u8, map.hexagon, map.period),
    format!("{} hexes, {:?}", map.size, map.layout)
);
