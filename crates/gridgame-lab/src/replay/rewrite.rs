//! Writing an old replay again under new rules.

use std::path::{Path, PathBuf};

use super::Replay;
use super::read::Step;
use crate::{Error, Rules, Session};

/// A replay that was written again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rewritten {
    /// How many turns it now has.
    pub turns: u32,
    /// Where the original now is, if there was a file.
    pub original: Option<PathBuf>,
    /// Why it is shorter than the original, if the rules no longer allow one of its inputs.
    pub cut_short: Option<String>,
}

impl Replay {
    /// Plays the inputs that stand at its end under `rules`, and records that game to `path`. A
    /// replay that is there is kept, with `.old1` or the next free number added to its name.
    ///
    /// # Errors
    /// If the rules refuse its setup, or the file cannot be written. Nothing is changed then.
    pub fn rewrite(&self, rules: &Rules, path: &Path) -> Result<Rewritten, Error> {
        let mut inputs = Vec::new();
        for (_, step) in &self.steps {
            match step {
                Step::Turn { input, .. } => inputs.push(input),
                Step::UndoTo(turns) => inputs.truncate(*turns as usize),
                Step::Failure { .. } => {}
            }
        }
        let mut session = Session::new(rules, &self.start(rules)?)?;
        session.set_bots(self.header.bots.clone());
        let cut_short = (1..).zip(inputs).find_map(|(turn, input): (u32, _)| {
            Some(format!("turn {turn}: {}", session.play(input).err()?.describe(input)))
        });
        session.record(path)?;
        Ok(Rewritten { turns: session.now().turns, original: session.close_and_keep()?, cut_short })
    }
}
