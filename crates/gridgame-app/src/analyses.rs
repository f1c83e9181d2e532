//! `perft`, the solver and playtests for any game, with inputs as text.

use std::num::NonZeroU8;

use gridgame_bots::playtest::{Entry, Plan, PlaytestError, Report, Shard, playtest};
use gridgame_bots::{BotError, Limits, Outcome, Solution, perft_by_input, solve};
use gridgame_core::{Controller, Game, Text};
use gridgame_lab::{Error, Start, catch};
use indicatif::ProgressBar;

type Answer<T> = Result<T, Error>;
/// Each first input, and how many sequences start with it.
type Counts = Vec<(String, u64)>;
/// A level's name, and its start.
pub type NamedStart = (String, Start);

pub struct Analyses {
    pub perft: fn(&Start, NonZeroU8, &ProgressBar) -> Answer<Counts>,
    pub solve: fn(&Start, Limits, &ProgressBar) -> Answer<Outcome<String>>,
    pub playtest: fn(&[NamedStart], &Plan, Shard, &ProgressBar) -> Answer<Report>,
    /// The inputs of a playtest's game, given its seed and turn limit.
    pub inputs: fn(&Entry, u64, u32) -> Answer<Vec<String>>,
}

impl Analyses {
    pub const fn of<G: Game>() -> Self {
        Self {
            perft: |start, depth, bar| {
                let counts =
                    on_start::<G, _>(start, |game| perft_by_input(game, depth, step(bar)))?;
                Ok(counts.into_iter().map(|(input, count)| (input.to_text(), count)).collect())
            },
            solve: |start, limits, bar| {
                let progress = |work: u32| bar.set_position(work.into());
                let outcome = on_start::<G, _>(start, |game| solve(game, limits, progress))?;
                let solution = match outcome.solution {
                    Solution::Solved { cost, inputs } => {
                        Solution::Solved { cost, inputs: texts(&inputs) }
                    }
                    Solution::Unsolvable => Solution::Unsolvable,
                    Solution::BudgetSpent => Solution::BudgetSpent,
                };
                Ok(Outcome { solution, work: outcome.work })
            },
            playtest: |starts, plan, shard, bar| {
                let typed = |(name, start): &NamedStart| Ok((name.clone(), start.setup::<G>()?));
                let levels = starts.iter().map(typed).collect::<Answer<Vec<_>>>()?;
                tested(catch(|| playtest::<G>(&levels, plan, shard, step(bar))))
            },
            inputs: |entry, seed, turns| {
                tested(catch(|| entry.inputs::<G>(seed, turns).map(|inputs| texts(&inputs))))
            },
        }
    }
}

fn texts(inputs: &[impl Text]) -> Vec<String> {
    inputs.iter().map(Text::to_text).collect()
}

/// Moves the bar one step toward the total that it is told.
fn step(bar: &ProgressBar) -> impl Fn(u64) + Sync {
    let once = std::sync::Once::new();
    move |total| {
        once.call_once(|| bar.set_length(total));
        bar.inc(1);
    }
}

fn on_start<G: Game, T>(
    start: &Start,
    work: impl FnOnce(&Controller<G>) -> Result<T, BotError>,
) -> Answer<T> {
    let run = || {
        let game = Controller::new(&start.setup::<G>()?, start.seed);
        work(&game.map_err(|error| start.blame(error))?).map_err(|error| match error {
            BotError::Unlisted | BotError::SeveralSeats => Error::unusable(error).within(G::NAME),
            _ => Error::wrong(error),
        })
    };
    catch(run).map_err(Error::wrong)?
}

fn tested<T>(result: Result<Result<T, PlaytestError>, String>) -> Answer<T> {
    result.map_err(Error::wrong)?.map_err(|error| match error {
        PlaytestError::Invalid(_) => Error::unusable(error),
        PlaytestError::Failed { .. } => Error::wrong(error),
    })
}
