//! Why a bot or the solver gave no answer.

use gridgame_core::{Controller, Game, Text, TurnError};

/// Why a bot, the solver or `perft` gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BotError {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// A hint was asked for in a puzzle that can no longer be won.
    #[error("there is no way to win from here")]
    DeadEnd,
    /// The rules offered no input.
    #[error("the game goes on, but neither `legal` nor `random_input` gives an input")]
    NoInput,
    /// Every input has to be tried, and the rules do not list them.
    #[error("this game does not list its inputs")]
    Unlisted,
    /// The solver was given a game of several players.
    #[error("only a game of one player can be solved")]
    SeveralSeats,
    /// The rules refused an input that they had offered, or its turn never ended.
    #[error("the rules offer the input {input:?}, but it fails: {error}")]
    Unplayable {
        /// The input's text.
        input: String,
        /// What went wrong.
        error: TurnError,
    },
}

impl BotError {
    #[cold]
    pub(crate) fn unplayable(input: &impl Text, error: TurnError) -> Self {
        Self::Unplayable { input: input.to_text(), error }
    }
}

/// Plays an input that the rules themselves offered.
#[inline]
pub(crate) fn play<G: Game>(game: &mut Controller<G>, input: &G::Input) -> Result<(), BotError> {
    game.play(input).map_err(|error| BotError::unplayable(input, error))
}
