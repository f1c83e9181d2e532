//! Line of sight and field of view, by Albert Ford's symmetric shadowcasting.
//!
//! The plane around the viewer is cut into sectors, and each sector into rows at growing depth. A
//! wall fills its share of its row, and a floor is seen if a line to its centre gets through.

use alloc::vec::Vec;

use super::query_state;
use crate::grid::{Grid, Layer, Pos, Size};
use crate::topology::{Lattice, Topology, span};

/// Whether a straight line joins the centres of two cells without crossing an `opaque` one between
/// them. It is the same both ways, and for floors on a bounded board it agrees with [`Sight`].
pub fn in_sight(map: impl Topology, a: Pos, b: Pos, opaque: impl Fn(Pos) -> bool) -> bool {
    // Half way round a wrapped board there are two lines: both directions must pick the same.
    let (from, to) = (a.min(b), a.max(b));
    let lattice = if map.lattice() == Lattice::Hex { Lattice::Hex } else { Lattice::Eight };
    let clear = |clockwise| {
        lattice.leaning_line(map.offset(from, to), clockwise).all(|offset| {
            map.shifted(from, offset).is_some_and(|pos| pos == from || pos == to || !opaque(pos))
        })
    };
    map.has(a) && map.has(b) && (clear(true) || clear(false))
}

/// The cells that can be seen from one cell. If one floor sees another, that one sees it too.
///
/// Walls that face the viewer are seen, and so is the viewer's own cell.
///
/// ```
/// use gridgame_core::prelude::*;
/// use gridgame_core::query::Sight;
///
/// let walls = BitGrid::from_ascii(".#...\n.....")?;
/// let mut sight = Sight::default();
/// sight.look(walls.size(), Pos::ZERO, Sight::UNLIMITED, |pos| walls[pos]);
/// assert_eq!(sight.visible().to_ascii(), "##...\n###..");
/// # Ok::<(), Invalid>(())
/// ```
#[derive(Default)]
pub struct Sight {
    visible: Grid<bool>,
    /// The corner and size of a box that holds every visible cell.
    window: (Pos, Size),
    beams: Vec<Beam>,
    /// For each depth, the furthest column that is in range.
    reach: Vec<i32>,
}

query_state!(Sight { shown: visible; hidden: window });

/// Columns over depth, as a fraction whose denominator is positive.
#[derive(Clone, Copy)]
struct Slope(i32, i32);

impl Slope {
    /// The slope through the edge before a column.
    #[inline]
    fn before(column: i32, depth: i32) -> Self {
        Self(2 * column - 1, 2 * depth)
    }

    /// The whole column at or before where the slope crosses a row, and the numerator of the rest.
    #[inline]
    fn at(self, depth: i32) -> (i32, i32) {
        let (columns, per) = (i64::from(self.0) * i64::from(depth), i64::from(self.1));
        (columns.div_euclid(per) as i32, columns.rem_euclid(per) as i32)
    }
}

/// A wedge of light that has come as far as the row at `depth`.
#[derive(Clone, Copy)]
struct Beam {
    depth: i32,
    start: Slope,
    end: Slope,
}

impl Sight {
    /// A radius that reaches across any board.
    pub const UNLIMITED: u32 = u32::MAX;

    /// Finds what is seen from `viewer` within `radius`: a circle on squares, and that many steps
    /// on hexes. It takes time only for the cells in range.
    pub fn look(
        &mut self,
        map: impl Topology,
        viewer: Pos,
        radius: u32,
        opaque: impl Fn(Pos) -> bool,
    ) {
        let radius = radius.min(span(map.size())) as i32;
        self.darken(map.size());
        if !map.has(viewer) {
            return;
        }
        self.window = window(map, viewer, radius);
        self.visible[viewer] = true;
        let hex = map.lattice() == Lattice::Hex;
        self.measure_reach(radius, hex);
        let origin = map.point_of(viewer);
        if hex {
            for (forward, sideways) in Lattice::Hex.sectors() {
                self.cast(map, [origin, forward, sideways], Slope(0, 1), &opaque);
            }
        } else {
            for &forward in Lattice::Four.directions() {
                let sideways = Pos::new(-forward.y, forward.x);
                self.cast(map, [origin, forward, sideways], Slope(-1, 1), &opaque);
            }
        }
    }

