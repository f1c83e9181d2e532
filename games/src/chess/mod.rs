//! Chess, with moves in UCI notation and positions in FEN.

mod evaluate;
mod fen;
mod figures;
mod moves;
mod pieces;
mod position;
mod rules;
mod view;

pub use pieces::{BLACK, Move, Role, WHITE};
pub use position::{Event, Position};
pub use rules::{Chess, Draw, Options};
