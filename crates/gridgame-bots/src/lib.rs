//! Opponents, hints, a solver and difficulty reports for any GridGame game, from its rules alone.
//!
//! Everything here runs the game's own `tick`, and counts its budget in work, never in time, so a
//! result follows from its seed. A bot sees neither secrets nor the coming rolls.
//!
//! ```
//! use gridgame_bots::{Bot, Limits, Solution, perft, solve};
//! use gridgame_core::prelude::*;
//!
//! /// Reach 10 exactly, in steps of 1, 3 or 4.
//! #[derive(State, Clone)]
//! struct Count(u8);
//!
//! impl Game for Count {
//!     const NAME: &str = "count";
//!     type Setup = ();
//!     type Input = u8;
//!     type Phase = u8;
//!     type Event = ();
//!
//!     fn new(_: &(), _: &mut Rng) -> Result<Self, Invalid> {
//!         Ok(Self(0))
//!     }
//!
//!     fn legal(&self, inputs: &mut Inputs<u8>) {
//!         inputs.extend([1, 3, 4].into_iter().filter(|step| self.begin(step).is_ok()));
//!     }
//!
//!     fn begin(&self, &step: &u8) -> Result<u8, Refusal> {
//!         require(matches!(step, 1 | 3 | 4) && self.0 + step <= 10, "no such step")?;
//!         Ok(step)
//!     }
//!
//!     fn tick(&mut self, step: u8, _: &mut impl Context<Self>) -> Option<u8> {
//!         self.0 += step;
//!         None
//!     }
//!
//!     fn status(&self) -> Status {
//!         if self.0 == 10 { Status::Won(0) } else { Status::Playing }
//!     }
//! }
//!
//! let mut game = Controller::<Count>::new(&(), 0)?;
//! assert_eq!(perft(&game, 2)?, 9);
//! let outcome = solve(&game, Limits::default(), |_| {})?;
//! assert!(matches!(outcome.solution, Solution::Solved { cost: 3, .. }));
//!
//! let mut bot = Bot::new("mcts:100".parse()?, 7);
//! while game.status() == Status::Playing {
//!     game.play(&bot.choose(game.model())?)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bot;
mod error;
mod mcts;
mod outlook;
mod perft;
pub mod playtest;
mod search;
mod solver;
mod spec;
mod survey;

pub use bot::{Bot, hint};
pub use error::BotError;
pub use perft::{perft, perft_by_input};
pub use solver::{Limits, Outcome, Solution, solve};
pub use spec::{BotSpec, Strategy};
