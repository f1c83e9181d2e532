//! `solve`: a shortest solution.

use std::path::{Path, PathBuf};

use gridgame_bots::{Limits, Outcome, Solution};
use gridgame_lab::{Error, Session, Start};
use serde_json::json;

use super::Console;
use super::setup::SetupArgs;
use crate::Entry;

/// Find a shortest solution of a one-player game, and print its inputs, one a line
#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    setup: SetupArgs,
    /// Give up after trying this many positions
    #[arg(long, value_name = "N", default_value_t = Limits::default().work)]
    work: u32,
    /// Give up on holding about this many mebibytes
    #[arg(long, value_name = "MIB", default_value_t = (Limits::default().memory >> 20) as u32)]
    memory: u32,
    /// Write the solution as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the result as a line of JSON
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(self, games: &[Entry], console: &mut Console) -> Result<(), Error> {
        let game = self.setup.game(games)?;
        let start = self.setup.start(game)?;
        let limits = Limits { work: self.work, memory: u64::from(self.memory) << 20 };
        let Outcome { solution, work } = (game.analyses.solve)(
            &start,
            limits,
            &console.progress("positions", self.work.into()),
        )?;
        let result = solution.name();
        let Solution::Solved { cost, inputs } = solution else {
            let json = json!({"result": result, "cost": null, "inputs": [], "work": work});
            console.line(if self.json { json.to_string() } else { result.into() })?;
            return Err(Error::wrong(match solution {
                Solution::Unsolvable => "there is no solution: every position was ruled out".into(),
                _ if work >= self.work => format!("no answer in {work} positions; raise --work"),
                _ => format!("no answer within {} MiB; raise --memory", self.memory),
            }));
        };
        if self.json {
            console
                .line(json!({"result": result, "cost": cost, "inputs": inputs, "work": work}))?;
        } else {
            inputs.iter().try_for_each(|input| console.line(input))?;
            let turns = inputs.len();
            console
                .remark(format_args!("solved: cost {cost}, turns {turns}, positions tried {work}"));
        }
        self.record.map_or(Ok(()), |path| record(game, &start, &inputs, &path))
    }
}

/// Writes the replay of a game that is already known.
pub fn record(game: &Entry, start: &Start, inputs: &[String], path: &Path) -> Result<(), Error> {
    let mut session = Session::new(&game.rules, start)?;
    for input in inputs {
        session.play(input).map_err(|failure| Error::wrong(failure.describe(input)))?;
    }
    session.record(path)?;
    session.close()
}
