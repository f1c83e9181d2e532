//! The command line, the window and the terminal view of GridGame. Authors reach them through
//! `gridgame::main`.

mod cli;
mod entry;
mod players;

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
