//! Storage in shared chunks.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::{self, Debug, Formatter};
use core::ops::{ControlFlow, Index, IndexMut};
use core::{array, ptr};

use super::tree::{Branch, Node, shared_bytes, visit_unshared};
use super::{CHUNK_SIDE, Chunk};
use crate::grid::layer_state::{block_term, shown_as_layer};
use crate::grid::{Layer, Pos, Size};
use crate::state::owned_bytes;
use crate::{Hasher, State};

/// A square of 16x16 chunks. Even the largest board has few enough of them for a flat list.
///
/// A write copies one branch a level, at an atomic add for each child. The low branches are narrow,
/// because their children are the least likely to be in the cache.
type Root<T> = Branch<Branch<Branch<Chunk<T>, 4>, 4>, 16>;
const ROOT_BITS: u32 = <Root<()> as Node<()>>::BITS;

/// A layer whose clones share every [`Chunk`] that neither has written since.
///
/// Its snapshot, checksum, diff and share of a timeline's memory all cost what changed, and the
/// checksum equals that of a [`Grid`](crate::grid::Grid) with the same cells. Single cells are
/// slower to reach than in a `Grid`, so work on whole chunks where there are many.
///
/// ```
/// use gridgame_core::prelude::*;
///
/// let mut land = ChunkGrid::new(Size::new(4096, 4096), 0u8);
/// let before = land.clone();
/// land.set(Pos::new(100, 4000), 7);
/// assert_eq!(land.changed_chunks(&before), [Pos::new(3, 125)]);
/// assert!(land.heap_bytes(Some(&before)) < 3000);
/// ```
pub struct ChunkGrid<T> {
    size: Size,
    /// The size of the board, counted in roots.
    span: Size,
    roots: Vec<Arc<Root<T>>>,
    /// The one chunk that stands wherever nothing was written.
    blank: Arc<Chunk<T>>,
}

/// How many squares of `side` cells cover a board.
fn cover(size: Size, side: i32) -> Size {
    Size::new((size.width + side - 1) / side, (size.height + side - 1) / side)
}

impl<T: Clone + PartialEq> ChunkGrid<T> {
    /// A board with `value` in every cell. Only the chunks that come to differ take memory.
    pub fn new(size: Size, value: T) -> Self {
        let blank = Arc::new(array::from_fn(|_| array::from_fn(|_| value.clone())));
        let span = cover(size, 1 << ROOT_BITS);
        Self { size, span, roots: span.cells().map(|_| Root::filled(&blank)).collect(), blank }
    }

    /// A board whose cells are computed in reading order.
    pub fn from_fn(size: Size, mut value: impl FnMut(Pos) -> T) -> Self
    where
        T: Default,
    {
        let mut grid = Self::new(size, T::default());
        let mut row = Vec::new();
        for y in 0..size.height {
            row.extend(size.row(y).map(&mut value));
            for (x, cells) in (0..).zip(row.chunks(CHUNK_SIDE as usize)) {
                let (chunk, line) = (Pos::new(x, y / CHUNK_SIDE), (y % CHUNK_SIDE) as usize);
                if grid.chunk(chunk)[line][..cells.len()] != *cells {
                    grid.chunk_mut(chunk)[line][..cells.len()].clone_from_slice(cells);
                }
            }
            row.clear();
        }
        grid
    }

    /// The size of the board, counted in chunks.
    #[inline]
    pub fn size_in_chunks(&self) -> Size {
        cover(self.size, CHUNK_SIDE)
    }

    /// The chunk whose first cell is `chunk * CHUNK_SIDE`. Any of its cells that lie past the edge
    /// of the board count for nothing.
    ///
    /// # Panics
    /// If the chunk is off the board.
    #[inline]
    #[track_caller]
    pub fn chunk(&self, chunk: Pos) -> &Chunk<T> {
        self.chunk_holding(chunk * CHUNK_SIDE)
    }

    /// Like [`chunk`](Self::chunk), for writing. The chunk is copied if it is shared.
    #[inline]
    #[track_caller]
    pub fn chunk_mut(&mut self, chunk: Pos) -> &mut Chunk<T> {
        self.chunk_holding_mut(chunk * CHUNK_SIDE)
    }

