//! A layer that keeps one value for each block of cells.

use core::ops::{ControlFlow, Index};

use crate::grid::layer_state::shown_as_layer;
use crate::grid::{Grid, Layer, Pos, Size};
use crate::{Hasher, State};

/// A layer in which each square of `SIDE` by `SIDE` cells shares one value. Fog, flow fields and
/// influence maps seldom need more, and cost `SIDE * SIDE` times less. `SIDE` is a power of two.
///
/// It is indexed, and shown in the debugger, by the cells of the board.
///
/// ```
/// use gridgame_core::prelude::*;
/// use gridgame_core::realtime::CoarseGrid;
///
/// let mut seen = CoarseGrid::<bool, 2>::new(Grid::new(Size::new(3, 1), false));
/// seen.set(Pos::new(3, 0), true);
/// assert_eq!(seen.to_ascii(), "..##..\n..##..");
/// assert_eq!(seen.blocks.to_ascii(), ".#.");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct CoarseGrid<T, const SIDE: i32> {
    /// The value of each block.
    pub blocks: Grid<T>,
}

impl<T, const SIDE: i32> CoarseGrid<T, SIDE> {
    const BITS: u32 = {
        assert!(SIDE > 0 && SIDE.count_ones() == 1, "the side of a block must be a power of two");
        SIDE.ilog2()
    };

    /// A board that is `SIDE` times as wide and tall as `blocks`.
    pub fn new(blocks: Grid<T>) -> Self {
        Self { blocks }
    }

    /// The block that holds a cell.
    #[inline]
    pub fn block_of(cell: Pos) -> Pos {
        Pos::new(cell.x >> Self::BITS, cell.y >> Self::BITS)
    }
}

impl<T, const SIDE: i32> Index<Pos> for CoarseGrid<T, SIDE> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, cell: Pos) -> &T {
        &self.blocks[Self::block_of(cell)]
    }
}

impl<T: Clone, const SIDE: i32> Layer for CoarseGrid<T, SIDE> {
    type Cell = T;

    #[inline]
    fn size(&self) -> Size {
        let Size { width, height } = self.blocks.size();
        Size { width: width * SIDE, height: height * SIDE }
    }

    #[inline]
    fn get(&self, cell: Pos) -> Option<&T> {
        self.blocks.get(Self::block_of(cell))
    }

    /// Writes the cell's whole block.
    #[inline]
    #[track_caller]
    fn set(&mut self, cell: Pos, value: T) {
        self.blocks.set(Self::block_of(cell), value);
    }

    fn fill(&mut self, value: T) {
        self.blocks.fill(value);
    }

    fn visit_changes(
        &self,
        other: &Self,
        visit: &mut dyn FnMut(Pos) -> ControlFlow<()>,
    ) -> ControlFlow<()>
    where
        T: PartialEq,
    {
        let width = self.blocks.size().width.max(1) as usize;
        let [ours, theirs] = [self, other].map(|layer| layer.blocks.as_slice().chunks(width));
        let bands = (0..).zip(ours.zip(theirs)).filter(|(_, (a, b))| a != b);
        let rows = bands.flat_map(|(band, _)| band * SIDE..(band + 1) * SIDE);
        rows.flat_map(|y| self.size().row(y))
            .filter(|&pos| self[pos] != other[pos])
            .try_for_each(visit)
    }
}

impl<T: State + Clone + PartialEq, const SIDE: i32> State for CoarseGrid<T, SIDE> {
    shown_as_layer!();

    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        self.blocks.hash_into(hasher);
    }

    #[inline]
    fn copy_from(&mut self, source: &Self) {
        self.blocks.copy_from(&source.blocks);
    }

    fn heap_bytes(&self, earlier: Option<&Self>) -> usize {
        self.blocks.heap_bytes(earlier.map(|earlier| &earlier.blocks))
    }
}
