//! Counting lines of play, to check rules against published figures.

use std::num::NonZeroU8;
use std::sync::{Mutex, PoisonError};

use gridgame_core::{Controller, Game, Inputs, State};
use rayon::prelude::*;

use crate::BotError;
use crate::error::play;

/// How many sequences of exactly `depth` inputs can be played. Chance follows the game's own RNG.
///
/// # Errors
/// If the game does not list its inputs, or cannot play one that it lists.
pub fn perft<G: Game>(game: &Controller<G>, depth: u8) -> Result<u64, BotError> {
    count(game, &mut vec![(game.clone(), Inputs::default()); depth.into()])
}

/// Each first input, with the number of those sequences that start with it, counted on all cores.
/// `progress` is called with the number of first inputs as each is done.
///
/// # Errors
/// As for [`perft`].
pub fn perft_by_input<G: Game>(
    game: &Controller<G>,
    depth: NonZeroU8,
    progress: impl Fn(u64) + Sync,
) -> Result<Vec<(G::Input, u64)>, BotError> {
    let inputs = game.legal(&mut Inputs::default()).ok_or(BotError::Unlisted)?.to_vec();
    // A game need not be `Sync`, so threads take turns to copy it.
    let (start, total) = (Mutex::new(game.clone()), inputs.len() as u64);
    let counts = inputs.into_par_iter().map(|input| {
        let mut game = start.lock().unwrap_or_else(PoisonError::into_inner).clone();
        play(&mut game, &input)?;
        let count = perft(&game, depth.get() - 1)?;
        progress(total);
        Ok((input, count))
    });
    counts.collect()
}

/// `plies` is the working memory of each turn still to be played.
fn count<G: Game>(
    game: &Controller<G>,
    plies: &mut [(Controller<G>, Inputs<G::Input>)],
) -> Result<u64, BotError> {
    let Some(((next, buffer), deeper)) = plies.split_first_mut() else { return Ok(1) };
    if deeper.is_empty() {
        return Ok(game.count_legal(buffer).ok_or(BotError::Unlisted)? as u64);
    }
    let inputs = game.legal(buffer).ok_or(BotError::Unlisted)?;
    inputs.iter().try_fold(0, |total, input| {
        next.copy_from(game);
        play(next, input)?;
        Ok(total + count(next, deeper)?)
    })
}
