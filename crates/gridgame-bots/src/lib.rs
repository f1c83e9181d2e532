//! Opponents and hints for any GridGame game, from its rules alone.

mod bot;
mod spec;

pub use bot::{Bot, BotError, hint};
pub use spec::{BotSpec, Strategy};
