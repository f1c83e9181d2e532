//! A framework for deterministic games on square and hex grids.
//!
//! Implement [`Game`] for the rules and [`view::View`] for the picture, then call `main`. The
//! program has a window, a terminal view, a debugger that steps both ways, replays, bots and
//! network play. [`prelude`] is the one import that most games need, and `gridgame new NAME`, from
//! the package `gridgame-games`, starts a project.
//!
//! The goals, in the order in which they win a conflict: the same result everywhere, little code
//! for the author, nothing paid for what is not used, and plain source. State is integer-only, so
//! it is the wrong choice for floating-point physics.
//!
//! With `default-features = false` only rules and views are compiled. The default features are
//! `window`, `terminal`, `net`, and `tools`, which is the debugger and an author's commands.

// Lets the derives name this crate from inside it.
extern crate self as gridgame;

#[cfg(feature = "app")]
pub use gridgame_app::{Entry, main, main_of};
#[cfg(feature = "app")]
#[doc(inline)]
pub use gridgame_bots as bots;
#[cfg(feature = "content")]
#[doc(inline)]
pub use gridgame_content as content;
pub use gridgame_core::*;
#[cfg(feature = "app")]
#[doc(inline)]
pub use gridgame_lab as lab;
#[cfg(feature = "net")]
#[doc(inline)]
pub use gridgame_net as net;
#[cfg(feature = "content")]
#[doc(inline)]
pub use gridgame_script as script;
#[doc(inline)]
pub use gridgame_view as view;

/// What most games need, in one import.
pub mod prelude {
    pub use gridgame_core::include_levels;
    pub use gridgame_core::prelude::*;
    pub use gridgame_view::prelude::*;
}

/// The manual's examples are tests.
#[cfg(doctest)]
mod manual {
    #[cfg(feature = "app")]
    #[doc = include_str!("../../../README.md")]
    struct Readme;
    #[doc = include_str!("../../../docs/rules.md")]
    struct Rules;
    #[doc = include_str!("../../../docs/views.md")]
    struct Views;
    #[doc = include_str!("../../../docs/grids.md")]
    struct Grids;
    #[doc = include_str!("../../../docs/bots.md")]
    struct Bots;
    #[doc = include_str!("../../../docs/real-time.md")]
    struct RealTime;
    #[cfg(feature = "content")]
    #[doc = include_str!("../../../docs/content.md")]
    struct Content;
    #[cfg(feature = "content")]
    #[doc = include_str!("../../../docs/scripts.md")]
    struct Scripts;
}