    /// The chunks in which a cell differs from `other`, in reading order.
    ///
    /// # Panics
    /// If the two boards differ in size.
    pub fn changed_chunks(&self, other: &Self) -> Vec<Pos> {
        assert!(self.size == other.size, "the two layers differ in size");
        let mut changed = Vec::new();
        self.visit_unshared(Some(other), |corner| {
            let rows = |grid| Self::rows_on_board(self.size, corner, grid);
            if !rows(self.chunk_holding(corner)).eq(rows(other.chunk_holding(corner))) {
                changed.push(Pos::new(corner.x / CHUNK_SIDE, corner.y / CHUNK_SIDE));
            }
        });
        changed.sort_unstable();
        changed
    }

    #[inline]
    #[track_caller]
    fn root_holding(&self, cell: Pos) -> usize {
        self.size.expect(cell);
        // Cannot wrap: both coordinates were just checked.
        let (x, y) = ((cell.x >> ROOT_BITS) as usize, (cell.y >> ROOT_BITS) as usize);
        y.wrapping_mul(self.span.width as usize).wrapping_add(x)
    }

    #[inline]
    #[track_caller]
    fn chunk_holding(&self, cell: Pos) -> &Chunk<T> {
        self.roots[self.root_holding(cell)].chunk(cell)
    }

    #[inline]
    #[track_caller]
    fn chunk_holding_mut(&mut self, cell: Pos) -> &mut Chunk<T> {
        let root = self.root_holding(cell);
        Arc::make_mut(&mut self.roots[root]).chunk_mut(cell)
    }

    /// Each root, with its first cell.
    fn placed_roots(&self) -> impl Iterator<Item = (Pos, &Arc<Root<T>>)> {
        self.span.cells().map(|root| root * (1 << ROOT_BITS)).zip(&self.roots)
    }

    /// Visits the first cell of each chunk that is not shared with a board of the same size, and
    /// returns the bytes of the branches that are not.
    fn visit_unshared(&self, other: Option<&Self>, mut visit: impl FnMut(Pos)) -> usize {
        let mut on_board = |corner| {
            if self.size.contains(corner) {
                visit(corner);
            }
        };
        let bytes = self.placed_roots().enumerate().map(|(index, (corner, root))| {
            visit_unshared(root, other.map(|other| &other.roots[index]), corner, &mut on_board)
        });
        bytes.sum()
    }

    /// The cells of a chunk that are on the board: one slice, or at the right edge one a row.
    fn rows_on_board(size: Size, corner: Pos, chunk: &Chunk<T>) -> impl Iterator<Item = &[T]> {
        let within = |cells: i32| cells.clamp(0, CHUNK_SIDE) as usize;
        let (width, height) = (within(size.width - corner.x), within(size.height - corner.y));
        let cells = chunk[..height].as_flattened();
        let whole = width == CHUNK_SIDE as usize;
        let stride = if whole { cells.len().max(1) } else { CHUNK_SIDE as usize };
        cells.chunks(stride).map(move |row| if whole { row } else { &row[..width] })
    }
}

#[inline]
fn within_chunk(coordinate: i32) -> usize {
    (coordinate & (CHUNK_SIDE - 1)) as usize
}

impl<T: Clone + PartialEq + Default> Default for ChunkGrid<T> {
    fn default() -> Self {
        Self::new(Size::default(), T::default())
    }
}

impl<T> Clone for ChunkGrid<T> {
    fn clone(&self) -> Self {
        Self { roots: self.roots.clone(), blank: Arc::clone(&self.blank), ..*self }
    }

    /// Touches the reference counts only of what differs.
    fn clone_from(&mut self, source: &Self) {
        if self.size != source.size || !Arc::ptr_eq(&self.blank, &source.blank) {
            return *self = source.clone();
        }
        for (root, wanted) in self.roots.iter_mut().zip(&source.roots) {
            if !Arc::ptr_eq(root, wanted) {
                *root = Arc::clone(wanted);
            }
        }
    }
}

impl<T: Clone + PartialEq> PartialEq for ChunkGrid<T> {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.changed_chunks(other).is_empty()
    }
}

impl<T> Debug for ChunkGrid<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("ChunkGrid").field("size", &self.size).finish_non_exhaustive()
    }
}

impl<T: Clone + PartialEq> Index<Pos> for ChunkGrid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, pos: Pos) -> &T {
        &self.chunk_holding(pos)[within_chunk(pos.y)][within_chunk(pos.x)]
    }
}

