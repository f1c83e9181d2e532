//! Sokoban: push every box onto a goal.

mod bound;
mod collection;
mod corral;
mod matching;
mod notation;
mod pushes;
mod rules;
mod view;

pub use notation::Plan;
pub use rules::{Cell, Event, Options, Sokoban};
