//! Random play on all cores under every check, and shrinking what fails to a few inputs.

mod examine;
mod failure;
mod shrink;
mod supervise;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, SystemTime};

use gridgame_core::Checksum;
use gridgame_core::conformance::Promise;

pub(crate) use examine::{Examine, examine};
pub use failure::{Failure, Flaw, Shrinking};

use crate::{Error, Rules, Session, Start};
use examine::Script;
use supervise::{Journal, supervise};

/// How much to check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// How many games to play. Their seeds count up from that of the start.
    pub games: u64,
    /// Go on with further games until this many turns have been played in all.
    pub total_turns: u64,
    /// Where to stop a game that is not over.
    pub turns: u32,
    /// How many games to play at a time.
    pub threads: usize,
    /// How long one turn may take before the rules count as hung.
    pub patience: Duration,
}

impl Default for Plan {
    fn default() -> Self {
        let threads = thread::available_parallelism().map_or(1, usize::from);
        Self {
            games: 100,
            total_turns: 0,
            turns: 10_000,
            threads,
            patience: Duration::from_secs(20),
        }
    }
}

/// How much has been checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    /// Games that passed.
    pub games: u64,
    /// Their turns.
    pub turns: u64,
}

/// The number of a game, and how it failed.
type Failed = (u64, Box<Failure>);

/// What the threads share.
struct Search {
    rules: Rules,
    start: Start,
    plan: Plan,
    next_game: AtomicU64,
    /// No game from this one on is started, because an earlier one has failed.
    limit: AtomicU64,
    games: AtomicU64,
    turns: AtomicU64,
}

/// Plays random games and checks every turn. Of the games that fail it reports the first, whatever
/// the number of threads. `progress` is called several times a second.
///
/// Rules that hang are reported too, but their thread runs on until the program ends.
///
/// # Errors
/// If the rules make no game of `start`.
pub fn check(
    rules: &Rules,
    start: &Start,
    plan: Plan,
    mut progress: impl FnMut(Tally),
) -> Result<Result<Tally, Failure>, Error> {
    let [next_game, limit, games, turns] = [0, u64::MAX, 0, 0].map(AtomicU64::new);
    let (rules, start) = (*rules, start.clone());
    let search = Arc::new(Search { rules, start, plan, next_game, limit, games, turns });
    let found = search.find(|| progress(search.tally())).map_err(|failure| *failure);
    search.limit.store(0, Relaxed);
    if let Err(Failure { flaw: Flaw::Breach(breach), start, .. }) = &found
        && breach.promise == Promise::Starts
        && *start == search.start
    {
        Session::new(&rules, start)?;
    }
    Ok(found.map(|()| search.tally()))
}

impl Search {
    fn tally(&self) -> Tally {
        Tally { games: self.games.load(Relaxed), turns: self.turns.load(Relaxed) }
    }

    fn find(self: &Arc<Self>, mut poll: impl FnMut()) -> Result<(), Box<Failure>> {
        let (began, patience) = (SystemTime::now(), self.plan.patience);
        let search = Arc::clone(self);
        let work = move |journal: &Journal| search.play_games(journal);
        let results = supervise(self.plan.threads, patience, work, &mut poll)?;
        let (firsts, failures): (Vec<_>, Vec<_>) = results.into_iter().unzip();
        let search = Arc::clone(self);
        if let Some((_, failure)) = failures.into_iter().flatten().min_by_key(|found| found.0) {
            let work = move |journal: &Journal| shrink::shrink(&search.rules, &failure, journal);
            return Err(supervise(1, patience, work, &mut poll)?.remove(0).into());
        }
        let Some(first) = firsts.into_iter().flatten().next() else { return Ok(()) };
        wait_for_next_second(began);
        let work = move |journal: &Journal| search.repeat_first(&first, journal);
        supervise(1, patience, work, &mut poll)?.remove(0)
    }

    fn play(&self, game: u64, journal: &Journal) -> Result<Vec<Checksum>, Box<Failure>> {
        let start = Start { seed: self.start.seed.wrapping_add(game), ..self.start.clone() };
        (self.rules.examine)(&start, Script::Random(self.plan.turns), journal)
    }

    /// Returns the checksums of game 0 if this thread played it, and the game that failed.
    fn play_games(&self, journal: &Journal) -> (Option<Vec<Checksum>>, Option<Failed>) {
        let mut first = None;
        loop {
            let game = self.next_game.fetch_add(1, Relaxed);
            // Games that are over at once must not keep this going for ever.
            let wants_turns = self.turns.load(Relaxed).max(game) < self.plan.total_turns;
            if game >= self.limit.load(Relaxed) || game >= self.plan.games && !wants_turns {
                return (first, None);
            }
            match self.play(game, journal) {
                Ok(checksums) => {
                    self.games.fetch_add(1, Relaxed);
                    self.turns.fetch_add(checksums.len() as u64 - 1, Relaxed);
                    first = first.or((game == 0).then_some(checksums));
                }
                Err(failure) => {
                    self.limit.fetch_min(game, Relaxed);
                    return (first, Some((game, failure)));
                }
            }
        }
    }

    /// A slow clock, or a static that earlier games fill, shows only when a game is played later.
    fn repeat_first(&self, then: &[Checksum], journal: &Journal) -> Result<(), Box<Failure>> {
        let now = self.play(0, journal)?;
        let Some(turn) = then.iter().zip(&now).position(|(then, now)| then != now) else {
            return Ok(());
        };
        let detail = format!("turn {turn} ends differently when the game is played again later");
        let mut failure = journal.failure(Flaw::Breach(Promise::Repeatable.broken(detail)));
        failure.inputs.truncate(turn);
        Err(failure)
    }
}

fn wait_for_next_second(began: SystemTime) {
    let since_epoch = began.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    let wait = Duration::from_secs(1) - Duration::from_nanos(since_epoch.subsec_nanos().into());
    thread::sleep(wait.saturating_sub(began.elapsed().unwrap_or_default()));
}
