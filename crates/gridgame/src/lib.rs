//! A framework for deterministic games on square and hex grids.

// Lets the derives name this crate from inside it.
extern crate self as gridgame;

pub use gridgame_core::*;
#[doc(inline)]
pub use gridgame_view as view;

/// What most games need, in one import.
pub mod prelude {
    pub use gridgame_core::include_levels;
    pub use gridgame_core::prelude::*;
    pub use gridgame_view::prelude::*;
}
