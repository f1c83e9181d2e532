//! Checkers by the English rules.

mod evaluate;
mod notation;
mod rules;
mod view;

pub use notation::{Move, number};
pub use rules::{BLACK, Checkers, Event, Rank, WHITE};
