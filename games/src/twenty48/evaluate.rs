//! How promising a board looks to a bot. Each row and column is judged alone.

use gridgame::prelude::*;

use super::Twenty48;

const GAP: i64 = 270;
const MERGE: i64 = 700;
const DISORDER: i64 = 8;
/// What a tile of each power costs, so that one large tile is better than two smaller ones.
const CLUTTER: [i64; 12] = [0, 5, 62, 257, 704, 1537, 2910, 4991, 7965, 12028, 17393, 24279];

pub fn evaluate(game: &Twenty48) -> i64 {
    let power = |x, y| game.tiles[Pos::new(x, y)].0;
    let rows = (0..4).map(|y| [0, 1, 2, 3].map(|x| power(x, y)));
    let columns = (0..4).map(|x| [0, 1, 2, 3].map(|y| power(x, y)));
    rows.chain(columns).map(judge_line).sum()
}

/// A good line has gaps, tiles that can merge, and its large tiles in order.
fn judge_line(powers: [u8; 4]) -> i64 {
    let (mut worth, mut previous) = (0, 0);
    for power in powers {
        worth -= CLUTTER[usize::from(power).min(CLUTTER.len() - 1)];
        if power == 0 {
            worth += GAP;
        } else if std::mem::replace(&mut previous, power) == power {
            worth += MERGE;
        }
    }
    let weights = powers.map(|power| i64::from(power).pow(4));
    let rises: i64 = weights.array_windows().map(|[a, b]| (b - a).max(0)).sum();
    let falls = rises + weights[0] - weights[3];
    worth - DISORDER * rises.min(falls)
}
