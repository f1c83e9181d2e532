//! `verify`: playing replays again.

use std::path::{Path, PathBuf};

use gridgame_lab::{Error, files_under};

use super::Console;
use crate::Entry;

/// Play replays again, and name the first turn that differs
#[derive(clap::Args)]
pub struct Verify {
    /// Files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Verify {
    pub fn run(self, games: &[Entry], console: &mut Console) -> Result<(), Error> {
        for path in &self.paths {
            let files = files_under(path, &["jsonl"]).inspect_err(|error| console.report(error));
            for file in files.unwrap_or_default() {
                match verify(games, &file, console) {
                    Ok(summary) => {
                        console.line(format_args!("{}: ok, {summary}", file.display()))?
                    }
                    Err(error) => console.report(&error),
                }
            }
        }
        Ok(())
    }
}

fn verify(games: &[Entry], path: &Path, console: &Console) -> Result<String, Error> {
    let (game, replay) = Entry::replay(games, path)?;
    let progress = console.progress(&path.to_string_lossy(), replay.turns().into());
    let session = replay.verify(&game.rules, || progress.inc(1))?;
    let (turns, status) = (session.now().turns, session.status().name());
    Ok(format!("{turns} turns of {}, {status}", game.rules.name))
}
