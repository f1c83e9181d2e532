//! `verify`: playing replays and scenarios.

use std::path::{Path, PathBuf};

use gridgame_lab::{Case, Error, Replay, Rules, Session, counted};

use super::Console;
use crate::Entry;

/// Play replays and scenarios, and name the first turn that differs
#[derive(clap::Args)]
pub struct Verify {
    /// Replays, .scenario files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write each replay that differs or is unfinished again under today's rules. The original is
    /// kept as FILE.old1
    #[arg(long)]
    rewrite: bool,
}

impl Verify {
    pub fn run(self, games: &[Entry], console: &mut Console) -> Result<(), Error> {
        let games: Vec<Rules> = games.iter().map(|game| game.rules).collect();
        for path in &self.paths {
            let files = Case::files(path).inspect_err(|error| console.report(error));
            for file in files.unwrap_or_default() {
                match self.verify(&games, &file, console) {
                    Ok(summary) => console.line(format_args!("{}: {summary}", file.display()))?,
                    Err(error) => console.report(&error),
                }
            }
        }
        Ok(())
    }

    fn verify(&self, games: &[Rules], path: &Path, console: &Console) -> Result<String, Error> {
        let case = Case::read(path)?;
        let Case::Replay(replay) = &case else { return case.verify(games, || {}).map(summary) };
        let rules = &games[replay.find_game(games)?];
        let progress = console.progress(&path.to_string_lossy(), replay.turns().into());
        let playback = replay.play(rules, || progress.inc(1))?;
        let differs = playback.mismatch.as_ref().map(|mismatch| !mismatch.failed_before);
        if self.rewrite && differs.unwrap_or(!replay.is_closed()) {
            return rewrite(replay, rules, path);
        }
        replay.judge(playback).map(summary).map_err(|mut error| {
            if differs == Some(true) {
                error.message += "\n  `replay` shows the game up to there. If the rules were meant \
                                  to change, `verify --rewrite` records it anew.";
            }
            error
        })
    }
}

fn summary(session: Session) -> String {
    let (turns, game) = (counted(session.now().turns, "turn"), session.rules().name);
    format!("ok, {turns} of {game}, {}", session.status().name())
}

fn rewrite(replay: &Replay, rules: &Rules, path: &Path) -> Result<String, Error> {
    if !path.is_file() {
        return Err(Error::in_file(path, "only a plain file can be rewritten"));
    }
    let rewritten = replay.rewrite(rules, path)?;
    let original = rewritten.original.unwrap_or_default();
    let (turns, original) = (counted(rewritten.turns, "turn"), original.display());
    let done = format!("rewritten with {turns}; the original is kept as {original}");
    match rewritten.cut_short {
        None => Ok(done),
        Some(reason) => Err(Error::wrong(format_args!("{reason}; {done}")).within(path.display())),
    }
}
