//! The command line, the window and the terminal view of GridGame. Authors reach them through
//! `gridgame::main`.

// With no front end, nothing draws the shell.
#![cfg_attr(not(any(feature = "window", feature = "terminal")), allow(dead_code, unused_imports))]

mod analyses;
mod cli;
mod entry;
mod home;
mod key_file;
#[cfg(feature = "pictures")]
mod picture;
mod players;
mod recordings;
mod shell;
#[cfg(feature = "terminal")]
mod terminal;
#[cfg(test)]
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
