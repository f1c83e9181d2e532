//! A player that chooses its own inputs.

use gridgame_core::{Game, Inputs, Rng, Status};

use crate::BotSpec;

/// Why a bot gave no input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BotError {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The rules offered no input.
    #[error("the game goes on, but neither `legal` nor `random_input` gives an input")]
    NoInput,
}

/// A player for any game.
pub struct Bot<G: Game> {
    rng: Rng,
    inputs: Inputs<G::Input>,
}

impl<G: Game> Bot<G> {
    /// A bot whose choices follow from `seed`.
    pub fn new(_spec: BotSpec, seed: u64) -> Self {
        Self { rng: Rng::stream(seed, 2), inputs: Inputs::default() }
    }

    /// An input for the seat whose turn it is.
    ///
    /// # Errors
    /// If the game is over or offers no input.
    pub fn choose(&mut self, model: &G) -> Result<G::Input, BotError> {
        if model.status() != Status::Playing {
            return Err(BotError::GameOver);
        }
        let view = model.seen_by(Some(model.player()));
        view.random_input(&mut self.rng, &mut self.inputs).ok_or(BotError::NoInput)
    }
}

impl BotSpec {
    /// A default opponent for this game.
    pub fn best_for<G: Game>(_model: &G) -> Self {
        Self::RANDOM
    }
}

/// An input to suggest to the seat whose turn it is.
///
/// # Errors
/// As for [`Bot::choose`].
pub fn hint<G: Game>(model: &G, seed: u64) -> Result<G::Input, BotError> {
    Bot::new(BotSpec::best_for(model), seed).choose(model)
}
