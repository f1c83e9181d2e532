//! Go: surround more of the board than your opponent.

mod evaluate;
mod notation;
mod rules;
mod view;

pub use notation::{Komi, Move};
pub use rules::{BLACK, Event, Go, Options, WHITE};
