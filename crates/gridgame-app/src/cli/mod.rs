//! The command line. Each command has a file, with its arguments and a `run` method.

mod console;
mod list;
#[cfg(feature = "net")]
mod network;
mod play;
mod run;
mod setup;
mod state;
#[cfg(feature = "tools")]
mod tools;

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
    Play(play::Play),
    Replay(play::Watch),
    #[cfg(feature = "net")]
    Host(network::Host),
    #[cfg(feature = "net")]
    Join(network::Join),
    #[cfg(feature = "tools")]
    #[command(flatten)]
    Tool(tools::Tool),
}

impl Command {
    fn run(self, games: &'static [Entry], console: &mut Console) -> Result<(), Error> {
        match self {
            Self::Play(command) => command.run(games),
            Self::Replay(command) => command.run(games),
            #[cfg(feature = "net")]
            Self::Host(command) => command.run(games, console),
            #[cfg(feature = "net")]
            Self::Join(command) => command.run(games, console),
            #[cfg(feature = "tools")]
            Self::Tool(tool) => tool.run(games, console),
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
