//! Hex: be the first to join your two edges of the board.

mod evaluate;
mod rules;

pub use rules::{Hex, Options};
