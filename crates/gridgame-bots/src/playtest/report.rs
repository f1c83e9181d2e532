//! What a playtest was asked to do, and what it found.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use gridgame_core::{Game, Invalid};
use serde::{Deserialize, Serialize};

use super::{Extreme, Tally};
use crate::BotSpec;

/// The games to play on each level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// Who plays.
    pub bots: Vec<BotSpec>,
    /// How many games, over all shards.
    pub games: u32,
    /// The seed of the first game.
    pub seed: u64,
    /// The turn at which a game is stopped.
    pub turns: u32,
}

/// One machine's part of a playtest, written `2/8`: every eighth game, starting with the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// All of the games.
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// How many of so many games are this shard's.
    pub(super) fn games_of(self, games: u32) -> u32 {
        games.saturating_sub(self.index - 1).div_ceil(self.count)
    }

    /// The place among all games of this shard's `nth`.
    pub(super) fn game(self, nth: u32) -> u32 {
        nth * self.count + (self.index - 1)
    }
}

impl FromStr for Shard {
    type Err = Invalid;

    /// `0/8` is read as `8/8`, so that shards may be counted from 0 or from 1.
    fn from_str(text: &str) -> Result<Self, Invalid> {
        let read = || {
            let (index, count) = text.split_once('/')?;
            let (index, count) = (index.trim().parse().ok()?, count.trim().parse().ok()?);
            let shard = Self { index: if index == 0 { count } else { index }, count };
            (1..=count).contains(&shard.index).then_some(shard)
        };
        read().ok_or_else(|| Invalid::expected("a shard such as 2/8, the second of eight", text))
    }
}

/// The result of a playtest, or of some of its shards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// [`Report::FORMAT_VERSION`] when it was written.
    pub format_version: u32,
    /// The game's name.
    pub game: String,
    /// The version of its rules.
    pub rules_version: u32,
    /// What was asked for.
    pub plan: Plan,
    /// The shards that are in it, counted from 1.
    pub shards: BTreeSet<u32>,
    /// How many shards make the whole. A whole report is one shard, however it was made.
    pub shard_count: u32,
    /// One for each level and line-up of bots, in the order given.
    pub entries: Vec<Entry>,
}

/// The games of one line-up of bots on one level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// The level's name.
    pub level: String,
    /// The value of each setup key.
    pub setup: BTreeMap<String, String>,
    /// The bot in each seat.
    pub bots: Vec<BotSpec>,
    /// How the solver fared, where several levels of a puzzle are compared.
    pub solver: Option<Effort>,
    /// What happened.
    pub tally: Tally,
}

/// How the solver fared on a small budget.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effort {
    /// The [name](crate::Solution::name) of its answer.
    pub result: String,
    /// The cost of a best solution.
    pub cost: Option<u32>,
    /// How many positions it tried.
    pub work: u32,
}

/// Why two reports cannot be merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MergeError {
    /// They are not shards of one playtest.
    #[error("it is from another playtest: the shards differ in their {0}")]
    Differs(&'static str),
    /// The same games would count twice.
    #[error("shard {0} is there twice")]
    Repeats(u32),
}

impl Report {
    /// The version of the stored form.
    pub const FORMAT_VERSION: u32 = 1;

    pub(super) fn new<G: Game>(plan: Plan, shard: Shard, entries: Vec<Entry>) -> Self {
        let (game, rules_version) = (G::NAME.into(), G::RULES_VERSION);
        let (shards, shard_count) = ([shard.index].into(), shard.count);
        let format_version = Self::FORMAT_VERSION;
        Self { format_version, game, rules_version, plan, shards, shard_count, entries }
    }

