//! The command line. Each command has a file, with its arguments and a `run` method.

mod check;
mod console;
mod content;
mod diff;
mod level;
mod list;
mod perft;
mod play;
mod playtest;
mod recorded;
#[cfg(feature = "pictures")]
mod render;
mod run;
mod setup;
mod solve;
mod state;
mod verify;
mod why;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use gridgame_lab::Error;

use crate::Entry;
use console::Console;

/// Deterministic grid games: play, step, rewind and replay them. With no command, the launcher opens.
#[derive(Parser)]
#[command(name = "gridgame", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    display: play::Display,
}

#[derive(Subcommand)]
enum Command {
    List(list::List),
    Play(play::Play),
    Run(run::Run),
    Replay(play::Watch),
    Verify(verify::Verify),
    Level(level::Level),
    Content(content::Content),
    Diff(diff::Diff),
    Trace(diff::Trace),
    Why(why::Why),
    #[cfg(feature = "pictures")]
    Render(render::Render),
    Check(check::Check),
    Perft(perft::Perft),
    Solve(solve::Solve),
    Playtest(playtest::Playtest),
    Merge(playtest::Merge),
}

impl Command {
    fn run(self, games: &'static [Entry], console: &mut Console) -> Result<(), Error> {
        match self {
            Self::List(command) => command.run(games, console),
            Self::Play(command) => command.run(games),
            Self::Run(command) => command.run(games, console),
            Self::Replay(command) => command.run(games),
            Self::Verify(command) => command.run(games, console),
            Self::Level(command) => command.run(console),
            Self::Content(command) => command.run(games, console),
            Self::Diff(command) => command.run(games, console),
            Self::Trace(command) => command.run(games, console),
            Self::Why(command) => command.run(games, console),
            #[cfg(feature = "pictures")]
            Self::Render(command) => command.run(games, console),
            Self::Check(command) => command.run(games, console),
            Self::Perft(command) => command.run(games, console),
            Self::Solve(command) => command.run(games, console),
            Self::Playtest(command) => command.run(games, console),
            Self::Merge(command) => command.run(games, console),
        }
    }
}

pub fn main(games: &'static [Entry]) -> ExitCode {
    let arguments = Arguments::from_arg_matches(&parser(games).get_matches());
    let arguments = arguments.unwrap_or_else(|error| error.exit());
    let mut console = Console::default();
    let result = match arguments.command {
        Some(command) => command.run(games, &mut console),
        None => arguments.display.show(games, |_| Ok(())),
    };
    console.finish(result)
}

/// A program of one game takes no GAME word.
fn parser(games: &[Entry]) -> clap::Command {
    let [game] = games else { return Arguments::command() };
    let without_game_word = |argument: clap::Arg| match argument.get_id() == "game" {
        true => argument.long("game").required(false).default_value(game.rules.name).hide(true),
        false => argument,
    };
    let parser = Arguments::command().name(game.rules.name).about(game.view.about());
    parser.mut_subcommands(|command| command.mut_args(without_game_word))
}
