//! Hex: be the first to join your two edges of the board.

mod evaluate;
mod rules;
mod view;

pub use rules::{Hex, Options};
