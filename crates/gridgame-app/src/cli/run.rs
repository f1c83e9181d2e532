//! `run`: headless play.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gridgame_core::Status;
use gridgame_lab::{Error, Session, catch, read_lines};

use super::setup::SetupArgs;
use super::{Console, state};
use crate::Entry;
use crate::players::{Seating, seat_bots};

pub const DEFAULT_BOT_TURNS: u32 = 10_000;

/// Play without a display, and print the result
#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    setup: SetupArgs,
    /// Play the inputs in this file, one a line; `-` is standard input
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
    /// Let a bot play on: random, greedy, search or mcts, with a budget as in mcts:5000. Give one
    /// for all seats, or one for each
    #[arg(long = "bot", value_name = "BOT")]
    bots: Vec<String>,
    /// Stop after this turn [default for a bot: 10000]
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    /// Write a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print each state as a line of JSON
    #[arg(long)]
    json: bool,
    /// Print the start and every turn, not only the end
    #[arg(long)]
    trace: bool,
}

struct Runner<'a> {
    options: &'a Run,
    game: &'a Entry,
    session: Session,
    console: &'a mut Console,
}

impl Run {
    pub fn run(self, games: &[Entry], console: &mut Console) -> Result<(), Error> {
        let game = self.setup.game(games)?;
        let mut session = Session::new(&game.rules, &self.setup.start(game)?)?;
        let seating = seat_bots(game, session.seats(), &self.bots, 0..session.seats())?;
        let lines = self.inputs.as_deref().map(read_lines).transpose()?;
        if let Some(path) = &self.record {
            session.record(path)?;
        }
        let mut runner = Runner { options: &self, game, session, console };
        let played = (|| {
            runner.print_if(self.trace)?;
            if let Some((path, lines)) = self.inputs.as_deref().zip(lines) {
                runner.play_lines(path, lines)?;
            }
            runner.play_bots(&seating)
        })();
        if let Err(error) = runner.session.close() {
            runner.console.report(&error);
        }
        played.and(runner.print_if(!self.trace))
    }
}

impl Runner<'_> {
    fn print_if(&mut self, wanted: bool) -> Result<(), Error> {
        if !wanted {
            return Ok(());
        }
        let text = catch(|| match self.options.json {
            true => state::as_json(&self.session),
            false => state::as_text(self.game, &self.session),
        });
        self.console.line(text.map_err(Error::wrong)?)
    }

    fn play(&mut self, input: &str) -> Result<(), Error> {
        let turn = self.session.now().turns + 1;
        let failed = |reason| Error::wrong(format_args!("turn {turn}: {reason}"));
        self.session.play(input).map_err(|failure| failed(failure.describe(input)))?;
        self.session.take_recording_error().map_or(Ok(()), Err)?;
        self.print_if(self.options.trace)
    }

    fn play_lines(
        &mut self,
        path: &Path,
        lines: impl Iterator<Item = Result<String, Error>>,
    ) -> Result<(), Error> {
        let name = if path == "-" { "standard input".into() } else { path.to_string_lossy() };
        for (number, line) in (1u64..).zip(lines) {
            let blame = |error: Error| error.within(format_args!("{name}: line {number}"));
            let line = line.map_err(blame)?;
            for text in line.split('\r').map(str::trim).filter(|text| !text.is_empty()) {
                let inputs = catch(|| self.session.read_inputs(text)).map_err(Error::wrong)?;
                for input in inputs.map_err(Error::wrong).map_err(blame)? {
                    if self.options.turns == Some(self.session.now().turns) {
                        return Ok(());
                    }
                    self.play(&input).map_err(blame)?;
                }
            }
        }
        Ok(())
    }

    fn play_bots(&mut self, seating: &Seating) -> Result<(), Error> {
        let (seed, last) =
            (self.session.start().seed, self.options.turns.unwrap_or(DEFAULT_BOT_TURNS));
        let bots = seating.iter().map(|(&seat, &spec)| (seat, (self.game.players.bot)(spec, seed)));
        let mut bots: BTreeMap<_, _> = bots.collect();
        let progress = (!self.options.trace).then(|| self.console.progress("turns", last.into()));
        while self.session.now().turns < last
            && self.session.status() == Status::Playing
            && let Some(bot) = bots.get_mut(&self.session.player())
        {
            let turn = self.session.now().turns + 1;
            let stuck = |reason| Error::wrong(format_args!("turn {turn}: the bot fails: {reason}"));
            self.play(&bot(self.session.model()).map_err(stuck)?)?;
            progress.iter().for_each(|bar| bar.inc(1));
        }
        Ok(())
    }
}