    /// Whether `pos` was seen.
    #[inline]
    pub fn sees(&self, pos: Pos) -> bool {
        self.visible.get(pos) == Some(&true)
    }

    /// The cells that were seen, in reading order.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = Pos> + Clone {
        let (corner, size) = self.window;
        size.cells().map(move |pos| corner + pos).filter(|&pos| self.visible[pos])
    }

    /// The same cells, as a layer.
    #[inline]
    pub fn visible(&self) -> &Grid<bool> {
        &self.visible
    }

    fn darken(&mut self, size: Size) {
        let (corner, window) = core::mem::take(&mut self.window);
        if self.visible.size() != size {
            self.visible = Grid::new(size, false);
            return;
        }
        for y in 0..window.height {
            let start = size.index_of(corner + (0, y));
            self.visible.as_mut_slice()[start..][..window.width as usize].fill(false);
        }
    }

    fn measure_reach(&mut self, radius: i32, hex: bool) {
        let square = |side: i32| i64::from(side) * i64::from(side);
        let mut column = radius;
        self.reach.clear();
        self.reach.extend((0..radius + 1).map(|depth| {
            while !hex && square(column) + square(depth) > square(radius) {
                column -= 1;
            }
            column
        }));
    }

    /// Lights the sector from the slope `start` to the slope 1.
    #[inline(always)]
    fn cast(
        &mut self,
        map: impl Topology,
        [origin, forward, sideways]: [Pos; 3],
        start: Slope,
        opaque: impl Fn(Pos) -> bool,
    ) {
        self.beams.clear();
        self.beams.push(Beam { depth: 1, start, end: Slope(1, 1) });
        while let Some(Beam { depth, mut start, end }) = self.beams.pop() {
            let Some(&reach) = self.reach.get(depth as usize) else { continue };
            let ((left, past_left), (right, past_right)) = (start.at(depth), end.at(depth));
            // The columns that the beam touches, and those whose centres it lights.
            let first = (left + i32::from(2 * past_left >= start.1)).max(-reach);
            let last = (right + i32::from(2 * past_right > end.1)).min(reach);
            let lit = left + i32::from(past_left > 0)..=right;
            let mut after_floor = false;
            for column in first..last + 1 {
                let cell = map.cell_at(origin + forward * depth + sideways * column);
                let wall = cell.is_none_or(&opaque);
                if let Some(pos) = cell.filter(|_| wall || lit.contains(&column)) {
                    self.visible[pos] = true;
                }
                if wall {
                    if after_floor {
                        self.beams.push(Beam {
                            depth: depth + 1,
                            start,
                            end: Slope::before(column, depth),
                        });
                    }
                    start = Slope::before(column + 1, depth);
                }
                after_floor = !wall;
            }
            if after_floor {
                self.beams.push(Beam { depth: depth + 1, start, end });
            }
        }
    }
}

/// The corner and size of a box around every cell within `radius`.
fn window(map: impl Topology, center: Pos, radius: i32) -> (Pos, Size) {
    let (size, low, high) = (map.size(), center - (radius, radius), center + (radius, radius));
    let corners = [low, high, Pos::new(low.x, high.y), Pos::new(high.x, low.y)];
    if map.wraps() && !corners.into_iter().all(|corner| map.has(corner)) {
        return (Pos::ZERO, size);
    }
    let corner = Pos::new(low.x.max(0), low.y.max(0));
    let end = Pos::new(size.width.min(high.x + 1), size.height.min(high.y + 1)) - corner;
    (corner, Size::new(end.x, end.y))
}
