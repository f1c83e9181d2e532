//! `list`: the games, or one game's options and levels.

use gridgame_lab::{Error, Levels};

use super::Console;
use crate::Entry;

/// List the games
#[derive(clap::Args)]
pub struct List {
    /// Show this game's setup keys and levels instead
    #[arg(value_name = "GAME")]
    name: Option<String>,
}

impl List {
    pub fn run(self, games: &[Entry], console: &mut Console) -> Result<(), Error> {
        let Some(name) = self.name else {
            let line = |game: &Entry| format!("{:<11} {}", game.rules.name, game.view.about());
            return games.iter().try_for_each(|game| console.line(line(game).trim_end()));
        };
        let rules = &Entry::named(games, &name)?.rules;
        for key in rules.keys {
            console.line(format_args!("--set {:<14} {}", format!("{}=", key.name), key.help))?;
        }
        for (number, level) in (1..).zip(Levels::built_in(rules).0) {
            console.line(format_args!("--index {number:<12} {}", level.name()))?;
        }
        Ok(())
    }
}
