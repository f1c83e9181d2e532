//! Go: surround more of the board than your opponent.

mod evaluate;
mod komi;
mod rules;
mod view;

pub use komi::Komi;
pub use rules::{BLACK, Event, Go, Move, Options, WHITE};
