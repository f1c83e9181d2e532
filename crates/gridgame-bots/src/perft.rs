//! Counting lines of play, to check rules against published figures.

use gridgame_core::{Controller, Game, Inputs, State};

use crate::BotError;
use crate::error::play;

/// How many sequences of exactly `depth` inputs can be played. Chance follows the game's own RNG.
///
/// # Errors
/// If the game does not list its inputs, or cannot play one that it lists.
pub fn perft<G: Game>(game: &Controller<G>, depth: u8) -> Result<u64, BotError> {
    count(game, &mut vec![(game.clone(), Inputs::default()); depth.into()])
}

/// `plies` is the working memory of each turn still to be played.
fn count<G: Game>(
    game: &Controller<G>,
    plies: &mut [(Controller<G>, Inputs<G::Input>)],
) -> Result<u64, BotError> {
    let Some(((next, buffer), deeper)) = plies.split_first_mut() else { return Ok(1) };
    let inputs = game.legal(buffer).ok_or(BotError::Unlisted)?;
    if deeper.is_empty() {
        return Ok(inputs.len() as u64);
    }
    inputs.iter().try_fold(0, |total, input| {
        next.copy_from(game);
        play(next, input)?;
        Ok(total + count(next, deeper)?)
    })
}
