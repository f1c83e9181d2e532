//! A layer as [`State`]: its checksum, and its face to the debugger.
//!
//! A layer that fits one block of 32x32 cells hashes its size and then its cells. A larger one
//! hashes its size and a sum with one term for each block, so that chunked storage can update the
//! sum from the blocks that changed and still agree with every other storage.

use alloc::boxed::Box;
use core::any::Any;
use core::ops::ControlFlow;

use super::{Layer, Pos, Size};
use crate::rng::split_mix;
use crate::{Checksum, Hasher, State};

/// The side of a block.
pub(crate) const BLOCK: i32 = 32;

/// A layer of any storage and cell type.
pub trait AnyLayer: Any {
    /// The size of the board.
    fn extent(&self) -> Size;

    /// The value of a cell on the board.
    fn cell(&self, pos: Pos) -> &dyn State;

    /// A copy to compare with later. The default copies nothing, so every cell counts as changed.
    fn snapshot(&self) -> Box<dyn AnyLayer> {
        Box::new(super::BitGrid::default())
    }

    /// Visits the cells that differ in a layer of the same size, until `visit` breaks.
    fn changed_cells(
        &self,
        other: &dyn AnyLayer,
        visit: &mut dyn FnMut(Pos) -> ControlFlow<()>,
    ) -> ControlFlow<()>;
}

impl<L: Layer<Cell: State + PartialEq> + Clone + 'static> AnyLayer for L {
    fn extent(&self) -> Size {
        self.size()
    }

    fn cell(&self, pos: Pos) -> &dyn State {
        &self[pos]
    }

    fn snapshot(&self) -> Box<dyn AnyLayer> {
        Box::new(self.clone())
    }

    fn changed_cells(
        &self,
        other: &dyn AnyLayer,
        visit: &mut dyn FnMut(Pos) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if let Some(other) = (other as &dyn Any).downcast_ref() {
            return self.visit_changes(other, visit);
        }
        let differs = |&pos: &Pos| Checksum::of(&self[pos]) != Checksum::of(other.cell(pos));
        self.size().cells().filter(differs).try_for_each(visit)
    }
}

/// The term that a block with this checksum adds. `block` counts blocks, not cells.
#[inline]
pub(crate) fn block_term(block: Pos, checksum: Checksum) -> u64 {
    split_mix(checksum.0, (block.y as u64) << 32 | block.x as u64)
}

/// Hashes a layer, given a way to hash the cells of a rectangle of it in reading order.
#[inline]
pub(crate) fn hash_layer(
    size: Size,
    hasher: &mut Hasher,
    hash_cells: impl Fn(Pos, Size, &mut Hasher),
) {
    size.hash_into(hasher);
    if size.width <= BLOCK && size.height <= BLOCK {
        return hash_cells(Pos::ZERO, size, hasher);
    }
    let blocks = Size::new((size.width + BLOCK - 1) / BLOCK, (size.height + BLOCK - 1) / BLOCK);
    let terms = blocks.cells().map(|block| {
        let corner = block * BLOCK;
        let part = Size::new(BLOCK.min(size.width - corner.x), BLOCK.min(size.height - corner.y));
        let mut block_hasher = Hasher::new();
        hash_cells(corner, part, &mut block_hasher);
        block_term(block, block_hasher.finish())
    });
    terms.fold(0, u64::wrapping_add).hash_into(hasher);
}

/// Hashes a layer whose cells lie in reading order.
#[inline]
pub(crate) fn hash_flat_layer<T: State>(size: Size, cells: &[T], hasher: &mut Hasher) {
    hash_layer(size, hasher, |corner, part, hasher| {
        if part == size {
            return T::hash_all(cells, hasher);
        }
        for y in 0..part.height {
            T::hash_all(&cells[size.index_of(corner + (0, y))..][..part.width as usize], hasher);
        }
    });
}

/// The [`State`] methods that show a type as a layer.
macro_rules! shown_as_layer {
    () => {
        fn form(&self) -> $crate::state::Form<'_> {
            $crate::state::Form::Layer(self)
        }

        fn label(&self) -> alloc::string::String {
            $crate::state::summarize(self)
        }
    };
}

pub(crate) use shown_as_layer;
