//! How promising a board looks to a bot.

use super::Twenty48;

pub fn evaluate(game: &Twenty48) -> i64 {
    game.tiles.select(|tile| tile.0 == 0).len().into()
}