    /// Adds the games of other shards. With all of them, it equals the report of a single run.
    ///
    /// # Errors
    /// If `other` is from another playtest, or repeats a shard. Nothing changes.
    pub fn merge(&mut self, other: Self) -> Result<(), MergeError> {
        let setups = |report: &Self| report.entries.iter().map(|e| e.setup.clone()).collect();
        let setups: [Vec<_>; 2] = [setups(self), setups(&other)];
        let checks = [
            ("game", self.game == other.game),
            ("rules", self.rules_version == other.rules_version),
            ("bots, games, seed or turns", self.plan == other.plan),
            ("number", self.shard_count == other.shard_count),
            ("levels or settings", setups[0] == setups[1]),
        ];
        if let Some((what, _)) = checks.into_iter().find(|(_, same)| !same) {
            return Err(MergeError::Differs(what));
        }
        if let Some(&shard) = self.shards.intersection(&other.shards).next() {
            return Err(MergeError::Repeats(shard));
        }
        for (entry, more) in self.entries.iter_mut().zip(other.entries) {
            entry.tally = std::mem::take(&mut entry.tally).merged(more.tally);
        }
        self.shards.extend(other.shards);
        if self.shards.len() == self.shard_count as usize {
            (self.shards, self.shard_count) = ([1].into(), 1);
        }
        Ok(())
    }

    /// Whether its figures add up, as they may not in a file that was edited.
    pub fn is_consistent(&self) -> bool {
        let count = self.shard_count;
        let games = self.shards.iter().map(|&index| {
            (1..=count).contains(&index).then(|| Shard { index, count }.games_of(self.plan.games))
        });
        let Some(games) = games.sum::<Option<u32>>() else { return false };
        let is_sound = |entry: &Entry| !entry.bots.is_empty() && entry.tally.adds_up_to(games);
        !self.entries.is_empty() && self.entries.iter().all(is_sound)
    }

    /// The shortest and the longest game of all and, if scores vary, those with the lowest and the
    /// highest, each with its name and its entry.
    pub fn extremes(&self) -> Vec<(&'static str, &Entry, Extreme)> {
        let ends = |ends: fn(&Tally) -> [Option<Extreme>; 2]| {
            let games = self.entries.iter().flat_map(|entry| {
                ends(&entry.tally).into_iter().flatten().map(move |game| (entry, game))
            });
            let least = games.clone().min_by_key(|(_, game)| game.value);
            least.zip(games.min_by_key(|(_, game)| Reverse(game.value)))
        };
        let scores = ends(|tally| [tally.scores.least, tally.scores.most]);
        let scores = scores.filter(|(least, most)| least.1.value != most.1.value);
        let lengths = ends(|tally| [tally.lengths.least, tally.lengths.most]);
        let named = [(lengths, "shortest", "longest"), (scores, "lowest-score", "highest-score")];
        let pairs = named.into_iter().filter_map(|(ends, low, high)| {
            ends.map(|(least, most)| [(low, least.0, least.1), (high, most.0, most.1)])
        });
        pairs.flatten().collect()
    }

    /// The entries from easiest to hardest: by the first seat's win rate, then by the solver's
    /// effort, the higher score and the shorter game. Each line-up of bots is ranked by itself.
    pub fn ranked(&self) -> Vec<&Entry> {
        let lineup =
            |entry: &Entry| self.plan.bots.iter().position(|b| entry.bots.first() == Some(b));
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_by(|a, b| lineup(a).cmp(&lineup(b)).then_with(|| a.compare_difficulty(b)));
        entries
    }
}

impl Entry {
    fn compare_difficulty(&self, other: &Self) -> Ordering {
        let effort = |entry: &Self| {
            let solver = entry.solver.as_ref();
            solver.map(|effort| (effort.cost.is_none(), effort.cost.and(Some(effort.work))))
        };
        let (ours, theirs) = (&self.tally, &other.tally);
        (theirs.win_rate(0).rate.total_cmp(&ours.win_rate(0).rate))
            .then(effort(self).cmp(&effort(other)))
            .then_with(|| theirs.scores.mean().total_cmp(&ours.scores.mean()))
            .then_with(|| ours.lengths.mean().total_cmp(&theirs.lengths.mean()))
    }
}
