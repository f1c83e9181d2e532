//! Which bot to use, and how hard it thinks.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use gridgame_core::{Invalid, Text};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A way of choosing inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Any legal input.
    Random,
    /// The input that looks best one turn later. Its budget counts turns tried.
    Greedy,
    /// Looks ever further ahead: alpha-beta, sampled expectimax where there is chance, and the
    /// solver in a puzzle. Its budget counts turns tried.
    Search,
    /// Monte Carlo tree search, which needs no evaluation. Its budget counts simulations.
    Mcts,
}

impl Strategy {
    const ALL: [Self; 4] = [Self::Random, Self::Greedy, Self::Search, Self::Mcts];

    fn name(self) -> &'static str {
        ["random", "greedy", "search", "mcts"][self as usize]
    }
}

/// A strategy and the work that it may do for one input, written as `search` or `mcts:5000`.
///
/// ```
/// use gridgame_bots::{BotSpec, Strategy};
///
/// assert_eq!("mcts:5000".parse(), Ok(BotSpec { strategy: Strategy::Mcts, budget: Some(5000) }));
/// assert!("minimax".parse::<BotSpec>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BotSpec {
    /// How it chooses.
    pub strategy: Strategy,
    /// Work, never time, so that a bot repeats from its seed. `None` is a default that suits the
    /// game.
    pub budget: Option<u32>,
}

impl BotSpec {
    /// Plays any legal input.
    pub const RANDOM: Self = Self::new(Strategy::Random);

    /// The largest budget that is read from text.
    pub const MAX_BUDGET: u32 = 100_000_000;

    /// A strategy with its default budget.
    pub const fn new(strategy: Strategy) -> Self {
        Self { strategy, budget: None }
    }
}

impl Display for BotSpec {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.strategy.name())?;
        self.budget.map_or(Ok(()), |budget| write!(f, ":{budget}"))
    }
}

impl FromStr for BotSpec {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let (name, budget) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        let strategy = Strategy::ALL
            .into_iter()
            .find(|strategy| strategy.name().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| Invalid::expected("a bot: random, greedy, search or mcts", name))?;
        let read = |text: &str| {
            let most = Self::MAX_BUDGET;
            let budget = text.trim().parse().ok().filter(|budget| (1..=most).contains(budget));
            budget.ok_or_else(|| Invalid::expected(format_args!("a budget from 1 to {most}"), text))
        };
        Ok(Self { strategy, budget: budget.map(read).transpose()? })
    }
}

impl Text for BotSpec {
    fn to_text(&self) -> String {
        self.to_string()
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        text.parse()
    }
}

impl Serialize for BotSpec {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for BotSpec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
