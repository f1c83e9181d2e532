//! Parts that board games share.
//!
//! | Part | For |
//! |---|---|
//! | [`Side`] | whose turn, stone or piece it is in a game of two |
//! | [`CellPool`] | a set of cells from which one is drawn at random in constant time |
//! | [`Connection`] | whether a growing set of cells joins two places |
//! | [`Groups`] | stones that form groups, with liberties, captures and enclosed areas |
//! | [`Positions`] | the positions that a game has been in, for repetition rules |
//! | [`Square`], [`Squares`], [`Leaps`] | the 8x8 board, and where pieces slide and leap on it |
//! | [`Pieces`] | the pieces on that board, by square, side and kind |
//!
//! Each has a checksum that depends on what it holds and not on the order in which it was filled,
//! so a search recognises a position that it reaches in two ways.

mod connection;
mod groups;
mod padded;
mod pieces;
mod pool;
mod positions;
mod reach;
mod side;
mod square;

pub use connection::Connection;
pub use groups::Groups;
pub use pieces::{Kind, Piece, Pieces};
pub use pool::CellPool;
pub use positions::Positions;
pub use reach::Leaps;
pub use side::Side;
pub use square::{Square, Squares};
