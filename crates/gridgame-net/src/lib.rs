//! Network play for any game.
//!
//! A [`Host`] holds the true game. It checks each input and sends every [`Guest`] the confirmed
//! turns, or in a game with secrets only what that guest's seat may see. In a real-time game the
//! players also exchange their inputs through `ggrs`, and each runs ahead of the confirmed turns.
//!
//! Neither does I/O, reads a clock for its own timers, or starts a thread. Both are a [`Peer`] that
//! is polled with the time and talks through a [`Link`]: a `websocket`, a link of the
//! [`simulation`], or one of your own. A browser can be a guest, but not a host.

// Without a host, half of the protocol is never written.
#![cfg_attr(target_arch = "wasm32", allow(dead_code))]

mod channel;
mod desync;
mod guest;
#[cfg(not(target_arch = "wasm32"))]
mod host;
mod invite;
mod link;
mod message;
mod netcode;
mod peer;
mod rollback;
mod seen;
pub mod simulation;
#[cfg(test)]
mod tests;
#[cfg(not(target_arch = "wasm32"))]
pub mod websocket;
#[cfg(target_arch = "wasm32")]
#[path = "browser.rs"]
pub mod websocket;

pub use desync::Desync;
pub use guest::{Guest, Joining};
#[cfg(not(target_arch = "wasm32"))]
pub use host::Host;
pub use invite::{Invite, Token};
pub use link::{Dial, Door, LARGEST_PACKET, Link};
pub use message::Company;
pub use netcode::Netcode;
pub use peer::{Choice, Match, PATIENCE, Peer};
