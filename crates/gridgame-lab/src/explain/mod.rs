//! Explaining a game from its state alone: what changed a value, and where two runs part.

mod cursor;
mod dump;
mod parting;
mod trace;
mod tracker;
mod why;

pub use cursor::Cursor;
pub(crate) use cursor::cursor;
pub use dump::Difference;
pub(crate) use dump::side_by_side;
pub use parting::{Parting, Run, Standing, first_difference};
pub use trace::{trace_of_turn, write_trace};
pub use why::{Cause, Target};
