//! The rules half of GridGame: boards, the turn controller, the timeline and a seeded RNG.
//!
//! Its goals, in the order in which they win a conflict: the same result everywhere, little code
//! for the author, nothing paid for what is not used, and plain source. It has no I/O, clock or
//! renderer, and no dependency once the `derive` feature is off. Most authors want the `gridgame`
//! crate, which adds the window, the terminal and the command line.
//!
//! ```
//! use gridgame_core::prelude::*;
//!
//! /// Press a lamp to flip it and its neighbours; light them all to win.
//! #[derive(State, Clone)]
//! struct Lamps {
//!     lit: InlineGrid<bool, 3, 3>,
//! }
//!
//! impl Game for Lamps {
//!     const NAME: &str = "lamps";
//!     type Setup = ();
//!     type Input = Pos;
//!     type Phase = Pos;
//!     type Event = ();
//!
//!     fn new(_: &(), _: &mut Rng) -> Result<Self, Invalid> {
//!         Ok(Self { lit: InlineGrid::default() })
//!     }
//!
//!     fn begin(&self, &pos: &Pos) -> Result<Pos, Refusal> {
//!         require(self.lit.contains(pos), "there is no lamp there")?;
//!         Ok(pos)
//!     }
//!
//!     fn tick(&mut self, pos: Pos, _: &mut impl Context<Self>) -> Option<Pos> {
//!         for lamp in self.lit.size().neighbors(pos).chain([pos]) {
//!             self.lit[lamp] ^= true;
//!         }
//!         None
//!     }
//!
//!     fn status(&self) -> Status {
//!         if self.lit.values().all(|&lit| lit) { Status::Won(0) } else { Status::Playing }
//!     }
//! }
//!
//! let mut timeline = Timeline::new(Controller::<Lamps>::new(&(), 0)?);
//! timeline.play(Pos::new(1, 1))?;
//! assert_eq!(timeline.model().lit.to_ascii(), ".#.\n###\n.#.");
//! timeline.undo();
//! assert_eq!(timeline.model().lit.to_ascii(), "...\n...\n...");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![no_std]

extern crate alloc;
// Lets the derives name this crate from inside it.
extern crate self as gridgame_core;

pub mod board;
mod checksum;
pub mod conformance;
mod context;
mod controller;
mod error;
mod game;
pub mod grid;
pub mod huge;
pub mod query;
pub mod realtime;
mod rng;
mod setup;
pub mod state;
mod text;
mod timeline;
pub mod topology;
pub mod wire;

#[doc(hidden)]
pub mod derive_support;

pub use checksum::{Checksum, Hasher};
pub use context::{Context, Log, Note, Silent, Sink};
pub use controller::Controller;
pub use error::{Invalid, Refusal, TurnError, require};
pub use game::*;
pub use rng::{Rng, Span};
pub use setup::{Level, LevelFile, Setting, Setup, SetupKey};
pub use state::State;
pub use text::Text;
pub use timeline::{Moment, Timeline};
pub use wire::{Codec, Wire};

#[cfg(feature = "derive")]
pub use gridgame_derive::{Setup, State, Text, Wire};

/// What the rules of most games need.
pub mod prelude {
    pub use crate::grid::{BitGrid, Bitboard, Dir, Grid, InlineGrid, Layer, Pos, Size, Stencil};
    pub use crate::huge::ChunkGrid;
    pub use crate::state::{Scratch, Shared};
    pub use crate::topology::Topology;
    pub use crate::{
        Codec, Context, Controller, Game, Inputs, Invalid, LevelFile, Refusal, Rng, Seat, Secrets,
        Setup, State, Status, Text, Timeline, Wire, require,
    };
}
