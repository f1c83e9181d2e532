//! 2048: slide the tiles, and merge equal ones until one reads 2048.

mod evaluate;
mod notation;
mod rules;
mod view;

pub use rules::*;
