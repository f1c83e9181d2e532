//! A guess at how an unfinished game will be scored.

use gridgame::prelude::*;

use super::{BLACK, Go, WHITE};

const POINT: i64 = 20;

/// How strongly a stone claims the points that are 0 to 3 steps away.
const PULL: [i32; 4] = [0, 12, 7, 3];

/// What each side can expect, in twentieths of a point.
pub fn worth(go: &Go) -> [i64; 2] {
    let (board, size) = (&go.board, go.board.size());
    let mut worth = [0, POINT / 2 * i64::from(go.komi.halves)];
    let mut claims = InlineGrid::<i32, 19, 19>::default();
    for (head, side) in board.groups() {
        let liberties = board.liberties(head);
        let each_stone = match liberties {
            1 if side != go.turn => -POINT,
            1 => POINT / 4,
            2 => POINT * 3 / 4,
            _ => POINT,
        };
        for stone in board.group(head) {
            worth[side] += each_stone;
            for offset in offsets().filter(|&offset| liberties > 1 && size.contains(stone + offset))
            {
                let pull = PULL[(offset.x.abs() + offset.y.abs()) as usize];
                claims[stone + offset] += if side == BLACK { pull } else { -pull };
            }
        }
    }
    for pos in size.cells().filter(|&pos| board.at(pos).is_none()) {
        let owner = if claims[pos] > 0 { BLACK } else { WHITE };
        // A sure point counts a little more than a stone, so that a bot does not fill its own eyes.
        worth[owner] += i64::from(claims[pos].abs()).min(POINT + 1);
    }
    worth
}

fn offsets() -> impl Iterator<Item = Pos> {
    (-3..=3).flat_map(|y: i32| (y.abs() - 3..=3 - y.abs()).map(move |x| Pos::new(x, y)))
}
