//! A real-time strategy game: gather gold, build, and raze the other side.
//!
//! Distances are in cells and times in turns, of which [`SECOND`] make a second.

mod classes;
mod combat;
mod command;
mod computer;
mod economy;
mod fog;
mod land;
mod pieces;
mod routes;
mod rules;
mod start;
mod task;
mod view;

pub use classes::{Class, Stats};
pub use combat::Shot;
pub use command::{Command, Order, Orders};
pub use economy::Job;
pub use fog::Fog;
pub use land::{Blocks, Terrain};
pub use pieces::*;
pub use routes::Route;
pub use rules::*;
pub use start::Options;
pub use task::Task;
