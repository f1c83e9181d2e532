//! A platformer: run, jump, duck and dive to the flag.
//!
//! Each [kind](kinds) of actor is a struct of shared [parts], and the [hero] is two state machines.

pub mod hero;
pub mod kinds;
mod level;
mod pad;
pub mod parts;
mod rules;
mod view;

pub use level::{Level, Options, Spawn, Start, Tile};
pub use pad::{Pad, Pads};
pub use rules::*;
