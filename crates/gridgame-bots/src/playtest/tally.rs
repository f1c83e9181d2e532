//! The sums of many games, and the statistics drawn from them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use gridgame_core::{Seat, Status};
use serde::{Deserialize, Serialize};

use super::Heat;

/// What happened in some games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// How many were played.
    pub games: u32,
    /// How many each seat won, where it won any.
    pub wins: BTreeMap<Seat, u32>,
    /// How many were drawn.
    pub draws: u32,
    /// How many were lost by everyone.
    pub losses: u32,
    /// How many were stopped at the turn limit.
    pub unfinished: u32,
    /// Their final scores.
    pub scores: Distribution,
    /// Their lengths in turns.
    pub lengths: Distribution,
    /// The cells that were played.
    pub heat: Heat,
}

impl Tally {
    /// The share of the games that `seat` won.
    pub fn win_rate(&self, seat: Seat) -> Rate {
        Rate::new(self.wins.get(&seat).copied().unwrap_or(0), self.games)
    }

    pub(super) fn adds_up_to(&self, games: u32) -> bool {
        let ends = [self.draws, self.losses, self.unfinished];
        let ended = self.wins.values().chain(&ends).copied().map(u64::from).sum();
        let totals = [self.games.into(), ended, self.scores.games(), self.lengths.games()];
        totals == [u64::from(games); 4]
    }

    pub(super) fn add_game(&mut self, seed: u64, status: Status, score: i64, turns: i64) {
        self.games += 1;
        *match status {
            Status::Playing => &mut self.unfinished,
            Status::Won(seat) => self.wins.entry(seat).or_default(),
            Status::Lost => &mut self.losses,
            Status::Draw => &mut self.draws,
        } += 1;
        self.scores.add(Extreme { value: score, seed });
        self.lengths.add(Extreme { value: turns, seed });
    }

    pub(super) fn merged(mut self, other: Self) -> Self {
        add(&mut self.games, other.games);
        add(&mut self.draws, other.draws);
        add(&mut self.losses, other.losses);
        add(&mut self.unfinished, other.unfinished);
        add_counts(&mut self.wins, other.wins);
        self.scores.merge(other.scores);
        self.lengths.merge(other.lengths);
        self.heat.merge(&other.heat);
        self
    }
}

/// Saturates, because a shard's file can hold anything.
fn add(total: &mut u32, more: u32) {
    *total = total.saturating_add(more);
}

fn add_counts<K: Ord>(totals: &mut BTreeMap<K, u32>, more: BTreeMap<K, u32>) {
    more.into_iter().for_each(|(key, count)| add(totals.entry(key).or_default(), count));
}

/// A share of the games, with its 95% Wilson confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rate {
    /// The share that was seen, from 0 to 1.
    pub rate: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Rate {
    /// The rate of `hits` in `tries`.
    pub fn new(hits: u32, tries: u32) -> Self {
        const Z: f64 = 1.959_964;
        let (hits, tries) = (f64::from(hits), f64::from(tries));
        let rate = hits / tries.max(1.0);
        let middle = (hits + Z * Z / 2.0) / (tries + Z * Z);
        let spread = Z * (hits * (1.0 - rate) + Z * Z / 4.0).sqrt() / (tries + Z * Z);
        let (low, high) = ((middle - spread).max(0.0), (middle + spread).min(1.0));
        Self { rate, low: low.min(rate), high: high.max(rate) }
    }
}

/// A game with the least or the greatest value. Of equals, it is that with the lowest seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extreme {
    /// Its score or length.
    pub value: i64,
    /// Its seed.
    pub seed: u64,
}

/// How often each value came up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Distribution {
    /// The game with the least value.
    pub least: Option<Extreme>,
    /// The game with the greatest.
    pub most: Option<Extreme>,
    /// The number of games for each value.
    pub counts: BTreeMap<i64, u32>,
}

impl Distribution {
    /// The mean, or 0 with no games.
    pub fn mean(&self) -> f64 {
        let weighted = |(&value, &count): (&i64, &u32)| i128::from(value) * i128::from(count);
        self.counts.iter().map(weighted).sum::<i128>() as f64 / self.games().max(1) as f64
    }

    /// The least value that `percent` of the games do not exceed, or 0 with no games.
    pub fn percentile(&self, percent: u8) -> i64 {
        let (wanted, mut seen) = ((self.games() * u64::from(percent)).div_ceil(100), 0);
        let reached = self.counts.iter().find(|&(_, &count)| {
            seen += u64::from(count);
            seen >= wanted
        });
        reached.map_or(0, |(&value, _)| value)
    }

    /// At most `most` ranges of equal width that cover the values, each with its number of games.
    pub fn histogram(&self, most: u8) -> Vec<(RangeInclusive<i128>, u64)> {
        let mut values = self.counts.keys().map(|&value| i128::from(value));
        let (Some(least), Some(greatest)) = (values.clone().next(), values.next_back()) else {
            return Vec::new();
        };
        let width = (greatest - least) / i128::from(most.max(1)) + 1;
        let starts = (0..=(greatest - least) / width).map(|bar| least + bar * width);
        let mut bars: Vec<_> = starts.map(|start| (start..=start + width - 1, 0)).collect();
        for (&value, &count) in &self.counts {
            bars[((i128::from(value) - least) / width) as usize].1 += u64::from(count);
        }
        bars
    }

    fn games(&self) -> u64 {
        self.counts.values().copied().map(u64::from).sum()
    }

    fn add(&mut self, game: Extreme) {
        *self.counts.entry(game.value).or_default() += 1;
        self.consider(game);
    }

    fn merge(&mut self, other: Self) {
        add_counts(&mut self.counts, other.counts);
        other.least.into_iter().chain(other.most).for_each(|game| self.consider(game));
    }

    fn consider(&mut self, game: Extreme) {
        let with = |known: Option<Extreme>| known.into_iter().chain([game]);
        self.least = with(self.least).min_by_key(|game| (game.value, game.seed));
        self.most = with(self.most).min_by_key(|game| (Reverse(game.value), game.seed));
    }
}
