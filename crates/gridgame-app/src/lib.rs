//! The command line, the window and the terminal view of GridGame. Authors reach them through
//! `gridgame::main`.

// A feature that is left out leaves its helpers unused, as does a browser. The full build is linted.
#![cfg_attr(
    any(
        target_arch = "wasm32",
        not(all(feature = "tools", any(feature = "window", feature = "terminal")))
    ),
    allow(dead_code, unused)
)]

#[cfg(all(feature = "tools", not(target_arch = "wasm32")))]
mod analyses;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod entry;
mod home;
mod key_file;
#[cfg(feature = "net")]
mod online;
#[cfg(all(feature = "tools", not(target_arch = "wasm32")))]
mod picture;
mod players;
mod recordings;
mod shell;
#[cfg(all(feature = "sound", not(target_arch = "wasm32")))]
mod speaker;
#[cfg(all(feature = "terminal", not(target_arch = "wasm32")))]
mod terminal;
#[cfg(all(test, feature = "tools"))]
mod tests;
#[cfg(not(target_arch = "wasm32"))]
mod threads;
#[cfg(target_arch = "wasm32")]
mod web;
#[cfg(feature = "window")]
mod window;

use std::process::ExitCode;

pub use entry::Entry;
use gridgame_view::View;
#[cfg(target_arch = "wasm32")]
use web::{background, main as start};
#[cfg(not(target_arch = "wasm32"))]
use {cli::main as start, threads as background};

const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

/// A whole program for one game: `fn main() -> ExitCode { gridgame::main::<MyGame>() }`.
pub fn main<G: View>() -> ExitCode {
    main_of(const { &[Entry::of::<G>()] })
}

/// A whole program for several games, with a launcher. Its commands take a game's name.
pub fn main_of(games: &'static [Entry]) -> ExitCode {
    start(games)
}
