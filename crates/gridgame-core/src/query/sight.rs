//! Line of sight and field of view.

use alloc::boxed::Box;
use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::any::Any;
use core::ops::ControlFlow;

use super::shadows::{Bounds, Caster, HEX_SECTORS, SQUARE_SECTORS};
use crate::grid::layer_state::shown_as_layer;
use crate::grid::{AnyLayer, BitGrid, Pos, Size};
use crate::topology::{Lattice, Topology, span};
use crate::{Hasher, State};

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
    map.contains(a) && map.contains(b) && (clear(true) || clear(false))
}

/// The cells that can be seen from one cell. If one floor sees another, that one sees it too.
///
/// Walls that face the viewer are seen, and so is the viewer's own cell. It holds only the cells in
/// range, so it is as cheap on a huge board as on a small one. The debugger shows it as a layer.
///
/// ```
/// use gridgame_core::prelude::*;
/// use gridgame_core::query::Sight;
///
/// let walls = BitGrid::from_ascii(".#...\n.....")?;
/// let mut sight = Sight::default();
/// sight.look(walls.size(), Pos::ZERO, Sight::UNLIMITED, |pos| walls[pos]);
/// assert_eq!(BitGrid::from_fn(walls.size(), |pos| sight.sees(pos)).to_ascii(), "##...\n###..");
/// # Ok::<(), Invalid>(())
/// ```
#[derive(Default)]
pub struct Sight {
    board: Size,
    /// The corner and size of a box that holds every cell in range, and which of its cells are seen.
    corner: Pos,
    window: Size,
    seen: Vec<bool>,
    caster: Caster,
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
        let (corner, window) =
            if map.contains(viewer) { window(map, viewer, radius) } else { Default::default() };
        (self.board, self.corner, self.window) = (map.size(), corner, window);
        self.seen.clear();
        self.seen.resize(window.area(), false);
        let (caster, seen, shift) = (&mut self.caster, &mut self.seen[..], -corner);
        let place = move |pos: Pos| window.wrapping_index_of(pos.wrapping_add(shift));
        if !map.contains(viewer) {
            return;
        }
        seen[place(viewer)] = true;
        let (origin, hex) = (map.point_of(viewer), map.lattice() == Lattice::Hex);
        caster.aim(radius, hex);
        if hex || map.wraps() {
            let sectors = if hex { HEX_SECTORS.as_slice() } else { &SQUARE_SECTORS };
            // Off the board is a wall, which is harmlessly marked on the viewer's cell.
            let place = |point| place(map.cell_at(point).unwrap_or(viewer));
            let is_wall = |point| map.cell_at(point).is_none_or(&opaque);
            for &sector in sectors {
                caster.cast(sector, (origin, Bounds::NONE), seen, place, is_wall);
            }
        } else {
            // Each sector gets code of its own, and stops at the edge instead of testing each cell.
            macro_rules! cast {
                ($($side:literal)*) => {$(
                    let sector = SQUARE_SECTORS[$side];
                    let bounds = Bounds::of_board(map.size(), viewer, sector);
                    caster.cast(sector, (viewer, bounds), seen, place, &opaque);
                )*};
            }
            cast!(0 1 2 3);
        }
    }

    /// Whether `pos` was seen.
    #[inline]
    pub fn sees(&self, pos: Pos) -> bool {
        let within = pos.wrapping_add(-self.corner);
        self.window.contains(within) && self.seen[self.window.index_of(within)]
    }

    /// The cells that were seen, in reading order.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = Pos> + Clone {
        let cells = self.window.cells().zip(&self.seen);
        cells.filter(|(_, seen)| **seen).map(|(pos, _)| self.corner + pos)
    }
}

/// The corner and size of a box around every cell within `radius`.
fn window(map: impl Topology, center: Pos, radius: i32) -> (Pos, Size) {
    let (size, low, high) = (map.size(), center - (radius, radius), center + (radius, radius));
    let corners = [low, high, Pos::new(low.x, high.y), Pos::new(high.x, low.y)];
    if map.wraps() && !corners.into_iter().all(|corner| map.contains(corner)) {
        return (Pos::ZERO, size);
    }
    let corner = Pos::new(low.x.max(0), low.y.max(0));
    let end = Pos::new(size.width.min(high.x + 1), size.height.min(high.y + 1)) - corner;
    (corner, Size::new(end.x, end.y))
}

impl Clone for Sight {
    fn clone(&self) -> Self {
        Self { seen: self.seen.clone(), caster: Caster::default(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        (self.board, self.corner, self.window) = (source.board, source.corner, source.window);
        self.seen.clone_from(&source.seen);
    }
}

impl AnyLayer for Sight {
    fn extent(&self) -> Size {
        self.board
    }

    fn cell(&self, pos: Pos) -> &dyn State {
        if self.sees(pos) { &true } else { &false }
    }

    fn snapshot(&self) -> Box<dyn AnyLayer> {
        Box::new(self.clone())
    }

    fn changed_cells(
        &self,
        other: &dyn AnyLayer,
        visit: &mut dyn FnMut(Pos) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(other) = (other as &dyn Any).downcast_ref::<Self>() else {
            return BitGrid::from_fn(self.board, |pos| self.sees(pos)).changed_cells(other, visit);
        };
        let [ours, theirs] = [self, other].map(|sight| sight.cells().collect::<BTreeSet<_>>());
        ours.symmetric_difference(&theirs).copied().try_for_each(visit)
    }
}

impl State for Sight {
    shown_as_layer!();

    fn hash_into(&self, hasher: &mut Hasher) {
        (self.board, self.corner, self.window).hash_into(hasher);
        bool::hash_all(&self.seen, hasher);
    }

    fn heap_bytes(&self, _: Option<&Self>) -> usize {
        self.seen.len()
    }
}
