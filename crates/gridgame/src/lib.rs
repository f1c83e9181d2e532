//! A framework for deterministic games on square and hex grids.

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
