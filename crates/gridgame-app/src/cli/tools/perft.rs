//! `perft`: counting lines of play.

use std::num::NonZeroU8;

use gridgame_lab::{Error, Session};

use super::Console;
use super::setup::SetupArgs;
use crate::Entry;

/// Count the input sequences of a length, by first input; the total is the last line
#[derive(clap::Args)]
pub struct Perft {
    #[command(flatten)]
    setup: SetupArgs,
    /// The number of inputs in each sequence
    #[arg(long, value_name = "N")]
    depth: u8,
}

impl Perft {
    pub fn run(self, games: &[Entry], console: &mut Console) -> Result<(), Error> {
        let game = self.setup.game(games)?;
        let start = self.setup.start(game)?;
        let Some(depth) = NonZeroU8::new(self.depth) else {
            Session::new(&game.rules, &start)?;
            return console.line(1);
        };
        let counts = (game.analyses.perft)(&start, depth, &console.progress("first inputs", 1))?;
        for (input, count) in &counts {
            console.line(format_args!("{input}: {count}"))?;
        }
        console.line(counts.iter().map(|(_, count)| count).sum::<u64>())
    }
}
