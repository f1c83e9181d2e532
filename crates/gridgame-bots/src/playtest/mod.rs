//! Many games by bots, on all cores, to measure difficulty and balance.
//!
//! Game `n` of a playtest has the seed `seed + n`, and so have its bots. Only whole numbers are
//! added up, so the result is the same on any number of threads, and in any number of shards.

mod heat;
mod report;
mod tally;

use std::panic::{self, AssertUnwindSafe};

use gridgame_core::{Controller, Game, Invalid, Setup, Status};
use rayon::prelude::*;

pub use heat::{Heat, Overview};
pub use report::{Effort, Entry, MergeError, Plan, Report, Shard};
pub use tally::{Distribution, Extreme, Rate, Tally};

use crate::error::play;
use crate::survey::Survey;
use crate::{Bot, BotError, BotSpec, Limits, Solution, solve};

/// Why a playtest stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlaytestError {
    /// The setup or the choice of bots is unusable.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// A game broke down, which is a bug in its rules.
    #[error("the game with seed {seed} failed: {cause}")]
    Failed {
        /// The game's seed.
        seed: u64,
        /// The bot's error, or the message of a panic.
        cause: String,
    },
}

/// Plays the plan's games on each named level, calling `progress` with the number that there are
/// as each one ends.
///
/// Bots take the seats in order, and the last fills those that are left. In a game of one seat each
/// bot plays all the games.
///
/// # Errors
/// If a level cannot be started, there are more bots than seats, or a game breaks down.
/// Of several failures, it is that of the first level and game.
pub fn playtest<G: Game>(
    levels: &[(String, G::Setup)],
    plan: &Plan,
    shard: Shard,
    progress: impl Fn(u64) + Sync,
) -> Result<Report, PlaytestError> {
    let mut entries = Vec::new();
    for (name, setup) in levels {
        let seats = Controller::<G>::new(setup, plan.seed)?.model().seats();
        for bots in lineups(&plan.bots, seats.into())? {
            let keys = G::Setup::KEYS.iter().map(|key| key.name.to_owned());
            let (level, setup) = (name.clone(), keys.zip(setup.values()).collect());
            entries.push(Entry { level, setup, bots, solver: None, tally: Tally::default() });
        }
    }
    let count = shard.games_of(plan.games);
    let (total, ranked) = (entries.len() as u64 * u64::from(count), levels.len() > 1);
    // Each batch reads the setup once, and there are enough batches to keep all cores busy.
    let batch = (count / 256).max(1);
    let entries = entries.into_par_iter().map(|entry| {
        let batches = (0..count).into_par_iter().step_by(batch as usize).map(|first| {
            let (setup, mut tally) = (entry.restore()?, Tally::default());
            for game in (first..count).take(batch as usize).map(|nth| shard.game(nth)) {
                let seed = plan.seed.wrapping_add(game.into());
                tally.play::<G>(&setup, &entry.bots, seed, plan.turns)?;
                progress(total);
            }
            Ok::<_, PlaytestError>(tally)
        });
        // Stopping at a failure would leave it to the threads which one is reported.
        let tally = batches.reduce(|| Ok(Tally::default()), |a, b| Ok(a?.merged(b?)))?;
        let start = Controller::<G>::new(&entry.restore()?, plan.seed)?;
        Ok(Entry { tally, solver: ranked.then(|| effort(&start)).flatten(), ..entry })
    });
    let entries = entries.collect::<Vec<_>>().into_iter().collect::<Result<_, PlaytestError>>()?;
    Ok(Report::new::<G>(plan.clone(), shard, entries))
}

impl Entry {
    /// The inputs of one of these games, such as that of an [`Extreme`].
    ///
    /// # Errors
    /// As for [`playtest`].
    pub fn inputs<G: Game>(&self, seed: u64, turns: u32) -> Result<Vec<G::Input>, PlaytestError> {
        let mut inputs = Vec::new();
        play_game::<G>(&self.restore()?, &self.bots, seed, turns, |_, input, _| {
            inputs.push(input)
        })?;
        Ok(inputs)
    }

    /// A setup need not be `Sync`, so it crosses to other threads as text.
    fn restore<S: Setup>(&self) -> Result<S, Invalid> {
        let mut setup = S::default();
        self.setup.iter().try_for_each(|(key, value)| setup.set(key, value))?;
        Ok(setup)
    }
}

fn lineups(bots: &[BotSpec], seats: usize) -> Result<Vec<Vec<BotSpec>>, Invalid> {
    let last = bots.last().ok_or("a playtest needs a bot")?;
    if seats == 1 {
        return Ok(bots.iter().map(|&bot| vec![bot]).collect());
    }
    if bots.len() > seats {
        return Err(Invalid::new(format!("there are {} bots for {seats} seats", bots.len())));
    }
    Ok(vec![(0..seats).map(|seat| *bots.get(seat).unwrap_or(last)).collect()])
}

/// Plays one game, showing `watch` each input between the models before and after it.
fn play_game<G: Game>(
    setup: &G::Setup,
    lineup: &[BotSpec],
    seed: u64,
    turns: u32,
    mut watch: impl FnMut(&G, G::Input, &G),
) -> Result<Controller<G>, PlaytestError> {
    let mut game = Controller::<G>::new(setup, seed)?;
    let mut bots: Vec<_> = lineup.iter().map(|&spec| Bot::new(spec, seed)).collect();
    let mut before = game.model().clone();
    let played = panic::catch_unwind(AssertUnwindSafe(|| {
        for _ in 0..turns {
            if game.status() != Status::Playing {
                break;
            }
            before.copy_from(game.model());
            let seat = usize::from(before.player()).min(bots.len() - 1);
            let input = bots[seat].choose(game.model())?;
            play(&mut game, &input)?;
            watch(&before, input, game.model());
        }
        Ok::<_, BotError>(())
    }));
    let cause = match played {
        Ok(Ok(())) => return Ok(game),
        Ok(Err(error)) => error.to_string(),
        Err(panic) => {
            let owned = panic.downcast_ref::<String>().map(String::as_str);
            let message = owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
            format!("the game panicked: {message}")
        }
    };
    Err(PlaytestError::Failed { seed, cause })
}

impl Tally {
    fn play<G: Game>(
        &mut self,
        setup: &G::Setup,
        bots: &[BotSpec],
        seed: u64,
        most_turns: u32,
    ) -> Result<(), PlaytestError> {
        let mut turns = 0;
        let end = play_game::<G>(setup, bots, seed, most_turns, |before, input, after| {
            self.heat.add_turn(before, &input, after);
            turns += 1;
        })?;
        self.add_game(seed, end.status(), end.model().score(), turns);
        Ok(())
    }
}

/// How hard the solver finds a puzzle, which tells apart levels that bots always win or never do.
fn effort<G: Game>(start: &Controller<G>) -> Option<Effort> {
    let limits = Limits { work: 200_000, ..Limits::default() };
    let is_puzzle = Survey::of(start.model()).is_puzzle();
    let outcome = is_puzzle.then(|| solve(start, limits, |_| {}))?.ok()?;
    let cost = if let Solution::Solved { cost, .. } = outcome.solution { Some(cost) } else { None };
    Some(Effort { result: outcome.solution.name().into(), cost, work: outcome.work })
}
