//! How good a position looks, in hundredths of a man.

use gridgame::board::{Side, Square};

use super::rules::FAR_ROW;
use super::{Checkers, Rank};

/// A man's worth by the rows that it has still to go. One that stays home keeps kings from being made.
const MAN: [i64; 8] = [0, 118, 111, 106, 103, 101, 100, 110];
const KING: i64 = 150;

pub fn worth(game: &Checkers, side: Side) -> i64 {
    let (own, enemies) = (game.board.side(side), game.board.side(!side));
    let man = |at: Square| MAN[at.pos().y.abs_diff(FAR_ROW[side]) as usize];
    let men: i64 = game.board.of(side, Rank::Man).squares().map(man).sum();
    let ahead = own.len() > enemies.len();
    // The side that is ahead hunts with its kings, and gains by trading.
    let king = |at: Square| {
        let steps = |to: Square| to.pos() - at.pos();
        let nearest = enemies.squares().map(steps).map(|gap| gap.x.abs().max(gap.y.abs())).min();
        KING - if ahead { 3 * i64::from(nearest.unwrap_or(0)) } else { 0 }
    };
    let kings: i64 = game.board.of(side, Rank::King).squares().map(king).sum();
    let trades = if ahead { 8 * (12 - i64::from(enemies.len())) } else { 0 };
    let capture = if side == game.turn && !game.jumpers.is_empty() { 70 } else { 0 };
    men + kings + trades + capture + 2 * i64::from(game.able_to_step(side).len())
}
