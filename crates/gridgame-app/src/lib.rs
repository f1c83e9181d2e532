//! The command line, the window and the terminal view of GridGame. Authors reach them through
//! `gridgame::main`.

// A feature that is left out leaves its helpers unused. The full build is linted.
#![cfg_attr(
    not(all(feature = "tools", any(feature = "window", feature = "terminal"))),
    allow(dead_code, unused)
)]

#[cfg(feature = "tools")]
mod analyses;
mod cli;
mod entry;
mod home;
mod key_file;
#[cfg(feature = "net")]
mod online;
#[cfg(feature = "tools")]
mod picture;
mod players;
mod recordings;
mod shell;
#[cfg(feature = "terminal")]
mod terminal;
#[cfg(all(test, feature = "tools"))]
mod tests;
#[cfg(feature = "window")]
mod window;

use std::process::ExitCode;

pub use entry::Entry;
use gridgame_view::View;

/// A whole program for one game: `fn main() -> ExitCode { gridgame::main::<MyGame>() }`.
pub fn main<G: View>() -> ExitCode {
    main_of(const { &[Entry::of::<G>()] })
}

/// A whole program for several games, with a launcher. Its commands take a game's name.
pub fn main_of(games: &'static [Entry]) -> ExitCode {
    cli::main(games)
}
