//! Coordinates, and the layers that hold a value for each cell.
//!
//! The origin is the top left cell, and y grows downward. Every storage implements [`Layer`], and
//! equal contents have equal checksums in all of them.
//!
//! | Storage | For |
//! |---|---|
//! | [`InlineGrid`] | a small board of fixed size, with no allocation |
//! | [`Grid`] | a board of any size |
//! | [`Bitboard`] | a set of cells on a fixed board of up to 64, as one number |
//! | [`BitGrid`] | a set of cells on a board of any size, worked on 64 at a time |

mod ascii;
mod bit_grid;
pub(crate) mod bitboard;
mod dir;
mod flags;
mod flat;
mod inline;
mod layer;
pub(crate) mod layer_state;
mod near;
mod pos;
mod size;
mod stencil;

pub use ascii::format_rows;
pub use bit_grid::BitGrid;
pub use bitboard::{Bitboard, Cells};
pub use dir::Dir;
pub use flat::Grid;
pub use inline::InlineGrid;
pub use layer::Layer;
pub use layer_state::AnyLayer;
pub use near::Near;
pub use pos::Pos;
pub use size::{Lane, Size};
pub use stencil::{Shapes, Stencil};
