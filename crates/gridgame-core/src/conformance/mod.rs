//! One check that any game's tests can call: do its rules keep the framework's promises?

mod checker;
mod promise;
mod secrets;
mod turn;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Debug, Display, Formatter};

pub use checker::Checker;
pub use promise::{Breach, Promise};

use crate::{Game, Text};

/// Plays `turns` random turns, over as many games as that takes, and checks each of them. The
/// `check` command does the same on all cores, and also shrinks what it finds.
///
/// ```
/// # use gridgame_core::{Game, conformance};
/// # fn test<MyGame: Game>() {
/// conformance::check::<MyGame>(&Default::default(), 1000).unwrap();
/// # }
/// ```
///
/// # Errors
/// The first [`Promise`] that was broken, with the seed and inputs that show it.
pub fn check<G: Game>(setup: &G::Setup, turns: u32) -> Result<(), Violation> {
    const LONGEST_GAME: u32 = 500;
    let (mut left, mut seed) = (turns, 0);
    while left > 0 {
        let mut inputs = Vec::new();
        let outcome = play_game::<G>(setup, seed, left.min(LONGEST_GAME), &mut inputs);
        // A game that is over at once still uses up a turn, so that this loop ends.
        left -= (inputs.len() as u32).max(1);
        outcome.map_err(|breach| Violation { breach, seed, inputs })?;
        seed += 1;
    }
    Ok(())
}

fn play_game<G: Game>(
    setup: &G::Setup,
    seed: u64,
    turns: u32,
    played: &mut Vec<String>,
) -> Result<(), Breach> {
    let mut checker = Checker::<G>::new(setup, seed)?;
    while let Some(input) = checker.inspect()?.filter(|_| played.len() < turns as usize) {
        played.push(input.to_text());
        checker.play(&input)?;
    }
    Ok(())
}

/// A [`Breach`], and the game that led to it.
#[derive(Clone, PartialEq, Eq)]
pub struct Violation {
    /// What went wrong.
    pub breach: Breach,
    /// The game's seed.
    pub seed: u64,
    /// The inputs played, ending with that of the failing turn if there was one.
    pub inputs: Vec<String>,
}

impl Display for Violation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} (seed {}, inputs {:?})", self.breach, self.seed, self.inputs)
    }
}

/// The same as `Display`, because `unwrap` in a test prints this.
impl Debug for Violation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl core::error::Error for Violation {}
