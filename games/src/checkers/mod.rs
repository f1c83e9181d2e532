//! Checkers by the English rules.

mod evaluate;
mod notation;
mod rules;

pub use notation::{Move, number};
pub use rules::{BLACK, Checkers, Event, Rank, WHITE};
