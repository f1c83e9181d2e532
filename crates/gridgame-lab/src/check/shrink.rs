//! Cutting a failing game down to the inputs that matter.

use std::time::{Duration, Instant};

use super::examine::Script;
use super::supervise::Journal;
use super::{Failure, Shrinking};
use crate::Rules;

const TIME_LIMIT: Duration = Duration::from_secs(10);
/// Runs up to this long are cut at every offset, which keeps each seat's inputs its own.
const SHORT_RUN: usize = 4;
/// In a game this short, every pair is cut too: an input and the one that undoes it.
const SHORT_GAME: usize = 64;

struct Shrinker<'a> {
    rules: &'a Rules,
    journal: &'a Journal,
    best: Failure,
    deadline: Instant,
}

pub fn shrink(rules: &Rules, failure: &Failure, journal: &Journal) -> Failure {
    let deadline = Instant::now() + TIME_LIMIT;
    let mut shrinker = Shrinker { rules, journal, best: failure.clone(), deadline };
    let from = failure.inputs.len();
    let shrinking = match shrinker.replay(&failure.inputs) {
        None => Shrinking::DidNotRecur,
        Some(_) => shrinker.shrink().map_or(Shrinking::Partly(from), |()| Shrinking::Fully(from)),
    };
    Failure { shrinking, ..shrinker.best }
}

impl Shrinker<'_> {
    fn len(&self) -> usize {
        self.best.inputs.len()
    }

    /// `None` if time ran out.
    fn shrink(&mut self) -> Option<()> {
        loop {
            let before = self.len();
            let halves = std::iter::successors(Some(before), |&run| (run > 0).then_some(run / 2));
            for run in halves.filter(|&run| run > SHORT_RUN).chain((1..=SHORT_RUN).rev()) {
                self.cut_runs(run)?;
            }
            if self.len() == before && before <= SHORT_GAME {
                for (a, b) in (0..before).flat_map(|b| (0..b).map(move |a| (a, b))) {
                    self.cut(|place| place == a || place == b)?;
                }
            }
            if self.len() == before {
                return Some(());
            }
        }
    }

    fn cut_runs(&mut self, run: usize) -> Option<()> {
        let mut start = 0;
        while start + run <= self.len() {
            if !self.cut(|place| (start..start + run).contains(&place))? {
                start += if run <= SHORT_RUN { 1 } else { run };
            }
        }
        Some(())
    }

    /// Leaves some inputs out, and says whether the game is then shorter and fails in the same way.
    fn cut(&mut self, is_cut: impl Fn(usize) -> bool) -> Option<bool> {
        (Instant::now() < self.deadline).then_some(())?;
        let kept = self.best.inputs.iter().enumerate().filter(|&(place, _)| !is_cut(place));
        let inputs: Vec<String> = kept.map(|(_, input)| input.clone()).collect();
        let shorter = self.replay(&inputs).filter(|found| found.inputs.len() < self.len());
        Some(shorter.map(|found| self.best = found).is_some())
    }

    fn replay(&self, inputs: &[String]) -> Option<Failure> {
        let played = (self.rules.examine)(&self.best.start, Script::Given(inputs), self.journal);
        played.err().map(|found| *found).filter(|found| found.flaw.is_like(&self.best.flaw))
    }
}
