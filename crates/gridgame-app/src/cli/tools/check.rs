//! `check`: random play under every invariant.

use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use gridgame_lab::check::{Failure, Plan, check};
use gridgame_lab::{Error, counted};

use super::Console;
use super::setup::SetupArgs;
use crate::Entry;

const REAL_TIME_TURNS: u32 = 600;

/// Play random games under every invariant; a failure is shrunk to a small replay
#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    setup: SetupArgs,
    /// How many games to play, with seeds that count up from --seed
    #[arg(long, value_name = "N", default_value_t = Plan::default().games, value_parser = value_parser!(u64).range(1..))]
    games: u64,
    /// Stop each game after this turn [default: 10000, or 600 in real time]
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    /// Play further games until there have been this many turns in all
    #[arg(long, value_name = "N")]
    total_turns: Option<u64>,
    /// How many games to play at a time [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Report a turn that takes longer than this as a hang
    #[arg(long, value_name = "SECONDS", default_value_t = Plan::default().patience.as_secs(), value_parser = value_parser!(u64).range(1..))]
    patience: u64,
    /// Where to write the replay of a failure [default: GAME-failure-SEED.jsonl]
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl Check {
    pub fn run(self, games: &[Entry], console: &mut Console) -> Result<(), Error> {
        let (game, usual) = (self.setup.game(games)?, Plan::default());
        let usual_turns = if game.is_real_time() { REAL_TIME_TURNS } else { usual.turns };
        let plan = Plan {
            games: self.games,
            total_turns: self.total_turns.unwrap_or(0),
            turns: self.turns.unwrap_or(usual_turns),
            threads: self.threads.map_or(usual.threads, usize::from),
            patience: Duration::from_secs(self.patience),
        };
        let (start, by_turns) = (self.setup.start(game)?, self.total_turns.is_some());
        let progress = match self.total_turns {
            Some(turns) => console.progress("turns", turns),
            None => console.progress("games", plan.games),
        };
        let found = check(&game.rules, &start, plan, |tally| {
            progress.set_position(if by_turns { tally.turns } else { tally.games });
        });
        drop(progress);
        let tally = found?.map_err(|failure| self.report(game, failure))?;
        let (games, turns) = (counted(tally.games, "game"), counted(tally.turns, "turn"));
        console.line(format_args!("{}: ok, {games}, {turns}", game.rules.name))
    }

    fn report(&self, game: &Entry, mut failure: Failure) -> Error {
        let (name, seed) = (game.rules.name, failure.start.seed);
        let path = self.record.clone().unwrap_or(format!("{name}-failure-{seed}.jsonl").into());
        let replay = match failure.record(&game.rules, &path) {
            Ok(()) => format!("The replay is {}.", path.display()),
            Err(error) => format!("There is no replay: {error}."),
        };
        let again = format!("To check this game alone, use --seed {seed} --games 1.");
        Error::wrong(format_args!("{name}: {failure}\n{replay} {again}"))
    }
}