impl<T: Clone + PartialEq> IndexMut<Pos> for ChunkGrid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        &mut self.chunk_holding_mut(pos)[within_chunk(pos.y)][within_chunk(pos.x)]
    }
}

impl<T: Clone + PartialEq> Layer for ChunkGrid<T> {
    type Cell = T;

    #[inline]
    fn size(&self) -> Size {
        self.size
    }

    /// Copies no chunk if the cell already holds `value`.
    #[inline]
    #[track_caller]
    fn set(&mut self, pos: Pos, value: T) {
        if self[pos] != value {
            self[pos] = value;
        }
    }

    fn fill(&mut self, value: T) {
        *self = Self::new(self.size, value);
    }

    fn visit_changes(
        &self,
        other: &Self,
        visit: &mut dyn FnMut(Pos) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // A row of cells crosses a whole band of chunks, and reading order must follow it.
        for band in self.changed_chunks(other).chunk_by(|a, b| a.y == b.y) {
            for y in 0..CHUNK_SIDE {
                for &chunk in band {
                    let [ours, theirs] = [self, other].map(|grid| &grid.chunk(chunk)[y as usize]);
                    if ours != theirs {
                        let columns =
                            (0..CHUNK_SIDE).filter(|&x| ours[x as usize] != theirs[x as usize]);
                        let cells = columns.map(|x| chunk * CHUNK_SIDE + (x, y));
                        cells.filter(|&pos| self.contains(pos)).try_for_each(&mut *visit)?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}

impl<T: State + Clone + PartialEq> State for ChunkGrid<T> {
    shown_as_layer!();

    fn hash_into(&self, hasher: &mut Hasher) {
        let hash_cells = |corner, chunk: &Chunk<T>, hasher: &mut Hasher| {
            Self::rows_on_board(self.size, corner, chunk).for_each(|row| T::hash_all(row, hasher));
        };
        self.size.hash_into(hasher);
        if self.size.width <= CHUNK_SIDE && self.size.height <= CHUNK_SIDE {
            let only = self.roots.iter().map(|root| root.chunk(Pos::ZERO));
            return only.for_each(|chunk| hash_cells(Pos::ZERO, chunk, hasher));
        }
        let checksum = |corner, chunk: &Chunk<T>| {
            let mut hasher = Hasher::new();
            hash_cells(corner, chunk, &mut hasher);
            hasher.finish()
        };
        let blank_checksum = core::cell::LazyCell::new(|| checksum(Pos::ZERO, &self.blank));
        let term = |corner: Pos, chunk: &Chunk<T>| {
            let whole = self.size.contains(corner + (CHUNK_SIDE - 1, CHUNK_SIDE - 1));
            let block = Pos::new(corner.x / CHUNK_SIDE, corner.y / CHUNK_SIDE);
            if whole && ptr::eq(chunk, &*self.blank) {
                block_term(block, *blank_checksum)
            } else if self.size.contains(corner) {
                block_term(block, checksum(corner, chunk))
            } else {
                0
            }
        };
        let sums = self.placed_roots().map(|(corner, root)| root.sum(corner, &term));
        sums.fold(0, u64::wrapping_add).hash_into(hasher);
    }

    fn heap_bytes(&self, earlier: Option<&Self>) -> usize {
        let earlier = earlier.filter(|earlier| earlier.size == self.size);
        let chunk_bytes = |chunk: &Chunk<T>, earlier: Option<&Chunk<T>>| {
            let earlier = earlier.map(|chunk| chunk.as_flattened());
            shared_bytes::<Chunk<T>>() + owned_bytes(chunk.as_flattened(), earlier)
        };
        let mut bytes = size_of_val(&self.roots[..]);
        if earlier.is_none_or(|earlier| !Arc::ptr_eq(&self.blank, &earlier.blank)) {
            bytes += chunk_bytes(&self.blank, None);
        }
        let branches = self.visit_unshared(earlier, |corner| {
            let chunk = self.chunk_holding(corner);
            if !ptr::eq(chunk, &*self.blank) {
                bytes += chunk_bytes(chunk, earlier.map(|earlier| earlier.chunk_holding(corner)));
            }
        });
        bytes + branches
    }
}
