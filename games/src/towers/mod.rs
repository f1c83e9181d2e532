//! Tower defence on hexes. Creeps take the shortest way to the keep, so towers make the maze too.
//!
//! Towers, creeps, waves and spells are the data and scripts in `content`, and the maps in
//! `levels` are Tiled's.

mod battle;
mod catalog;
mod effect;
mod field;
mod rules;
mod strategy;
mod view;

pub use battle::{Creep, Place, Tower};
pub use catalog::*;
pub use field::{Cell, Field};
pub use rules::*;
