//! The commands that only an author needs.

mod check;
mod completions;
mod content;
mod diff;
mod level;
mod new;
mod perft;
mod playtest;
mod recorded;
mod render;
mod solve;
mod verify;
mod web;
mod why;

use gridgame_lab::Error;

use super::{Console, list, run, setup};
use crate::Entry;

#[derive(clap::Subcommand)]
pub enum Tool {
    List(list::List),
    Run(run::Run),
    Verify(verify::Verify),
    Why(why::Why),
    Diff(diff::Diff),
    Trace(diff::Trace),
    Check(check::Check),
    Render(render::Render),
    Perft(perft::Perft),
    Solve(solve::Solve),
    Playtest(playtest::Playtest),
    Merge(playtest::Merge),
    Level(level::Level),
    Content(content::Content),
    New(new::New),
    Web(web::Web),
    Completions(completions::Completions),
}

impl Tool {
    pub fn run(self, games: &'static [Entry], console: &mut Console) -> Result<(), Error> {
        match self {
            Self::List(command) => command.run(games, console),
            Self::Run(command) => command.run(games, console),
            Self::Verify(command) => command.run(games, console),
            Self::Why(command) => command.run(games, console),
            Self::Diff(command) => command.run(games, console),
            Self::Trace(command) => command.run(games, console),
            Self::Check(command) => command.run(games, console),
            Self::Render(command) => command.run(games, console),
            Self::Perft(command) => command.run(games, console),
            Self::Solve(command) => command.run(games, console),
            Self::Playtest(command) => command.run(games, console),
            Self::Merge(command) => command.run(games, console),
            Self::Level(command) => command.run(games, console),
            Self::Content(command) => command.run(games, console),
            Self::New(command) => command.run(console),
            Self::Web(command) => command.run(games, console),
            Self::Completions(command) => command.run(games, console),
        }
    }
}
