//! Boards too large to copy, and updates that happen everywhere at once.
//!
//! | Type | For |
//! |---|---|
//! | [`ChunkGrid`] | a layer whose snapshot, checksum and diff cost what changed |
//! | [`DoubleBuffer`] | a step that reads the old state while it writes the new |

mod chunk_grid;
mod double_buffer;
mod tree;

pub use chunk_grid::ChunkGrid;
pub use double_buffer::DoubleBuffer;

/// The side of a [`Chunk`], in cells.
pub const CHUNK_SIDE: i32 = crate::grid::layer_state::BLOCK;

/// A square of cells, row by row: the unit in which a [`ChunkGrid`] is shared and copied.
pub type Chunk<T> = [[T; CHUNK_SIDE as usize]; CHUNK_SIDE as usize];
