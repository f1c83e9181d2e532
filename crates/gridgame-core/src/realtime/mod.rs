//! The parts of real-time games: actors, state machines, pools, spatial indexes and fixed point.
//!
//! A real-time game is an ordinary [`Game`](crate::Game) with one turn for each fixed time step,
//! whose input is a [`Batch`] of commands. It pauses, steps, rewinds and replays like any other.

mod actors;
mod batch;
mod coarse;
mod machine;
mod pool;
mod spatial;
#[cfg(feature = "fixed")]
mod sweep;
mod together;
#[cfg(feature = "fixed")]
mod vector;

pub use actors::{Actor, Actors, Components, Id, Kind, Mixin, Scope, Siblings, support};
pub use batch::Batch;
pub use coarse::CoarseGrid;
pub use machine::{Machine, Mode, Pushdown, Region, Transition};
pub use pool::{Pool, WhenFull};
pub use spatial::{Placed, Position, QuadTree, Spatial, UniformGrid};
#[cfg(feature = "fixed")]
pub use sweep::{Hitbox, Swept};
pub use together::Together;
#[cfg(feature = "fixed")]
pub use vector::{Fixed, Vec2};

#[cfg(feature = "derive")]
pub use gridgame_derive::{Actor, Mixin};
