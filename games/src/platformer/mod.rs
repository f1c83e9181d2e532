//! platformer.
