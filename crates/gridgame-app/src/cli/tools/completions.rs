//! `completions`: teaching a shell the commands.

use clap::builder::PossibleValuesParser;
use clap_complete::Shell;
use gridgame_lab::Error;

use super::Console;
use crate::Entry;
use crate::cli::parser;

/// Print a script that completes these commands in a shell
#[derive(clap::Args)]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, games: &[Entry], console: &mut Console) -> Result<(), Error> {
        let names = PossibleValuesParser::new(games.iter().map(|game| game.rules.name));
        let with_names = |argument: clap::Arg| match argument.get_id() == "game" {
            true => argument.value_parser(names.clone()),
            false => argument,
        };
        let mut parser = parser(games).mut_subcommands(|command| command.mut_args(with_names));
        let (program, mut script) = (parser.get_name().to_owned(), Vec::new());
        clap_complete::generate(self.shell, &mut parser, program, &mut script);
        // The console would escape a tab.
        console.line(String::from_utf8_lossy(&script).replace('\t', "    ").trim_end())
    }
}
