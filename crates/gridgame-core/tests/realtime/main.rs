//! The parts of real-time games.

mod actors;
mod machines;
mod mixins;
#[cfg(feature = "fixed")]
mod motion;
mod small_parts;
mod spatial;
