//! Bots, the solver and playtests, on toy games whose answers are known.

mod chance;
mod faults;
mod playtests;
mod rivals;
mod solver;

use gridgame_bots::{Bot, BotError};
use gridgame_core::prelude::*;

const BOTS: [&str; 4] = ["random", "greedy", "search", "mcts"];

fn choice<G: Game>(bot: &str, model: &G, seed: u64) -> Result<G::Input, BotError> {
    Bot::new(bot.parse().unwrap(), seed).choose(model)
}
